import json
import zipfile

import datasets
import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlsxwriter

import indotweet
from indotweet import UserError
from indotweet.config import resolve
from indotweet.data import limits
from indotweet.data.corpus import read_corpus

TEXTS = ["antre dari pagi buta", "jalan desa sudah mulus", "jadwal vaksin kapan ya"]
LABELS = ["negatif", "positif", "netral"]
FRAME = pd.DataFrame({"tweet": TEXTS, "sentimen": LABELS})
RECORDS = FRAME.to_dict("records")


def assert_found(tweets):
    assert (tweets.text.tolist(), tweets.label.tolist()) == (TEXTS, LABELS)


@pytest.mark.parametrize(
    "content",
    [
        *(FRAME.to_json(orient=orient) for orient in ["records", "columns", "index", "split", "table", "values"]),
        FRAME.to_json(orient="records", lines=True),
        json.dumps(FRAME.to_dict("list")),
        f"```json\n{json.dumps(RECORDS)}\n```\n",
        json.dumps({"statuses": RECORDS, "search_metadata": {}}),
        json.dumps({"hasil": RECORDS, "jumlah": 3}),
        json.dumps([{"data": RECORDS[:2]}, {"meta": {"result_count": 0}}, {"data": RECORDS[2]}]),
        "".join(json.dumps(record, indent=2) for record in RECORDS),
        "window.YTD.tweets.part0 = " + json.dumps([{"tweet": {"full_text": t}, "label": c} for t, c in FRAME.values]),
    ],
    ids=range(14),
)
def test_json_layouts(tmp_path, content):
    (tmp_path / "t.json").write_text(content)
    assert_found(indotweet.read(tmp_path / "t.json"))


def test_twitter_api_gives_whole_texts_and_ids(tmp_path):
    tweets = [
        {"id": 1950000000000000001, "text": "RT @a: jalan…", "retweeted_status": {"full_text": TEXTS[1]}},
        {"text": "antre…", "note_tweet": {"text": TEXTS[0]}},
        {"id": 3, "truncated": False, "full_text": "terpotong di tengah \ud83d"},
    ]
    (tmp_path / "t.jsonl").write_text("\n".join(map(json.dumps, tweets)))
    found = indotweet.read(tmp_path / "t.jsonl")
    assert found.text.tolist() == [f"RT @a: {TEXTS[1]}", TEXTS[0], "terpotong di tengah \ufffd"]
    assert found.id.tolist() == ["1950000000000000001", "", "3"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("t.jsonl", '{"text": "a"}\n{"text": "b', "line 2"),
        ("t.json", "[" * 100_000, "nested deeper"),
        ("t.json", '{"text": "a", "b": ' + '{"b": ' * 60 + "1" + "}" * 61, "nested deeper"),
        ("t.xlsx", "PK\x03\x04 cut short", "workbook"),
        ("t.parquet", "PAR1 cut short", "Parquet"),
    ],
    ids=range(5),
)
def test_damaged_files(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(UserError, match=message):
        indotweet.read(tmp_path / name)


def test_workbook_with_a_title_and_two_data_sheets(tmp_path):
    with pd.ExcelWriter(tmp_path / "t.xlsx", engine="openpyxl") as book:
        FRAME.head(1).to_excel(book, sheet_name="Latih")
        FRAME.assign(id=1.95e18).to_excel(book, sheet_name="Uji", startrow=3, startcol=2)
        book.sheets["Uji"]["A1"] = "Data uji"
        book.book.create_sheet("Kosong")
    assert_found(indotweet.read(tmp_path / "t.xlsx", sheet="uji"))
    assert read_corpus(tmp_path / "t.xlsx", resolve(sheet="Uji")).sheet_row.tolist() == [5, 6, 7]
    assert "long ids" in indotweet.read(tmp_path / "t.xlsx", sheet=2).attrs["notes"][-1]
    with pytest.raises(UserError, match="Latih, Uji"):
        indotweet.read(tmp_path / "t.xlsx", sheet="Lain")


def test_far_off_cell_is_refused_before_it_fills_the_memory(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD10000"] = "text", "x"
    book.save(tmp_path / "t.xlsx")
    with pytest.raises(UserError, match="XFD10000"):
        indotweet.read(tmp_path / "t.xlsx")


def test_parquet_keeps_ids_beside_a_missing_one(tmp_path):
    pq.write_table(pa.table({**FRAME.to_dict("list"), "id": [1950000000000000001, None, 3]}), tmp_path / "t.parquet")
    assert indotweet.read(tmp_path / "t.parquet").id[0] == 1950000000000000001


def test_python_objects():
    assert_found(indotweet.read(FRAME.set_axis([9, 9, 2])))
    assert_found(indotweet.read(RECORDS))
    assert_found(indotweet.read(list(zip(TEXTS, LABELS, strict=True))))
    assert indotweet.read(["nan", None, " "]).text.tolist() == ["nan", "", ""]
    assert indotweet.read(FRAME.tweet).text.tolist() == TEXTS
    with pytest.raises(UserError, match="int"):
        indotweet.read(3)


def test_datasets_in_memory_on_disk_and_by_name(tmp_path, monkeypatch):
    dataset = datasets.Dataset.from_pandas(FRAME).class_encode_column("sentimen")
    assert_found(indotweet.read(dataset))
    assert indotweet.read(dataset.select([2, 0])).text.tolist() == [TEXTS[2], TEXTS[0]]
    splits = datasets.DatasetDict(train=dataset, test=dataset.select([0]))
    splits.save_to_disk(tmp_path / "saved")
    assert_found(indotweet.read(tmp_path / "saved", sheet="train"))
    monkeypatch.setattr(datasets, "load_dataset", {"warga/tweets": splits}.__getitem__)
    with pytest.raises(UserError, match=r"train, test\. Pass --sheet"):
        indotweet.read("warga/tweets")
    with pytest.raises(UserError, match="Hub dataset"):
        indotweet.read("warga/absent")


def test_mistyped_path(tmp_path):
    (tmp_path / "tweets.csv").touch()
    with pytest.raises(UserError, match=r"Did you mean .*tweets\.csv"):
        indotweet.read(tmp_path / "tweet.csv")


def test_a_sheet_that_starts_lower_down(tmp_path):
    FRAME.to_excel(tmp_path / "t.xlsx", startrow=3, startcol=2, index=False)
    assert read_corpus(tmp_path / "t.xlsx", resolve()).sheet_row.tolist() == [5, 6, 7]


def studio(*labels, **more):
    return [{"result": [{"from_name": "nada", "value": {"choices": [label]}}], **more} for label in labels]


EXPORTS = {
    "Label Studio": lambda text, label: {
        "data": {"isi": text},
        "annotations": studio(label, "lain", label) + studio("lain", "lain", was_cancelled=True),
        "created_at": "2026-01-01T00:00:00Z",
    },
    "Label Studio, short": lambda text, label: {"text": text, "sentiment": {"choices": [label]}, "annotator": 1},
    "doccano": lambda text, label: {"id": 1, "text": text, "label": [label], "Comments": []},
    "doccano, older": lambda text, label: {"text": text, "annotations": [{"label": label, "user": 1}]},
    "Prodigy": lambda text, label: {"text": text, "_task_hash": 1, "accept": [label], "answer": "accept"},
    "Argilla": lambda text, label: {"text": text, "label.responses": [label], "label.responses.status": ["submitted"]},
}


@pytest.mark.parametrize("tool", EXPORTS)
def test_labelling_tools(tmp_path, tool):
    (tmp_path / "t.json").write_text(json.dumps(list(map(EXPORTS[tool], TEXTS, LABELS))))
    assert_found(tweets := indotweet.read(tmp_path / "t.json"))
    assert "date" not in tweets


def test_a_list_of_labels_needs_a_majority():
    tweets = indotweet.read(pd.DataFrame({"text": "antre", "label": ["['a']", "[]", '["a", "b"]', "[b]", [1, 1, 2]]}))
    assert tweets.label.fillna("").tolist() == ["a", "", "", "[b]", "1"]
    assert "1 row unlabelled" in tweets.attrs["notes"][0]


def as_xlsx(path, texts):
    with xlsxwriter.Workbook(path) as book:
        book.add_worksheet().write_column(0, 0, ["text", *texts])


def as_ods(path, texts):
    row = '<table:table-row table:number-rows-repeated="{}"><table:table-cell office:value-type="string"><text:p>{}'
    end = "</text:p></table:table-cell></table:table-row>"
    rows = row.format(1, "text") + end + row.format(len(texts), texts[0]) + end
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="a">{rows}</table:table>')


def as_parquet(path, texts):
    pq.write_table(pa.table({"text": texts}), path)


def as_nested_parquet(path, texts):
    pq.write_table(pa.table({"text": ["a"] * len(texts), "more": [{"all": [text]} for text in texts]}), path)


@pytest.mark.parametrize("save", [as_xlsx, as_ods, as_parquet, as_nested_parquet])
def test_the_size_limit_counts_each_copy_of_a_repeated_text(tmp_path, monkeypatch, save):
    save(tmp_path / "t", ["antre lagi" * 1000] * 100)
    monkeypatch.setattr(limits, "FILE_BYTES", 1_100_000)
    assert len(indotweet.read(tmp_path / "t", text="text")) == 100
    monkeypatch.setattr(limits, "FILE_BYTES", 900_000)
    with pytest.raises(UserError, match="more than the limit"):
        indotweet.read(tmp_path / "t")
