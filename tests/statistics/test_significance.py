import numpy as np
import pandas as pd
import pytest
from scipy import stats
from statsmodels.stats.contingency_tables import mcnemar as statsmodels_mcnemar
from statsmodels.stats.multitest import multipletests

from indotweet.statistics.significance import holm, mcnemar, pairs_over_folds, t_test, wilcoxon


def test_the_corrected_test_matches_a_hand_calculation():
    # Mean 0.02, variance 0.0001, so t = 0.02 / sqrt((1/3 + 1/2) * 0.0001) = 2.19089.
    # With 2 degrees of freedom, p = 1 - t / sqrt(t^2 + 2) = 0.159832.
    assert t_test(np.array([0.01, 0.02, 0.03]), overlap=1 / 2) == pytest.approx(0.159832, abs=1e-6)


def test_pairs_match_scipy_and_statsmodels():
    values = np.random.default_rng(0).normal([[0.70], [0.71], [0.75], [0.70]], 0.02, (4, 10))
    scores = pd.DataFrame({"model": np.repeat(list("abcd"), 10), "fold": [*range(10)] * 4, "f1": values.ravel()})
    pairs = pairs_over_folds(scores.sample(frac=1, random_state=0), ["f1"], overlap=1 / 9)
    assert len(pairs) == 6
    for pair in pairs.itertuples():
        a, b = values["abcd".index(pair.model_a)], values["abcd".index(pair.model_b)]
        paired = stats.ttest_rel(a, b)
        assert pair.p_paired == pytest.approx(paired.pvalue)
        assert pair.p_corrected == pytest.approx(2 * stats.t.sf(abs(paired.statistic) / np.sqrt(1 + 10 / 9), 9))
        assert pair.p_wilcoxon == pytest.approx(stats.wilcoxon(a, b).pvalue)
        assert pair.difference == pytest.approx(a.mean() - b.mean())
    assert pairs["p_holm"].to_numpy() == pytest.approx(multipletests(pairs["p_corrected"], method="holm")[1])


@pytest.mark.parametrize(
    "differences", [[1, 1, 2, 0, -1, 3], [0, 0, 1], [2, -2], [3, 1, 1, 1, 0, 0, -2], range(-4, 16)]
)
def test_wilcoxon_matches_scipy_with_ties_and_zeros(differences):
    differences = np.array(differences, float)
    assert wilcoxon(differences) == pytest.approx(stats.wilcoxon(differences).pvalue)


def test_identical_models_do_not_differ():
    assert t_test(np.zeros(5)) == wilcoxon(np.zeros(5)) == 1


def test_holm_by_hand():
    assert holm(np.array([0.04, 0.01, 0.03, 0.9])) == pytest.approx([0.09, 0.04, 0.09, 0.9])


def test_mcnemar_matches_statsmodels_and_gives_copies_one_vote():
    a, b = np.repeat([[1, 1, 0, 0], [1, 0, 1, 0]], [20, 12, 3, 5], axis=1).astype(bool)
    expected = statsmodels_mcnemar([[20, 12], [3, 5]], exact=True).pvalue
    assert mcnemar(a, b, np.arange(40)) == pytest.approx(expected)
    assert mcnemar(a.repeat(9), b.repeat(9), np.arange(40).repeat(9)) == pytest.approx(expected)
