"""Fitted estimators as skops files. Loading builds only the types listed here, and runs no code from the file."""

from dataclasses import is_dataclass
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED

import numpy as np
import skops.io
from scipy import sparse
from sklearn.base import BaseEstimator

from indotweet.errors import UserError

PACKAGE = "indotweet.estimators"
TREE = "sklearn.tree._tree.Tree"
LIBRARY_TYPES = {
    TREE,
    "collections.OrderedDict",
    "collections.defaultdict",
    "lightgbm.basic.Booster",
    "lightgbm.sklearn.LGBMClassifier",
    "numpy.dtype",
    "scipy.sparse._csr.csr_array",
    "scipy.sparse._csr.csr_matrix",
    "xgboost.core.Booster",
    "xgboost.sklearn.XGBClassifier",
}


def save_estimator(estimator: BaseEstimator, path: Path) -> None:
    """Write a file, or fail now if it could not be loaded later."""
    skops.io.dump(estimator, path, compression=ZIP_DEFLATED, compresslevel=1)
    _trusted_types(path)


def load_estimator(path: Path) -> Any:
    """Read what `save_estimator` wrote."""
    try:
        estimator = skops.io.load(path, trusted=_trusted_types(path))
        _check_indices(estimator, np.inf)
    except (UserError, MemoryError):
        raise
    except Exception as error:  # zipfile, skops, NumPy and the boosters each have their own kinds.
        raise UserError(f"{path} is damaged ({error}). Copy the run again, or train again.") from error
    return estimator


def _trusted_types(path: Path) -> list[str]:
    names = skops.io.get_untrusted_types(file=path)
    if foreign := [name for name in names if name not in LIBRARY_TYPES and not _is_ours(name)]:
        raise UserError(f"{path} holds a {foreign[0]}, which is no part of a baseline, so it is refused. Train again.")
    return names


def _is_ours(name: str) -> bool:
    """An estimator or record defined in this package, and not something that one of its modules imports."""
    module, _, attribute = name.rpartition(".")
    if module.rpartition(".")[0] != PACKAGE or not find_spec(module):
        return False
    kind = getattr(import_module(module), attribute, None)
    if not isinstance(kind, type) or kind.__module__ != module:
        return False
    return issubclass(kind, BaseEstimator) or (is_dataclass(kind) and not hasattr(kind, "__post_init__"))


def _check_indices(value: Any, width: float) -> None:
    """Compiled code follows the indices in trees and sparse matrices unchecked, and skops checks only types."""
    if sparse.issparse(value):
        value.check_format(full_check=True)
    elif f"{type(value).__module__}.{type(value).__name__}" == TREE:
        inner = np.flatnonzero(value.children_left != -1)
        children = np.stack([value.children_left[inner], value.children_right[inner]])
        sound = (children > inner).all() and (children < value.node_count).all() and value.node_count > 0
        if not sound or ((value.feature[inner] < 0) | (value.feature[inner] >= min(width, value.n_features))).any():
            raise ValueError("a tree points outside itself")
    elif isinstance(value, list | tuple | dict):
        for item in value.values() if isinstance(value, dict) else value:
            _check_indices(item, width)
    elif isinstance(value, BaseEstimator) or is_dataclass(value):
        _check_indices(vars(value), min(width, vars(value).get("n_features_in_", np.inf)))
