"""Fitted estimators as skops files. Loading builds only the types listed here, and runs no code from the file."""

import json
import warnings
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
import skops.io
from scipy import sparse
from sklearn.base import BaseEstimator
from sklearn.exceptions import InconsistentVersionWarning

from indotweet import estimators
from indotweet.errors import UserError

SCHEMA = "schema.json"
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
TESTED_UPGRADE = r".* from version 1\.9\.\d+ when using version 1\.(9|\d\d)\."
"""scikit-learn warns of any change of version. The tests show that runs stored with 1.9 are unchanged in later ones."""


def save_estimator(estimator: BaseEstimator, path: Path) -> None:
    """Write a file, or fail now if it could not be loaded later."""
    skops.io.dump(estimator, path, compression=ZIP_DEFLATED, compresslevel=1)
    _trusted_types(path.read_bytes(), path)


def load_estimator(path: Path) -> Any:
    """Read what `save_estimator` wrote."""
    try:
        data = _with_current_modules(path)
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", TESTED_UPGRADE, InconsistentVersionWarning)
            estimator = skops.io.loads(data, trusted=_trusted_types(data, path))
        _check_indices(estimator, np.inf)
    except (UserError, MemoryError):
        raise
    except Exception as error:  # zipfile, skops, NumPy and the boosters each have their own kinds.
        raise UserError(f"{path} is damaged ({error}). Copy the run again, or train again.") from error
    return estimator


def _with_current_modules(path: Path) -> bytes:
    """A skops file names each class by its module. Ours are found by their public names, wherever they live now."""

    def moved(node: dict[str, Any]) -> dict[str, Any]:
        if str(node.get("__module__")).startswith("indotweet.") and node.get("__class__") in estimators.__all__:
            node["__module__"] = getattr(estimators, node["__class__"]).__module__
        return node

    data = BytesIO()
    with ZipFile(path) as stored, ZipFile(data, "w") as current:
        for name in stored.namelist():
            content = stored.read(name)
            current.writestr(name, json.dumps(json.loads(content, object_hook=moved)) if name == SCHEMA else content)
    return data.getvalue()


def _trusted_types(data: bytes, path: Path) -> list[str]:
    names = skops.io.get_untrusted_types(data=data)
    if foreign := [name for name in names if name not in LIBRARY_TYPES and not _is_ours(name)]:
        raise UserError(f"{path} holds a {foreign[0]}, which is no part of a baseline, so it is refused. Train again.")
    return names


def _is_ours(name: str) -> bool:
    module, _, kind = name.rpartition(".")
    return kind in estimators.__all__ and kind != "build" and getattr(estimators, kind).__module__ == module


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
    elif isinstance(value, BaseEstimator):
        _check_indices(vars(value), min(width, vars(value).get("n_features_in_", np.inf)))
