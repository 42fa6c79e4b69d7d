import copy
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from indotweet import UserError
from indotweet.config import resolve
from indotweet.text.lexicon import INTENSIFIERS, NEGATORS, stop_words
from indotweet.text.normalize import PROFILES, Normalizer


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("@Warga_1 Gak bagus, yg ini https://t.co/Ab", "@USER gak bagus, yg ini HTTPURL"),
        ("sedih😭😭 cekhttps://t.co/x", "sedih :loudly_crying_face: :loudly_crying_face: cek HTTPURL"),
        ("[USERNAME] lihat [URL] a@example.com", "@USER lihat HTTPURL a@example.com"),
        ("kopi &amp;amp; teh&notifikasi", "kopi & teh&notifikasi"),
        ("cafÃ© ðŸ˜Š", "café :smiling_face_with_smiling_eyes:"),
        ("𝗕𝗮𝗴𝘂𝘀 ｂａｇｕｓ ʙᴀɢᴜs ba\u200bgus cafe\u0301", "bagus bagus bagus bagus café"),
        ("mantaaaaaap!!!!! Rp10.0000", "mantaaap!!! rp10.0000"),
    ],
)
def test_indobertweet(text, expected):
    assert Normalizer()(text) == expected
    assert Normalizer()(expected) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Pelayanan yg ini GAK bagus bgttt!! https://t.co/x", "pelayanan tidak bagus banget"),
        ("Café Jum'at 2025, covid19 😡 #Bansos", "cafe jum'at covid bansos"),
        ("maaaaf mantaaap anak2 PPP", "maaf mantap anak ppp"),
        ("blm sangat baik dan masih kurang", "belum sangat baik masih kurang"),
        ("MBG gabisa", "mbg tidak"),
        ("BCA dan SK itu luar biasa, YG lain GAK", "bca sk luar biasa tidak"),
    ],
)
def test_paper(text, expected):
    assert Normalizer("paper")(text) == expected


def test_stems_and_english():
    assert Normalizer("paper", stem=True)("Pelayanannya tidak mengecewakan") == "layan tidak kecewa"
    assert Normalizer("paper", "en", stem=True)("The films weren't very amusing") == "film weren't veri amus"
    assert not (stop_words("id") | stop_words("en")) & (NEGATORS | INTENSIFIERS)


def test_words_are_as_written():
    words = Normalizer().words("Anak-anak, #Bansos👍🏽 Rp13.500 https://t.co/x.")
    assert [word.written for word in words] == ["Anak-anak", ",", "#Bansos", "👍🏽", "Rp13.500", "https://t.co/x."]


@pytest.mark.parametrize("profile", PROFILES)
@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from([" ", "@a", "@a-b.", "gak", "😡", "&amp;", ",", "http://x.id", "#"]) | st.characters()))
def test_words_make_up_the_text(profile, pieces):
    text, normalizer = "".join(pieces), Normalizer(profile)
    joined = "".join(word.normalized for word in normalizer.words(text))
    assert "".join(joined.split()) == "".join(normalizer(text).split())
    assert profile != "none" or normalizer(text) == text


@pytest.mark.parametrize(
    "content",
    [
        "slang;formal\nBgt;sekali\nnakes;tenaga medis\n",
        '{"bgt": "sekali", "nakes": "tenaga medis"}',
        "Kamus kami,\n \nbaku,slang\nsekali,bgt\ntenaga medis,nakes\n",
    ],
)
def test_own_lexicon_wins_and_is_saved(tmp_path, content):
    (tmp_path / "slang").write_text(content)
    normalizer = Normalizer.from_settings(resolve(normalize="paper", lexicon=tmp_path / "slang"))
    (tmp_path / "slang").unlink()
    for each in (
        normalizer,
        copy.deepcopy(normalizer),
        Normalizer.from_dict(json.loads(json.dumps(normalizer.to_dict()))),
    ):
        assert each("Nakes ramah bgtttt") == "tenaga medis ramah sekali"


def test_lexicon_of_one_column_is_refused(tmp_path):
    (tmp_path / "slang").write_text("bgt\nyg\n")
    with pytest.raises(UserError, match="two columns"):
        Normalizer.from_settings(resolve(lexicon=tmp_path / "slang"))
