"""Each class's share of a corpus, from the rows that a person checked and a model's probabilities for every row.

This is survey sampling's regression estimator, also called prediction-powered inference. The checked rows were drawn
at random, and that alone makes the ranges hold. The model only narrows them. docs/shares.md has the method.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd
from scipy.special import gammaincinv, ndtr

COLUMNS = ["label", "tweets", "counted", "share", "low", "high", "checked"]
FEWEST = 20
"""A range needs this many checked rows."""
_Z = 1.96
_RIDGE = 0.1
"""Enough to steady a probability that hardly varies among the checked rows, and too little to move the others."""
_UNMET_MISTAKES = 2.0
"""Added to each sum of squares, since a model that made no mistake on a few rows may still make some on the rest."""


class Rate(NamedTuple):
    """A share of some `rows`, and its 95% range. With no rows, all three are NaN."""

    value: float
    low: float
    high: float
    rows: int


def wilson(share: np.ndarray | float, rows: np.ndarray | float, z: np.ndarray | float = _Z) -> np.ndarray:
    """The low and high ends of Wilson's interval, along a new first axis.

    Up to three rows from 0 or 100%, Wilson's interval can hold as seldom as 84% of the time. There it takes the Poisson
    bound, as Brown, Cai and DasGupta (2001) advise.
    """

    def low(share: np.ndarray) -> np.ndarray:
        count = share * rows
        end = (count + z**2 / 2 - z * np.sqrt(count * (1 - share) + z**2 / 4)) / (rows + z**2)
        poisson = gammaincinv(np.where(count < 3.5, count, np.nan), 2 * ndtr(-z)) / rows
        return np.clip(np.fmin(end, poisson), 0, share)

    share = np.asarray(share, float)
    return np.stack([low(share), 1 - low(1 - share)])


@dataclass(frozen=True)
class Checked:
    """Rows drawn at random from a corpus, and what a person said of each."""

    rows: np.ndarray
    """Positions in the corpus, from 0, each once."""
    truth: np.ndarray
    """The class's index, or -1 for "cannot tell" and for a row that was skipped."""
    probabilities: np.ndarray
    """`(rows, classes)`, from a model that did not learn those rows because they were drawn."""
    corpus_probabilities: np.ndarray | None = None
    """The same for every row of the corpus, if models were fitted anew. Otherwise the model's own serve."""
    guesses: np.ndarray | None = None
    """What `accuracy` scores: a class for each row, or -1 to leave it out. Unset, the most probable class."""
    tested: Literal["model", "refit", "stand-in"] = "model"
    """Whose accuracy that is. "model": its own, on checked rows that it never learned. If it learned nearly all of
    them, "refit": that of the same baseline, fitted without each fifth of them. Or, since an encoder is too slow for
    that, "stand-in": that of `tfidf:lr` fitted so, which is then no measure of the model itself."""
    learned: int = 0
    """How many of the rows the model had learned, or a copy of."""
    skipped: int = 0
    """How many of the rows were left blank between answered ones."""
    unreached: int = 0
    """Blank rows that nobody got to. They are not among `rows`."""
    disputed: int = 0
    """How many of the rows were given different answers."""

    @property
    def refitted(self) -> bool:
        """Whether the ranges rest on models fitted without each fifth of the checked rows."""
        return self.corpus_probabilities is not None

    @property
    def answered(self) -> int:
        """How many rows were given a class or "cannot tell"."""
        return len(self.rows) - self.skipped

    @property
    def cannot_tell(self) -> float:
        """The share of the answers that are "cannot tell"."""
        return (int(np.sum(self.truth < 0)) - self.skipped) / max(self.answered, 1)

    @property
    def confusion(self) -> np.ndarray:
        """Counts of the rows that `accuracy` scores: the person's class down, the guess across."""
        guesses = self.probabilities.argmax(1) if self.guesses is None else self.guesses
        scored = (self.truth >= 0) & (guesses >= 0)
        counts = np.zeros((self.probabilities.shape[1],) * 2, int)
        np.add.at(counts, (self.truth[scored], guesses[scored]), 1)
        return counts

    @property
    def accuracy(self) -> Rate:
        """How often the guess is the person's class. `tested` says whose guess it is."""
        right, rows = int(self.confusion.trace()), int(self.confusion.sum())
        if not rows:
            return Rate(np.nan, np.nan, np.nan, 0)
        low, high = wilson(right / rows, rows).tolist()
        return Rate(right / rows, low, high, rows)


class _Estimate(NamedTuple):
    share: np.ndarray
    worth: np.ndarray
    """For each class, how many plain random rows would give a range as narrow."""
    unchecked: float
    """The share of the part that nobody checked. Only that is uncertain."""
    errors: np.ndarray
    """`(all checked rows, classes)`: what each adds to the estimate's error."""


class Shares:
    """The shares of a corpus and of its parts. With checked rows, they are of the tweets whose class can be told."""

    def __init__(self, labels: Sequence[str], probabilities: np.ndarray, checked: Checked | None) -> None:
        self.labels, self.checked = list(labels), checked
        self._predicted = probabilities.argmax(1)
        if checked is None or not len(checked.rows):
            self.checked = None
            return
        guide = np.array(probabilities if checked.corpus_probabilities is None else checked.corpus_probabilities, float)
        guide[checked.rows] = checked.probabilities
        guide -= guide[checked.rows].mean(0)
        # A row without a class is 0 in every column, so the columns' sum estimates the share that can be told.
        x, y = guide[checked.rows], (checked.truth[:, None] == np.arange(len(labels))).astype(float)
        solver = np.linalg.solve(x.T @ x + _RIDGE * np.eye(len(labels)), x.T)
        self._known, self._fitted = y, y.mean(0) + guide @ (solver @ y)
        leverage = 1 / len(x) + np.sum(x * solver.T, axis=1)
        self._left_out = (y - self._fitted[checked.rows]) / np.maximum(1 - leverage, 1e-9)[:, None]

    def table(self, rows: np.ndarray | None = None, weights: np.ndarray | None = None) -> pd.DataFrame:
        """A row a label, with `COLUMNS`, for the whole corpus or for the part at the positions or mask `rows`.

        `weights` has an item for every row of the corpus. `checked` is how many of the part's rows were given a class.
        Where those are too few, or the weights too uneven for them, `share` is `counted` and there is no range.
        """
        part = self._part(rows)
        weights = part.astype(float) if weights is None else np.where(part, np.nan_to_num(weights), 0.0)
        tweets = np.bincount(self._predicted[part], minlength=len(self.labels))
        counted = np.bincount(self._predicted, weights, len(self.labels)) / (weights.sum() or np.nan)
        share, low, high = counted, np.nan, np.nan
        found = self._known[part[self.checked.rows]].sum(0) if self.checked else np.zeros(len(self.labels))
        checked = int(found.sum())
        if estimate := self._estimate(weights):
            share = estimate.share
            ends = wilson(share, estimate.worth / max(estimate.unchecked, 1e-12))
            # The model's word alone is no proof that a part holds a class at all.
            low, high = np.where(found > 0, ends[0], 0.0), np.where(found < checked, ends[1], 1.0)
        return pd.DataFrame(dict(zip(COLUMNS, [self.labels, tweets, counted, share, low, high, checked], strict=True)))

    def difference(self, rows_a: np.ndarray, rows_b: np.ndarray) -> pd.DataFrame:
        """A row a label: the share in `rows_a` less that in `rows_b`, its range, and `p` against no difference.

        The parts may overlap. If either has too few checked rows, the difference is of the model's counts, with no
        range. The range is Newcombe's. It is not narrowed when most of a part was checked, so that a difference which
        chance alone would give two small parts is never called real.
        """
        a, b = (self._estimate(self._part(rows).astype(float)) for rows in (rows_a, rows_b))
        if a is None or b is None:
            counted = self.table(rows_a)["counted"] - self.table(rows_b)["counted"]
            return pd.DataFrame({"label": self.labels, "difference": counted}).assign(low=np.nan, high=np.nan, p=np.nan)
        sizes = np.linalg.norm(a.errors, axis=0) * np.linalg.norm(b.errors, axis=0)
        correlation = np.sum(a.errors * b.errors, axis=0) / np.maximum(sizes, 1e-12)
        z = np.append(_Z, np.linspace(0.005, 8, 800))[:, None]
        ours, theirs = abs(wilson(a.share, a.worth, z) - a.share), abs(wilson(b.share, b.worth, z) - b.share)[::-1]
        below, above = np.sqrt(np.maximum(ours**2 + theirs**2 - 2 * correlation * ours * theirs, 0))
        gap = a.share - b.share
        # The p-value is the level of the widest range that still leaves out 0.
        widest = np.where((gap > below) | (-gap > above), z, 0).max(0)
        columns = {"difference": gap, "low": gap - below[0], "high": gap + above[0], "p": 2 * ndtr(-widest)}
        return pd.DataFrame({"label": self.labels, **columns})

    def _part(self, rows: np.ndarray | None) -> np.ndarray:
        part = np.full(len(self._predicted), rows is None)
        if rows is not None and len(rows):
            part[rows] = True
        return part

    def _estimate(self, weights: np.ndarray) -> _Estimate | None:
        """`weights` is 0 outside the part."""
        if self.checked is None:
            return None
        drawn, told = weights[self.checked.rows], self.checked.truth >= 0
        # The draw may have missed the few rows that hold most of the weight, which the whole part still shows.
        met, size = _even_rows(drawn[told]), int(np.count_nonzero(weights))
        rows = min(met, int(np.count_nonzero(drawn[told])) * _even_rows(weights) / max(size, 1))
        if round(rows, 6) < FEWEST:
            return None
        # One regression serves every part. The part's own checked rows then correct what it gets wrong there.
        misses = self._known - self._fitted[self.checked.rows]
        totals = np.maximum(weights @ self._fitted / weights.sum() + drawn @ misses / drawn.sum(), 0)
        share = totals / totals.sum()

        errors = self._left_out - np.outer(self._left_out.sum(1), share)
        errors = (errors - drawn @ errors / drawn.sum()) * (drawn / drawn[told].sum())[:, None]
        plain = drawn @ self._known / drawn[told].sum()
        alone, helped = (met - 1) * plain * (1 - plain), met**2 * np.sum(errors**2, axis=0)
        worth = rows * (alone + _UNMET_MISTAKES) / (helped + _UNMET_MISTAKES)
        return _Estimate(share, worth, 1 - int(np.count_nonzero(drawn)) / size, errors)


def _even_rows(weights: np.ndarray) -> float:
    """Kish's effective size: the number of equally weighted rows that would be as informative."""
    return float(weights.sum() ** 2 / np.sum(weights**2)) if weights.any() else 0.0
