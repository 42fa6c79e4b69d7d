"""Setting the user's `params` on an estimator, however deep in it each one lives."""

from contextlib import suppress
from difflib import get_close_matches
from typing import Any

from indotweet.errors import UserError
from indotweet.estimators.boosters import lightgbm_skips


def apply(estimator: Any, params: dict[str, Any], key: str) -> None:
    """Set each of `params`. A short name means the outermost parameter of that name; `a__b` reaches an inner one."""
    for name, value in params.items():
        matches = paths_to(name, estimator)
        if not matches:
            short = sorted({path.rpartition("__")[2] for path in estimator.get_params(deep=True)})
            near = get_close_matches(name, short, n=1) or [item for item in short if item.lower() == name.lower()]
            advice = f"Did you mean {near[0]}?" if near else f"It has: {', '.join(short)}."
            raise UserError(f"Setting params.{key}.{name}: {key} has no hyperparameter called {name}. {advice}")
        path = min(matches, key=lambda path: path.count("__"))
        owner, _, last = path.rpartition("__")
        if lightgbm_skips(last, estimator.get_params().get(owner)):
            raise UserError(f"Setting params.{key}.{name}: LightGBM would ignore it. Use its parameter's main name.")
        try:
            estimator.set_params(**{path: _from_yaml(value)})
        except (ValueError, AttributeError) as error:
            raise UserError(f"Setting params.{key}.{name}: {error}") from None


def paths_to(name: str, estimator: Any) -> list[str]:
    """The full names of the parameters that `name` could mean."""
    known = estimator.get_params(deep=True)
    if name.rpartition("__")[0] in known:  # LightGBM and XGBoost take many more parameters than they list.
        return [name]
    return [path for path in known if path == name or path.endswith(f"__{name}")]


def _from_yaml(value: Any) -> Any:
    """YAML has no tuples, and reads 1e-3 as text."""
    if isinstance(value, list):
        return tuple(value)
    if isinstance(value, str):
        with suppress(ValueError):
            return float(value)
    return value
