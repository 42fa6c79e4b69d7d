"""Whether a share differs between two sets of tweets by more than chance, when tweets are not independent.

Copies of one text are one voice, and so are the tweets of one account. The tweets of one day also move together,
because they answer the same news, so a lasting difference has to be larger than days differ anyway.
"""

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import erfc, softmax
from scipy.stats import hypergeom

FEWEST_TWEETS = 20
"""A side with fewer tweets than this is not compared."""
_FEWEST_DAYS = 6
"""With fewer days than this, nothing can be learned of how days differ, and a difference is about those days alone."""
_SWINGS = np.r_[0, np.geomspace(0.01, 1, 24)][:, None] ** 2
"""The variances between days that are tried, as multiples of one tweet's variance."""


class Voices:
    """What ties tweets together: a number for each tweet's text, account and day. Equal numbers are a tie."""

    def __init__(self, text: np.ndarray, account: np.ndarray | None = None, day: np.ndarray | None = None) -> None:
        self.text, self.account, self.day = text, account, day

    def take(self, rows: np.ndarray) -> "Voices":
        return Voices(self.text[rows], *(None if ties is None else ties[rows] for ties in (self.account, self.day)))

    def sizes(self) -> np.ndarray:
        """For each tweet, the number of tweets with its text or by its account, whichever is more."""
        numbered = [pd.factorize(numbers)[0] for numbers in (self.text, self.account) if numbers is not None]
        return np.max([np.bincount(numbers)[numbers] for numbers in numbered], axis=0)

    def ties(self) -> list[sparse.csr_array]:
        """For texts and for accounts, which tweets each holds. Those with one tweet tie nothing, and are left out."""
        members = [_members(numbers) for numbers in (self.text, self.account) if numbers is not None]
        return [each[each.sum(axis=1) > 1] for each in members]


def compare(outcomes: np.ndarray, sides: np.ndarray, voices: Voices) -> pd.DataFrame:
    """Compare each side with the other tweets, on each outcome. Both are true or false for each tweet, in columns.

    A row has `side`, `outcome`, the shares `inside` and `outside`, and two p-values. `p` is Fisher's exact test on as
    many tweets as the voices are worth. `p_days` also allows for the swing between days. Both are NaN for a small side.
    """
    outcomes, total = outcomes.astype(float), len(outcomes)
    overall = outcomes.mean(axis=0)
    residuals, ties = outcomes - overall, voices.ties()
    # A huge voice pulls the overall share to its own, and beside that it would not seem to stray at all.
    strays = outcomes - np.average(outcomes, axis=0, weights=1 / voices.sizes())
    days = None if voices.day is None else _Days(residuals, voices)
    size = sides.sum(axis=0)[:, None]
    hits, inflation, p_days = (np.ones((sides.shape[1], outcomes.shape[1])) for _ in range(3))
    for number, side in enumerate(np.ascontiguousarray(sides.T)):
        hits[number] = side @ outcomes
        if FEWEST_TWEETS <= side.sum() <= total - FEWEST_TWEETS:
            inflation[number] = _design_effect(strays * (side - side.mean())[:, None], ties)
            p_days[number] = days.p_value(side, inflation[number]) if days else 0
    p = fisher(hits, size, overall * total, total, inflation)
    p[((size < FEWEST_TWEETS) | (size > total - FEWEST_TWEETS)).ravel()] = np.nan
    side, outcome = np.indices(hits.shape)
    columns = {
        "side": side,
        "outcome": outcome,
        "inside": hits / np.maximum(size, 1),
        "outside": (overall * total - hits) / np.maximum(total - size, 1),
        "p": p,
        "p_days": np.maximum(p, p_days),
    }
    return pd.DataFrame({name: values.ravel() for name, values in columns.items()})


def fisher(hits: np.ndarray, size: np.ndarray, all_hits: np.ndarray, total: int, inflation: np.ndarray) -> np.ndarray:
    """Twice the smaller tail of `hits` in `size` draws, with every count divided by `inflation`."""
    cells = hits, size - hits, all_hits - hits, total - size - all_hits + hits
    a, b, c, d = (np.round(cell / inflation) for cell in cells)
    # The upper tail of one cell is the lower tail of the other, and each is quick on its short side only.
    high = a * d > b * c
    tail = hypergeom.sf(np.where(high, a, b) - 1, a + b + c + d, np.where(high, a + c, b + d), a + b)
    return np.minimum(2 * np.nan_to_num(tail, nan=1), 1)


def _members(numbers: np.ndarray) -> sparse.csr_array:
    return sparse.csr_array((np.ones(len(numbers)), (pd.factorize(numbers)[0], np.arange(len(numbers)))))


def _design_effect(scores: np.ndarray, ties: list[sparse.csr_array]) -> np.ndarray:
    """How many tweets one independent tweet is worth: the clustered variance of the scores' sum over the plain one."""
    squares = scores**2
    added = sum(np.maximum(((tie @ scores) ** 2 - tie @ squares).sum(axis=0), 0) for tie in ties)
    return 1 + added / np.maximum(squares.sum(axis=0), 1e-12)


class _Days:
    """Each day's mean outcome, as its side's mean plus a swing of that day's own plus the chance of its tweets."""

    def __init__(self, residuals: np.ndarray, voices: Voices) -> None:
        assert voices.day is not None
        self._members = _members(voices.day)
        self._sizes = self._members.sum(axis=1)
        self._residuals = residuals / np.maximum(residuals.std(axis=0), 1e-9)
        self._means = self._members @ self._residuals / self._sizes[:, None]
        copies = (self._members @ _members(voices.text).T).power(2).sum(axis=1)
        self._weights = 1 / (copies / self._sizes**2 + _SWINGS)

    def __bool__(self) -> bool:
        return len(self._sizes) >= _FEWEST_DAYS

    def p_value(self, side: np.ndarray, inflation: np.ndarray) -> np.ndarray:
        """The normal test's p-value, averaged over the sizes of swing, each by how well it fits the days (REML).

        For days of equal size that swing widely, this is Student's test on the days' means.
        """
        inside, weights, means = self._members @ side, self._weights, self._means
        part = inside / self._sizes
        total = weights.sum(axis=1, keepdims=True)
        centred = part - (weights @ part)[:, None] / total
        spread = (weights * centred**2).sum(axis=1, keepdims=True) + 1e-9
        misfit = weights @ means**2 - (weights @ means) ** 2 / total - ((weights * centred) @ means) ** 2 / spread
        fit = softmax((np.log(weights).sum(axis=1, keepdims=True) - np.log(total * spread) - misfit) / 2, axis=0)

        outside = self._sizes - inside
        sampling = 1 / inside.sum() + 1 / outside.sum()
        contrast = inside / inside.sum() - outside / outside.sum()
        variance = inflation * sampling + _SWINGS * (contrast**2).sum()
        difference = side @ self._residuals * sampling
        return (fit * erfc(abs(difference) / np.sqrt(2 * variance))).sum(axis=0)
