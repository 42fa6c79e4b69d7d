"""Features and a classifier as one estimator, over texts and any numeric columns."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import QuantileTransformer
from sklearn.utils.validation import check_is_fitted, has_fit_parameter

from indotweet.errors import UserError
from indotweet.text.masking import mask_text


def as_texts(X: Any) -> list[str]:
    """The texts of a list, a Series, one column, or a DataFrame's `text`. A missing text is an empty one."""
    if isinstance(X, str):
        raise UserError("Expected a list of texts, but got one string. Put it in a list.")
    if isinstance(X, pd.DataFrame) and "text" in X:
        X = X["text"]
    elif getattr(X, "ndim", 1) == 2:
        if X.shape[1] != 1:
            raise UserError(f"Expected one column of texts, or one called text, but got {X.shape[1]} columns.")
        X = np.asarray(X)[:, 0]
    return ["" if pd.isna(text) else str(text) for text in X]


def masked_texts(features: Any, X: Any) -> list[str]:
    """The texts without what points to a person, which must never become a term: terms are saved and shown.

    Fitting sets `masked_`. Features that release 0.2.0 fitted lack it, and go on reading texts as they did then.
    """
    unmasked = hasattr(features, "terms_") and not hasattr(features, "masked_")
    return as_texts(X) if unmasked else list(map(mask_text, as_texts(X)))


def fit_with_groups(estimator: Any, X: Any, y: Any, groups: np.ndarray | None, **more: Any) -> Any:
    """Fit, and hand over the groups if the estimator splits its rows."""
    if groups is not None and has_fit_parameter(estimator, "groups"):
        more["groups"] = groups
    return estimator.fit(X, y, **more)


class TextInput:
    """Tells scikit-learn that an estimator takes texts."""

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()  # type: ignore[misc]
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags


class MostProbable(ClassifierMixin):
    """`predict` as the most probable class, so that the two can never disagree."""

    def predict(self, X: Any) -> np.ndarray:
        """Labels `(rows,)`."""
        best = self.predict_proba(X).argmax(1)
        return self.classes_[best]


class Pairing(TextInput, MostProbable, BaseEstimator):
    """A transformer of texts followed by a classifier.

    `X` is a list of texts, or a DataFrame with `text` and the `numeric_columns`, which follow the features. Their gaps
    take the training median. `numeric` is "ranked" (scaled to 0..1 by rank), "raw" or None (left out).
    """

    def __init__(
        self, features: Any, classifier: Any, numeric_columns: Sequence[str] = (), numeric: str | None = "ranked"
    ) -> None:
        self.features = features
        self.classifier = classifier
        self.numeric_columns = numeric_columns
        self.numeric = numeric

    def fit(self, X: Any, y: Any, groups: np.ndarray | None = None) -> Self:
        """Rows that share a value of `groups` stay together in any inner validation."""
        self.numeric_columns_ = list(self.numeric_columns) if self.numeric else []
        self.features_ = clone(self.features)
        matrix = self.features_.fit_transform(as_texts(X), np.unique(y, return_inverse=True)[1])
        return self.fit_features(matrix, self._numbers(X), y, groups)

    def predict_proba(self, X: Any) -> np.ndarray:
        """Probabilities `(rows, classes)`."""
        check_is_fitted(self)
        return self.proba_from_features(self.features_.transform(as_texts(X)), self._numbers(X))

    def fit_features(self, matrix: Any, numbers: np.ndarray | None, y: Any, groups: np.ndarray | None) -> Self:
        """Fit the classifier alone, on features that several classifiers share."""
        self.classes_, codes = np.unique(y, return_inverse=True)
        self.scaler_ = None
        if self.numeric and numbers is not None:
            steps = [SimpleImputer(strategy="median", keep_empty_features=True)]
            if self.numeric == "ranked":
                steps.append(QuantileTransformer(n_quantiles=min(256, len(numbers)), subsample=None))
            self.scaler_ = make_pipeline(*steps).fit(numbers)
        self.classifier_ = fit_with_groups(clone(self.classifier), self._join(matrix, numbers), codes, groups)
        return self

    def proba_from_features(self, matrix: Any, numbers: np.ndarray | None) -> np.ndarray:
        """The other half of `fit_features`."""
        probabilities = np.asarray(self.classifier_.predict_proba(self._join(matrix, numbers)), dtype=np.float64)
        return probabilities / probabilities.sum(1, keepdims=True)

    def _numbers(self, X: Any) -> np.ndarray | None:
        if not self.numeric_columns_:
            return None
        missing = [name for name in self.numeric_columns_ if name not in getattr(X, "columns", [])]
        if missing:
            raise UserError(f"The model needs the numeric column {missing[0]!r}, which is missing. Add that column.")
        return X[self.numeric_columns_].to_numpy(dtype=np.float64, na_value=np.nan)

    def _join(self, matrix: Any, numbers: np.ndarray | None) -> Any:
        if self.scaler_ is None:
            return matrix
        columns = self.scaler_.transform(numbers)
        if self.numeric == "ranked":
            columns = columns.astype(np.result_type(matrix.dtype, np.float32))
        if sparse.issparse(matrix):
            return sparse.hstack([matrix, sparse.csr_matrix(columns)], format="csr")
        return np.hstack([matrix, columns])
