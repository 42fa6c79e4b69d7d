import pytest
from scipy import sparse
from sklearn.datasets import make_blobs
from sklearn.svm import SVC, LinearSVC
from sklearn.utils.estimator_checks import check_estimator

from indotweet.estimators import SupportVectorClassifier


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("form", [lambda X: X, sparse.csr_matrix], ids=["dense", "sparse"])
@pytest.mark.parametrize("params", [{}, {"max_kernel_rows": 10}, {"kernel": "poly"}, {"kernel": "linear"}])
def test_it_predicts_what_the_library_does(classes, form, params):
    X, y = make_blobs(800, 5, centers=classes, cluster_std=6, random_state=0)
    X, kernel = form(X / 10), params.get("kernel", "rbf")
    theirs = (LinearSVC() if kernel == "linear" else SVC(kernel=kernel)).set_params(class_weight="balanced")
    ours = SupportVectorClassifier(class_weight="balanced", **params).fit(X[:600], y[:600])
    # With more than two classes, the votes can tie, and the library then takes the first class.
    assert (ours.predict(X[600:]) == theirs.fit(X[:600], y[:600]).predict(X[600:])).mean() >= (0.99, 1)[classes == 2]


def test_estimator_checks():
    results = check_estimator(SupportVectorClassifier(), on_skip=None, on_fail=None)
    assert [result["check_name"] for result in results if result["status"] == "failed"] == []
