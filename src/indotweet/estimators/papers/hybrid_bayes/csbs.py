"""Class-specific similarity (CSBS) for short text plus numbers (El Barakaz et al. 2021).

The formula is reconstructed from a damaged copy of the paper.
"""

from typing import Any, Self

import numpy as np
from sklearn.utils import Tags
from sklearn.utils.validation import check_non_negative

from indotweet.estimators.matrix_classifier import MatrixClassifier, class_sums, words_and_numbers


class CSBS(MatrixClassifier):
    """Scores a class by how usual a row's words are in it, times how well the row's numbers fit it.

    X holds non-negative word weights and then `numeric` columns of numbers. For a number x and a class, the fit is
    max(0, N_C + A* - d) / (N + A + epsilon): N_C and N count the training rows with that very x in the class and
    overall, A is the width of the class's range, A* the part that no other class covers, and d the way to its mean.
    """

    def __init__(self, numeric: int = 0, epsilon: float = 1e-9) -> None:
        self.numeric = numeric
        self.epsilon = epsilon

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.positive_only = tags.classifier_tags.poor_score = True
        return tags

    def fit(self, X: Any, y: Any) -> Self:
        X, classes = self._training_rows(X, y)
        words, numbers = words_and_numbers(X, self.numeric)
        check_non_negative(words, "CSBS")
        sums = class_sums(words, classes)
        self.frequency_ = sums / sums.sum(axis=1, keepdims=True).clip(min=self.epsilon)
        self.class_prior_ = np.bincount(classes) / len(classes)
        members = [numbers[classes == index] for index in range(len(self.classes_))]
        low, high, self.centre_ = (
            np.array([of(rows, axis=0) for rows in members]).T for of in (np.min, np.max, np.mean)
        )
        self.width_ = high - low
        self.own_width_ = np.array([_uncovered(*ends) for ends in zip(low, high, strict=True)])
        self.values_, self.value_counts_ = [], []
        for column in numbers.T:
            values, which = np.unique(column, return_inverse=True)
            counts = np.zeros((len(values), len(self.classes_)))
            np.add.at(counts, (which, classes), 1)
            self.values_.append(values)
            self.value_counts_.append(counts)
        return self

    def similarity(self, X: Any) -> np.ndarray:
        """The paper's scores, `(rows, classes)`."""
        by_words, by_numbers = self._factors(X)
        return by_words * by_numbers

    def predict_proba(self, X: Any) -> np.ndarray:
        """The scores as shares. Where all are zero, the words alone decide, then the numbers, then the class sizes."""
        by_words, by_numbers = self._factors(X)
        scores = by_words * by_numbers
        for fallback in [by_words, by_numbers, self.class_prior_] if self.numeric else [self.class_prior_]:
            scores = np.where(scores.any(axis=1, keepdims=True), scores, fallback)
        return scores / scores.sum(axis=1, keepdims=True)

    def _factors(self, X: Any) -> tuple[np.ndarray, np.ndarray]:
        words, numbers = words_and_numbers(self._new_rows(X), self.numeric)
        check_non_negative(words, "CSBS")
        by_words = words @ self.frequency_.T / np.asarray(words.sum(axis=1)).reshape(-1, 1).clip(min=self.epsilon)
        fits = [self._fit_of(index, column) for index, column in enumerate(numbers.T)]
        return by_words, np.mean(fits, axis=0) if fits else np.ones_like(by_words)

    def _fit_of(self, index: int, column: np.ndarray) -> np.ndarray:
        values = self.values_[index]
        at = np.searchsorted(values, column).clip(max=len(values) - 1)
        same = self.value_counts_[index][at] * (values[at] == column)[:, None]
        near = same + self.own_width_[index] - np.abs(column[:, None] - self.centre_[index])
        return near.clip(min=0) / (same.sum(axis=1, keepdims=True) + self.width_[index] + self.epsilon)


def _uncovered(low: np.ndarray, high: np.ndarray) -> np.ndarray:
    """For each range, the length that no other range covers."""
    ends = np.unique([low, high])
    inside = (low[:, None] <= ends[:-1]) & (ends[1:] <= high[:, None])
    return (inside & (inside.sum(axis=0) == 1)) @ np.diff(ends)
