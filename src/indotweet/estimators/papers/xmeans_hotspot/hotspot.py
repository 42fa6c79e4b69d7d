"""HotSpot: the conjunctions of terms under which one target, a cluster or a class, is most concentrated."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse


@dataclass(frozen=True)
class HotSpotRule:
    """Rows that hold all the `present` terms and none of the `absent` ones tend to be the target's."""

    present: tuple[int, ...]
    absent: tuple[int, ...]
    covered: int
    """The rows that pass the tests."""
    hits: int
    """Those of them that are the target's."""
    targets: int
    rows: int

    @property
    def support(self) -> float:
        """The share of the target's rows that pass."""
        return self.hits / self.targets

    @property
    def confidence(self) -> float:
        """The share of the rows that pass that are the target's."""
        return self.hits / self.covered

    @property
    def lift(self) -> float:
        return self.confidence * self.rows / self.targets

    @property
    def leverage(self) -> float:
        return (self.hits - self.covered * self.targets / self.rows) / self.rows

    @property
    def conviction(self) -> float:
        """Infinite for a rule with no exception."""
        return (1 - self.targets / self.rows) / (1 - self.confidence) if self.hits < self.covered else math.inf

    def written(self, terms: Sequence[str] | np.ndarray) -> str:
        return " AND ".join([*(terms[i] for i in self.present), *(f"NOT {terms[i]}" for i in self.absent)])


def hotspot_rules(
    matrix: Any,
    target: np.ndarray,
    support: float = 0.33,
    improvement: float = 0.01,
    branches: int = 2,
    first_branches: int | None = None,
    max_terms: int = 4,
    absence: bool = True,
    min_hits: int = 1,
) -> list[HotSpotRule]:
    """The rules for the rows in the mask `target`, depth first. `matrix` (rows, terms) is non-zero where a term occurs.

    A test must keep `support` of the target's rows (and `min_hits` of them), and raise the target's share by the factor
    1 + `improvement`. The best `branches` tests are followed, or `first_branches` at the root. With `absence`, a test
    may also be that a term is missing.
    """
    matrix, target = sparse.csr_array(matrix != 0), np.asarray(target, dtype=bool)
    rows, targets = len(target), int(target.sum())
    needed = max(min_hits, math.ceil(support * targets - 1e-9), 1)
    by_term = matrix.tocsc()
    width = matrix.shape[1]
    rules: list[HotSpotRule] = []
    seen: set[frozenset[int]] = set()

    def count(members: np.ndarray) -> np.ndarray:
        """How many of some rows pass each test: first that a term is present, then that it is absent."""
        holding = np.bincount(matrix[members].indices, minlength=width)
        return np.concatenate([holding, len(members) - holding]) if absence else holding

    def grow(tests: frozenset[int], members: np.ndarray, room: int) -> None:
        hits = count(members[target[members]])
        covered = hits + count(members[~target[members]])
        usable = np.flatnonzero(hits >= needed)
        share, before = hits[usable] / covered[usable], target[members].mean()
        order = np.lexsort((-hits[usable], -share))
        better = (share[order] >= before * (1 + improvement)) & (share[order] > before)
        for test in usable[order][better].tolist():
            if not room:
                break
            if (longer := tests | {test}) in seen:
                continue
            seen.add(longer)
            room -= 1
            present = tuple(sorted(each for each in longer if each < width))
            absent = tuple(sorted(each - width for each in longer if each >= width))
            rules.append(HotSpotRule(present, absent, int(covered[test]), int(hits[test]), targets, rows))
            if len(longer) < max_terms and hits[test] < covered[test]:
                holders = by_term.indices[by_term.indptr[test % width] : by_term.indptr[test % width + 1]]
                grow(longer, members[np.isin(members, holders, invert=test >= width)], branches)

    if targets:
        grow(frozenset(), np.arange(rows), first_branches or branches)
    return rules
