"""Choosing the rows of a sheet, and the classes that it offers."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from indotweet.data.columns.cells import STRING
from indotweet.data.columns.labels import clean_labels
from indotweet.errors import UserError
from indotweet.progress import note

SENTIMENTS = {"en": ["negative", "neutral", "positive"], "id": ["negatif", "netral", "positif"]}
_MOST_CLASSES = 200


def at_random(pool: np.ndarray, rows: int, seed: int) -> np.ndarray:
    """Some of `pool` in random order, so that the top of a sheet is a random draw too."""
    if len(pool) < rows:
        note(f"You asked for {rows:,} rows, but there are only {len(pool):,} to draw from.")
    return np.random.default_rng(seed).permutation(pool)[:rows]


def worth_learning(probabilities: np.ndarray, rows: int) -> np.ndarray:
    """The rows that a model would learn most from: half likeliest to be of a rare class, and half its closest calls.

    A class is rare if the model gives it less than half of an even share.
    """
    classes = probabilities.shape[1]
    rare = np.flatnonzero(np.bincount(probabilities.argmax(1), minlength=classes) < len(probabilities) / classes / 2)
    second, first = np.sort(probabilities, axis=1)[:, -2:].T
    queues = [np.argsort(first - second, kind="stable")]
    if len(rare):
        queues.append(_in_turn([np.argsort(-probabilities[:, index], kind="stable") for index in rare]))
    return _in_turn(queues)[:rows]


def _in_turn(queues: list[np.ndarray]) -> np.ndarray:
    return pd.unique(np.column_stack(queues).ravel())


def classes_to_offer(asked: Sequence[str], own: pd.Series | None, lang: str) -> list[str]:
    """Those `asked` for, or else those of the file's `own` labels, or else the three sentiments."""
    if not asked:
        found = [] if own is None else sorted(own.dropna().unique())
        return found if 2 <= len(found) <= _MOST_CLASSES else SENTIMENTS[lang]
    classes = clean_labels(pd.Series(list(asked), dtype=STRING), {})[0].dropna().unique().tolist()
    if len(classes) < 2:
        raise UserError(f"--labels should name two or more classes, such as for,against, but got {','.join(asked)}.")
    return classes
