"""A support vector classifier whose kernel is one matrix product, and whose probabilities need no second fit."""

from itertools import combinations
from typing import Any, Self

import numpy as np
from scipy import sparse
from scipy.special import log_expit, softmax
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.svm import SVC, LinearSVC
from sklearn.utils import gen_batches
from sklearn.utils.extmath import row_norms, safe_sparse_dot

from indotweet.estimators.matrix_classifier import MatrixClassifier

BLOCK = 512


class SupportVectorClassifier(MatrixClassifier):
    """scikit-learn's `SVC`, or its `LinearSVC` when `kernel="linear"`.

    Up to `max_kernel_rows` training rows the kernel is computed whole, which takes 8 bytes times the rows squared
    and gives libsvm's answer many times sooner. A class's probability is a logistic curve of `slope` times its
    narrowest margin over another class, so a class that wins every pair wins, as in libsvm. It is not calibrated.
    """

    def __init__(
        self,
        C: float = 1.0,
        kernel: str = "rbf",
        gamma: float | str = "scale",
        degree: int = 3,
        coef0: float = 0.0,
        class_weight: str | dict[int, float] | None = None,
        tol: float = 1e-3,
        slope: float = 2.5,
        max_kernel_rows: int = 14_000,
        random_state: int | None = 0,
    ) -> None:
        self.C = C
        self.kernel = kernel
        self.gamma = gamma
        self.degree = degree
        self.coef0 = coef0
        self.class_weight = class_weight
        self.tol = tol
        self.slope = slope
        self.max_kernel_rows = max_kernel_rows
        self.random_state = random_state

    def fit(self, X: Any, y: Any) -> Self:
        """`X` is `(rows, features)`, dense or sparse."""
        X, codes = self._training_rows(X, y)
        y = self.classes_[codes]  # `class_weight` may name the labels.
        shared = {"C": self.C, "class_weight": self.class_weight, "tol": self.tol, "random_state": self.random_state}
        if self.kernel == "linear":
            # The dual solver draws from one generator for the whole process, so threads would change its answer.
            machine = LinearSVC(dual=False, **shared).fit(X, y)
            self.weights_, self.intercept_ = machine.coef_.T, machine.intercept_
            return self
        self.gamma_ = self._gamma(X)
        if X.shape[0] <= self.max_kernel_rows:
            gram = np.empty((X.shape[0], X.shape[0]))
            for block in gen_batches(X.shape[0], BLOCK):
                gram[block, : block.stop] = part = self._kernel(X[block], X[: block.stop])
                gram[: block.start, block] = part[:, : block.start].T
            machine = SVC(kernel="precomputed", **shared).fit(gram, y)
        else:
            shape = {"kernel": self.kernel, "gamma": self.gamma_, "degree": self.degree, "coef0": self.coef0}
            machine = SVC(cache_size=1000, **shape, **shared).fit(X, y)
        self.support_vectors_ = X[machine.support_]
        self.weights_, self.intercept_ = _pair_weights(machine)
        return self

    def predict_proba(self, X: Any) -> np.ndarray:
        """Probabilities `(rows, classes)`."""
        X = self._new_rows(X)
        if self.kernel == "linear":
            margins = self.slope * (X @ self.weights_ + self.intercept_)
            return softmax(np.hstack([-margins / 2, margins / 2]) if len(self.classes_) == 2 else margins, axis=1)
        return np.vstack([self._couple(X[block]) for block in gen_batches(X.shape[0], BLOCK)])

    def _couple(self, X: Any) -> np.ndarray:
        margins = self.slope * (self._kernel(X, self.support_vectors_) @ self.weights_ + self.intercept_)
        first, second = np.triu_indices(len(self.classes_), 1)
        leads = np.full((X.shape[0], len(self.classes_), len(self.classes_)), np.inf)
        leads[:, first, second], leads[:, second, first] = margins, -margins
        return softmax(log_expit(leads.min(2)), axis=1)

    def _gamma(self, X: Any) -> float:
        if self.gamma == "scale":
            variance = X.multiply(X).mean() - X.mean() ** 2 if sparse.issparse(X) else X.var(dtype=np.float64)
            return float(1 / (X.shape[1] * variance)) if variance > 0 else 1.0
        return 1 / X.shape[1] if self.gamma == "auto" else float(self.gamma)

    def _kernel(self, rows: Any, others: Any) -> np.ndarray:
        if self.kernel != "rbf":
            shape = {"gamma": self.gamma_, "degree": self.degree, "coef0": self.coef0}
            return pairwise_kernels(rows, others, metric=self.kernel, filter_params=True, **shape)
        # scikit-learn's rbf_kernel widens float32 to float64, which halves the speed.
        values = 2 * safe_sparse_dot(others, rows.T, dense_output=True).T
        values -= row_norms(rows, squared=True)[:, None]
        values -= row_norms(others, squared=True)
        values *= self.gamma_
        return np.exp(values, out=values)


def _pair_weights(machine: SVC) -> tuple[np.ndarray, np.ndarray]:
    """Unpack libsvm's layout to a column for each pair of classes, positive for the first of the pair."""
    dual = machine.dual_coef_.toarray() if sparse.issparse(machine.dual_coef_) else machine.dual_coef_
    owner = np.repeat(np.arange(len(machine.classes_)), machine.n_support_)
    pairs = combinations(range(len(machine.classes_)), 2)
    weights = np.column_stack([dual[b - 1] * (owner == a) + dual[a] * (owner == b) for a, b in pairs])
    sign = -1 if len(machine.classes_) == 2 else 1  # scikit-learn flips the sign for two classes.
    return sign * weights, sign * machine.intercept_
