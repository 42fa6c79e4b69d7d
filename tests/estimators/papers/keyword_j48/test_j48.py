import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from scipy import sparse

from indotweet.data.arff import write_arff
from indotweet.estimators.papers.keyword_j48.j48 import J48
from indotweet.estimators.papers.keyword_j48.j48_tree import error_bound

WEKA = Path("/usr/share/java/weka.jar")


def noisy(rows=400):
    random = np.random.default_rng(1)
    X = np.hstack([random.normal(size=(rows, 3)).round(2), random.poisson(0.3, (rows, 12))])
    return X, np.digitize(X[:, 0] + X[:, 3] - X[:, 4] + random.normal(size=rows), [-0.5, 0.8])


@pytest.mark.parametrize(("rows", "errors", "bound"), [(1, 0, 0.75), (6, 0, 1.2378), (16, 1, 2.4757), (14, 5, 6.7611)])
def test_error_bounds(rows, errors, bound):
    assert error_bound(rows, errors) == pytest.approx(bound, abs=1e-4)


@pytest.mark.skipif(not (WEKA.exists() and shutil.which("java")), reason="needs Debian's weka package")
def test_the_pruned_tree_is_wekas(tmp_path):
    X, y = noisy()
    write_arff(tmp_path / "a.arff", X, [f"x{index}" for index in range(15)], y)
    command = ["java", "-cp", WEKA, "weka.classifiers.trees.J48", "-t", tmp_path / "a.arff", "-no-cv"]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    theirs = [(int(feature), float(value)) for feature, value in re.findall(r"x(\d+) <= (-?[\d.]+)", output)]
    tree = J48().fit(X, y)
    tests = tree.feature_ >= 0
    assert len(theirs) > 20
    assert sorted(zip(tree.feature_[tests].tolist(), tree.threshold_[tests].tolist(), strict=True)) == sorted(theirs)


def test_sparse_rows_give_the_same_tree():
    X, y = noisy()
    dense, thin = J48().fit(X, y), J48().fit(sparse.csr_array(X), y)
    assert np.array_equal(dense.predict_proba(X + 0.1), thin.predict_proba(sparse.csr_array(X + 0.1)))
    assert np.array_equal(dense.predict_proba(X), thin.predict_proba(sparse.csr_array(X)))


def test_pruning_shrinks_the_tree_and_keeps_every_row():
    X, y = noisy()
    pruned, whole = J48().fit(X, y), J48(prune=False).fit(X, y)
    assert len(pruned.feature_) < len(whole.feature_)
    assert pruned.counts_[0].tolist() == np.bincount(y).tolist()
    assert pruned.counts_.sum(axis=1).min() >= 2


def test_the_first_rule_that_fits_gives_the_prediction():
    X, y = noisy()
    tree = J48().fit(X, y)
    rules = tree.rules([str(index) for index in range(15)])

    def passes(row, test):
        feature, sign, value = test.split()
        return (row[int(feature)] > float(value)) == (sign == ">")

    by_rules = [next(rule.label for rule in rules if all(passes(row, test) for test in rule.tests)) for row in X]
    assert by_rules == tree.predict(X).tolist()
    assert sum(rule.errors for rule in rules) == (tree.predict(X) != y).sum()


def test_a_chain_deeper_than_the_recursion_limit():
    words = 1100
    X = sparse.vstack([sparse.eye_array(words)] * 25 + [sparse.csr_array((30_000, words))], format="csr")
    y = np.arange(X.shape[0]) < 25 * words
    tree = J48(prune=False).fit(X, y)
    assert len(tree.feature_) == 2 * words + 1
    assert max(len(rule.tests) for rule in tree.rules(range(words))) == 1
