"""Spending gradients only where a term's rank is in doubt.

A term's weight rests on its mean score. That is unsure for two reasons: some of its tweets have no scores yet, and
others have only a sketch. Each round finds the terms that this could carry across the edge of their class's leaders,
and asks for the sketches and the full explanations that would settle most of that doubt for their cost.
"""

from array import array
from collections.abc import Iterable, Iterator
from contextlib import closing

import numpy as np
import pandas as pd
from scipy.special import expit

from indotweet.config import Settings
from indotweet.explanation.term_sums import TermStore, uses
from indotweet.explanation.terms import listed_terms, reliance, term_finder, weights
from indotweet.text.attribution import Attribution

LEADERS = 30
"""The terms of each class that are to be got right."""
_WORTH = 2e-4
"""Work is done only if it settles this much of a term's doubt for each word that it passes through the model."""
_SKETCH_PASSES, _FULL_PASSES = 2, 16
_ROUNDS, _FULL_A_ROUND, _MOST_IN_FULL = 12, 150, 0.25
_ORDER_DOUBT = 0.03
"""A leader keeps this much doubt even far from the edge, since its size in the cloud matters too."""


class Race:
    """What is known of each term's scores. `tweets` need only their words and targets.

    `record` the answer to each of the `requests` before taking the next.
    """

    def __init__(self, tweets: Iterable[Attribution], settings: Settings) -> None:
        self._finder, sizes = term_finder(settings), array("i")

        def measured() -> Iterator[Attribution]:
            for tweet in tweets:
                sizes.append(len(tweet.words) + 2)
                yield tweet

        with closing(TermStore(measured(), self._finder)) as store:
            self._terms = listed_terms(store, settings)
            self._number = {key: n for n, key in enumerate(zip(self._terms["label"], self._terms.index, strict=True))}
            held = ((tweet, self._number.get((label, key), -1)) for label, key, tweet in store.holders())
            pairs = np.fromiter((pair for pair in held if pair[1] >= 0), np.dtype((np.int32, 2)))
        self._sizes = np.array(sizes)
        self._turn = np.random.default_rng(settings.seed).permutation(len(sizes))
        # These five have an entry for each term of each tweet, in the order of the tweets.
        self._tweet, self._term = pairs[np.argsort(pairs[:, 0], stable=True)].T
        self._score, self._first, self._noise = np.zeros((3, len(pairs)), np.float32)
        self._starts = np.searchsorted(self._tweet, np.arange(len(sizes) + 1))
        self._errors = np.array([6.0, 20.0])
        """The sketches' squared errors as multiples of `_noise`, and how many. It starts from a cautious guess."""
        self._scored, self.in_full = np.zeros((2, len(sizes)), bool)

    def requests(self) -> Iterator[tuple[np.ndarray, bool]]:
        """The sorted positions of some tweets, and whether to explain them in full or only to sketch them."""
        if self._terms.empty:
            return
        waiting, ahead = self._queue()
        yield np.unique(self._tweet[waiting[ahead == 0]]), False  # One tweet for every term.
        batch = min(_FULL_A_ROUND, 1 + len(self._sizes) // 25)
        for number in range(_ROUNDS):
            sketch, full = self._gains()
            room = int(_MOST_IN_FULL * len(full)) - self.in_full.sum()
            best = np.argsort(-full, stable=True)[: min(batch, room)]
            # The first round also shows how far off this model's sketches are.
            wanted = np.flatnonzero(sketch > _WORTH), np.sort(best[full[best] > (_WORTH if number else 0)])
            if not any(map(len, wanted)):
                return
            yield from ((each, in_full) for each, in_full in zip(wanted, (False, True), strict=True) if len(each))

    def record(self, positions: np.ndarray, tweets: Iterable[Attribution], in_full: bool) -> None:
        """Take the attributions that a request asked for."""
        for position, tweet in zip(positions, tweets, strict=True):
            places = slice(self._starts[position], self._starts[position + 1])
            found = {self._number.get((tweet.target, use.key)): use for use in uses(tweet, self._finder)}
            used = [found[term] for term in self._term[places].tolist()]
            scores = np.array([use.score for use in used])
            if in_full:
                self._errors += np.sum((scores - self._score[places]) ** 2 / (self._noise[places] + 1e-9)), len(used)
            # A sketch is further off where its scores are large, and where they miss the change in output.
            noise = 0 if in_full else (np.sum(np.square(tweet.scores)) + tweet.delta**2) / len(tweet.scores)
            self._noise[places] = [noise * len(use.key.split()) for use in used]
            self._score[places], self._first[places] = scores, [use.first for use in used]
        self._scored[positions], self.in_full[positions] = True, in_full

    def _queue(self) -> tuple[np.ndarray, np.ndarray]:
        """The entries with no score, and how many of their term come before each, in one random order of the tweets."""
        waiting = np.flatnonzero(~self._scored[self._tweet])
        waiting = waiting[np.argsort(self._turn[self._tweet[waiting]], stable=True)]
        return waiting, pd.Series(waiting).groupby(self._term[waiting]).cumcount().to_numpy()

    def _gains(self) -> tuple[np.ndarray, np.ndarray]:
        """The doubt that sketching each tweet would settle for its cost, and the same for explaining it in full."""
        term, noise = self._term, self._noise * (self._errors[0] / self._errors[1])
        scored, score, square, first, noises = (
            np.bincount(term, values)
            for values in (self._scored[self._tweet], self._score, self._score**2, self._first, noise)
        )
        weight = weights(self._terms.assign(scored=scored, score=score, square=square, first=first))
        by_class = pd.Series(weight).groupby(self._terms["label"].to_numpy())
        edge = by_class.transform(lambda each: each.nlargest(LEADERS + 1).tail(2).mean()).to_numpy()

        # How a term's scores vary between tweets. Two tweets' worth of what is usual steadies it.
        tweets, mean = self._terms["tweets"].to_numpy(), score / scored
        scatter = np.maximum(square - scored * mean**2, 0)
        usual = (scatter.sum() / max((scored - 1).sum(), 1) + mean**2) / 2
        spread = (scatter + 2 * usual) / (scored + 1)
        variance = spread * (1 / scored - 1 / tweets) + noises / scored**2 + 1e-12
        distance = abs(weight - edge) / (reliance(tweets) * np.sqrt(variance))
        # Errors have long tails, so doubt falls more slowly with distance than a normal curve would have it.
        doubt = (expit(-distance) + _ORDER_DOUBT * (weight > edge) / (1 + distance / 4)) / variance

        waiting, ahead = self._queue()
        before = scored[term[waiting]] + ahead
        sketch = (doubt * spread)[term[waiting]] / before / (before + 1)
        full = (doubt / scored**2)[term] * noise
        return (
            np.bincount(self._tweet[waiting], sketch, len(self._sizes)) / (self._sizes * _SKETCH_PASSES),
            np.bincount(self._tweet, full, len(self._sizes)) / (self._sizes * _FULL_PASSES),
        )
