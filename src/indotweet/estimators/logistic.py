"""Logistic regression with the same hyperparameters in every version of scikit-learn."""

from typing import Any, Self

import numpy as np
from sklearn.linear_model import LogisticRegression

from indotweet.estimators.matrix_classifier import MatrixClassifier


class LogisticClassifier(MatrixClassifier):
    """scikit-learn's `LogisticRegression`, which is `model_` once fitted.

    `C` is the inverse of the penalty's strength, as in the literature. scikit-learn 1.10 replaces it with `alpha`,
    which Colab's older version lacks. An `l1_ratio` above 0 needs `solver="saga"`.
    """

    def __init__(
        self,
        C: float = 1.0,
        l1_ratio: float = 0.0,
        class_weight: str | dict[Any, float] | None = None,
        solver: str = "lbfgs",
        fit_intercept: bool = True,
        tol: float = 1e-4,
        max_iter: int = 1000,
        random_state: int | None = 0,
    ) -> None:
        self.C = C
        self.l1_ratio = l1_ratio
        self.class_weight = class_weight
        self.solver = solver
        self.fit_intercept = fit_intercept
        self.tol = tol
        self.max_iter = max_iter
        self.random_state = random_state

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """`X` is `(rows, features)`, dense or sparse."""
        if not self.C > 0:
            raise ValueError(f"C should be above 0, but is {self.C}.")
        X, codes = self._training_rows(X, y)
        params, defaults = self.get_params(), LogisticRegression().get_params()
        if "alpha" in defaults:
            params["alpha"] = 1 / params.pop("C")
        if defaults.get("penalty") == "l2":  # Before 1.8, the penalty had to be named.
            params["penalty"] = {0.0: "l2", 1.0: "l1"}.get(self.l1_ratio, "elasticnet")
            params["l1_ratio"] = self.l1_ratio % 1 or None
        self.model_ = LogisticRegression(**params).fit(X, self.classes_[codes], sample_weight)
        self.coef_, self.intercept_, self.n_iter_ = self.model_.coef_, self.model_.intercept_, self.model_.n_iter_
        return self

    def predict_proba(self, X: Any) -> np.ndarray:
        """Probabilities `(rows, classes)`."""
        X = self._new_rows(X)
        return self.model_.predict_proba(X)
