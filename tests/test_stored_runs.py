"""Runs written by a release must open, whole, in every later one. Never regenerate these fixtures."""

import json
from pathlib import Path

import numpy as np
import pytest

import indotweet
from indotweet.config import resolve

FIXTURES = Path(__file__).parent / "fixtures"
EXPECTED = json.loads((FIXTURES / "format-1-probabilities.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", ["run-format-1", "baseline-format-1"])
def test_a_format_1_run_gives_the_probabilities_that_it_gave_when_written(name):
    model = indotweet.load(FIXTURES / name)
    assert model.labels == ["negative", "neutral", "positive"]
    assert model.manifest["format_version"] == 1
    assert model.metrics["valid"]["f1_macro"] > 0.5
    assert model.vocabulary["program"] == model.metrics["train"]["rows"]
    assert resolve(FIXTURES / name / "config.yaml").seed == 42
    np.testing.assert_allclose(model.predict_proba(EXPECTED["texts"]), EXPECTED[name], atol=1e-5)
