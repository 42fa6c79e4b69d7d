import numpy as np
import pandas as pd
import pytest

import indotweet
from indotweet import UserError
from indotweet.config import resolve
from indotweet.data.corpus import read_corpus
from indotweet.data.sample import SAMPLE

TWEETS = pd.read_csv(SAMPLE).head(60)
RAW, LABEL = TWEETS.text, TWEETS.label
CLEAN = RAW.str.lower().str.replace(r"[^a-z ]|nya\b", "", regex=True)
TOKENS = CLEAN.str.split().map(str)
OTHER = RAW[::-1].to_numpy()
CODES = LABEL.map({"negative": 0, "neutral": 1, "positive": 2})


def corpus(columns, labels="optional", **options):
    return read_corpus(pd.DataFrame(columns), resolve(**options), labels=labels)


@pytest.mark.parametrize(
    ("columns", "chosen"),
    [
        ({"text_clean": CLEAN, "tokens": TOKENS, "Text Tweet": RAW}, "Text Tweet"),
        ({"text": CLEAN, "tweet": RAW}, "tweet"),
        ({"text": TOKENS, "asli": RAW}, "asli"),
        ({"case_folding": RAW.str.lower(), "suara": RAW, "stemming": CLEAN}, "suara"),
        ({"user_description": OTHER, "text": RAW}, "text"),
        ({"renderedContent": RAW, "rawContent": RAW}, "rawContent"),
        ({"tweet": range(60), "comments": 3, "isi": RAW}, "isi"),
        ({"topik": "Harga bahan bakar", "kata warga": RAW}, "kata warga"),
        ({"text": RAW, "tweet": RAW}, "text"),
    ],
)
def test_finds_the_raw_text(columns, chosen):
    assert corpus(columns).text_columns == [chosen]


@pytest.mark.parametrize(
    ("columns", "chosen"),
    [
        ({"polarity": np.linspace(-1, 1, 60), "Sentimen": LABEL}, "Sentimen"),
        ({"label": CODES, "sentiment": LABEL}, "sentiment"),
        ({"label": "", "hasil_sentimen": LABEL}, "hasil_sentimen"),
        ({"kategori": ["bbm", "pajak"] * 30, "label": LABEL}, "label"),
        ({"lang": ["in", "en"] * 30, "retweet_count": [0, 1] * 30, "predicted": LABEL}, None),
        ({"target": ["@dinas", "@humas"] * 30}, None),
        ({"username": ["budi", "siti", "agus"] * 20, "target": ["siti", "agus"] * 30}, None),
        ({"oleh": ["warga_01", "dinas.contoh"] * 30}, None),
        ({"pengirim": ["budi", "siti"] * 30}, None),
        ({"target": [0, 4] * 30}, "target"),
        ({"kategori": ["hate_speech", "not_hate"] * 30}, "kategori"),
    ],
)
def test_finds_the_labels(columns, chosen):
    assert corpus({"text": RAW, **columns}).label_column == chosen


def test_doubts_stop_only_the_jobs_that_they_concern():
    with pytest.raises(UserError, match=r"text, komentar\. Pass --text"):
        corpus({"text": RAW, "komentar": OTHER})
    columns = {"text": RAW, "label": LABEL, "sentimen": LABEL[::-1].to_numpy(), "tanggal": "03/08/2025"}
    assert corpus(columns).label is None
    with pytest.raises(UserError, match="--label"):
        corpus(columns, "required")
    with pytest.raises(UserError, match="--date-order"):
        indotweet.read(pd.DataFrame(columns))


def test_choices_survive_being_read_again():
    frame = pd.DataFrame({"full_text": RAW, "stem": CLEAN, "label": LABEL, "kelas": CODES[::-1].to_numpy()})
    first = indotweet.read(frame, text="stem", label="kelas")
    pd.testing.assert_frame_equal(indotweet.read(first), first)


def test_columns_by_position_and_joined():
    assert corpus({"a": ["Judul", ""], "b": ["isi berita", "isi"]}, text=["1", "B"]).text.tolist() == [
        "Judul isi berita",
        "isi",
    ]
    with pytest.raises(UserError, match=r"no column 'teks'.*a, b"):
        corpus({"a": RAW, "b": LABEL}, text="teks")


def test_label_spellings_and_names():
    labels = ["Sangat baik", "sangat  baik", "sangat baik.", "sangat baik", 1.0, "+1", "-1,0", None, "none", "nan"]
    columns = {"text": RAW[:10], "label": labels}
    assert corpus(columns).label.fillna("").tolist() == [*["sangat baik"] * 4, "1", "1", "-1", "", "none", "nan"]
    renamed = corpus(columns, label_names="1.0=Sangat Baik,-1=buruk,NONE=").label.fillna("")
    assert renamed.tolist() == [*["sangat baik"] * 6, "buruk", "", "", "nan"]


@pytest.mark.parametrize(("rare", "refused"), [("postive", True), ("netral", True), ("none", False), ("mixed", False)])
def test_mistyped_labels(rare, refused):
    columns = {"text": RAW, "label": [*LABEL[:-1], rare]}
    if refused:
        with pytest.raises(UserError, match=f"'{rare}' .first in row 60"):
            corpus(columns, "required")
    names = {rare: rare} if refused else {}
    assert corpus(columns, "required", label_names=names).label.nunique() == 4


def test_taking_rows_keeps_their_numbers_and_changes_the_digest():
    whole = corpus({"text": ["satu", "", "tiga", "empat"], "label": ["a", "a", "", "b"]})
    part = whole.labelled()
    assert (part.row.tolist(), part.text.tolist(), len(part.table)) == ([1, 4], ["satu", "empat"], 2)
    assert part.digest() == whole.take([0, 3]).digest() != whole.take([3, 0]).digest()


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1,234.5", "-2", ""], [1234.5, -2, np.nan]),
        (["#DIV/0!", "n/a", "2"], [np.nan, np.nan, 2]),
        (["1.234,5", "2,25", "1.000"], [1234.5, 2.25, 1000]),
        (["Rp13.500", "Rp 900", "Rp2.000,-"], [13500, 900, 2000]),
        (["1.234", "12", "3"], "decimals or the thousands"),
        (["1", "banyak", "3"], "row 2 has 'banyak'"),
    ],
)
def test_numbers(cells, numbers):
    if isinstance(numbers, str):
        with pytest.raises(UserError, match=numbers):
            corpus({"text": RAW[:3], "n": cells}, numeric="n")
    else:
        np.testing.assert_array_equal(corpus({"text": RAW[:3], "n": cells}, numeric="n").numeric.n, numbers)


def test_a_data_frame_keeps_its_index():
    frame = TWEETS.sort_values("text").rename_axis("nomor")
    tweets = indotweet.read(frame)
    pd.testing.assert_index_equal(tweets.index, frame.index)
    assert tweets.sort_values("nomor").text.tolist() == RAW.tolist()
    assert read_corpus(frame.text, resolve()).take([2]).index.tolist() == [frame.index[2]]
    assert read_corpus(RAW.tolist(), resolve()).index is None


WHOLE = "Antrean di puskesmas sekarang cepat dan petugasnya ramah sekali, tetapi obatnya habis"
CUT = f"RT @warga: {WHOLE[:60]}…"


@pytest.mark.parametrize(
    ("columns", "first"),
    [
        ({"text": [CUT, WHOLE]}, f"RT @warga: {WHOLE}"),
        ({"text": [CUT], "retweeted_status.full_text": [WHOLE]}, f"RT @warga: {WHOLE}"),
        ({"text": [f"{WHOLE[:60]}… https://t.co/x"], "extended_tweet.full_text": [WHOLE]}, WHOLE),
        ({"text": [CUT, WHOLE, WHOLE.replace("habis", "lengkap")]}, CUT),
        ({"text": [CUT, CUT[11:]]}, CUT),
        ({"text": [f"{WHOLE[:60]}...", WHOLE]}, f"{WHOLE[:60]}..."),
    ],
)
def test_cut_texts_are_made_whole_where_the_file_leaves_no_doubt(columns, first):
    assert corpus(columns, text="text").text[0] == first
