"""X-means: k-means that chooses k (Pelleg and Moore 2000)."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.cluster import KMeans
from sklearn.metrics import pairwise_distances_argmin
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_is_fitted, validate_data


def bic(points: np.ndarray, clusters: np.ndarray) -> float:
    """The Bayesian information criterion of spherical Gaussians with one shared variance. Higher is better."""
    names, sizes = np.unique(clusters, return_counts=True)
    (rows, width), k = points.shape, len(names)
    squares = sizes @ [points[clusters == name].var(axis=0, dtype=float).sum() for name in names]
    variance = max(squares / (width * (rows - k)), np.finfo(float).tiny)
    likelihood = sizes @ np.log(sizes / rows) - rows * width / 2 * np.log(2 * np.pi * variance) - width * (rows - k) / 2
    return float(likelihood - (k + width * k) / 2 * np.log(rows))


class XMeans(ClusterMixin, BaseEstimator):
    """Start with `min_clusters`, and split clusters in two while that raises their BIC, up to `max_clusters`.

    X is dense, and should have few dimensions. A split must leave `min_rows` a side. Each k-means has `n_init` starts.
    """

    def __init__(
        self,
        min_clusters: int = 2,
        max_clusters: int = 20,
        min_rows: int = 2,
        n_init: int = 3,
        random_state: Any = 0,
    ) -> None:
        self.min_clusters = min_clusters
        self.max_clusters = max_clusters
        self.min_rows = min_rows
        self.n_init = n_init
        self.random_state = random_state

    def fit(self, X: Any, y: Any = None) -> Self:
        if not 1 <= self.min_clusters <= self.max_clusters:
            raise ValueError("X-means needs 1 <= min_clusters <= max_clusters.")
        X = validate_data(self, X, dtype=[np.float64, np.float32])
        random = check_random_state(self.random_state)
        model = KMeans(min(self.min_clusters, len(np.unique(X, axis=0))), n_init=self.n_init, random_state=random).fit(
            X
        )
        while (k := len(model.cluster_centers_)) < self.max_clusters:
            gains, halves = zip(*(self._split(X[model.labels_ == index], random) for index in range(k)), strict=True)
            # When there is no room for every split, those that gain most go first.
            chosen = [index for index in np.argsort(gains)[::-1][: self.max_clusters - k] if gains[index] > 0]
            if not chosen:
                break
            centres = np.vstack([np.delete(model.cluster_centers_, chosen, axis=0), *(halves[i] for i in chosen)])
            model = KMeans(len(centres), init=centres, n_init=1, random_state=random).fit(X)
        self.cluster_centers_, self.labels_ = model.cluster_centers_, model.labels_
        return self

    def predict(self, X: Any) -> np.ndarray:
        """The nearest centre's number."""
        check_is_fitted(self)
        X = validate_data(self, X, dtype=[np.float64, np.float32], reset=False)
        return pairwise_distances_argmin(X, self.cluster_centers_)

    def _split(self, points: np.ndarray, random: Any) -> tuple[float, np.ndarray]:
        """The BIC gained by splitting a cluster, and the two new centres."""
        if len(points) < max(3, 2 * self.min_rows) or (points == points[0]).all():
            return 0.0, points[:0]
        model = KMeans(2, n_init=self.n_init, random_state=random).fit(points)
        if np.bincount(model.labels_, minlength=2).min() < self.min_rows:
            return 0.0, points[:0]
        return bic(points, model.labels_) - bic(points, np.zeros(len(points))), model.cluster_centers_
