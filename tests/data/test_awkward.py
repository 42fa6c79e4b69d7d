import json
from pathlib import Path

import pandas as pd
import pytest

import indotweet
from indotweet.cli import main
from indotweet.text.normalize import PROFILES, Normalizer
from indotweet.text.phrases import TermFinder

FOLDER = Path(__file__).with_name("awkward")
EXPECTED = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))
ANY_LABEL = {"cell_named_like_a_header.csv"}
"""Its column of kinds of tweet may well be what a model should learn."""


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
    elif "text" in expected and name not in ANY_LABEL:
        assert "label" not in tweets
    if "day" in expected:
        assert tweets.date.dt.strftime("%Y-%m-%d").tolist() == expected["day"]
    if "minute" in expected:
        assert tweets.date.dt.strftime("%Y-%m-%d %H:%M").tolist() == expected["minute"]


@pytest.mark.parametrize("name", having("ends_with"))
def test_retweets_are_whole(name):
    texts = indotweet.read(FOLDER / name).text
    assert texts.str.replace(r"^RT @\w+: ", "", regex=True).tolist() == EXPECTED[name]["ends_with"]


@pytest.mark.parametrize("name", having("reads_like"))
@pytest.mark.parametrize("profile", PROFILES[:2])
def test_the_model_reads_what_was_written(name, profile):
    normalize = Normalizer(profile)
    assert indotweet.read(FOLDER / name).text.map(normalize).tolist() == list(
        map(normalize, EXPECTED[name]["reads_like"])
    )


@pytest.mark.parametrize("case", json.loads((FOLDER / "phrases.json").read_text(encoding="utf-8")))
def test_terms(case):
    tweets = [[word.written for word in Normalizer().words(tweet)] for tweet in case["tweets"]]
    found = [term for words in tweets for term in TermFinder().terms(words)]
    for terms in ({term.key for term in found}, {term.written for term in found}):
        assert terms.issuperset(case.get("has", []))
        assert set(" ".join(terms).split()).issuperset(case.get("has_word", []))
        assert terms.isdisjoint(case.get("lacks", []))


def test_every_file_is_tested():
    tested = having("text", "rows", "ends_with", "reads_like", "error", "train_error")
    assert {path.name for path in FOLDER.glob("[a-z]*")} == {*tested, "expected.json", "phrases.json"}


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
