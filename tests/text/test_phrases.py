import pytest

from indotweet.text.normalize import Normalizer
from indotweet.text.phrases import TermFinder


def keys(text, **options):
    words = [word.written for word in Normalizer().words(text)]
    return [term.key for term in TermFinder(**options).terms(words)]


@pytest.mark.parametrize(
    "text",
    ["tidak bagus", "GAK BAGUS", "tidak terlalu bagus", "nggak begitu bagusss", 'tdk "bagus"', "tak bagus banget"],
)
def test_a_negated_word_is_only_ever_the_negation(text):
    assert keys(text) == ["tidak bagus"]


@pytest.mark.parametrize(
    "text", ["tidak ada yang bagus", "gaada yang bagus", "tidak akan pernah bagus", "kurang bagus"]
)
def test_negation_reaches_over_function_words(text):
    assert keys(text) and "bagus" not in keys(text)


def test_a_negation_never_skips_a_word_that_matters():
    assert keys("ga masuk akal") == ["tidak masuk akal"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("tidak pernah mengecewakan", ["tidak pernah", "tidak pernah mengecewakan"]),
        ("gabisa daftar", ["tidak bisa", "tidak bisa daftar"]),
        ("belum juga cair", ["belum juga cair"]),
        ("bukannya gak suka", ["bukannya tidak suka"]),
        ("tidak luar biasa", ["tidak luar biasa"]),
        ("sama sekali tidak enak", ["tidak enak"]),
        ("kurang tapi enak", ["enak"]),
        ("gak bisa karena mahal", ["tidak bisa", "mahal"]),
        ("bener gak sih mahal", ["benar", "mahal"]),
        ("mau gak mau antre", ["antre"]),
        ("enak atau tidak rasanya mahal", ["enak", "mahal"]),
        ("gak hanya murah", ["murah"]),
        ("salah satu yang terbaik", ["terbaik"]),
    ],
)
def test_a_negation_eats_no_opinion(text, expected):
    assert keys(text) == expected


def test_acronyms_are_no_slang_and_shouted_slang_is():
    assert keys("BCA, sby, SK, JK, SPP, PPPK") == ["bca", "sby", "sk", "jk", "spp", "pppk"]
    assert keys("sk, YG INI GAK BAGUS BGT") == ["suka", "tidak bagus"]


def test_negation_stops_at_punctuation():
    assert keys("mahal tidak, bagus") == ["mahal", "bagus"]


def test_phrases_join_neighbours_but_not_across_stop_words():
    assert keys("harga beras yang sangat mahal") == ["harga", "beras", "harga beras", "mahal", "sangat mahal"]


def test_private_things_and_placeholders_are_no_terms():
    text = (
        "@budi lapor!!! https://t.co/x HTTPURL @USER [USERNAME] ke siti.aminah@kantor.co.id, 0812-3456-7890, "
        "wa081234567890 atau tokoku.com/promo 2025 ..."
    )
    assert keys(text) == ["lapor"]


def test_spellings_share_a_key():
    assert keys("Anak2, anak², anak-anak") == ["anak-anak"] * 3
    assert keys("MANTAAAP, 𝐦𝐚𝐧𝐭𝐚𝐩") == ["mantap"] * 2


def test_emoji_are_named_in_the_language_of_the_page_whatever_their_tone():
    assert keys("👍🏽👍, 👍", lang="en") == [":thumbs_up:"] * 2
    assert keys("👍", lang="id") == [":jempol_ke_atas:"]


def test_a_stop_word_takes_its_phrases_and_hashtag_along():
    assert keys("PPKM darurat #ppkm 😭", stop_words=["ppkm", "😭"]) == ["darurat"]
    assert keys("makan siang enak, makan", stop_words=["makan siang"]) == ["enak", "makan"]


def test_english_negation():
    assert keys("the film is not very good", language="en") == ["film", "not good"]
