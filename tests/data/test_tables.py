import csv
import json

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import indotweet
from indotweet import UserError
from indotweet.data.output.tables import (
    SUFFIXES,
    beside_input,
    check_table_path,
    write_json,
    write_table,
    write_workbook,
)

PIECES = [
    *"=+-@'\",;|\t\n\r \\\x0b\x85\u2028\ufeff",
    "\r\n",
    "nan",
    "NA",
    "-1",
    "007",
    "😡",
    "é",
    "bagus",
    "_x000D_",
    "{",
]
TEXTS = st.lists(st.sampled_from(PIECES) | st.characters(exclude_categories=["Cs", "Cn"]), min_size=1, max_size=8)
RISKY = ["=1+1", "+62 beda", "-_-", "@warga", "\t=1", " =1", "'=1", "{=A1}", "<r>&</r>", "https://example.com"]


@pytest.mark.parametrize("suffix", SUFFIXES)
@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(texts=st.lists(TEXTS.map("".join).filter(str.strip), min_size=1, max_size=6))
@example(texts=RISKY)
def test_round_trip(tmp_path_factory, suffix, texts):
    path = tmp_path_factory.getbasetemp() / f"round{suffix}"
    ids = [str(1950000000000000001 + n) for n in range(len(texts))]
    write_table(pd.DataFrame({"id": ids, "text": texts, "label": "none"}), path)
    tweets = indotweet.read(path)
    assert (tweets.id.tolist(), tweets.text.tolist(), set(tweets.label)) == (ids, texts, {"none"})


def test_csv_disarms_formulas_but_not_numbers(tmp_path):
    write_table(pd.DataFrame({"=a": ["=1+1", "-1", "@x", "-1+1"], "n": [-1, -2.5, None, 0]}), tmp_path / "t.csv")
    with (tmp_path / "t.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.reader(file))
    assert rows == [["'=a", "n"], ["'=1+1", "-1.0"], ["-1", "-2.5"], ["'@x", ""], ["'-1+1", "0.0"]]
    assert (tmp_path / "t.csv").read_bytes().startswith(b"\xef\xbb\xbf")


def test_workbook_cells_keep_their_kind(tmp_path):
    when = pd.Timestamp("2025-08-03 02:15", tz="Asia/Jakarta")
    frame = pd.DataFrame({"=text": RISKY, "id": 1950000000000000001, "likes": "12", "p": np.nan, "date": when})
    write_workbook({"a/b": frame, "A:B": frame}, tmp_path / "t.xlsx")
    book = openpyxl.load_workbook(tmp_path / "t.xlsx")
    assert len(book.sheetnames) == 2
    assert [(cell.value, cell.data_type) for cell in book.active["A"]] == [(text, "s") for text in ["=text", *RISKY]]
    assert [cell.value for cell in book.active[2]][1:] == ["1950000000000000001", 12, None, when.tz_localize(None)]


def test_what_cannot_be_written_is_refused():
    for path, rows in [("a.doc", 1), ("a.xlsx", 2_000_000), ("a.xlsx", pd.DataFrame({"text": ["a" * 40_000]}))]:
        with pytest.raises(UserError, match=r"\.csv"):
            check_table_path(path, rows)


def test_input_columns_are_never_lost():
    table = pd.DataFrame({"row": [7], "row_input": [8]}, index=[5])
    joined = beside_input(table, pd.DataFrame({"row": [1]}))
    assert joined.to_dict("records") == [{"row_input_input": 7, "row_input": 8, "row": 1}]


def test_json_is_strict(tmp_path):
    write_json({"a": np.float32("nan"), "b": np.arange(2), "c": float("inf")}, tmp_path / "t.json")
    assert json.loads((tmp_path / "t.json").read_text()) == {"a": None, "b": [0, 1], "c": None}
