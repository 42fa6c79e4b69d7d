"""Stratified splits that keep each group of rows, such as the copies of a tweet, on one side.

scikit-learn's StratifiedGroupKFold makes only equal parts, and takes minutes when most groups are single rows.
"""

from typing import Any

import numpy as np
import pandas as pd

from indotweet.errors import UserError

Split = tuple[np.ndarray, np.ndarray]
_ADVICE = "Label more rows, merge it with --label-names {0}=OTHER, or leave it out with --label-names {0}="


def hold_out(labels: Any, groups: Any, share: float, seed: int) -> Split:
    """The positions of the training rows, and of about `share` of each class held out."""
    if not 0 < share < 1:
        raise UserError(f"The share of rows to hold out should be between 0 and 1, but got {share}.")
    part = _deal(labels, groups, np.array([1 - share, share]), seed)
    return np.flatnonzero(part == 0), np.flatnonzero(part == 1)


def folds(labels: Any, groups: Any, k: int, seed: int) -> list[Split]:
    """The positions of the training and the test rows of each of `k` folds."""
    if k < 2:
        raise UserError(f"Cross-validation needs at least 2 folds, but got {k}.")
    part = _deal(labels, groups, np.full(k, 1 / k), seed)
    return [(np.flatnonzero(part != fold), np.flatnonzero(part == fold)) for fold in range(k)]


def _deal(labels: Any, groups: Any, shares: np.ndarray, seed: int) -> np.ndarray:
    """Each row's part. Groups go largest first, each to the part that is furthest behind in the group's classes."""
    label, names = pd.factorize(np.asarray(labels), sort=True)
    group = np.arange(len(label)) if groups is None else pd.factorize(np.asarray(groups), use_na_sentinel=False)[0]
    if not len(label):
        raise UserError("There are no labelled rows to split.")
    counts = np.zeros((group.max() + 1, len(names)), np.int32)
    np.add.at(counts, (group, label), 1)
    _check(counts, names, len(shares))

    sizes = counts.sum(axis=1)
    order = np.random.default_rng(seed).permutation(len(sizes))
    order = order[np.argsort(-sizes[order], kind="stable")]
    part = np.empty(len(sizes), np.int64)
    dealt = np.zeros((len(shares), len(names)))
    weights = counts / counts.sum(axis=0)
    for index in order[sizes[order] > 1]:
        part[index] = ((dealt + counts[index] / 2) @ weights[index] / shares).argmin()
        dealt[part[index]] += counts[index]
    singles = order[sizes[order] == 1]
    for column in range(len(names)):  # The same rule, for all of a class's single rows at once.
        rows = singles[counts[singles, column] == 1]
        tie_break = 1e-6 * dealt.sum(axis=1) / len(label)
        turns = (np.arange(len(rows))[:, None] + dealt[:, column] + 0.5 + tie_break) / shares
        part[rows] = np.argsort(turns, axis=None, kind="stable")[: len(rows)] % len(shares)
        dealt[:, column] += np.bincount(part[rows], minlength=len(shares))
    _fill_gaps(part, counts > 0, order[::-1], len(shares))
    _check_parts(part, counts > 0, names, len(shares))
    return part[group]


def _fill_gaps(part: np.ndarray, holds: np.ndarray, smallest_first: np.ndarray, parts: int) -> None:
    """Give a part that lacks a class the smallest group of it that another part can spare."""
    held = np.array([holds[part == index].sum(axis=0) for index in range(parts)])
    for needy, column in np.argwhere(held == 0):
        candidates = smallest_first[holds[smallest_first, column]]
        spare = candidates[((held[part[candidates]] > 1) | ~holds[candidates]).all(axis=1)]
        if len(spare) and not held[needy, column]:
            held[part[spare[0]]] -= holds[spare[0]]
            held[needy] += holds[spare[0]]
            part[spare[0]] = needy


def _check(counts: np.ndarray, names: Any, parts: int) -> None:
    for name, rows, groups in zip(names, counts.sum(axis=0), (counts > 0).sum(axis=0), strict=True):
        if rows < parts:
            fewer = ", or use fewer --folds" if parts > 2 and rows > 1 else ""
            raise UserError(
                f"Splitting the rows into {parts} parts needs at least {parts} of each label, but '{name}' has {rows}. "
                + _ADVICE.format(name)
                + fewer
            )
        if groups < 2:
            raise UserError(
                f"The {rows} rows labelled '{name}' are all copies of one text or in one --group, "
                "so they cannot be both learned from and tested on. " + _ADVICE.format(name)
            )


def _check_parts(part: np.ndarray, holds: np.ndarray, names: Any, parts: int) -> None:
    confined = [str(name) for name, column in zip(names, holds.T, strict=True) if np.ptp(part[column]) == 0]
    if confined or len(np.unique(part)) < parts:
        raise UserError(
            f"Copies of a text, and the rows of a --group, stay together. That leaves {len(part)} groups, too few for "
            f"{parts} parts that share every label. Use more rows, fewer --folds or a finer --group."
        )
