import numpy as np
import pytest
from sklearn.datasets import make_blobs
from sklearn.metrics import adjusted_rand_score

from indotweet.estimators.papers.xmeans_hotspot.xmeans import XMeans, bic


def blobs():
    return make_blobs(300, centers=[[0, 0], [30, 0], [0, 20], [60, 60], [75, 60]], random_state=0)


def test_bic_check_values():
    points = np.array([[0.0], [1], [2], [10], [11], [12]])
    assert bic(points, np.zeros(6)) == pytest.approx(-20.0879, abs=1e-4)
    assert bic(points, np.array([0, 0, 0, 1, 1, 1])) == pytest.approx(-15.2560, abs=1e-4)


def test_finds_the_number_of_clusters():
    X, truth = blobs()
    assert adjusted_rand_score(truth, XMeans().fit_predict(X)) == 1


def test_stops_at_the_largest_k():
    assert len(XMeans(max_clusters=3).fit(blobs()[0]).cluster_centers_) == 3


def test_one_cloud_or_one_repeated_point_stays_whole():
    assert set(XMeans(min_clusters=1).fit_predict(np.random.default_rng(0).normal(size=(300, 2)))) == {0}
    assert set(XMeans().fit_predict(np.ones((9, 2)))) == {0}
