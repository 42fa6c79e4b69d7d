import json

import numpy as np
import pandas as pd
import pytest
import yaml

import indotweet
from indotweet.cli import main
from indotweet.tuning.trials import Trial


@pytest.fixture(autouse=True)
def no_pictures(monkeypatch, request):
    if "grid" not in request.node.name:
        monkeypatch.setattr("indotweet.render.training.confusion_picture", lambda *arguments: None)
        monkeypatch.setattr("indotweet.tuning.picture.trials_picture", lambda *arguments: None)


@pytest.fixture(scope="module")
def noisy(tweets):
    labels = tweets["label"].to_numpy().copy()
    labels[::2] = np.random.default_rng(0).permutation(labels[::2])
    return tweets.assign(label=labels)


def test_a_grid_stops_a_poor_trial_and_writes_the_run_that_train_would(tweets_file, quick, run, tmp_path, capsys):
    fixed = [f"--{name.replace('_', '-')}={value}" for name, value in quick.items() if name != "learning_rate"]
    rates = f"{quick['learning_rate']},2.9e-3,3.1e-3,1e-7"
    assert main(["tune", str(tweets_file), "--out", str(tmp_path), "--learning-rate", rates, *fixed]) == 0
    trials = pd.read_csv(tmp_path / "trials.csv")
    assert trials["learning_rate"].tolist() == [quick["learning_rate"], 2.9e-3, 3.1e-3, 1e-7]
    assert trials["state"].tolist() == ["finished"] * 3 + ["pruned"]
    assert trials["epochs_run"][3] < trials["epochs_run"][0]
    assert trials["best"].tolist() == [True, False, False, False]
    assert "The best is trial 1" in capsys.readouterr().out
    ours, trained = (json.loads((folder / "metrics.json").read_text()) for folder in (tmp_path, run))
    assert ours["valid"] == trained["valid"]
    assert ours["valid"]["f1_macro"] == pytest.approx(trials["valid_f1_macro"].max())
    assert (tmp_path / "model" / "model.safetensors").read_bytes() == (run / "model" / "model.safetensors").read_bytes()
    assert {path.name for path in run.glob("[!.]*")} < {path.name for path in tmp_path.iterdir()}
    assert (tmp_path / "trials.png").is_file()


def test_a_baselines_trial_scores_what_train_does_and_test_rows_decide_nothing(noisy, tmp_path):
    options = {"baseline": "bow:lr", "valid_share": 0.3}
    space = {"params": {"lr": {"C": "0.01,1,100"}}, "class_weight": ["none", "balanced"]}
    search = indotweet.tune(noisy[:180], tmp_path, test=noisy[180:], **options, **space)
    assert len(search.trials) == 6
    for trial in search.trials.iloc[[1, 5]].itertuples():
        model = indotweet.train(noisy[:180], params={"lr": {"C": trial.C}}, class_weight=trial.class_weight, **options)
        assert model.metrics["valid"]["f1_macro"] == pytest.approx(trial.valid_f1_macro)
    assert search.model.metrics["valid"]["f1_macro"] == pytest.approx(search.trials["valid_f1_macro"].max())
    assert yaml.safe_load((tmp_path / "config.yaml").read_text())["params"] == {"bow:lr": {"C": search.best["C"]}}
    other = indotweet.tune(noisy[:180], test=noisy[180:].assign(label="neutral"), **options, **space)
    pd.testing.assert_frame_equal(*(one.trials.drop(columns="seconds") for one in (search, other)), check_dtype=False)
    assert other.model.metrics["test"] != search.model.metrics["test"]


def test_an_interrupted_search_resumes_to_the_same_trials(noisy, tmp_path, monkeypatch):
    options, kept, keep = {"baseline": "bow:lr", "trials": 8}, [], Trial.keep
    whole = indotweet.tune(noisy, **options).trials
    assert whole["C"][0] == 3
    assert whole["C"].is_unique

    def interrupt_the_sixth(trial, folder):
        keep(trial, folder)
        kept.append(trial.number)
        if trial.number == 6:
            raise KeyboardInterrupt

    monkeypatch.setattr(Trial, "keep", interrupt_the_sixth)
    with pytest.raises(KeyboardInterrupt):
        indotweet.tune(noisy, tmp_path, **options)
    with pytest.raises(indotweet.UserError, match="other data or settings"):
        indotweet.tune(noisy, tmp_path, resume=True, seed=1, **options)
    resumed = indotweet.tune(noisy, tmp_path, resume=True, **options).trials
    assert kept == list(range(1, 9))
    pd.testing.assert_frame_equal(resumed.drop(columns="seconds"), whole.drop(columns="seconds"))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--batch-size", "16,many"], "batch_size"),
        (["--learning-rate", "1e-4..1e-5"], "low to high"),
        (["--baseline", "tfidf:lr", "--epochs", "2,3"], "does nothing for tfidf:lr"),
        (["--baseline", "tfidf:lr", "--set", "params.svc.C=1,2"], "does nothing for tfidf:lr"),
        (["--baseline", "bow:lr", "--set", "params.lr.C=1,-1"], "C should be above 0"),
        (["--baseline", "bow:lr", "--set", "params.lr.C=1"], "nothing left to search"),
    ],
)
def test_mistakes_are_refused_before_any_trial(tweets_file, tmp_path, capsys, options, message):
    assert main(["tune", str(tweets_file), "--out", str(tmp_path / "out"), *options]) == 2
    said = capsys.readouterr().err
    assert message in said
    assert "Trial" not in said
    assert not (tmp_path / "out").exists()
