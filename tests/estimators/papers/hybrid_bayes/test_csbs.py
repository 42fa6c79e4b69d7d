import numpy as np
import pytest
from scipy import sparse

from indotweet.estimators.papers.hybrid_bayes.csbs import CSBS

# Two words and an amount. Class a spans 0 to 10 (8 of it alone, mean 6); class b spans 8 to 20 (10 alone, mean 14).
X = np.array([[1, 0, 0], [1, 1, 8], [1, 0, 10], [0, 1, 8], [1, 3, 20]], dtype=float)
Y = list("aaabb")


@pytest.mark.parametrize("form", [np.array, sparse.csr_array])
def test_scores_worked_by_hand(form):
    scores = CSBS(numeric=1).fit(form(X), Y).similarity(form([[2.0, 1, 8]]))
    a = (1 + 8 - 2) / (2 + 10) * (3 / 4 + 3 / 4 + 1 / 4) / 3
    b = (1 + 10 - 6) / (2 + 12) * (1 / 5 + 1 / 5 + 4 / 5) / 3
    assert scores[0] == pytest.approx([a, b])


def test_without_numbers_only_the_words_count():
    assert CSBS().fit(X[:, :2], Y).similarity([[0, 1]])[0] == pytest.approx([1 / 4, 4 / 5])


def test_zero_scores_fall_back_to_words_then_numbers_then_class_sizes():
    model = CSBS(numeric=1).fit(X, Y)
    assert model.predict([[0, 1, 999], [0, 0, 19]]).tolist() == ["b", "b"]
    assert model.predict_proba([[0, 0, 999]])[0] == pytest.approx([0.6, 0.4])
