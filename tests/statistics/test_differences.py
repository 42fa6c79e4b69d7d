import numpy as np
import pytest
from scipy import stats

from indotweet.statistics.differences import Voices, compare


def one(outcome, side, voices):
    return compare(outcome[:, None], side[:, None], voices).iloc[0]


@pytest.mark.parametrize("chances", [(0.5, 0.3), (0.0, 0.04), (0.9, 0.97)])
def test_independent_tweets_get_fishers_test(chances):
    side = np.arange(400) < 150
    outcome = np.random.default_rng(0).random(400) < np.where(side, *chances)
    table = [[np.sum((side == a) & (outcome == b)) for b in (True, False)] for a in (True, False)]
    smaller_tail = min(stats.fisher_exact(table, alternative=tail).pvalue for tail in ("less", "greater"))
    found = one(outcome, side, Voices(np.arange(400)))
    assert found["p"] == pytest.approx(2 * smaller_tail)
    assert (found["inside"], found["outside"]) == pytest.approx((outcome[side].mean(), outcome[~side].mean()))


def test_copying_every_tweet_or_its_account_adds_no_evidence():
    side = np.arange(200) < 80
    outcome = np.random.default_rng(1).random(200) < np.where(side, 0.6, 0.4)
    plain, rows = one(outcome, side, Voices(np.arange(200)))["p"], np.arange(200).repeat(7)
    assert one(outcome[rows], side[rows], Voices(rows))["p"] == pytest.approx(plain)
    assert one(outcome[rows], side[rows], Voices(np.arange(1400), account=rows))["p"] == pytest.approx(plain)


def test_a_huge_voice_lends_its_side_no_certainty():
    text, side = np.r_[np.zeros(700, int), 1:101], np.arange(800) < 705
    outcome = (text == 0) | (text % 5 > 0)
    assert stats.fisher_exact(np.histogram2d(side, outcome, 2)[0]).pvalue < 1e-10
    assert one(outcome, side, Voices(text))["p"] > 0.2


def test_days_that_swing_widely_get_students_test_on_their_means():
    random, day = np.random.default_rng(2), np.arange(20).repeat(500)
    outcome = random.random(len(day)) < (0.4 + 0.1 * (np.arange(20) >= 10) + random.normal(0, 0.1, 20))[day]
    means = outcome.reshape(20, -1).mean(axis=1)
    found = one(outcome, day >= 10, Voices(np.arange(len(day)), day=day))
    assert found["p_days"] == pytest.approx(stats.ttest_ind(means[:10], means[10:]).pvalue, rel=0.1)
    assert found["p"] < found["p_days"] / 1000


def test_a_few_busy_days_make_no_lasting_difference():
    random, claimed, naive = np.random.default_rng(3), 0, 0
    for _ in range(200):
        day = np.arange(30).repeat(random.permutation([600] * 5 + [15] * 25))
        outcome = random.random(len(day)) < random.normal(0.5, 0.1, 30)[day]
        found = one(outcome, day >= 15, Voices(np.arange(len(day)), day=day))
        claimed, naive = claimed + (found["p_days"] < 0.05), naive + (found["p"] < 0.05)
    assert claimed <= 15 and naive > 80


def test_a_small_side_is_not_compared():
    side = np.arange(100) < 5
    assert np.isnan(one(side, side, Voices(np.arange(100)))["p"])
