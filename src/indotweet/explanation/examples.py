"""Choosing which tweets are explained."""

import math
from dataclasses import dataclass, field

import numpy as np

from indotweet.text.attribution import Attribution


@dataclass
class Tweet(Attribution):
    """An attribution with what it takes to show it as the tweet that it was."""

    spaces: list[bool] = field(default_factory=list)
    """Whether a space comes before each word."""
    exact: bool = False
    """Its path was refined to the tolerance. The others are good in the mean, but noisy one by one."""

    @property
    def scored(self) -> bool:
        """False for a tweet that `--fast` only counted, whose scores are NaN."""
        return not math.isnan(self.delta)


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
