"""Naive Bayes on any features: multinomial with numeric columns, and Gaussian without making sparse rows dense."""

from typing import Any, Self

import numpy as np
from scipy import sparse
from scipy.special import softmax
from sklearn.naive_bayes import CategoricalNB, MultinomialNB
from sklearn.preprocessing import StandardScaler
from sklearn.utils import Tags

from indotweet.estimators.matrix_classifier import MatrixClassifier, class_sums, words_and_numbers


class MultinomialBayes(MatrixClassifier):
    """scikit-learn's multinomial naive Bayes, for any features.

    Dense features with negative values, such as word vectors, are standardised, and each becomes two counts: how far
    above the mean, and how far below. Each of the last `numeric` columns is cut into `bins` equally full ranges, and
    counts as one observation of its range. `alpha=None` smooths by 0.3 of the mean non-zero feature, which suits counts
    and the much smaller TF-IDF weights alike. With `balanced`, every class has the same prior.
    """

    def __init__(self, alpha: float | None = 1.0, numeric: int = 0, bins: int = 10, balanced: bool = False) -> None:
        self.alpha = alpha
        self.numeric = numeric
        self.bins = bins
        self.balanced = balanced

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.poor_score = True  # As MultinomialNB: the checks' data are not counts.
        return tags

    def fit(self, X: Any, y: Any) -> Self:
        X, classes = self._training_rows(X, y)
        words, numbers = words_and_numbers(X, self.numeric)
        self.scaler_ = None
        if not sparse.issparse(words) and words.min() < 0:
            self.scaler_ = StandardScaler().fit(words)
        counts = self._counts(words)
        alpha = 0.3 * float(counts.sum() / max(1, (counts != 0).sum()) or 1) if self.alpha is None else self.alpha
        self.words_ = MultinomialNB(alpha=alpha, fit_prior=not self.balanced).fit(counts, classes)
        if self.numeric:
            self.edges_ = np.quantile(numbers, np.arange(1, self.bins) / self.bins, axis=0).T
            self.numbers_ = CategoricalNB(fit_prior=False, min_categories=self.bins).fit(self._ranges(numbers), classes)
        return self

    def predict_proba(self, X: Any) -> np.ndarray:
        words, numbers = words_and_numbers(self._new_rows(X), self.numeric)
        joint = self.words_.predict_joint_log_proba(self._counts(words))
        if self.numeric:
            joint = joint + self.numbers_.predict_joint_log_proba(self._ranges(numbers))
        return softmax(joint, axis=1)

    def _counts(self, words: Any) -> Any:
        if self.scaler_ is None:
            return words
        # Scaled to 0..1 instead, all rows look alike, and nearly every one gets the largest class.
        scaled = self.scaler_.transform(words)
        return np.hstack([scaled, -scaled]).clip(min=0)

    def _ranges(self, numbers: np.ndarray) -> np.ndarray:
        return np.column_stack([np.searchsorted(*pair) for pair in zip(self.edges_, numbers.T, strict=True)])


class GaussianBayes(MatrixClassifier):
    """Gaussian naive Bayes on dense or sparse rows. With `pooling=0` it is scikit-learn's, which takes only dense ones.

    A word that a class never used has no variance there, and one use would rule the class out. So each class's variance
    of a feature is moved towards the feature's variance in all rows, by the share `pooling`. With `balanced`,
    every class has the same prior.
    """

    def __init__(self, pooling: float = 0.0, var_smoothing: float = 1e-9, balanced: bool = False) -> None:
        self.pooling = pooling
        self.var_smoothing = var_smoothing
        self.balanced = balanced

    def fit(self, X: Any, y: Any) -> Self:
        X, classes = self._training_rows(X, y)
        sizes = np.bincount(classes)[:, None]
        self.class_prior_ = sizes[:, 0] / len(classes)
        self.theta_, squares = class_sums(X, classes) / sizes, class_sums(_squared(X), classes) / sizes
        overall = (self.class_prior_ @ squares - (self.class_prior_ @ self.theta_) ** 2).clip(min=0)
        own = (squares - self.theta_**2).clip(min=0)
        self.var_ = (1 - self.pooling) * own + self.pooling * overall + self.var_smoothing * (overall.max() or 1)
        return self

    def predict_proba(self, X: Any) -> np.ndarray:
        X = self._new_rows(X)
        # (x - mean)^2, multiplied out, so that the zeros of X cost nothing.
        at_zero = (np.log(self.var_) + self.theta_**2 / self.var_).sum(axis=1)
        distance = at_zero + _squared(X) @ (1 / self.var_).T - X @ (2 * self.theta_ / self.var_).T
        return softmax((0 if self.balanced else np.log(self.class_prior_)) - distance / 2, axis=1)


def _squared(X: Any) -> Any:
    return X.astype(float).power(2) if sparse.issparse(X) else np.square(X, dtype=float)
