"""Skip-gram word vectors with negative sampling (Mikolov et al. 2013), in NumPy.

The corpus is cut into short runs of words. The words of a run share their noise words, so one matrix product scores
all its pairs, and many runs make one update.
"""

import numpy as np
from scipy import sparse

RATE = 0.05
"""The first learning rate, which falls in a straight line to zero."""
COMMON = 1e-3
"""Words with well over this share of the corpus are skipped at random."""
NEGATIVES = 5
"""For each pair of neighbours, the noise words together weigh as much as this many pairs."""
RUN, NOISE = 32, 96
"""The words in a run, and the noise words drawn for it."""
LONGEST_GRADIENT = 16
"""A common word gets hundreds of gradients in one update. Their sum is cut to this length, or training diverges."""


def skip_gram(
    ids: np.ndarray, starts: np.ndarray, terms: int, dimensions: int, window: int, epochs: int, seed: int
) -> np.ndarray:
    """Vectors `(terms, dimensions)`. `ids` are the term numbers of all texts end to end, which begin at `starts`."""
    random, counts = np.random.default_rng(seed), np.bincount(ids, minlength=terms)
    rarity, noise_edges = COMMON * len(ids) / counts, np.cumsum(counts**0.75)
    chance, text_of = (np.sqrt(rarity) + rarity)[ids], np.repeat(np.arange(len(starts) - 1), np.diff(starts))
    vectors = random.uniform(-1 / dimensions, 1 / dimensions, (terms, dimensions)).astype(np.float32)
    contexts = np.zeros_like(vectors)
    span, run = np.arange(-window, RUN + window), slice(window, window + RUN)
    # The paper draws each window's width at random. A pair weighs its chance of being inside such a window.
    distance = abs(span - span[run, None])
    nearness = ((1 - (distance - 1) / window).clip(0) * (distance > 0)).astype(np.float32)
    for epoch in range(epochs):
        kept = np.flatnonzero(random.random(len(ids)) < chance)
        firsts = random.permutation(np.arange(0, len(kept), RUN))
        runs = int(np.clip(len(firsts) // 32, 2, 16))  # A small corpus needs small updates to get enough of them.
        for done in range(0, len(firsts), runs):
            places = firsts[done : done + runs, None] + span
            words, real = kept.take(places, mode="clip"), (places >= 0) & (places < len(kept))
            text = np.where(real, text_of[words], -1)
            pairs = nearness * ((text[:, run, None] == text[:, None]) & real[:, None])
            noise = np.searchsorted(noise_edges, random.uniform(0, noise_edges[-1], (len(places), NOISE)))
            rate = RATE * (1 - (epoch + done / len(firsts)) / epochs)
            centres, others = ids[words[:, run]], np.hstack([ids[words], noise])
            of_centres, of_others = _gradients(vectors[centres], contexts[others], pairs)
            _add(vectors, centres, of_centres, rate)
            _add(contexts, others, of_others, rate)
    return vectors


def _gradients(centres: np.ndarray, others: np.ndarray, pairs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each run's `centres` are drawn to their neighbours, which `pairs` weighs, and pushed from the last `others`."""
    pulls = -0.5 - 0.5 * np.tanh(0.5 * (centres @ others.mT))  # Minus the logistic function, and faster than SciPy's.
    pulls[..., :-NOISE] = pairs * (1 + pulls[..., :-NOISE])
    pulls[..., -NOISE:] *= pairs.sum(axis=2, keepdims=True) * (NEGATIVES / NOISE)
    return pulls @ others, pulls.mT @ centres


def _add(table: np.ndarray, rows: np.ndarray, gradients: np.ndarray, rate: float) -> None:
    rows, which = np.unique(rows.ravel(), return_inverse=True)
    adding = sparse.csc_array((np.ones(len(which), np.float32), which, np.arange(len(which) + 1)))
    sums = adding @ gradients.reshape(len(which), -1)
    sums *= (rate / np.maximum(1, np.sqrt(np.vecdot(sums, sums)) / LONGEST_GRADIENT))[:, None]
    table[rows] += sums
