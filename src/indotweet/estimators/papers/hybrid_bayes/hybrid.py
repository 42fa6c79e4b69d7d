"""Naive Bayes, with CSBS for the rows that it is unsure of (after El Barakaz et al. 2021).

The paper hands CSBS the rows that naive Bayes got wrong, which needs the answer. Here a row's route depends on its
features alone.
"""

from typing import Any, Self

import numpy as np
from sklearn.utils import Tags

from indotweet.data.splits import folds
from indotweet.errors import UserError
from indotweet.estimators.matrix_classifier import MatrixClassifier
from indotweet.estimators.papers.bayes import MultinomialBayes
from indotweet.estimators.papers.hybrid_bayes.csbs import CSBS

NEVER = 0.0
_THRESHOLDS = [0.01, 0.02, 0.05, *np.arange(1, 10) / 10, 0.99]


class Hybrid(MatrixClassifier):
    """CSBS decides where the two best naive Bayes probabilities differ by less than `threshold_`.

    Unless `threshold` is given, it is chosen on `inner_folds` of the training rows. It stays at 0, never, unless CSBS
    puts more rows right than wrong by `evidence` standard errors: 2.7 is the 5% level, shared among the thresholds
    tried. The last `numeric` columns of X are numbers. With `balanced`, naive Bayes gives every class the same prior.
    """

    def __init__(
        self,
        alpha: float | None = 1.0,
        numeric: int = 0,
        threshold: float | None = None,
        inner_folds: int = 5,
        evidence: float = 2.7,
        random_state: int = 0,
        balanced: bool = False,
    ) -> None:
        self.alpha = alpha
        self.numeric = numeric
        self.threshold = threshold
        self.inner_folds = inner_folds
        self.evidence = evidence
        self.random_state = random_state
        self.balanced = balanced

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.positive_only = tags.classifier_tags.poor_score = True
        return tags

    def fit(self, X: Any, y: Any, groups: np.ndarray | None = None) -> Self:
        """Rows that share a value of `groups` stay together in the inner folds."""
        X, classes = self._training_rows(X, y)
        self.bayes_, self.csbs_ = self._fit_both(X, classes)
        self.threshold_ = self._choose_threshold(X, classes, groups) if self.threshold is None else self.threshold
        return self

    def routed(self, X: Any) -> np.ndarray:
        """A mask of the rows that go to CSBS."""
        X = self._new_rows(X)
        return _margin(self.bayes_.predict_proba(X)) < self.threshold_

    def predict_proba(self, X: Any) -> np.ndarray:
        routed = self.routed(X)[:, None]
        X = self._new_rows(X)
        return np.where(routed, self.csbs_.predict_proba(X), self.bayes_.predict_proba(X))

    def _fit_both(self, X: Any, classes: np.ndarray) -> tuple[MultinomialBayes, CSBS]:
        bayes = MultinomialBayes(self.alpha, self.numeric, balanced=self.balanced)
        return bayes.fit(X, classes), CSBS(self.numeric).fit(X, classes)

    def _choose_threshold(self, X: Any, classes: np.ndarray, groups: np.ndarray | None) -> float:
        groups = np.arange(len(classes)) if groups is None else np.unique(groups, return_inverse=True)[1]
        try:
            splits = folds(classes, groups, self.inner_folds, self.random_state)
        except UserError:  # Too few rows to show that routing helps.
            return NEVER
        margin, gain = np.ones(len(classes)), np.zeros(len(classes))
        for train, held in splits:
            bayes, csbs = self._fit_both(X[train], classes[train])
            margin[held] = _margin(bayes.predict_proba(X[held]))
            gain[held] = (csbs.predict(X[held]) == classes[held]) * 1 - (bayes.predict(X[held]) == classes[held])
        merits = {NEVER: 0.0}
        for threshold in _THRESHOLDS:
            # Copies of a text win or lose together, so the unit of evidence is the group.
            by_group = np.bincount(groups, weights=gain * (margin < threshold))
            merits[float(threshold)] = by_group.sum() - self.evidence * np.sqrt(by_group @ by_group)
        return max(merits, key=merits.__getitem__)


def _margin(probabilities: np.ndarray) -> np.ndarray:
    return np.diff(np.sort(probabilities, axis=1), axis=1, prepend=0)[:, -1]
