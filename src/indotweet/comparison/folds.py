"""The training and test rows of every fit in a comparison. All models get the same ones."""

from dataclasses import dataclass

import numpy as np

from indotweet.config import Settings
from indotweet.data.splits import folds, hold_out
from indotweet.errors import UserError


@dataclass(frozen=True, eq=False)
class Split:
    """The rows of one fit."""

    fold: int
    """From 1, and counting on through the repeats."""
    repeat: int
    train: np.ndarray
    test: np.ndarray
    size: float | None = None
    """The point on the curve of score against size. None is all of the fold's training rows."""


def draw_splits(
    labels: np.ndarray, groups: np.ndarray, settings: Settings, untested: np.ndarray | None = None
) -> list[Split]:
    """Stratified folds or single splits that keep groups whole, then the smaller training sets of each.

    The whole groups in the mask `untested` are always among the training rows.
    """

    def test_rows(among: np.ndarray, seed: int) -> list[np.ndarray]:
        if settings.test_share:
            return [among[hold_out(labels[among], groups[among], settings.test_share, seed)[1]]]
        return [among[test] for _, test in folds(labels[among], groups[among], settings.folds, seed)]

    splits: list[Split] = []
    every = np.arange(len(labels))
    for repeat in range(settings.repeats):
        seed = (settings.seed + repeat) % 2**31
        drawn = test_rows(every, seed)  # With the search's own --test-share, these are its test rows.
        if untested is not None and untested[np.concatenate(drawn)].any():
            if untested.all():
                raise UserError("All of these rows chose the --tuned settings. Compare on other rows.")
            drawn = test_rows(every[~untested], seed)
        for test in drawn:
            splits.append(Split(len(splits) + 1, repeat + 1, np.setdiff1d(every, test), test))
    for split in splits:
        if min(len(set(labels[split.train])), len(set(labels[split.test]))) < 2:
            raise UserError(
                f"Every fold needs two labels to train and to test on, but fold {split.fold} has only one. "
                "Use fewer --folds, or add rows of the rarer labels."
            )
    sizes = sorted(set(settings.train_sizes))
    return splits + [_smaller(split, size, labels, settings.seed) for size in sizes for split in splits]


def _smaller(split: Split, size: float, labels: np.ndarray, seed: int) -> Split:
    """A stratified sample of the training rows. Each size's rows include those of the smaller sizes."""
    rows = np.random.default_rng([seed, split.fold]).permutation(split.train)
    codes = np.unique(labels[rows], return_inverse=True)[1]
    count, least = round(size * len(rows) if size < 1 else size), 2 * (codes.max() + 1)
    if not least <= count <= len(rows):
        raise UserError(
            f"Each of --train-sizes should be {least} to {len(rows):,} rows, the size of a fold's training rows, "
            f"but {size:g} asks for {count:,}. Choose a size in that range."
        )
    place = np.empty(len(rows))
    for code, members in enumerate(np.bincount(codes)):
        place[codes == code] = np.arange(members) / members
    chosen = np.sort(rows[np.argsort(place, kind="stable")[:count]])
    return Split(split.fold, split.repeat, chosen, split.test, size)
