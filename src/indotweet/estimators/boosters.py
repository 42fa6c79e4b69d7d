"""What LightGBM and XGBoost need that scikit-learn's estimators do not."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

from threadpoolctl import threadpool_limits

BOOSTERS = {"lightgbm", "xgboost"}


@contextmanager
def safe_beside_torch(*modules: str) -> Iterator[None]:
    """Wrap the import or use of these modules, in case one is a booster's.

    On macOS torch brings its own OpenMP library and the boosters use Homebrew's. The one that is loaded second crashes
    the process once it starts threads. So there torch is loaded first, and a booster gets one thread.
    """
    boosters = BOOSTERS & {module.partition(".")[0] for module in modules}
    if sys.platform != "darwin" or not boosters:
        yield
        return
    for library in ["torch", *boosters]:
        import_module(library)
    with threadpool_limits(1, "openmp"):
        yield


def lightgbm_skips(name: str, model: Any) -> bool:
    """LightGBM skips, in silence, a parameter that it does not know and a synonym of one that is already set."""
    if type(model).__name__ != "LGBMClassifier" or name in model.get_params():
        return False
    from lightgbm.basic import _ConfigAliases

    return not any(
        name == main or (name in others and model.get_params().keys().isdisjoint({main, *others}))
        for main, others in _ConfigAliases._get_all_param_aliases().items()
    )
