"""Fitted estimators as skops files. Loading builds only the types listed here, and runs no code from the file."""

import json
import sys
import warnings
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator
from sklearn.exceptions import InconsistentVersionWarning

from indotweet import estimators
from indotweet.errors import UserError
from indotweet.estimators.boosters import safe_beside_torch
from indotweet.model.other_versions import TESTED_VERSIONS, adapt, tree_as_data

# skops lists scikit-learn's estimators by importing all its packages, and one of them would take seconds to load torch.
_ADAPTER = "sklearn.externals.array_api_compat.torch"
sys.modules.setdefault(_ADAPTER, None)  # type: ignore[arg-type]
try:
    import skops.io
finally:
    if sys.modules[_ADAPTER] is None:
        del sys.modules[_ADAPTER]

SCHEMA = "schema.json"
LIBRARY_TYPES = {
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
    _trusted_types(_in_current_terms(path), path)


def load_estimator(path: Path) -> Any:
    """Read what `save_estimator` wrote, here or with other versions of indotweet and scikit-learn."""
    try:
        data = _in_current_terms(path)
        trusted = _trusted_types(data, path)
        with warnings.catch_warnings(), safe_beside_torch(*trusted):
            warnings.filterwarnings("ignore", f".* from version {TESTED_VERSIONS}", InconsistentVersionWarning)
            estimator = skops.io.loads(data, trusted=trusted)
        _restore(estimator, np.inf)
    except (UserError, MemoryError):
        raise
    except Exception as error:  # zipfile, skops, NumPy and the boosters each have their own kinds.
        raise UserError(f"{path} is damaged ({error}). Copy the run again, or train again.") from error
    return estimator


def _in_current_terms(path: Path) -> bytes:
    """A skops file names each class by its module. Ours are found by their public names, wherever they live now."""

    def current(node: dict[str, Any]) -> dict[str, Any]:
        if str(node.get("__module__")).startswith("indotweet.") and node.get("__class__") in estimators.__all__:
            node["__module__"] = getattr(estimators, node["__class__"]).__module__
        return tree_as_data(node) if node.get("__loader__") == "TreeNode" else node

    data = BytesIO()
    with ZipFile(path) as stored, ZipFile(data, "w") as copy:
        for name in stored.namelist():
            content = stored.read(name)
            copy.writestr(name, json.dumps(json.loads(content, object_hook=current)) if name == SCHEMA else content)
    return data.getvalue()


def _trusted_types(data: bytes, path: Path) -> list[str]:
    names = skops.io.get_untrusted_types(data=data)
    if foreign := [name for name in names if name not in LIBRARY_TYPES and not _is_ours(name)]:
        raise UserError(f"{path} holds a {foreign[0]}, which is no part of a baseline, so it is refused. Train again.")
    return names


def _is_ours(name: str) -> bool:
    module, _, kind = name.rpartition(".")
    return kind in estimators.__all__ and kind != "build" and getattr(estimators, kind).__module__ == module


def _restore(value: Any, width: float) -> None:
    """Check and adapt every part of a loaded estimator, whose rows have at most `width` features."""
    if sparse.issparse(value):
        value.check_format(full_check=True)  # Compiled code follows the indices unchecked, and skops checks only types.
    elif isinstance(value, list | tuple | dict):
        for item in value.values() if isinstance(value, dict) else value:
            _restore(item, width)
    elif isinstance(value, BaseEstimator):
        width = min(width, vars(value).get("n_features_in_", np.inf))
        _restore(vars(value), width)
        adapt(value, width)
