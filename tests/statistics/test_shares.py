import numpy as np
import pytest
from statsmodels.stats.proportion import proportion_confint

from indotweet.statistics.shares import ShareEstimator, can_correct

ERRORS = np.array([[0.80, 0.15, 0.05], [0.17, 0.75, 0.08], [0.15, 0.25, 0.60]])
TRAINING_SHARES = [0.46, 0.41, 0.13]


@pytest.mark.parametrize(("held_out", "rows"), [(1000, 12000), (150, 12000), (1000, 300)])
def test_corrected_intervals_cover_the_truth_with_less_error_than_counts(held_out, rows):
    random = np.random.default_rng(0)
    covered, corrected, raw = [], [], []
    for seed in range(200):
        truth = random.dirichlet([1, 1, 1])
        sizes = random.multinomial(held_out, TRAINING_SHARES)
        confusion = np.array([random.multinomial(size, row) for size, row in zip(sizes, ERRORS, strict=True)])
        shares = ShareEstimator("abc", confusion, seed).estimate(random.choice(3, rows, p=truth @ ERRORS))
        covered.append((shares.low <= truth) & (truth <= shares.high))
        corrected.append(abs(shares.share - truth))
        raw.append(abs(shares.counted - truth))
    print(f"coverage {np.mean(covered):.3f}, error {np.mean(corrected):.3f}, raw error {np.mean(raw):.3f}")
    assert np.mean(covered, axis=0).min() >= 0.9
    assert np.mean(covered) < 0.99, "intervals this wide would say nothing"
    assert np.mean(corrected) < np.mean(raw)


def test_two_classes_give_the_rogan_gladen_estimate():
    shares = ShareEstimator("ab", np.array([[90, 10], [20, 80]]), 0).estimate(np.repeat([0, 1], [600, 400]))
    assert shares.share[1] == pytest.approx((0.4 + 0.9 - 1) / (0.8 + 0.9 - 1))


def test_without_a_matrix_the_interval_is_jeffreys():
    shares = ShareEstimator("ab", None, 0).estimate(np.repeat([0, 1], [70, 30]))
    assert shares.share == pytest.approx([0.7, 0.3])
    assert (shares.low[1], shares.high[1]) == pytest.approx(proportion_confint(30, 100, method="jeffreys"), abs=0.008)


def test_copies_do_not_narrow_the_interval():
    estimator, predicted = ShareEstimator("ab", None, 0), np.repeat([0, 1], [70, 30])
    pasted = estimator.estimate(np.tile(predicted, 50), np.tile(np.arange(100), 50))
    assert pasted.low == pytest.approx(estimator.estimate(predicted).low)


def test_an_impossible_count_is_not_corrected_with_false_confidence():
    shares = ShareEstimator("abc", (ERRORS * 100).round(), 0).estimate(np.repeat([0, 1, 2], [4900, 5000, 100]))
    assert shares.share.sum() == pytest.approx(1)
    assert shares.share[2] == 0
    assert shares.high[2] == pytest.approx(proportion_confint(100, 10000, method="jeffreys")[1], abs=0.0003)
    assert ShareEstimator("abc", (ERRORS * 100).round(), 0).estimate(np.zeros(30, int)).low[0] < 0.95


def test_a_useless_or_partial_matrix_is_not_used():
    assert can_correct(np.array([[8, 2], [3, 7]]))
    assert not can_correct(np.array([[10, 0], [10, 0]]))
    assert not can_correct(np.array([[8, 2], [0, 0]]))
