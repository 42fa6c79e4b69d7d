"""C4.5 decision trees, known from Weka as J48 (Quinlan 1993, with his 1996 treatment of numeric features).

Nothing here recurses: a tree on words is a chain that can be thousands of tests long.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
from scipy.special import entr
from sklearn.utils.validation import check_is_fitted

from indotweet.estimators.matrix_classifier import MatrixClassifier
from indotweet.estimators.papers.keyword_j48.information_gain import Columns, best_cuts, gain_of_columns, sorted_columns
from indotweet.estimators.papers.keyword_j48.j48_tree import LEAF, Pruning, Tree, collapse

_RULES_HEADING = """\
Read from the top: a text gets the label of the first rule that fits it.
With bow, bwf or hotspot features, `word > 0` means that the text holds that word, and `word <= 0` that it does not.
In brackets: the training rows that the rule decides, and how many of them it gets wrong.
"""


class Rule(NamedTuple):
    """The path to one leaf."""

    tests: list[str]
    label: Any
    rows: int
    errors: int


class J48(MatrixClassifier):
    """C4.5 on numeric features, dense or sparse: gain ratio, then error-based pruning with subtree raising.

    A lower `confidence` prunes more, and `min_rows` is the fewest rows on a side of a test. Node i of the fitted tree
    sends a row to `left_[i]` if its `feature_[i]` is at most `threshold_[i]`, and else to `right_[i]`. A leaf has
    feature -1. `counts_` (nodes, classes) holds the training rows that reach each node, and
    `information_gain_` each feature's gain in bits over all of them.
    """

    def __init__(self, confidence: float = 0.25, min_rows: int = 2, prune: bool = True) -> None:
        self.confidence = confidence
        self.min_rows = min_rows
        self.prune = prune

    def fit(self, X: Any, y: Any) -> Self:
        if not 0 < self.confidence <= 0.5 or self.min_rows < 1:
            raise ValueError("J48 needs a confidence above 0 and at most 0.5, and min_rows of at least 1.")
        X, classes = self._training_rows(X, y)
        columns = sorted_columns(X)
        self.information_gain_ = gain_of_columns(columns, classes, X.shape[1])
        tree = _grow(columns, classes, self.min_rows)
        collapse(tree, classes)
        if self.prune:
            Pruning(tree, X, classes, self.confidence).run()
        nodes = tree.under(0)
        number = {node: index for index, node in enumerate(nodes)}
        self.feature_ = np.array([tree.feature[node] for node in nodes])
        self.threshold_ = np.array([tree.threshold[node] for node in nodes])
        self.left_ = np.array([number.get(tree.left[node], LEAF) for node in nodes])
        self.right_ = np.array([number.get(tree.right[node], LEAF) for node in nodes])
        self.counts_ = np.zeros((len(nodes), len(self.classes_)), dtype=int)
        for node, rows in tree.rows.items():
            self.counts_[number[node]] = np.bincount(classes[rows], minlength=len(self.classes_))
        for index in np.flatnonzero(self.feature_ != LEAF)[::-1]:
            self.counts_[index] = self.counts_[self.left_[index]] + self.counts_[self.right_[index]]
        return self

    def predict_proba(self, X: Any) -> np.ndarray:
        """The class shares of each row's leaf."""
        X = self._new_rows(X)
        tree = Tree(self.feature_.tolist(), self.threshold_.tolist(), self.left_.tolist(), self.right_.tolist())
        counts = self.counts_[tree.leaves_of(X, range(X.shape[0]), 0)]
        return counts / counts.sum(axis=1, keepdims=True)

    def rules(self, feature_names: Sequence[str]) -> list[Rule]:
        """The tree as an ordered list: a row's label is that of the first rule whose tests it passes.

        Each test's smaller side comes first and so needs no repeating on the larger. A rule thus has at most
        log2(rows) tests, where the full path of a leaf can have thousands.
        """
        check_is_fitted(self)
        rules, waiting = [], [(0, list[str]())]
        while waiting:
            node, tests = waiting.pop()
            if self.feature_[node] == LEAF:
                rows, label = int(self.counts_[node].sum()), self.classes_[self.counts_[node].argmax()]
                rules.append(Rule(tests, label, rows, rows - int(self.counts_[node].max())))
                continue
            small, large, sign = self.right_[node], self.left_[node], ">"
            if self.counts_[small].sum() > self.counts_[large].sum():
                small, large, sign = large, small, "<="
            test = f"{feature_names[int(self.feature_[node])]} {sign} {self.threshold_[node]:.9g}"
            waiting += [(int(large), tests), (int(small), [*tests, test])]
        return rules

    def extras(self, feature_names: Sequence[str], labels: Sequence[str]) -> dict[str, Any]:
        """What a saved model shows its readers: the rules, and the features ranked by information gain."""
        lines = [
            f"{'IF ' + ' AND '.join(rule.tests) + ' THEN' if rule.tests else 'OTHERWISE'} {labels[rule.label]}"
            f"  ({rule.rows} rows, {rule.errors} wrong)"
            for rule in self.rules(feature_names)
        ]
        gains = pd.DataFrame({"feature": feature_names, "information_gain": self.information_gain_.round(6)})
        gains = gains.sort_values("information_gain", ascending=False, kind="stable")
        gains.insert(0, "rank", np.arange(1, len(gains) + 1))
        return {"rules.txt": "\n".join([_RULES_HEADING, *lines, ""]), "information_gain.csv": gains}


def _grow(columns: Columns, classes: np.ndarray, min_rows: int) -> Tree:
    tree, everything, class_count = Tree(), columns, classes.max() + 1
    waiting = [(tree.add_leaf(np.arange(len(classes))), columns)]
    while waiting:
        node, columns = waiting.pop()
        rows = tree.rows[node]
        counts = np.bincount(classes[rows], minlength=class_count)
        if len(rows) < 2 * min_rows or counts.max() == len(rows):
            continue
        if node:
            chosen = np.zeros(len(classes), dtype=bool)
            chosen[rows] = True
            columns = columns.of_rows(chosen)
        if (test := _best_test(columns, classes, counts, min_rows)) is None:
            continue
        feature, low = test
        column, values = _column(columns, feature), np.zeros(len(classes) + 1)
        values[column.row] = column.value
        values = values[tree.rows.pop(node)]
        # The threshold is a value that occurs in the data: the last one up to the middle of the gap.
        seen, high = _column(everything, feature), values[values > low].min()
        seen_values = (seen.value[seen.row >= 0] if len(seen.row) > len(classes) else seen.value).astype(float)
        tree.threshold[node] = float(seen_values[(seen_values <= (low + high) / 2) & (seen_values < high)][-1])
        tree.feature[node] = feature
        tree.left[node], tree.right[node] = tree.add_leaf(rows[values <= low]), tree.add_leaf(rows[values > low])
        # The smaller side goes first, so that few nodes wait with their parent's columns in memory.
        children = sorted([tree.left[node], tree.right[node]], key=lambda child: -len(tree.rows[child]))
        waiting += [(child, columns) for child in children]
    return tree


def _column(columns: Columns, feature: int) -> Columns:
    return columns.take(slice(*np.searchsorted(columns.feature, np.array([feature, feature + 1], dtype=np.int32))))


def _best_test(columns: Columns, classes: np.ndarray, counts: np.ndarray, min_rows: int) -> tuple[int, float] | None:
    total = counts.sum()
    # In a large node C4.5 asks more of a side than min_rows: a tenth of the mean class, up to 25 rows.
    cuts = best_cuts(columns, classes, counts, max(min_rows, min(25, 0.1 * total / len(counts))))
    gain = cuts.gain - np.log2(cuts.candidates) / total
    useful = gain > 1e-6
    if not useful.any():
        return None
    share = cuts.left / total
    ratio = np.where(useful & (gain >= gain[useful].mean() - 1e-3), gain / (entr(share) + entr(1 - share)), 0)
    best = np.argmax(ratio >= ratio.max() - 1e-9)
    return int(cuts.feature[best]), float(cuts.value[best])
