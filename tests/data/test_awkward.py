import json
from pathlib import Path

import pandas as pd
import pytest

import indotweet
from indotweet.cli import main

FOLDER = Path(__file__).with_name("awkward")
EXPECTED = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))


def having(*keys):
    return [name for name, expected in EXPECTED.items() if expected.keys() & set(keys)]


@pytest.mark.parametrize("name", having("text", "rows"))
def test_reads_as_expected(name):
    expected, tweets = EXPECTED[name], indotweet.read(FOLDER / name)
    texts = expected.get("text") or expected["last_text"]
    assert len(tweets) == expected.get("rows", len(texts))
    assert tweets.text.tolist()[-len(texts) :] == texts
    if "label" in expected:
        labels = [None if pd.isna(label) else label.lower() for label in tweets.label]
        assert labels == [label and label.lower() for label in expected["label"]]
        assert tweets.label.nunique() == len(set(labels) - {None})
    elif "text" in expected:
        assert "label" not in tweets
    if "day" in expected:
        assert tweets.date.dt.strftime("%Y-%m-%d").tolist() == expected["day"]


@pytest.mark.parametrize("name", having("error"))
def test_inspect_refuses(name, capsys):
    assert main(["inspect", str(FOLDER / name)]) == 2
    message = capsys.readouterr().err
    assert all(word in message for word in EXPECTED[name]["error"])


@pytest.mark.parametrize("name", having("train_error"))
def test_train_refuses_before_loading_a_model(name, capsys, tmp_path):
    assert main(["train", str(FOLDER / name), "--out", str(tmp_path / "run"), "--model", str(tmp_path / "absent")]) == 2
    message = capsys.readouterr().err
    assert all(word in message for word in EXPECTED[name]["train_error"])
