"""How much each training row counts, so that a small class is not ignored."""

import numpy as np

ENOUGH_ROWS, MOST_WEIGHT = 200, 10
"""With `auto`, a class with fewer rows is weighed as if it had this many, or a short training may never learn it."""


def row_weights(labels: np.ndarray, kind: str) -> np.ndarray:
    """A weight for each row, by the setting `class_weight`. They average 1."""
    _, codes, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    weights = {
        "none": np.ones(len(sizes)),
        "balanced": 1 / sizes,
        "auto": np.clip(min(ENOUGH_ROWS, int(sizes.max())) / sizes, 1, MOST_WEIGHT),
    }[kind][codes]
    return weights / weights.mean()
