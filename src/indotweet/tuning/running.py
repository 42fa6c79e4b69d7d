"""Running one trial. It is scored on the validation rows, and nothing that it returns depends on the test rows."""

import gc
import time
from pathlib import Path
from typing import Any

import numpy as np

from indotweet.comparison.fitting import Rows, features_key, fit_pairings, prepare
from indotweet.comparison.folds import Split
from indotweet.config import Settings
from indotweet.errors import UserError
from indotweet.estimators.catalogue import build
from indotweet.estimators.variations import kind_of
from indotweet.model import runs
from indotweet.model.training_rows import TrainingRows
from indotweet.progress import AFTER_EPOCH
from indotweet.statistics.metrics import score
from indotweet.tuning.trials import Trial, best_trial, is_poor, kept_trials


class _Pruned(Exception):
    pass


def run_of(trial: Trial, folder: Path) -> Path:
    """Where a fine-tuning trial that leads writes its run."""
    return folder / f"run-{trial.number}"


def fine_tuning_trial(trial: Trial, rows: TrainingRows, settings: Settings, folder: Path, lang: str) -> Trial:
    """It may run in any process, and learns of the other trials from `folder`."""
    started, trial.planned = time.perf_counter(), settings.epochs_for(len(rows.splits["train"]))
    prunes = settings.prune and rows.unlabelled is None  # With unlabelled rows, the epochs are of two trainings.

    def watch(epoch: dict[str, float]) -> None:
        trial.epochs.append(epoch["valid_f1_macro"])
        if epoch["valid_f1_macro"] == max(trial.epochs):
            trial.f1_macro, trial.accuracy = epoch["valid_f1_macro"], epoch["valid_accuracy"]
        if prunes and is_poor(trial, kept_trials(folder)):
            raise _Pruned

    gc.collect()  # A trial that was cut short leaves its weights in a cycle.
    watching = AFTER_EPOCH.set(watch)
    try:
        model = runs.fit(rows, settings)
    except _Pruned:
        trial.state = "pruned"
    except UserError as error:
        trial.state, trial.error, trial.f1_macro, trial.accuracy = "failed", str(error), None, None
    finally:
        AFTER_EPOCH.reset(watching)
    trial.seconds = time.perf_counter() - started
    if trial.state == "finished":
        assert model.metrics
        trial.f1_macro, trial.accuracy = (model.metrics["valid"][name] for name in ("f1_macro", "accuracy"))
        if best_trial([*kept_trials(folder), trial]) is trial:
            run_of(trial, folder).mkdir()
            runs.finish(model, rows, run_of(trial, folder), lang)
    return trial


class BaselineTrials:
    """A baseline's trials, which share the work that learns nothing, such as embedding."""

    def __init__(self, rows: TrainingRows, folder: Path) -> None:
        train, valid = rows.splits["train"], rows.splits["valid"]
        self.labels, self.folder, self.texts = rows.labels, folder, np.array([*train.text, *valid.text], dtype=object)
        self.split = Split(1, 1, np.arange(len(train)), len(train) + np.arange(len(valid)))
        self.numeric = [] if train.numeric is None else list(train.numeric)
        numbers = np.vstack([np.asarray(part.numeric, np.float64) for part in (train, valid)]) if self.numeric else None
        self.rows = Rows(np.concatenate([rows.truth["train"], rows.truth["valid"]]), rows.training_groups(), numbers)
        self.prepared: dict[str, Any] = {}

    def __call__(self, trial: Trial, settings: Settings) -> Trial:
        kind = kind_of(settings)
        pairing = build(kind, settings, self.numeric)
        if (key := features_key(pairing.features)) not in self.prepared:
            earlier = self.prepared if kind.startswith("bert:") else {}  # Only embeddings are dear enough to hold.
            self.prepared = earlier | {key: prepare(pairing.features, self.texts, self.folder)}
        try:
            (outcome,) = fit_pairings({kind: pairing}, self.prepared[key], self.rows, self.split)
        except UserError as error:
            trial.state, trial.error = "failed", str(error.__cause__)
            return trial
        scores = score(self.rows.codes[self.split.test], outcome.probabilities, self.labels)
        trial.f1_macro, trial.accuracy, trial.seconds = scores["f1_macro"], scores["accuracy"], outcome.seconds
        return trial
