import numpy as np
import pytest
from scipy import sparse
from sklearn.naive_bayes import GaussianNB, MultinomialNB

from indotweet.estimators.papers.bayes import GaussianBayes, MultinomialBayes

RANDOM = np.random.default_rng(0)
Y = RANDOM.integers(3, size=120)
COUNTS = RANDOM.poisson(0.5 + 0.3 * np.eye(3, 8)[Y]).astype(float)


@pytest.mark.parametrize("form", [np.array, sparse.csr_array])
@pytest.mark.parametrize(("ours", "theirs"), [(MultinomialBayes, MultinomialNB), (GaussianBayes, GaussianNB)])
def test_matches_scikit_learn(ours, theirs, form):
    expected = theirs().fit(COUNTS, Y).predict_proba(COUNTS)
    assert ours().fit(form(COUNTS), Y).predict_proba(form(COUNTS)) == pytest.approx(expected)


def test_a_numeric_column_counts_by_its_range_not_its_size():
    amounts = np.array([-5.0, 10, 1e6])[Y, None]
    X = sparse.csr_array(np.hstack([np.ones((120, 1)), amounts]))
    assert MultinomialBayes(numeric=1).fit(X, Y).score(X, Y) == 1


def test_vectors_are_scaled_even_beyond_the_training_range():
    vectors = 4 * np.eye(3)[Y] - 2
    assert MultinomialBayes().fit(vectors, Y).score(3 * vectors, Y) == 1


def test_pooling_stops_one_word_from_ruling_a_class_out():
    X = np.array([[1, 1, 0], [1, 0.8, 0], [0.9, 1, 0], [0, 0.5, 1], [0.5, 0, 0], [0, 0, 0]])
    y, stray = [0, 0, 0, 1, 1, 1], [[1, 1, 0.1]]
    assert GaussianBayes().fit(X, y).predict(stray) == [1]
    assert GaussianBayes(pooling=0.5).fit(X, y).predict(stray) == [0]
