import numpy as np
import pandas as pd
import pytest

import indotweet
from indotweet.config import Settings
from indotweet.data.corpus import read_corpus
from indotweet.data.label_sheets.answers import read_sheets
from indotweet.data.output.tables import write_table
from indotweet.text.masking import mask_text

LABELS = ["negative", "neutral", "positive"]
AWKWARD = ["=1+1 tarif naik", "@budi -_- antre lagi 😭", "😭😭", "- hubungi 081200000000 https://example.com/a"]


@pytest.fixture(scope="module")
def frame(tweets):
    extra = pd.DataFrame({"text": [*AWKWARD, *["salinan yang sama persis"] * 16], "label": "negative"})
    return pd.concat([tweets, extra], ignore_index=True)


@pytest.fixture
def sheet(frame):
    """Every row of the corpus, drawn and filled in."""
    table = indotweet.sample(frame[["text"]], rows=len(frame)).table
    return table.assign(label=frame.label.to_numpy()[table.row - 1])


def read(sheets, frame, **more):
    return read_sheets(sheets, read_corpus(frame, Settings()), LABELS, **more)


def assert_right(answers, frame, rows):
    assert len(set(answers.rows)) == len(answers.rows) == rows
    assert [LABELS[index] for index in answers.truth] == frame.label.iloc[answers.rows].tolist()


def test_a_sheet_is_read_however_it_was_saved(sheet, frame, tmp_path):
    write_table(sheet, tmp_path / "ours.csv")
    pd.read_csv(tmp_path / "ours.csv").to_excel(tmp_path / "guarded.xlsx", index=False)
    excel = sheet.assign(text=sheet.text.mask(sheet.text.str.match("[=-]"), "#NAME?"), label=sheet.label.str.upper())
    excel.sort_values("text").to_csv(tmp_path / "excel.csv", sep=";", encoding="cp1252", errors="replace", index=False)
    masked, bare = sheet.assign(text=sheet.text.map(mask_text)), sheet[["text", "label"]]
    for returned in (*(tmp_path / name for name in ("ours.csv", "guarded.xlsx", "excel.csv")), masked, bare):
        assert_right(read(returned, frame), frame, len(frame))


def test_rows_are_found_in_a_corpus_that_was_sorted_since(sheet, frame):
    moved = frame.sort_values("text", ignore_index=True)
    assert_right(read([sheet, sheet[:100]], moved), moved, len(frame))


def test_rows_that_the_report_leaves_out_are_passed_over(sheet, frame):
    everything = read_corpus(frame, Settings())
    answers = read_sheets(sheet, everything.take(np.arange(20, len(frame))), LABELS, everything=everything)
    assert_right(answers, frame[20:], len(frame) - 20)


def test_rows_not_reached_are_told_from_rows_skipped(sheet, frame):
    sheet.loc[[*range(60, 130), *range(200, len(sheet))], "label"] = ""
    answers = read(sheet.sort_values("row"), frame)
    assert_right(answers, frame, 130)
    assert (answers.skipped, answers.unreached) == (0, 130)
    sheet.loc[[3, 4, 5, 6, 7], "label"] = ["", "", "Cannot tell", "tidak bisa dinilai", "Tidak bisa dinilai."]
    answers = read(sheet.sort_values("text"), frame)
    assert (answers.skipped, np.sum(answers.truth < 0), len(answers.rows)) == (2, 5, 130)


def test_colleagues_share_a_sheet_and_each_row_counts_once(sheet, frame):
    ani, budi = (sheet.assign(label=sheet.label.where(sheet.index % 2 == turn, "")) for turn in (0, 1))
    assert_right(read([ani, budi], frame), frame, len(frame))
    contrary = sheet[:30].assign(label="cannot tell")
    for sheets in ([sheet, contrary], [contrary, sheet, sheet]):
        answers = read(sheets, frame)
        assert_right(answers, frame, len(frame))
        assert answers.disputed == 30


def test_the_majority_labels_of_agree_serve_as_a_sheet(sheet, frame, tmp_path):
    rated = sheet[:100].assign(ani=sheet.label, budi=sheet.label, label="")
    indotweet.agree(rated, tmp_path / "agreed.csv", raters=["ani", "budi"])
    assert_right(read(tmp_path / "agreed.csv", frame), frame, 100)


def test_labels_in_another_language_are_named_and_can_be_renamed(sheet, frame):
    sheet["label"] = sheet.label.replace("negative", "negatif")
    with pytest.raises(indotweet.UserError, match="also has 'negatif'"):
        read(sheet, frame)
    assert_right(read(sheet, frame, names={"negatif": "negative"}), frame, len(frame))


def half_filled(sheet, by):
    return sheet.sort_values(by).assign(label=lambda rows: rows.label.where(np.arange(len(rows)) < 130, ""))


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda sheet: sheet.assign(label=""), "has a label yet"),
        (lambda sheet: sheet[["row", "text"]], "no label column"),
        (lambda sheet: sheet.assign(text=sheet.text.mask(sheet.index == 9, "dari berkas lain")), "1 row of it"),
        (lambda sheet: sheet.assign(drawn_from=200), "drawn from 200 tweets"),
        (lambda sheet: half_filled(sheet, "row"), "one part of"),
        (lambda sheet: half_filled(sheet, "text"), "one part of the alphabet"),
    ],
)
def test_a_sheet_that_would_give_wrong_shares_is_refused(sheet, frame, spoil, message):
    with pytest.raises(indotweet.UserError, match=message):
        read(spoil(sheet), frame)
