"""Grouping texts by subject: TF-IDF, reduced to a few dimensions, then X-means."""

from typing import Any

import numpy as np
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd


def subject_vectors(counts: Any, dimensions: int, seed: int) -> np.ndarray:
    """Unit vectors `(rows, dimensions)` by latent semantic analysis. On raw TF-IDF the BIC is a poor guide."""
    weights = TfidfTransformer(sublinear_tf=True).fit_transform(counts)
    *_, axes = randomized_svd(weights, min(dimensions, *weights.shape), random_state=seed)
    return normalize(weights @ axes.T)
