import csv
import gzip
import io

import pandas as pd
import pytest

import indotweet
from indotweet import UserError
from indotweet.config import resolve
from indotweet.data import limits
from indotweet.data.corpus import read_corpus
from indotweet.data.sample import SAMPLE

with SAMPLE.open(encoding="utf-8", newline="") as file:
    HEADER, *ROWS = csv.reader(file)
ROWS[300][1] = 'Katanya "gratis", tapi bayar;\ncafé | mahal'
PLAIN = "".join(f"laporan warga nomor {n} sudah diterima,{('positif', 'negatif')[n % 2]}\n" for n in range(6))


@pytest.fixture
def read(tmp_path):
    def read(content, name="tweets.csv", **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return indotweet.read(path, **options)

    return read


def saved(rows, separator=",", end="\n", **dialect):
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=separator, lineterminator="\n", **dialect).writerows(rows)
    return buffer.getvalue().replace("\n", end)


def assert_is_sample(tweets, rows=ROWS):
    assert tweets.text.tolist() == [row[1] for row in rows]
    assert tweets.label.tolist() == [row[2] for row in rows]
    assert [date.isoformat() for date in tweets.date] == [row[0] for row in rows]


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_resavings(read, separator, end, encoding):
    rows = [[cell.encode(encoding, "replace").decode(encoding) for cell in row] for row in ROWS]
    assert_is_sample(read(saved([HEADER, *rows], separator, end).encode(encoding)), rows)


LAYOUTS = {
    "title": ([["Data tweet 2025"], [], HEADER, *ROWS], "above the table"),
    "padded title": ([["Sumber:", "Twitter", ""], ["", "", ""], HEADER, *ROWS], "above the table"),
    "empty rows": ([HEADER, [], *ROWS[:9], ["", " ", ""], *ROWS[9:], []], "3 rows with nothing"),
    "joined files": ([HEADER, *ROWS[:9], ["\ufeffcreated_at", *HEADER[1:]], *ROWS[9:]], "1 row repeating"),
    "no header": (ROWS, "no header"),
    "totals": ([HEADER, *ROWS, ["Total", "", "448"]], "last row"),
    "trailing separators": ([HEADER, *([*row, ""] for row in ROWS)], ""),
    "pandas index": ([["", *HEADER], *([n, *row] for n, row in enumerate(ROWS))], ""),
    "R row names": ([HEADER, *([n, *row] for n, row in enumerate(ROWS))], ""),
    "numbered columns": ([["", 0, 1, 2], *([n, *row] for n, row in enumerate(ROWS))], ""),
    "unusual names": ([["kapan", "suara warga", "nada"], *ROWS], "'nada' for the labels"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("separator", ",;")
def test_layouts(read, layout, separator):
    rows, remark = LAYOUTS[layout]
    tweets = read(saved(rows, separator))
    assert_is_sample(tweets)
    assert remark in " ".join(tweets.attrs["notes"])


@pytest.mark.parametrize("at", [1, 6, 40, 300])
@pytest.mark.parametrize("gap", [[], [[]]])
def test_a_header_that_comes_midway_loses_no_rows(read, at, gap):
    tweets = read(saved([*ROWS[:at], *gap, HEADER, *ROWS[at:]]))
    assert_is_sample(tweets)
    assert tweets.attrs["notes"][0].startswith("The header comes only after")


@pytest.mark.parametrize("word", ["tweet", "komentar", "waktu", "kelas"])
@pytest.mark.parametrize("header", [[], [["suara_warga", "jenis"]]])
@pytest.mark.parametrize("places", [{0}, {3}, {0, 3, 5}])
def test_a_cell_named_like_a_column_is_no_header(read, word, header, places):
    rows = [[row[1], word if at in places else ("balasan", "kutipan")[at % 2]] for at, row in enumerate(ROWS[:20])]
    assert read(saved(header + rows)).text.tolist() == [row[0] for row in rows]


@pytest.mark.parametrize("name", ["tweets.txt", "tweets.csv"])
def test_a_tweet_that_is_a_column_s_name_ends_no_title(read, name):
    texts = ["antre dari pagi", "jalan desa mulus", "komentar", "harga naik lagi"]
    assert read("\n".join(texts), name).text.tolist() == texts


@pytest.mark.parametrize(
    ("content", "numbers"),
    [
        ('text,label\n"antre dari\npagi",a\n\nharga naik lagi,b\n', [2, 4]),
        ("Data tweet,\n,\ntext,label\nantre dari pagi,a\ntext,label\nharga naik lagi,b\n", [4, 6]),
        ("sep=;\r\ntext;label\r\nantre dari pagi;a\r\n", [2]),
        ("id,text,label\n1,antre dari pagi,a\n2,jalan mulus\nterima kasih,b\n3,harga naik lagi,a\n", [2, 3, 5]),
        ("antre dari pagi\n\nharga naik lagi\n", [1, 3]),
    ],
)
def test_the_rows_that_a_spreadsheet_shows(tmp_path, content, numbers):
    (tmp_path / "t.csv").write_bytes(content.encode())
    corpus = read_corpus(tmp_path / "t.csv", resolve())
    assert corpus.sheet_row.tolist() == numbers
    assert corpus.row.tolist() == list(range(1, len(numbers) + 1))
    assert corpus.take([-1]).sheet_row.tolist() == numbers[-1:]


@pytest.mark.parametrize("content", ["", "\ufeff", "\n", "created_at,text\n", "kapan,suara\n", "[]"])
def test_a_day_without_tweets(tmp_path, content):
    (tmp_path / "t.csv").write_bytes(content.encode())
    corpus = read_corpus(tmp_path / "t.csv", resolve(), dates=True, allow_empty=True)
    assert len(corpus) == len(corpus.text) == len(corpus.take(corpus.has_text).sheet_row) == 0
    assert ",".join(corpus.table.columns) == content.strip("\ufeff\n[]")
    with pytest.raises(UserError, match="no rows"):
        indotweet.read(tmp_path / "t.csv")


def test_gzip_quote_all_and_excel_separator_line(read):
    assert_is_sample(read(gzip.compress(saved([HEADER, *ROWS], quoting=csv.QUOTE_ALL).encode()), "tweets.csv.gz"))
    assert_is_sample(read("sep=;\n" + saved([HEADER, *ROWS], ";")))


def test_csv_saved_again_by_an_excel_that_expects_semicolons(read):
    lines = saved([HEADER, *ROWS[:50]]).splitlines()
    assert_is_sample(read(saved([[line, "", ""] for line in lines], ";")), ROWS[:50])


@pytest.mark.parametrize("separator", ",;\t")
def test_unbalanced_quotes_swallow_no_rows(read, separator):
    texts = ['"katanya gratis', "antre dari pagi", 'ternyata bayar"', '"belum ditutup juga', "sudah ya pak"]
    content = "text,label\n" + PLAIN + "".join(f"{text},negatif\n" for text in texts)
    tweets = read(content.replace(",", separator))
    assert tweets.text.tolist()[6:] == texts
    assert tweets.label.notna().all()


@pytest.mark.parametrize(
    ("line", "text", "label"),
    [
        ("mahal, lambat, kotor,negatif", "mahal, lambat, kotor", "negatif"),
        ("naik 2,5 persen,negatif", "naik 2,5 persen", "negatif"),
        ("belum ada labelnya", "belum ada labelnya", ""),
        ("sudah bagus kok,positif,cek ulang", "sudah bagus kok", "positif"),
        ('"katanya "gratis", kok bayar",negatif', 'katanya "gratis", kok bayar', "negatif"),
        ('"katanya \\"gratis\\", kok bayar",negatif', 'katanya "gratis", kok bayar', "negatif"),
    ],
)
def test_ragged_and_badly_quoted_rows(read, line, text, label):
    tweets = read(f"text,label\n{PLAIN}{line}\n{PLAIN}")
    assert (len(tweets), tweets.text[6], tweets.label.fillna("")[6]) == (13, text, label)
    assert tweets.attrs["notes"]


def test_two_quotes_in_a_file_that_ends_without_a_line_break(read):
    tweets = read(f'text,label\n{PLAIN}"katanya gratis,negatif\nternyata bayar",negatif')
    assert tweets.text.tolist()[6:] == ['"katanya gratis', 'ternyata bayar"']


def test_a_table_copied_from_a_chat(read):
    assert_is_sample(read(f"```csv\n{saved(ROWS)}```\n"))


def test_neither_header_nor_quotes(read):
    tweets = read("".join(f"{text},{label}\n" for _, text, label in ROWS[:200]))
    assert tweets[["text", "label"]].to_numpy().tolist() == [row[1:] for row in ROWS[:200]]


def test_a_series_saved_by_pandas(read):
    texts = [row[1] for row in ROWS]
    assert read(pd.Series(texts).to_csv()).text.tolist() == texts


def test_line_break_without_quotes(read):
    tweets = read("id,text,label\n1,antre dari pagi,negatif\n2,jalan mulus\nterima kasih,positif\n3,tanpa label ini\n")
    assert tweets.text.tolist() == ["antre dari pagi", "jalan mulus\nterima kasih", "tanpa label ini"]


def test_space_after_separators(read):
    assert read('label, text\npositif, "bagus, cepat"\nnegatif, lambat\n').text.tolist() == ["bagus, cepat", "lambat"]


@pytest.mark.parametrize("name", ["tweets.txt", "tweets.csv"])
@pytest.mark.parametrize("header", ["", "Tweet\n"])
@pytest.mark.parametrize("needs", ["", ","])
def test_a_tweet_a_line(read, name, header, needs):
    texts = ["mantap sekali", *(row[1] for row in ROWS[:200] if needs in row[1])]
    assert read(header + "\n".join(texts), name).text.tolist() == texts


def test_late_accents_decide_the_encoding(read):
    content = "text,label\n" + PLAIN * 6000 + "café “baru” enak,positif\n"
    assert read(content.encode("cp1252")).text.iloc[-1] == "café “baru” enak"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (b"\x1f\x8b\x08 cut short", "Cannot read"),
        (b"<!DOCTYPE html><html>", "web page"),
        (b"text,label\nbagus \x81\x8d\xff,positif\n", "encoding"),
        ("text,label\nbagus,positif\n".encode("utf-16-le"), "UTF-16"),
        (b"label\npositif\nnegatif\n", "--text"),
        (b"text,label\n" + b"a" * 1_100_000 + b",x\n", "limit of 1,000,000"),
        (b'text,label\n"' + b"baris panjang\n" * 90_000 + b'",x\n', "limit of 1,000,000"),
        (b"a," * 6000 + b"text\n", "limit of 5,000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(read, content, message):
    with pytest.raises(UserError, match=message):
        read(content)


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_size_limit_counts_unpacked_bytes(read, monkeypatch, pack):
    monkeypatch.setattr(limits, "FILE_BYTES", 10_000)
    with pytest.raises(UserError, match="more than the limit"):
        read(pack(PLAIN.encode() * 100))


def test_the_sample_is_varied_and_dated():
    sample = pd.read_csv(SAMPLE)
    assert sample.text.is_unique
    assert sample.label.value_counts().min() > 100
    assert sample.created_at.str[:7].nunique() >= 6
