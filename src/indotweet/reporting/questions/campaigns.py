"""Bursts of the same or reworded text within minutes. They show what was posted, and nothing of who arranged it."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.stats import hypergeom

from indotweet.reporting.questions.timeline import Timeline
from indotweet.reporting.questions.words import Words

_ALIKE, _SHARED_WORDS = 0.3, 3
"""Two tweets are alike when their TF-IDF vectors have this cosine, and they share this many content words."""
_FEWEST = 5
_REACHES = np.array([3, 10, 30]) * 60
"""The seconds before and after a tweet in which those like it are counted."""
_BLOCK, _SURROUNDING = 500, 1000
_MOST_TRIED = 3000


@dataclass
class Campaign:
    """Tweets that are alike and close in time."""

    rows: np.ndarray
    """In order of time."""
    typical: int
    start: pd.Timestamp
    minutes: int
    words: list[str]
    """Those that most of its tweets share."""
    p: float
    """The chance of such a burst around any tweet of the file, if texts fell at random among the nearby times."""


def find_campaigns(
    words: Words, timeline: Timeline | None, retweets: np.ndarray, level: float
) -> list[Campaign] | None:
    """The bursts with a p-value below `level`, largest first. None if the tweets' times are not exact to the minute."""
    # A date that gives only the day or the hour would put unrelated tweets together.
    if timeline is None or timeline.dates.dt.minute.nunique() <= 2:
        return None
    # A retweet says openly that it is a copy.
    dates = timeline.dates[~retweets[timeline.dates.index]].sort_values(kind="stable")
    if len(dates) < _FEWEST:
        return []
    rows, seconds = dates.index.to_numpy(), (dates - dates.iloc[0]).dt.total_seconds().to_numpy()
    texts = _Texts(words.content.matrix[rows])
    free, campaigns = np.ones(len(rows), bool), []
    company = _company(texts, seconds)
    for seed in np.argsort(-company, stable=True)[: min(_MOST_TRIED, np.sum(company >= _FEWEST))]:
        if not free[seed]:
            continue
        members, p = _burst(seed, texts, seconds, free)
        if (p := p * len(rows) * len(_REACHES)) < level:
            members = _grown(members, texts, seconds, free)
            free[members] = False
            shared = texts.holding[members].mean(axis=0)
            top = np.argsort(-shared * (1 + texts.rarity), stable=True)[:5]
            minutes = int(np.ceil(np.ptp(seconds[members]) / 60))
            names = [words.content.names[word] for word in top if shared[word]]
            campaigns.append(Campaign(rows[members], rows[seed], dates.iloc[members[0]], max(minutes, 1), names, p))
    return sorted(campaigns, key=lambda campaign: -len(campaign.rows))


class _Texts:
    """The tweets in order of time, as vectors."""

    def __init__(self, holding: sparse.csr_array) -> None:
        self.holding = holding
        uses = holding.sum(axis=0)
        self.rarity = np.log((1 + holding.shape[0]) / (1 + uses))
        # Without a ceiling, the rare synonyms that tell paraphrases apart would outweigh all that they share.
        weighted = sparse.csr_array(holding * np.minimum(self.rarity, 4).astype(np.float32))
        self.vectors = sparse.csr_array(weighted / np.sqrt(weighted.power(2).sum(axis=1) + 1e-9)[:, None])

    def alike(self, some: slice, others: slice) -> sparse.coo_array:
        near = self.vectors[some] @ self.vectors[others].T >= _ALIKE
        return near.multiply(self.holding[some] @ self.holding[others].T >= _SHARED_WORDS).tocoo()


def _company(texts: _Texts, seconds: np.ndarray) -> np.ndarray:
    """For each tweet, the alike ones within reach, itself included. Trying only its neighbours keeps this linear."""
    company = np.zeros(len(seconds), int)
    for start in range(0, len(seconds), _BLOCK):
        first = max(start - _BLOCK, 0)
        pairs = texts.alike(slice(start, start + _BLOCK), slice(first, start + 2 * _BLOCK))
        ours, theirs = pairs.row + start, pairs.col + first
        np.add.at(company, ours[abs(seconds[ours] - seconds[theirs]) <= _REACHES[-1]], 1)
    return company


def _burst(seed: int, texts: _Texts, seconds: np.ndarray, free: np.ndarray) -> tuple[np.ndarray, float]:
    """The tweets like `seed` within its most telling reach, and the chance of so many.

    The measure is the tweets of the surrounding hours or days, so that the news of a busy day is no burst.
    """
    starts = np.searchsorted(seconds, seconds[seed] - _REACHES)
    stops = np.searchsorted(seconds, seconds[seed] + _REACHES, "right")
    margin = max(_SURROUNDING, 3 * (stops[-1] - starts[-1]))
    first, last = max(starts[-1] - margin, 0), min(stops[-1] + margin, len(seconds))
    alike = np.sort(texts.alike(slice(first, last), slice(seed, seed + 1)).row) + first
    alike = alike[free[alike]]
    within = np.searchsorted(alike, stops) - np.searchsorted(alike, starts)
    # The seed itself is inside for certain, so it is taken out of every count.
    p = np.where(within >= _FEWEST, hypergeom.sf(within - 2, last - first - 1, len(alike) - 1, stops - starts - 1), 1)
    best = p.argmin()
    return alike[(starts[best] <= alike) & (alike < stops[best])], float(p[best])


def _grown(members: np.ndarray, texts: _Texts, seconds: np.ndarray, free: np.ndarray) -> np.ndarray:
    """Add the tweets of the same minutes that are like the burst as a whole, though not like the one that found it."""
    centre = texts.vectors[members].mean(axis=0)
    centre /= np.linalg.norm(centre)
    while True:
        first, last = np.searchsorted(seconds, seconds[members[[0, -1]]] + [-_REACHES[1], _REACHES[1] + 1])
        shared = texts.holding[first:last] @ (centre > 0) >= _SHARED_WORDS
        grown = np.union1d(
            members, first + np.flatnonzero((texts.vectors[first:last] @ centre >= _ALIKE) & shared & free[first:last])
        )
        if len(grown) == len(members) or np.ptp(seconds[grown]) > 4 * _REACHES[-1]:
            return grown
        members = grown
