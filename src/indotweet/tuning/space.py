"""What a search may try: the user's lists and ranges, or else a space around the model's defaults."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from indotweet.config import Settings
from indotweet.config.fields import split_at_commas
from indotweet.errors import UserError
from indotweet.estimators.catalogue import HEADS, build
from indotweet.estimators.hyperparameters import paths_to
from indotweet.estimators.variations import read_value, settings_read_by, value_text

_NUMBER = r"\s*(\d*\.?\d+(?:e-?\d+)?)\s*"
_SEARCHABLE = {*settings_read_by(HEADS[0]), *settings_read_by("bert:lr")} - {"valid_share"}


@dataclass(frozen=True)
class Range:
    """Any number between two, and a whole one if both are."""

    low: float
    high: float

    @property
    def whole(self) -> bool:
        return isinstance(self.low, int) and isinstance(self.high, int)

    @property
    def log(self) -> bool:
        """Whether each factor of ten, and not each step, is as likely as the next."""
        return 0 < 5 * self.low <= self.high

    def __str__(self) -> str:
        return f"{value_text(self.low)}..{value_text(self.high)}"


type Space = dict[str, list[Any] | Range]
"""Its keys are those that `vary` takes."""

_TREES: dict[str, Any] = {"n_estimators": [100, 200, 400], "learning_rate": 3}
_NETWORK: dict[str, Any] = {"learning_rate": 3, "hidden": [32, 64, 128], "dropout": [0.1, 0.3, 0.5]}
DEFAULTS: dict[str, dict[str, Any]] = {
    "finetune": {"learning_rate": 3, "batch_size": [16, 32], "class_weight": ["balanced"]},
    "lr": {"C": 30},
    "svc": {"C": 10},
    "rf": {"n_estimators": [100, 200, 400], "min_samples_leaf": [1, 2, 5], "min_samples_split": [2, 5, 10, 20]},
    "lightgbm": _TREES | {"num_leaves": [7, 15, 31]},
    "xgboost": _TREES | {"max_depth": [3, 4, 6, 8]},
    "adaboost": _TREES,
    "dt": {"min_samples_leaf": [1, 2, 5, 10], "max_leaf_nodes": [30, 60, 120, 200, 400]},
    "j48": {"confidence": [0.05, 0.1, 0.25, 0.5], "min_rows": [1, 2, 5]},
    "mnb": {"alpha": [0.01, 0.03, 0.1, 0.3, 1.0, 3.0]},
    "hybrid": {"alpha": [0.01, 0.03, 0.1, 0.3, 1.0, 3.0]},
    "gnb": {"pooling": [0.0, 0.25, 0.5, 0.75, 1.0]},
    "lstm": _NETWORK,
    "capsnet": _NETWORK,
}
"""A list of values, which the default joins, or the factor by which a value may be above or below the default."""


def take_space(values: dict[str, Any]) -> tuple[dict[str, Any], Space]:
    """Divide unchecked settings into those with one value and those with several."""
    fixed: dict[str, Any] = {}
    space: Space = {}
    for name, value in values.items():
        if name == "params" and isinstance(value, dict) and all(isinstance(one, dict) for one in value.values()):
            fixed[name] = {}
            for owner, param, given in ((key, *item) for key, own in value.items() for item in own.items()):
                key = param if owner.startswith("finetune") else f"{owner}.{param}"
                if (choices := _choices(param, given)) is None:
                    fixed[name].setdefault(owner, {})[param] = given
                else:
                    space[key] = choices
        elif name in _SEARCHABLE and (choices := _choices(name, value)) is not None:
            space[name] = choices
        else:
            fixed[name] = value
    return fixed, space


def _choices(name: str, value: Any) -> list[Any] | Range | None:
    if isinstance(value, str):
        if ends := re.fullmatch(rf"{_NUMBER}\.\.{_NUMBER}", value, re.IGNORECASE):
            low, high = (int(end) if end.isdigit() else float(end) for end in ends.groups())
            if low >= high:
                raise UserError(f"A range goes from low to high, as in 1e-5..1e-4, but {name} is {value}.")
            return Range(low, high)
        if "," not in value or name == "token_pattern" or (name in ("model", "lexicon") and Path(value).exists()):
            return None
        value = [read_value(part) for part in split_at_commas(value)]
    elif not isinstance(value, list | tuple | range):
        return None
    elif name.endswith(("ngrams", "keywords")) and not any(isinstance(one, list | tuple) for one in value):
        return None  # One value that is itself a list.
    if not value:
        raise UserError(f"Expected values to try for {name}, but the list is empty.")
    plain = [read_value(one) if isinstance(one, str) else str(one) if isinstance(one, Path) else one for one in value]
    return list({value_text(one): list(one) if isinstance(one, tuple) else one for one in plain}.values())


def default_space(kind: str, settings: Settings, width: int) -> tuple[Space, dict[str, Any]]:
    """The space, without what the user has set, and the defaults in it. `width` is the encoder's."""
    classifier = kind.partition(":")[2]
    if kind in HEADS:
        wanted = {name: how for name, how in DEFAULTS["finetune"].items() if name not in settings.model_fields_set}
        known = settings.model_dump() | {"learning_rate": settings.learning_rate_for(width)}
        start = {name: known[name] for name in wanted}
    else:
        given = {*settings.params.get(kind, {}), *settings.params.get(classifier, {})}
        wanted = {
            f"{classifier}.{name}": how for name, how in DEFAULTS.get(classifier, {}).items() if name not in given
        }
        model = build(kind, settings).classifier
        start = {key: model.get_params()[min(paths_to(key.partition(".")[2], model), key=len)] for key in wanted}
    if not wanted:
        raise UserError(
            f"There is nothing left to search for {kind}. List the values to try, as in "
            + ("--learning-rate 2e-5,5e-5." if kind in HEADS else "--normalize indobertweet,paper.")
        )
    return {key: _around(start[key], how) for key, how in wanted.items()}, start


def _around(default: Any, how: Any) -> list[Any] | Range:
    if isinstance(how, list):
        return how if default in how else [default, *how]
    if default is None:  # XGBoost does not show its default rate.
        return [None, 0.03, 0.1]
    return Range(rounded(default / how), rounded(default * how))


def rounded(value: float) -> float:
    """Two figures, which a table can show and a reader can type."""
    return float(f"{value:.2g}")
