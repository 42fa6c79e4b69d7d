"""The same results on every device and in every precision, and checkpoints that move between them."""

import itertools
import shutil

import numpy as np
import pandas as pd
import pytest
import torch
from safetensors.torch import load_file

import indotweet
from indotweet.config import resolve
from indotweet.neural.training.recipe import fine_tune
from indotweet.neural.training.trainer import _Bar

ARITHMETICS = [("cpu", "fp32"), ("cpu", "bf16"), ("cuda", "bf16"), ("cuda", "fp16")]
PLAIN = {"epochs": 3, "dropout": 0, "encoder_dropout": 0}
"""Without dropout, the devices' generators play no part."""


@pytest.fixture(scope="module")
def fit(tweets, quick):
    def fit(device, precision, folder=None):
        if (device, precision) == ("cuda", "bf16") and not torch.cuda.is_bf16_supported():
            pytest.skip("this GPU has no bf16")
        parts = [column.tolist() for part in (tweets[:96], tweets[180:]) for column in (part.text, part.label)]
        return fine_tune(*parts, resolve(**quick | PLAIN, device=device, precision=precision), folder)

    return fit


@pytest.fixture(scope="module")
def exact(fit):
    return fit("cpu", "fp32")


@pytest.fixture(scope="module")
def interrupted(fit, tmp_path_factory):
    folders = {}

    def stop(self, args, state, control, **_):
        if state.epoch > 1:
            raise KeyboardInterrupt

    def interrupted(*arithmetic):
        if arithmetic not in folders:
            with pytest.MonkeyPatch.context() as patch, pytest.raises(KeyboardInterrupt):
                patch.setattr(_Bar, "on_step_end", stop)
                fit(*arithmetic, folder := tmp_path_factory.mktemp("checkpoints"))
            folders[arithmetic] = folder
        return folders[arithmetic]

    return interrupted


def assert_same_training(found, expected, tweets, tolerance):
    for name in ("train_loss", "valid_loss"):
        np.testing.assert_allclose(*([epoch[name] for epoch in x.history] for x in (found, expected)), atol=tolerance)
    np.testing.assert_allclose(*(x.embed(tweets.text.tolist()) for x in (found, expected)), atol=30 * tolerance)


@pytest.mark.parametrize(
    ("first", "then"),
    [
        pytest.param(*pair, marks=[pytest.mark.gpu] * ("cuda" in str(pair)), id="-".join([*pair[0], *pair[1]]))
        for pair in itertools.permutations(ARITHMETICS, 2)
    ],
)
def test_a_run_resumes_on_another_device(first, then, fit, interrupted, exact, tweets, tmp_path, capsys):
    folder = shutil.copytree(interrupted(*first), tmp_path / "checkpoints")
    (weights,) = map(load_file, folder.glob("*/model.safetensors"))
    assert all(not torch.equal(value, value.bfloat16().float()) for value in weights.values() if value.dim() == 2)
    resumed = fit(*then, folder)
    assert "Resuming after epoch 1." in capsys.readouterr().err
    assert_same_training(resumed, exact, tweets, 0.01)


@pytest.mark.gpu
@pytest.mark.parametrize(("precision", "tolerance"), [("fp32", 1e-4), ("auto", 0.01)])
def test_training_follows_the_cpus(precision, tolerance, fit, exact, tweets):
    assert_same_training(fit("cuda", precision), exact, tweets, tolerance)


@pytest.mark.gpu
def test_a_trained_model_gives_the_cpus_results(run, tweets, capsys):
    texts = tweets.text.tolist()
    cpu, gpu = (indotweet.load(run, device=device) for device in ("cpu", "cuda"))
    np.testing.assert_allclose(gpu.predict_proba(texts), cpu.predict_proba(texts), atol=1e-5)
    np.testing.assert_allclose(gpu.embed(texts), cpu.embed(texts), atol=1e-4)
    assert indotweet.load(run, device="cuda", fast=True).predict(texts) == cpu.predict(texts)
    for found, expected in zip(gpu.explain(texts[:6]), cpu.explain(texts[:6], precision="fp32"), strict=True):
        assert abs(np.subtract(found.scores, expected.scores)).sum() < 0.1 * np.abs(expected.scores).sum()
    assert "failed its check" not in capsys.readouterr().err


@pytest.mark.gpu
def test_a_comparison_gives_the_cpus_predictions(tweets, quick, tmp_path):
    options = quick | PLAIN | {"models": ["finetune:gelu", "bert:lr"], "folds": 2, "precision": "fp32", "jobs": 1}
    for device in ("cpu", "cuda"):
        indotweet.compare(tweets[:120], out=tmp_path / device, device=device, **options)
    cpu, gpu = (pd.read_csv(tmp_path / device / "predictions.csv") for device in ("cpu", "cuda"))
    assert (cpu.predicted == gpu.predicted).mean() > 0.98
