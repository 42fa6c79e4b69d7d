import numpy as np
from scipy import sparse
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import check_estimator

from indotweet.estimators import Reduced


def test_the_telling_term_and_the_numeric_column_are_kept():
    y = np.arange(100) % 2
    X = np.random.default_rng(0).random((100, 30))
    X[:, 7], X[:, -1] = y, -X[:, -1]
    assert Reduced(DecisionTreeClassifier(), 1, numeric=1).fit(sparse.csr_matrix(X), y).kept_.tolist() == [7, 29]


def test_a_numeric_column_passes_by_the_principal_components():
    X = np.random.default_rng(0).normal(size=(200, 10)) * [*[100] * 9, 1]
    y = X[:, -1] > 0
    assert Reduced(DecisionTreeClassifier(), 2, numeric=1).fit(X[:150], y[:150]).score(X[150:], y[150:]) > 0.95


def test_estimator_checks():
    results = check_estimator(Reduced(DecisionTreeClassifier(random_state=0)), on_skip=None, on_fail=None)
    assert [result["check_name"] for result in results if result["status"] == "failed"] == []
