"""The settings and hyperparameters that each model was fitted with, defaults included."""

from collections.abc import Iterator, Sequence
from typing import Any

import pandas as pd

from indotweet.comparison.plan import Plan
from indotweet.comparison.tables import Fit
from indotweet.estimators.catalogue import MAJORITY
from indotweet.estimators.variations import settings_read_by, value_text
from indotweet.estimators.weighting import is_weighting

_PLUMBING = {
    *["random_state", "verbose", "n_jobs", "deterministic", "force_col_wise", "max_kernel_rows", "missing"],
    *["numeric", "normalizer", "options", "steps", "library_defaults"],
}
"""They say nothing of the method."""
_OF_KERNELS = {"gamma": ("rbf", "poly", "sigmoid"), "degree": ("poly",), "coef0": ("poly", "sigmoid")}


def hyperparameter_table(plan: Plan, fits: Sequence[Fit]) -> pd.DataFrame:
    """`hyperparameters.csv`. Another library's estimator lists only what differs from that library's defaults."""
    rows = []
    for name, entry in plan.entries.items():
        if name == MAJORITY:
            continue
        values = {key: [getattr(entry.settings, key)] for key in settings_read_by(entry.kind)}
        values |= _followed([fit for fit in fits if fit.model == name]) | {"class_weight": [plan.weighting(name)]}
        rows += [
            (name, "settings", key, " / ".join(map(value_text, used)))
            for key, used in values.items()
            if key not in _PLUMBING and used[0] is not None
        ]
        if not entry.is_head:
            model = plan.models[name]
            parts = {"classifier": model.classifier} if entry.is_encoded else vars(model)
            for part in filter(parts.__contains__, ["features", "classifier"]):
                rows += [(name, part, key, value_text(value)) for key, value in _parameters(parts[part])]
    return pd.DataFrame(rows, columns=["model", "part", "name", "value"])


def _followed(fits: Sequence[Fit]) -> dict[str, list[Any]]:
    """The values that these fits used for the settings that follow the encoder or the number of rows."""
    used = [fit.training["used"] for fit in fits if fit.training]
    return {key: sorted({one[key] for one in used}) for key in (used[0] if used else ())}


def _parameters(estimator: Any) -> Iterator[tuple[str, Any]]:
    if type(estimator).__name__ == "StandardScaler":
        yield "standardised", True
    for _, step in getattr(estimator, "steps", []):
        yield from _parameters(step)
    if hasattr(estimator, "steps"):
        return
    params = estimator.get_params(deep=False)
    defaults = {} if type(estimator).__module__.startswith("indotweet.") else type(estimator)().get_params()
    idle = [key for key, kernels in _OF_KERNELS.items() if "kernel" in params and params["kernel"] not in kernels]
    for key, value in params.items():
        if hasattr(value, "get_params"):
            yield from _parameters(value)
        elif key in _PLUMBING or (is_weighting(key) and value in (None, "balanced", True, False)):
            continue
        elif key not in idle and (key not in defaults or defaults[key] != value):
            yield key, value


def recipe_used(values: dict[str, Any], plan: Plan, fits: Sequence[Fit]) -> dict[str, Any]:
    """`config.yaml`. An unset value becomes the one that every head used, and is left out if there is no such one."""
    # Left unset, these two follow the encoder, which their default values would not.
    unset = {"max_length", "normalize"} - plan.settings.model_fields_set
    values = values | dict.fromkeys(unset - ({"normalize"} if not plan.encoded else set()))
    for key in [key for key, value in values.items() if value is None]:
        heeding = {
            name for name, one in plan.entries.items() if getattr(one.settings, key) == getattr(plan.settings, key)
        }
        used = _followed([fit for fit in fits if fit.model in heeding]).get(key, [])
        # The baselines read `normalize` too, so it cannot take a value that only the encoder had.
        if len(used) == 1 and (key != "normalize" or used[0] == plan.settings.normalize):
            values[key] = used[0]
    return {key: value for key, value in values.items() if value is not None}
