"""What --resume takes for finished, and what --overwrite may replace, through the commands."""

import shutil

import pandas as pd
import pytest

from indotweet.cli import main


@pytest.fixture
def here(run, tweets, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    shutil.copytree(run, "run")
    tweets[:30].assign(other=tweets.label).to_csv("jan.csv", index=False)
    tweets[30:60].to_csv("feb.csv", index=False)
    tweets[:30].to_parquet("in.parquet")
    tweets[:30].assign(text=tweets.text[:30] + " lagi").to_csv("fresh.csv", index=False)
    tweets[:30].to_excel("book.xlsx", index=False)
    return tmp_path


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "command",
    [
        "predict run {} --out p.csv",
        "embed {} --model run --out e.npz",
        "explain run {} --out clouds --cloud-terms 2",
        "train {} --baseline tfidf:lr --out new",
    ],
)
def test_resume_tells_a_finished_job_from_another(here, command, capsys):
    assert main(command.format("jan.csv").replace("train", "train --label label").split()) == 0
    before = snapshot(here)
    assert main([*command.format("jan.csv").replace("train", "train --label label").split(), "--resume"]) == 0
    assert main([*command.format("feb.csv").split(), "--resume"]) == 2
    assert "not of this data" in capsys.readouterr().err
    assert snapshot(here) == before
    assert main([*command.format("feb.csv").split(), "--overwrite"]) == 0
    assert snapshot(here) != before


@pytest.mark.parametrize(
    ("first", "command"),
    [
        ("", "embed in.parquet --model run --out in.parquet"),
        ("", "predict run book.xlsx --out book.xlsx"),
        ("", "predict run jan.csv --out book.xlsx"),
        ("", "agree jan.csv --raters label other --out jan.csv"),
        ("", "report run ~/book.xlsx --out ~/book.html"),
        ("", "compare feb.csv --models tfidf:lr --out run"),
        ("", "evaluate run feb.csv --out run"),
        ("", "train fresh.csv --model run --out run"),
        ("predict run jan.csv --out p.csv", "predict run p.csv --out p.csv"),
        ("keywords feb.csv --keywords program --out kw", "keywords kw/rows.csv --keywords program --out kw"),
    ],
)
def test_overwrite_spares_inputs_and_other_work(here, first, command, capsys):
    assert not first or main(first.split()) == 0
    before = snapshot(here)
    assert main([*command.split(), "--overwrite"]) == 2
    assert "Choose another --out" in capsys.readouterr().err
    assert snapshot(here) == before


def test_overwrite_spares_a_filled_sheet_and_a_users_files_among_the_results(here):
    pd.read_csv("feb.csv")[["text"]].to_csv("raw.csv", index=False)
    prepare = "prepare raw.csv --out c.csv --to-label 5 --overwrite"
    assert main(prepare.split()) == 0
    (here / "c_sample.csv").write_text(filled := "row,text,label\n1,pasar buruk,negative\n")
    assert main(prepare.split()) == 2
    assert (here / "c_sample.csv").read_text() == filled

    (here / "run" / "model" / "notes.txt").write_text("mine")
    assert main(["train", "feb.csv", "--baseline", "tfidf:lr", "--out", "run", "--overwrite"]) == 0
    assert (here / "run" / "model" / "notes.txt").read_text() == "mine"
    assert not (here / "run" / "model" / "model.safetensors").exists()
