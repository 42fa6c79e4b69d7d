"""The main paper's seven classifiers, with settings that suit sparse terms or dense vectors.

The tree ensembles try a small share of the features at each step, which on text is both quicker and more accurate than
trying them all. `weighting.py` then says how classes are weighted.
"""

from typing import Any

from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

from indotweet.config import Settings
from indotweet.estimators.boosters import safe_beside_torch
from indotweet.estimators.catalogue import Given
from indotweet.estimators.logistic import LogisticClassifier
from indotweet.estimators.reduction import Reduced
from indotweet.estimators.support_vectors import SupportVectorClassifier


def logistic_regression(settings: Settings, given: Given) -> Any:
    """The catalogue's `lr`."""
    model = LogisticClassifier(random_state=settings.seed)
    if settings.library_defaults:
        return model
    model.set_params(solver="newton-cg")
    if given.kind == "terms":
        return model.set_params(C=3.0)
    return make_pipeline(StandardScaler(), model.set_params(C=0.01))


def support_vectors(settings: Settings, given: Given) -> Any:
    """The catalogue's `svc`."""
    model = SupportVectorClassifier(random_state=settings.seed)
    if settings.library_defaults:
        return model
    if given.kind == "terms":
        return model.set_params(kernel="linear", C=0.3)
    return make_pipeline(StandardScaler(), model.set_params(C=2.0))


def random_forest(settings: Settings, given: Given) -> Any:
    """The catalogue's `rf`."""
    model = RandomForestClassifier(random_state=settings.seed)
    if settings.library_defaults:
        return _plain(model, given)
    model.set_params(n_estimators=200)
    if given.kind == "terms":
        return Reduced(model.set_params(min_samples_split=10, max_features=40), 5000, given.numeric)
    return Reduced(model.set_params(min_samples_leaf=5, max_samples=0.6), 48, given.numeric)


def lightgbm(settings: Settings, given: Given) -> Any:
    """The catalogue's `lightgbm`."""
    with safe_beside_torch("lightgbm"):
        from lightgbm import LGBMClassifier

    # n_jobs=0 follows the process's thread limit. Without the last two, LightGBM picks its method by a timing.
    model = LGBMClassifier(random_state=settings.seed, verbose=-1, n_jobs=0, deterministic=True, force_col_wise=True)
    if settings.library_defaults:
        return _plain(model.set_params(max_bin=255), given)
    model.set_params(n_estimators=300, learning_rate=0.06, num_leaves=15)
    if given.kind == "terms":
        model.set_params(max_bin=7, colsample_bytree=0.1, min_child_samples=5)
        return Reduced(model, 5000, given.numeric)
    return Reduced(model.set_params(max_bin=31, colsample_bytree=0.15), None, given.numeric)


def xgboost(settings: Settings, given: Given) -> Any:
    """The catalogue's `xgboost`."""
    with safe_beside_torch("xgboost"):
        from xgboost import XGBClassifier

    model = XGBClassifier(random_state=settings.seed)
    if settings.library_defaults:
        return _plain(model, given)
    if given.kind == "terms":
        model.set_params(n_estimators=400, learning_rate=0.1, max_bin=8, colsample_bytree=0.1, min_child_weight=0.3)
        return Reduced(model, 5000, given.numeric)
    model.set_params(n_estimators=300, learning_rate=0.06, max_depth=4, max_bin=32, colsample_bytree=0.15)
    return Reduced(model.set_params(min_child_weight=3, subsample=0.7), None, given.numeric)


def adaboost(settings: Settings, given: Given) -> Any:
    """The catalogue's `adaboost`."""
    tree = DecisionTreeClassifier(max_depth=1)
    model = AdaBoostClassifier(tree, random_state=settings.seed)
    if settings.library_defaults:
        return _plain(model, given)
    if given.kind == "terms":
        tree.set_params(max_depth=6, max_features=60)
        return Reduced(model.set_params(n_estimators=300, learning_rate=0.5), 3000, given.numeric)
    tree.set_params(max_depth=3, max_features=6)
    return Reduced(model.set_params(n_estimators=200, learning_rate=0.5), 64, given.numeric)


def decision_tree(settings: Settings, given: Given) -> Any:
    """The catalogue's `dt`."""
    model = DecisionTreeClassifier(random_state=settings.seed)
    if settings.library_defaults:
        return _plain(model, given)
    if given.kind == "terms":
        return Reduced(model.set_params(min_samples_leaf=2, max_leaf_nodes=200), 1000, given.numeric)
    return Reduced(model.set_params(min_samples_leaf=10, max_leaf_nodes=60), 32, given.numeric)


def _plain(model: Any, given: Given) -> Reduced:
    """Nothing is reduced, but `columns` and `balanced` can still be set."""
    return Reduced(model, None, given.numeric)
