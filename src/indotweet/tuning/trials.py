"""A search's trials: their records on disk, which one leads, and when to give one up."""

import json
import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from statistics import median
from typing import Any, Literal

import pandas as pd

from indotweet.data.output.claims import whole_file
from indotweet.estimators.variations import value_text

FEWEST_PEERS = 3
"""The finished trials that it takes to call another one poor."""


@dataclass
class Trial:
    """One setting of the model, and how it did on the validation rows."""

    number: int
    values: dict[str, Any]
    state: Literal["finished", "pruned", "failed"] = "finished"
    f1_macro: float | None = None
    accuracy: float | None = None
    seconds: float = 0.0
    planned: int = 0
    """The epochs that its learning rate is spread over."""
    epochs: list[float] = field(default_factory=list)
    """Each epoch's macro F1."""
    error: str = ""

    def keep(self, folder: Path) -> None:
        with whole_file(folder / f"trial-{self.number}.json") as path:
            path.write_text(json.dumps(asdict(self)), encoding="utf-8")


def kept_trials(folder: Path) -> list[Trial]:
    return [Trial(**json.loads(path.read_bytes())) for path in folder.glob("trial-*.json")]


def best_trial(trials: Sequence[Trial]) -> Trial | None:
    """The finished trial with the highest macro F1, and the earliest of equals."""
    finished = [trial for trial in trials if trial.state == "finished"]
    return max(finished, key=lambda trial: (trial.f1_macro, -trial.number), default=None)


def is_poor(trial: Trial, others: Sequence[Trial]) -> bool:
    """The median rule: its best epoch is below that of most finished trials, as far into their schedules.

    Optuna's pruners compare by epoch, at which a long schedule always trails a short one. A low rate starts slowly,
    so nothing is judged in the first third, nor after one epoch of three or more.
    """
    epoch = len(trial.epochs)
    if not max(trial.planned / 3, min(2, trial.planned / 2)) <= epoch < trial.planned:
        return False
    peers = [
        max(other.epochs[: math.ceil(epoch * other.planned / trial.planned)])
        for other in others
        if other.state == "finished" and other.epochs
    ]
    return len(peers) >= FEWEST_PEERS and max(trial.epochs) < median(peers)


def short_names(keys: Sequence[str]) -> dict[str, str]:
    """`C` for `lr.C`, unless two would then be alike."""
    short = [key.rpartition(".")[2] for key in keys]
    return {key: name if short.count(name) == 1 else key for key, name in zip(keys, short, strict=True)}


def values_text(values: dict[str, Any]) -> str:
    return ", ".join(f"{name}={value_text(values[key])}" for key, name in short_names(list(values)).items())


def trial_table(trials: Sequence[Trial]) -> pd.DataFrame:
    """`trials.csv`."""
    best, names = best_trial(trials), short_names(list(trials[0].values))
    table = pd.DataFrame(
        {
            "trial": trial.number,
            **{name: _cell(trial.values[key]) for key, name in names.items()},
            "valid_f1_macro": trial.f1_macro,
            "valid_accuracy": trial.accuracy,
            "epochs_run": len(trial.epochs),
            "seconds": round(trial.seconds, 1),
            "state": trial.state,
            "best": trial is best,
        }
        for trial in sorted(trials, key=lambda trial: trial.number)
    )
    return table if table["epochs_run"].any() else table.drop(columns="epochs_run")


def _cell(value: Any) -> Any:
    return value if type(value) in (int, float) else value_text(value)
