"""Learning from the checked rows without flattering oneself on them (Zrnic and Candès, 2024)."""

from collections.abc import Callable
from contextlib import suppress

import numpy as np

from indotweet.errors import UserError

FOLDS = 5

type Learner = Callable[[np.ndarray, np.ndarray, np.ndarray], np.ndarray]
"""Given some rows and their classes, and the rows to predict, gives the probability of every class for those."""


def cross_fit(
    rows: np.ndarray, truth: np.ndarray, copies: np.ndarray, classes: int, learn: Learner, seed: int
) -> np.ndarray:
    """Probabilities for every row of a corpus, each from a model that learned no checked row of that row's fold.

    The whole corpus is dealt into folds, each text with its `copies`. So a checked row is predicted just as any other
    is, which keeps a share unbiased, and one pass over the corpus is enough.
    """
    # A stream of its own, since the sheet was drawn with the same seed.
    fold = np.random.default_rng([seed, FOLDS]).permutation(copies.max() + 1)[copies] % FOLDS
    probabilities = np.empty((len(copies), classes))
    for number in np.unique(fold):
        taught, asked = (fold[rows] != number) & (truth >= 0), np.flatnonzero(fold == number)
        counts = np.bincount(truth[taught], minlength=classes)
        probabilities[asked] = (counts + 1) / (counts + 1).sum()
        if np.count_nonzero(counts) > 1:
            # Rows too few to learn from leave the classes' shares as the guess, which widens a range and no more.
            with suppress(UserError):
                probabilities[asked] = learn(rows[taught], truth[taught], asked)
    return probabilities
