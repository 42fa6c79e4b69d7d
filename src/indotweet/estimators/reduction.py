"""Fewer features for classifiers, such as trees, whose time grows with the number of columns."""

import warnings
from typing import Any, Self

import numpy as np
from scipy import sparse
from sklearn.base import clone
from sklearn.decomposition import PCA
from sklearn.feature_selection import chi2

from indotweet.estimators.boosters import safe_beside_torch
from indotweet.estimators.matrix_classifier import MatrixClassifier
from indotweet.estimators.pairing import fit_with_groups
from indotweet.statistics.class_weights import row_weights


class Reduced(MatrixClassifier):
    """`classifier` on at most `columns` features, chosen from the training rows. None keeps them all.

    Sparse terms are chosen by chi-squared. Dense vectors are turned to their principal components. The last `numeric`
    columns pass unchanged. With `balanced`, rows are weighted so that each class counts equally.
    """

    def __init__(self, classifier: Any, columns: int | None = 2000, numeric: int = 0, balanced: bool = False) -> None:
        self.classifier = classifier
        self.columns = columns
        self.numeric = numeric
        self.balanced = balanced

    def fit(self, X: Any, y: Any, groups: np.ndarray | None = None) -> Self:
        """`X` is `(rows, features)`."""
        X, codes = self._training_rows(X, y)
        if self.columns is not None and self.columns < 1:
            raise ValueError(f"columns should be 1 or more, or None, but is {self.columns}.")
        width = X.shape[1] - self.numeric
        self.kept_ = self.components_ = None
        if self.columns is not None and width > self.columns:
            if sparse.issparse(X):
                strength = np.nan_to_num(chi2(X[:, :width] if self.numeric else X, codes)[0])
                best = np.argsort(strength, kind="stable")[-self.columns :]
                self.kept_ = np.concatenate([np.sort(best), np.arange(width, X.shape[1])])
            else:
                self.components_ = PCA(min(self.columns, len(X)), svd_solver="covariance_eigh").fit(X[:, :width])
        weights = {"sample_weight": row_weights(codes, "balanced")} if self.balanced else {}
        with safe_beside_torch(type(self.classifier).__module__):
            self.classifier_ = fit_with_groups(clone(self.classifier), self._reduce(X), codes, groups, **weights)
        return self

    def predict_proba(self, X: Any) -> np.ndarray:
        """Probabilities `(rows, classes)`."""
        X = self._reduce(self._new_rows(X))
        with safe_beside_torch(type(self.classifier).__module__), warnings.catch_warnings():
            # LightGBM 4.6, which Colab has, invents names for the columns and then misses them.
            warnings.filterwarnings("ignore", "X does not have valid feature names, but LGBMClassifier")
            return self.classifier_.predict_proba(X)

    def extras(self, feature_names: Any, labels: list[str]) -> dict[str, Any]:
        """The classifier's own extra files, in terms of the features that it saw."""
        if not hasattr(self.classifier_, "extras"):
            return {}
        names = np.asarray(feature_names, dtype=object)
        if self.kept_ is not None:
            names = names[self.kept_]
        elif self.components_ is not None:
            names = np.concatenate([self.components_.get_feature_names_out(), names[len(names) - self.numeric :]])
        return self.classifier_.extras(names, labels)

    def _reduce(self, X: Any) -> Any:
        if self.components_ is not None:
            width = X.shape[1] - self.numeric
            return np.hstack([self.components_.transform(X[:, :width]), X[:, width:]])
        return X if self.kept_ is None else X[:, self.kept_]
