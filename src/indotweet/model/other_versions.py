"""Making scikit-learn's estimators work after another version stored them.

Runs travel between Colab, which has an old version, and laptops, which have the latest.
"""

from inspect import signature
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.impute import SimpleImputer
from sklearn.tree import DecisionTreeClassifier
from sklearn.tree._tree import NODE_DTYPE, TREE_LEAF, Tree

TESTED_VERSIONS = r"1\.([6-9]|10)\."
"""scikit-learn warns of any change of version. The tests show that what these stored predicts the same in others."""
NODE_FIELDS = [
    *["left_child", "right_child", "feature", "threshold", "missing_go_to_left"],
    *["impurity", "n_node_samples", "weighted_n_node_samples"],
]
"""What every version stores of a node. The fields added since are zero in a test of a number against a threshold."""


def tree_as_data(node: dict[str, Any]) -> dict[str, Any]:
    """A tree's entry in a skops schema, as that of a plain dict. Each version's `Tree` refuses the others' arrays."""
    return node["content"] | {"__id__": node["__id__"]}


def adapt(estimator: BaseEstimator, width: float) -> None:
    """Give a loaded estimator what the installed version expects of it. Its rows have at most `width` features."""
    if not type(estimator).__module__.startswith(("sklearn.", "indotweet.")):
        return
    state = vars(estimator)
    for name, parameter in signature(type(estimator)).parameters.items():
        state.setdefault(name, parameter.default)
    if isinstance(estimator, SimpleImputer) and "_fit_dtype" in state:
        state.setdefault("_fill_dtype", state["_fit_dtype"])
    if isinstance(estimator, DecisionTreeClassifier) and isinstance(state.get("tree_"), dict):
        state.setdefault("is_categorical_", None)
        state["tree_"] = _tree(state["tree_"], int(width))


def _tree(stored: dict[str, Any], features: int) -> Tree:
    """A tree in the installed layout. Compiled code follows its indices unchecked, so they are checked here."""
    nodes = np.zeros(len(stored["nodes"]), NODE_DTYPE)
    nodes[NODE_FIELDS] = stored["nodes"][NODE_FIELDS]
    inner = np.flatnonzero(nodes["left_child"] != TREE_LEAF)
    children, tested = np.stack([nodes["left_child"][inner], nodes["right_child"][inner]]), nodes["feature"][inner]
    sound = (children > inner) & (children < len(nodes)) & (tested >= 0) & (tested < features)
    if not len(nodes) or not sound.all():
        raise ValueError("a tree points outside itself")
    if any(stored["nodes"][name][inner].any() for name in stored["nodes"].dtype.names if name not in NODE_FIELDS):
        raise ValueError("a tree has a test that is not a threshold")
    # From 1.10, the constructor also takes each feature's number of categories, which is -1 for a number.
    categories = [np.full(features, -1, np.intp)] if "split_kind" in NODE_DTYPE.names else []
    tree = Tree(features, np.array(stored["values"].shape[2:], np.intp), 1, *categories)
    tree.__setstate__(stored | {"nodes": nodes, "node_count": len(nodes)})
    return tree
