"""Choosing which tweets are explained, and which a report shows for each term."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from indotweet.text.attribution import Attribution
from indotweet.text.phrases import TermFinder

TermId = tuple[str, str]
"""A label and a term's key."""


@dataclass
class Tweet(Attribution):
    """An attribution with what it takes to show it as the tweet that it was."""

    spaces: list[bool] = field(default_factory=list)
    """Whether a space comes before each word."""
    exact: bool = False
    """Its path was refined to the tolerance. The others are good in the mean, but noisy one by one."""


def shuffled_distinct(copies: np.ndarray, seed: int) -> np.ndarray:
    """The position of one row of each group of copies, in random order."""
    return np.random.default_rng(seed).permutation(np.unique(copies, return_index=True)[1])


def even_sample(order: np.ndarray, predicted: np.ndarray, size: int, keep: int) -> np.ndarray:
    """`size` positions of `order`: its first `keep`, and then as evenly from each class as they allow.

    `predicted` follows `order`. Each class has its own cloud, so a small class needs as many tweets as a large one.
    """
    turn = np.empty(len(order), int)
    for label in np.unique(predicted):
        members = predicted == label
        turn[members] = np.arange(members.sum())
    turn[:keep] = -1
    return order[np.sort(np.argsort(turn, kind="stable")[:size])]


def holders(tweets: Sequence[Attribution], finder: TermFinder) -> dict[TermId, dict[int, tuple[int, ...]]]:
    """For each term of each class, the tweets that hold it, by position, with the places of its words."""
    found: dict[TermId, dict[int, tuple[int, ...]]] = {}
    for position, tweet in enumerate(tweets):
        for term in finder.terms(tweet.words):
            found.setdefault((tweet.target, term.key), {}).setdefault(position, term.places)
    return found


def covering(candidates: Sequence[Iterable[int]], chosen: Iterable[int], each: int, most: int) -> list[int]:
    """`chosen`, then more tweets until each term has `each` of its `candidates`, or there are `most`.

    Every term gets its first tweet before any gets its second.
    """
    picked = dict.fromkeys(chosen)
    for wanted in range(1, each + 1):
        for positions in candidates:
            if len(picked) < most and sum(position in picked for position in positions) < wanted:
                picked.update(dict.fromkeys([position for position in positions if position not in picked][:1]))
    return list(picked)
