"""Runs written by a release must open, whole, in every later one. Never regenerate these fixtures."""

import json
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import indotweet
from indotweet.config import resolve

FIXTURES = Path(__file__).parent / "fixtures"


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("kind", ["run", "baseline"])
def test_a_run_gives_the_probabilities_that_it_gave_when_written(kind, version):
    name = f"{kind}-format-{version}"
    expected = json.loads((FIXTURES / f"format-{version}-probabilities.json").read_text(encoding="utf-8"))
    model = indotweet.load(FIXTURES / name)
    assert model.labels == ["negative", "neutral", "positive"]
    assert model.manifest["format_version"] == version
    assert model.metrics["valid"]["f1_macro"] > 0.5
    assert model.vocabulary["program"] == model.metrics["train"]["rows"]
    assert resolve(FIXTURES / name / "config.yaml") == model.recipe
    assert model.recipe.seed == 42
    np.testing.assert_allclose(model.predict_proba(expected["texts"]), expected[name], atol=1e-5)


def test_repeating_a_run_that_had_adversarial_steps_says_that_they_are_gone(capsys):
    resolve(FIXTURES / "run-format-2" / "config.yaml")
    assert "goes without them" in capsys.readouterr().err


BASELINES = FIXTURES / "baselines-format-1.zip"
"""A run of each kind of features and classifier, from 0.2.0 with gensim and scikit-learn 1.9, less their pictures."""
STORED = json.loads(zipfile.Path(BASELINES, "expected.json").read_bytes())


@pytest.fixture(scope="module")
def baselines(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stored")
    with zipfile.ZipFile(BASELINES) as archive:
        archive.extractall(folder)
    return folder


@pytest.mark.filterwarnings("error::sklearn.exceptions.InconsistentVersionWarning")
@pytest.mark.parametrize("name", STORED)
def test_each_kind_of_format_1_baseline_gives_its_stored_probabilities(name, baselines):
    model = indotweet.load(baselines / name, **({"model": FIXTURES / "run-format-1"} if name == "bert-lr" else {}))
    assert model.labels == model.manifest["labels"] == model.metrics["valid"]["labels"]
    assert max(model.vocabulary.values()) <= model.metrics["train"]["rows"]
    assert resolve(baselines / name / "config.yaml").baseline.replace(":", "-") in name
    probabilities = model.predict_proba(pd.DataFrame(STORED[name]["rows"]))
    np.testing.assert_allclose(probabilities, STORED[name]["probabilities"], atol=1e-5)
