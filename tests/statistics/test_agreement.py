from itertools import permutations

import numpy as np
import pytest
from sklearn.metrics import cohen_kappa_score
from statsmodels.stats import inter_rater

from indotweet.statistics.agreement import cohen_kappa, fleiss_kappa, krippendorff_alpha

CHANCE = np.random.default_rng(0)
COMPLETE = np.where(CHANCE.random((200, 4)) < 0.6, CHANCE.integers(3, size=(200, 1)), CHANCE.integers(4, size=(200, 4)))
GAPPY = np.where(CHANCE.random((200, 4)) < 0.4, -1, COMPLETE)


def test_fleiss_matches_statsmodels():
    assert fleiss_kappa(COMPLETE) == pytest.approx(inter_rater.fleiss_kappa(inter_rater.aggregate_raters(COMPLETE)[0]))


def test_fleiss_does_not_care_which_rater_is_missing():
    spread = CHANCE.permuted(np.column_stack([COMPLETE, np.full(200, -1)]), axis=1)
    assert fleiss_kappa(np.vstack([spread, [0, -1, -1, -1, -1]])) == pytest.approx(fleiss_kappa(COMPLETE))


def test_cohen_matches_scikit_learn_on_the_rows_that_both_rated():
    both = GAPPY[(GAPPY[:, :2] >= 0).all(axis=1)]
    assert cohen_kappa(GAPPY[:, :2]) == pytest.approx(cohen_kappa_score(both[:, 0], both[:, 1]))


def test_cohen_is_zero_when_one_rater_always_says_the_same():
    assert cohen_kappa(np.array([[0, 2], [2, 2], [0, 2]])) == 0


def test_alpha_matches_its_definition_by_pairs():
    units = [row[row >= 0] for row in GAPPY if (row >= 0).sum() > 1]
    values = np.concatenate(units)
    observed = sum(a != b and 1 / (len(unit) - 1) for unit in units for a, b in permutations(unit, 2)) / len(values)
    expected = (values[:, None] != values).sum() / (len(values) * (len(values) - 1))
    assert krippendorff_alpha(GAPPY) == pytest.approx(1 - observed / expected)


@pytest.mark.parametrize("coefficient", [fleiss_kappa, krippendorff_alpha, cohen_kappa])
def test_undefined_without_variety_or_overlap(coefficient):
    assert coefficient(np.zeros((5, 2), int)) is None
    assert coefficient(np.array([[0, -1], [-1, 1]])) is None
