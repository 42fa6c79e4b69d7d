"""How much a threshold on each feature tells about the class. J48 grows on it, and features are ranked by it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import xlogy

_BLOCK = 200_000
"""Entries scanned at once: few enough for the processor's cache, and a bound on the scratch memory."""


class Columns(NamedTuple):
    """The non-zero entries of some rows, sorted by feature and then by value.

    All the zeros of a feature are one entry, of row -1, so a scan costs what the non-zeros cost.
    """

    feature: np.ndarray
    value: np.ndarray
    row: np.ndarray

    def take(self, entries: Any) -> "Columns":
        return Columns(self.feature[entries], self.value[entries], self.row[entries])

    def of_rows(self, chosen: np.ndarray) -> "Columns":
        """The entries of the rows in a mask, without the features that are zero in all of them."""
        kept = np.flatnonzero(np.append(chosen, True).take(self.row))
        edges = np.diff(self.feature[kept], prepend=-1, append=-1) != 0
        return self.take(kept[~(edges[:-1] & edges[1:])])

    def blocks(self) -> Iterator["Columns"]:
        starts = np.unique(np.searchsorted(self.feature, self.feature[::_BLOCK])).tolist()
        for start, end in zip(starts, [*starts[1:], None], strict=False):
            yield self.take(slice(start, end))


class Cuts(NamedTuple):
    """The best threshold of each feature that has one. Rows with at most `value` go left."""

    feature: np.ndarray
    value: np.ndarray
    gain: np.ndarray
    """In bits a row."""
    left: np.ndarray
    candidates: np.ndarray


def sorted_columns(matrix: Any) -> Columns:
    """Sort once: every subset of the rows is then sorted too."""
    matrix = sparse.csc_array(matrix, copy=True)
    matrix.sum_duplicates()
    matrix.eliminate_zeros()
    used = np.flatnonzero(np.diff(matrix.indptr)).astype(np.int32)
    feature = np.repeat(used, np.diff(matrix.indptr)[used] + 1)
    starts = matrix.indptr[used]
    columns = Columns(feature, np.insert(matrix.data, starts, 0), np.insert(matrix.indices, starts, -1))
    for block in columns.blocks():
        order = np.lexsort((block.value, block.feature))
        block.value[:], block.row[:] = block.value[order], block.row[order]
    return columns


def best_cuts(columns: Columns, classes: np.ndarray, counts: np.ndarray, min_side: float) -> Cuts:
    """Scan every threshold that leaves `min_side` rows a side. `counts` are the classes of the rows in `columns`."""
    sizes = np.arange(counts.sum() + 1)
    n_log_n = xlogy(sizes, sizes) / np.log(2)
    classes = np.append(classes, -1)
    found = [_scan(block, classes, counts, min_side, n_log_n) for block in columns.blocks()]
    return Cuts(*map(np.concatenate, zip(*found, strict=True))) if found else _NO_CUTS


def information_gain(X: Any, y: Any) -> np.ndarray:
    """Each feature's gain in bits, at its best threshold. X is dense or sparse. Fits `SelectKBest` as its score."""
    return gain_of_columns(sorted_columns(X), np.unique(y, return_inverse=True)[1], X.shape[1])


def gain_of_columns(columns: Columns, classes: np.ndarray, width: int) -> np.ndarray:
    cuts = best_cuts(columns, classes, np.bincount(classes), 1)
    gain = np.zeros(width)
    gain[cuts.feature] = cuts.gain.clip(min=0)
    return gain


_NO_CUTS = Cuts(*[np.zeros(0, dtype=int)] * 5)


def _scan(columns: Columns, classes: np.ndarray, counts: np.ndarray, min_side: float, n_log_n: np.ndarray) -> Cuts:
    total = int(counts.sum())
    zeros = np.flatnonzero(columns.row < 0)
    starts = np.searchsorted(columns.feature, columns.feature[zeros])

    def running(weights: np.ndarray, rows: int) -> np.ndarray:
        """Rows up to each entry. Every feature sums to `rows`, so taking that off restarts the count at the next."""
        weights[zeros] = 0
        weights[zeros] = rows - np.add.reduceat(weights, starts)
        weights[starts[1:]] -= rows
        return weights.cumsum(out=weights)

    left = running(np.ones(len(columns.row), dtype=np.intp), total)
    allowed = (left >= min_side) & (left <= total - min_side)
    allowed[:-1] &= columns.value[:-1] != columns.value[1:]
    allowed[zeros[np.diff(starts, append=len(left)) > total]] = False  # No row is zero there.
    at = np.flatnonzero(allowed)
    if not len(at):
        return _NO_CUTS

    left = left[at]
    bits = n_log_n[left] + n_log_n[total - left]
    entry_classes = classes.take(columns.row)
    for index in np.flatnonzero(counts):
        class_left = running((entry_classes == index).astype(np.intp), counts[index])[at]
        bits -= n_log_n[class_left] + n_log_n[counts[index] - class_left]

    first = np.flatnonzero(np.diff(columns.feature[at], prepend=-1))
    candidates = np.diff(first, append=len(at))
    ties = np.flatnonzero(bits <= np.repeat(np.minimum.reduceat(bits, first), candidates) + 1e-9)
    best = ties[np.searchsorted(ties, first)]
    gain = (n_log_n[total] - n_log_n[counts].sum() - bits[best]) / total
    return Cuts(columns.feature[at[best]], columns.value[at[best]], gain, left[best], candidates)
