"""Texts as short unit vectors in which nearness means a shared subject. On raw TF-IDF, X-means' BIC is a poor guide."""

from typing import Any

import numpy as np
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

DIMENSIONS = 20


def subject_vectors(counts: Any, seed: int, word_vectors: np.ndarray | None = None) -> np.ndarray:
    """From term counts: the TF-IDF-weighted sum of `word_vectors`, or without them latent semantic analysis."""
    weights = TfidfTransformer(sublinear_tf=True).fit_transform(counts)
    return _main_axes(weights, seed) if word_vectors is None else reduced(weights @ normalize(word_vectors), seed)


def reduced(vectors: np.ndarray, seed: int) -> np.ndarray:
    """From dense vectors of any width: their principal components."""
    vectors = normalize(vectors)
    return _main_axes(vectors - vectors.mean(axis=0), seed)


def _main_axes(matrix: Any, seed: int) -> np.ndarray:
    *_, axes = randomized_svd(matrix, min(DIMENSIONS, *matrix.shape), random_state=seed)
    return normalize(matrix @ axes.T)
