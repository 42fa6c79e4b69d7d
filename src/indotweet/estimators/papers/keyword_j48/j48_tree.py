"""A C4.5 tree while it is being built: its nodes, sending rows down it, and pruning it."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from statistics import NormalDist
from typing import Any

import numpy as np
from scipy import sparse

LEAF = -1
_SLACK = 0.1
"""C4.5 takes the smaller tree even when it expects this many more errors of it."""


def error_bound(rows: int, errors: int, confidence: float = 0.25) -> float:
    """The errors that C4.5 expects of a leaf: the upper confidence limit of those it makes on its training rows."""
    if errors == 0:
        return rows * (1 - confidence ** (1 / rows)) if rows else 0.0
    z, rate = NormalDist().inv_cdf(1 - confidence), (errors + 0.5) / rows
    spread = z * math.sqrt(rate * (1 - rate) / rows + z * z / (4 * rows * rows))
    return rows * (rate + z * z / (2 * rows) + spread) / (1 + z * z / rows)


@dataclass
class Tree:
    """Nodes as parallel lists. Node 0 is the root; pruned nodes stay behind, unreachable."""

    feature: list[int] = field(default_factory=list)
    threshold: list[float] = field(default_factory=list)
    left: list[int] = field(default_factory=list)
    right: list[int] = field(default_factory=list)
    rows: dict[int, np.ndarray] = field(default_factory=dict)
    """The training rows of each leaf."""

    def add_leaf(self, rows: np.ndarray) -> int:
        for column in (self.feature, self.left, self.right):
            column.append(LEAF)
        self.threshold.append(0.0)
        self.rows[len(self.feature) - 1] = rows
        return len(self.feature) - 1

    def under(self, node: int) -> list[int]:
        """A subtree's nodes, parents before children."""
        nodes = [node]
        for each in nodes:
            if self.feature[each] != LEAF:
                nodes += [self.left[each], self.right[each]]
        return nodes

    def take_rows(self, node: int) -> np.ndarray:
        """Empty the leaves of a subtree that is about to go."""
        return np.concatenate([self.rows.pop(each) for each in self.under(node) if each in self.rows])

    def make_leaf(self, node: int) -> None:
        self.rows[node] = self.take_rows(node)
        self.feature[node] = self.left[node] = self.right[node] = LEAF

    def leaves_of(self, X: Any, rows: Any, start: int) -> list[int]:
        feature, threshold, left, right = self.feature, self.threshold, self.left, self.right
        leaves = []
        for values in _row_values(X, rows):
            node = start
            while (tested := feature[node]) != LEAF:
                node = left[node] if values[tested] <= threshold[node] else right[node]
            leaves.append(node)
        return leaves


def _row_values(X: Any, rows: Any) -> Iterator[Any]:
    """Each row in turn, as a memoryview, which Python indexes several times faster than an array."""
    scratch = np.zeros(X.shape[1])
    view, is_sparse = scratch.data, sparse.issparse(X)
    for row in rows:
        if is_sparse:
            entries = slice(X.indptr[row], X.indptr[row + 1])
            scratch[X.indices[entries]] = X.data[entries]
            yield view
            scratch[X.indices[entries]] = 0
        else:
            scratch[:] = X[row]
            yield view


def collapse(tree: Tree, classes: np.ndarray) -> None:
    """Undo the tests that put no training row right."""
    counts, correct, class_count = {}, {}, classes.max() + 1
    for node in reversed(tree.under(0)):
        if node in tree.rows:
            counts[node] = np.bincount(classes[tree.rows[node]], minlength=class_count)
            correct[node] = counts[node].max()
            continue
        counts[node] = counts[tree.left[node]] + counts[tree.right[node]]
        correct[node] = correct[tree.left[node]] + correct[tree.right[node]]
        if correct[node] <= counts[node].max():
            tree.make_leaf(node)


class Pruning:
    """From the leaves up, each node becomes the best of: a leaf, its larger branch given all its rows, or itself."""

    def __init__(self, tree: Tree, X: Any, classes: np.ndarray, confidence: float) -> None:
        self.tree, self.X, self.classes, self.confidence = tree, X, classes, confidence
        self.class_count = classes.max() + 1
        self.counts: dict[int, np.ndarray] = {}
        self.errors: dict[int, float] = {}

    def run(self) -> None:
        waiting = self.tree.under(0)
        while waiting:
            node = waiting.pop()
            if node in self.tree.rows:
                self.counts[node] = self._count(self.tree.rows[node])
                self.errors[node] = self._as_leaf(self.counts[node])
            elif self._prune(node):
                waiting += self.tree.under(node)

    def _count(self, rows: Any) -> np.ndarray:
        return np.bincount(self.classes[rows], minlength=self.class_count)

    def _as_leaf(self, counts: np.ndarray) -> float:
        sizes = counts.tolist()
        return error_bound(sum(sizes), sum(sizes) - max(sizes), self.confidence)

    def _prune(self, node: int) -> bool:
        """True if a branch was raised: its leaves have new rows, so it must be pruned again."""
        tree, counts, errors = self.tree, self.counts, self.errors
        small, large = sorted([tree.left[node], tree.right[node]], key=lambda child: counts[child].sum())
        counts[node] = counts[small] + counts[large]
        errors[node] = errors[small] + errors[large]

        # The larger branch's own rows stay where they are, so only the smaller's need sending down it.
        arrivals = defaultdict(list)
        rows = np.concatenate([tree.rows[each] for each in tree.under(small) if each in tree.rows]).tolist()
        for row, leaf in zip(rows, tree.leaves_of(self.X, rows, large), strict=True):
            arrivals[leaf].append(row)
        as_branch = errors[large] + sum(
            self._as_leaf(counts[leaf] + self._count(new)) - errors[leaf] for leaf, new in arrivals.items()
        )

        if (as_leaf := self._as_leaf(counts[node])) <= min(errors[node], as_branch) + _SLACK:
            tree.make_leaf(node)
            errors[node] = as_leaf
            return False
        if as_branch > errors[node] + _SLACK:
            return False
        tree.take_rows(small)
        for leaf, new in arrivals.items():
            tree.rows[leaf] = np.append(tree.rows[leaf], new)
        tree.feature[node], tree.threshold[node] = tree.feature[large], tree.threshold[large]
        tree.left[node], tree.right[node] = tree.left[large], tree.right[large]
        return True
