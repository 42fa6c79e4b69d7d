import numpy as np
import pytest
from scipy import sparse
from sklearn.metrics import mutual_info_score

from indotweet.estimators.papers.keyword_j48 import information_gain as module


@pytest.mark.parametrize("form", [np.array, sparse.csr_array])
@pytest.mark.parametrize("block", [50, 200_000])
def test_gain_is_the_mutual_information_of_the_best_threshold(form, block, monkeypatch):
    monkeypatch.setattr(module, "_BLOCK", block)
    random = np.random.default_rng(0)
    X = random.integers(-2, 4, (40, 8)) * (random.random((40, 8)) < 0.5)
    X[:, 0], X[:, 1], X[:, 2] = 0, 5, random.choice([-1, 2], 40)  # All zero, constant, and never zero.
    y = random.choice(list("abc"), 40)
    expected = [max(mutual_info_score(y, column <= value) for value in set(column)) / np.log(2) for column in X.T]
    assert module.information_gain(form(X), y) == pytest.approx(expected, abs=1e-12)
