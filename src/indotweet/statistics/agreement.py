"""Agreement between raters on nominal labels. `ratings` is (rows, raters) of class numbers, with -1 for no rating.

A coefficient is None where it is undefined: with nothing rated twice, or only one class in use.
"""

import numpy as np
from scipy.stats.contingency import crosstab
from statsmodels.stats.inter_rater import cohens_kappa


def vote_counts(ratings: np.ndarray) -> np.ndarray:
    """(rows, classes): how many raters gave each row each class."""
    counts = np.zeros((len(ratings), max(ratings.max() + 1, 1)), np.int32)
    rows, raters = np.nonzero(ratings >= 0)
    np.add.at(counts, (rows, ratings[rows, raters]), 1)
    return counts


def fleiss_kappa(ratings: np.ndarray) -> float | None:
    """Fleiss (1971) over the rows rated at least twice. Unlike statsmodels', it lets their number of raters vary."""
    counts, raters = _rated_twice(ratings)
    if not len(counts):
        return None
    observed = ((counts * (counts - 1)).sum(axis=1) / (raters * (raters - 1))).mean()
    return _beyond_chance(observed, ((counts / raters[:, None]).mean(axis=0) ** 2).sum())


def krippendorff_alpha(ratings: np.ndarray) -> float | None:
    """Krippendorff's alpha, from the coincidences among all the ratings that have another in their row."""
    counts, raters = _rated_twice(ratings)
    if not len(counts):
        return None
    totals, total = counts.sum(axis=0), raters.sum()
    observed = ((counts * (counts - 1)).sum(axis=1) / (raters - 1)).sum() / total
    return _beyond_chance(observed, (totals * (totals - 1)).sum() / (total * (total - 1)))


def cohen_kappa(pair: np.ndarray) -> float | None:
    """Cohen's kappa of two raters, over the rows that both rated."""
    both = pair[(pair >= 0).all(axis=1)]
    if len(classes := np.unique(both)) < 2:
        return None
    return float(cohens_kappa(crosstab(*both.T, levels=(classes, classes)).count, return_results=False))


def majority(counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each row's class with the most votes, or -1 if it has no votes or a tie; and whether it is a tie."""
    most = counts.max(axis=1)
    tied = ((counts == most[:, None]).sum(axis=1) > 1) & (most > 0)
    return np.where(tied | (most == 0), -1, counts.argmax(axis=1)), tied


def _rated_twice(ratings: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    counts = vote_counts(ratings).astype(float)
    counts = counts[counts.sum(axis=1) >= 2]
    return counts, counts.sum(axis=1)


def _beyond_chance(observed: float, chance: float) -> float | None:
    return None if chance >= 1 - 1e-12 else float((observed - chance) / (1 - chance))
