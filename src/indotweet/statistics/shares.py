"""Each class's share of a corpus, corrected for the classifier's known mistakes.

A classifier that labels a share `M[i, j]` of class i as j turns true shares p into counted shares `p @ M`. Solving
for p is the adjusted count (Rogan and Gladen's estimator, for two classes). It assumes that the classifier makes the
same mistakes on this corpus as on the held-out rows.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

COLUMNS = ["label", "tweets", "counted", "share", "low", "high"]
_DRAWS = 2000
_WEAKEST = 0.05
"""Below this singular value, the correction would magnify the noise in the counts more than twentyfold."""


def can_correct(confusion: np.ndarray) -> bool:
    """Whether every class was held out, and the classifier told the classes apart well enough to be undone."""
    rows = confusion.sum(1, keepdims=True)
    return bool(rows.all() and np.linalg.svd(confusion / rows, compute_uv=False).min() > _WEAKEST)


@dataclass
class Shares:
    """For each class: its count, its share by that count, its corrected share, and a 95% interval around that."""

    tweets: np.ndarray
    counted: np.ndarray
    share: np.ndarray
    low: np.ndarray
    high: np.ndarray


class ShareEstimator:
    """Corrects counts with one confusion matrix, whose rows are true labels. Without one, it only adds intervals."""

    def __init__(self, labels: Sequence[str], confusion: np.ndarray | None, seed: int) -> None:
        self.labels, self._seed = list(labels), seed
        self._prior = 1 / len(labels)
        self._undo: np.ndarray = np.eye(len(labels))
        self._undo_draws: np.ndarray = self._undo[None]
        if confusion is not None:
            random = np.random.default_rng([seed, 0])
            draws = np.stack([random.dirichlet(row + self._prior, _DRAWS) for row in confusion], axis=1)
            self._undo = np.linalg.pinv(confusion / confusion.sum(1, keepdims=True))
            self._undo_draws = np.linalg.pinv(draws)

    def estimate(self, predicted: np.ndarray, copies: np.ndarray | None = None) -> Shares:
        """Shares from at least one predicted label index. Rows with the same number in `copies` are one text.

        The interval draws both the confusion matrix and the counted shares from their Dirichlet posteriors. Copies are
        right or wrong together, so the counts are given only Kish's effective number of rows.
        """
        tweets = np.bincount(predicted, minlength=len(self.labels))
        counted = tweets / len(predicted)
        sizes = np.ones(len(predicted)) if copies is None else np.unique(copies, return_counts=True)[1].astype(float)
        effective = sizes.sum() ** 2 / (sizes**2).sum()
        draws = np.random.default_rng([self._seed, 1]).dirichlet(counted * effective + self._prior, _DRAWS)
        solved = (draws[:, None] @ self._undo_draws)[:, 0]
        share = _nearest_shares((counted @ self._undo)[None])[0]
        ends = [share, *np.quantile(_nearest_shares(solved), [0.025, 0.975], axis=0)]
        if np.mean(solved < 0, axis=0).max() > 0.9:
            # No true shares give these counts, so the classifier errs differently here, and the count may be right.
            ends += [counted, *np.quantile(draws, [0.025, 0.975], axis=0)]
        return Shares(tweets, counted, share, np.min(ends, axis=0), np.max(ends, axis=0))

    def table(self, predicted: np.ndarray, copies: np.ndarray | None = None) -> pd.DataFrame:
        """`estimate`, with a row for each label."""
        return pd.DataFrame({"label": self.labels, **vars(self.estimate(predicted, copies))})

    def by_part(self, parts: dict[str, np.ndarray], predicted: np.ndarray, copies: np.ndarray) -> pd.DataFrame:
        """A `table` for each named set of row positions that is not empty, with its name as `part` and its `total`."""
        tables = [
            self.table(predicted[rows], copies[rows]).assign(part=name, total=len(rows))
            for name, rows in parts.items()
            if len(rows)
        ]
        return pd.concat(tables, ignore_index=True)[["part", "total", *COLUMNS]]


def _nearest_shares(points: np.ndarray) -> np.ndarray:
    """For each row, the nearest one that is non-negative and sums to 1."""
    excess = np.cumsum(-np.sort(-points), axis=1) - 1
    return np.maximum(points - (excess / np.arange(1, points.shape[1] + 1)).max(1, keepdims=True), 0)
