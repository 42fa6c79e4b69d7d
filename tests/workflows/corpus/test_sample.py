import shutil
from pathlib import Path

import nbformat
import numpy as np
import openpyxl
import pandas as pd
import pytest

import indotweet
from indotweet.cli import main
from indotweet.config import Settings
from indotweet.data.corpus import read_corpus
from indotweet.data.label_sheets.answers import read_sheets


def test_writes_a_sheet_to_fill_in(tweets, tmp_path, capsys):
    texts = ["", "=HYPERLINK(1)", *tweets.text]
    pd.DataFrame({"id": range(len(texts)), "text": texts, "predicted": "pro"}).to_csv(tmp_path / "in.csv", index=False)
    command = ["sample", f"{tmp_path}/in.csv", "--out", f"{tmp_path}/check.xlsx", "--labels", "pro,kontra"]
    assert main([*command, "--rows", "100"]) == 0
    assert "±7.4 points" in capsys.readouterr().out  # 1.96 * sqrt(0.25 / 100 * (1 - 100 / 241)) is 7.5.
    assert main(command) == 2
    assert main([*command, "--overwrite"]) == 0
    table = pd.read_excel(tmp_path / "check.xlsx", engine="openpyxl")
    assert list(table) == ["row", "text", "label", "order", "drawn_from"]
    assert table.text.tolist() == [texts[row - 1] for row in table.row]
    assert sorted(table.row) == list(range(2, len(texts) + 1)) != table.row.tolist()
    assert table.label.isna().all()
    book = openpyxl.load_workbook(tmp_path / "check.xlsx")
    assert book.active["B2"].alignment.wrap_text
    for choice in book.active.data_validations.dataValidation:
        title, cells = choice.formula1.split("!")
        assert [cell.value for (cell,) in book[title][cells]] == ["pro", "kontra", "tidak bisa dinilai"]
    assert book.sheetnames == ["cuitan", "petunjuk"]


def test_a_half_filled_sheet_trains_without_cannot_tell(tweets, tmp_path, capsys):
    indotweet.sample(tweets[["text"]], tmp_path / "check.xlsx", rows=200, lang="en")
    book = openpyxl.load_workbook(tmp_path / "check.xlsx")
    for line, (row, _, label, *_) in enumerate(book.active.iter_rows(min_row=2, max_row=101)):
        label.value = (
            tweets.label[row.value - 1] if line % 10 else ["Cannot tell", "tidak bisa dinilai"][line // 10 % 2]
        )
    book.save(tmp_path / "check.xlsx")
    pd.read_excel(tmp_path / "check.xlsx", engine="openpyxl").to_csv(tmp_path / "check.csv", sep=";", index=False)
    for name in ("check.xlsx", "check.csv"):
        assert indotweet.read(tmp_path / name).label.count() == 90
    assert indotweet.train(tmp_path / "check.xlsx", baseline="tfidf:lr").labels == ["negative", "neutral", "positive"]
    assert "--sheet" not in capsys.readouterr().err


def test_a_later_sheet_repeats_no_row(tweets, tmp_path):
    first = indotweet.sample(tweets, tmp_path / "first.csv", rows=100)
    second = indotweet.sample(tweets, rows=100, skip=tmp_path / "first.csv")
    assert len({*first.table.row, *second.table.row}) == second.random_rows == 200
    assert second.labels == ["negative", "neutral", "positive"]


def test_prepare_draws_the_same_sheet(tweets):
    prepared = indotweet.prepare(tweets[["text"]], to_label=50)
    sheet = indotweet.sample(prepared["corpus"], rows=50).table
    pd.testing.assert_frame_equal(prepared["sample"][list(sheet)], sheet)


def test_a_training_sheet_finds_a_rare_class_and_can_never_check(tweets, tmp_path):
    positive = tweets.label.eq("positive")
    known = tweets[:60]
    corpus = tweets[~positive | (tweets.index > 215)].reset_index(drop=True)
    model = indotweet.train(known, tmp_path / "run", baseline="tfidf:lr")
    with pytest.raises(indotweet.UserError, match="--run"):
        indotweet.sample(corpus, for_training=True)
    table = indotweet.sample(corpus, run=tmp_path / "run", for_training=True, rows=30).table
    table["label"] = corpus.label.to_numpy()[table.row - 1]
    assert table.label.eq("positive").sum() == corpus.label.eq("positive").sum() == 8
    assert not model.has_seen(table.text.tolist()).any()
    table.to_csv(tmp_path / "training.csv", index=False)
    random = indotweet.sample(corpus, rows=30, skip=tmp_path / "training.csv").table.assign(label="neutral")
    assert random.row.equals(indotweet.sample(corpus, rows=30).table.row)  # Skipping hard rows would bias the draw.
    pd.concat([random, table]).iloc[np.random.default_rng(0).permutation(60)].to_csv(tmp_path / "all.csv", index=False)
    with pytest.raises(indotweet.UserError, match="training only"):
        read_sheets(tmp_path / "all.csv", read_corpus(corpus, Settings()), model.labels)


def test_the_colab_form_draws_a_sheet_and_then_reports_from_it(tweets, encoder, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    tweets[["text"]].to_csv("tweets.csv", index=False)
    *_, form, work = nbformat.read(Path(__file__).parents[3] / "notebooks/analyst_form.ipynb", as_version=4).cells

    def run_all(**fields):
        values = {}
        exec(form.source, values)
        exec(work.source, values | {"TWEETS": "tweets.csv", "ROWS": 60, "ENCODER": str(encoder), **fields})

    run_all()
    (blank,) = tmp_path.glob("runs/*/check.xlsx")
    sheet = pd.read_excel(blank, engine="openpyxl")
    sheet.assign(label=tweets.label.to_numpy()[sheet.row - 1]).to_csv("filled.csv", index=False)
    shutil.rmtree("runs")
    run_all(LABELLED="filled.csv", LANGUAGE="en")
    assert "95% range" in capsys.readouterr().out
