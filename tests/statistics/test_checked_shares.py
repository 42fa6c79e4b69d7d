import numpy as np
import pytest
import statsmodels.api as sm
from scipy.special import softmax
from statsmodels.stats.proportion import confint_proportions_2indep, proportion_confint

from indotweet.statistics.checked_shares import COLUMNS, Checked, Shares, wilson

LABELS, SIZE = ["negative", "neutral", "positive"], 6000
MONTH = np.arange(SIZE) // 600


def corpus(skill, mix=(0.55, 0.44, 0.01)):
    """True classes that drift over the months, and a model that leans to one class and is blind to the drift."""
    random = np.random.default_rng(0)
    truth = random.choice(3, SIZE, p=mix)
    probabilities = softmax(skill * np.eye(3)[truth] + random.normal([0, 0, 1], 1, (SIZE, 3)), axis=1)
    if skill < 5:
        truth[(MONTH == 0) & (random.random(SIZE) < 0.4)] = 0
    return truth, probabilities


def draws(truth, probabilities, count, rows=300):
    random = np.random.default_rng(1)
    for _ in range(count):
        drawn = random.choice(SIZE, rows, replace=False)
        yield Shares(LABELS, probabilities, Checked(drawn, truth[drawn], probabilities[drawn]))


def true_shares(truth, weights=None):
    counts = np.bincount(truth[truth >= 0], None if weights is None else weights[truth >= 0], 3)
    return counts / counts.sum()


def coverage(tables, shares):
    held = np.mean([table.low.le(shares) & table.high.ge(shares) for table in tables if table.low.notna().all()], 0)
    return held.mean(), held.min()


def test_agrees_with_statsmodels():
    truth, probabilities = corpus(2, (0.5, 0.3, 0.2))
    (shares,) = draws(truth, probabilities, 1)
    table, rows, x = shares.table(), shares.checked.rows, sm.add_constant(probabilities[:, 1:])
    assert list(table) == COLUMNS
    for index, row in table.iterrows():
        fit = sm.OLS(1.0 * (truth[rows] == index), x[rows]).fit()
        share, plain = fit.predict(x).mean(), np.mean(truth[rows] == index)
        worth = 300 * plain * (1 - plain) / np.mean(fit.get_influence().resid_press ** 2) / (1 - 300 / SIZE)
        assert row.share == pytest.approx(share, abs=5e-4)
        assert (row.low, row.high) == pytest.approx(proportion_confint(share * worth, worth, method="wilson"), abs=2e-3)
    assert wilson(0.3, 50) == pytest.approx(proportion_confint(15, 50, method="wilson"), abs=1e-5)


def test_a_difference_without_a_useful_model_is_newcombes():
    truth, _ = corpus(0, (0.5, 0.3, 0.2))
    (shares,) = draws(truth, np.full((SIZE, 3), 1 / 3), 1)
    early, drawn = MONTH < 3, shares.checked.rows
    a, b = truth[drawn[early[drawn]]], truth[drawn[~early[drawn]]]
    for index, row in shares.difference(np.flatnonzero(early), np.flatnonzero(~early)).iterrows():
        counts = np.sum(a == index), len(a), np.sum(b == index), len(b)
        assert (row.low, row.high) == pytest.approx(confint_proportions_2indep(*counts, method="newcomb"), abs=2e-3)
        ends = confint_proportions_2indep(*counts, method="newcomb", alpha=row.p)
        assert np.abs(ends).min() < 3e-3


@pytest.mark.parametrize(("skill", "widest"), [(0, 1.02), (2.5, 0.8), (6, 0.4)])
def test_ranges_hold_for_a_useless_a_fair_and_a_near_perfect_model(skill, widest):
    truth, probabilities = corpus(skill)
    estimates = list(draws(truth, probabilities, 300))
    for rows in (np.arange(SIZE), np.flatnonzero(MONTH == 0)):
        overall, worst = coverage([shares.table(rows) for shares in estimates], true_shares(truth[rows]))
        assert overall >= 0.93
        assert worst >= 0.90
    table, alone = estimates[0].table(), np.ptp(wilson(true_shares(truth)[0], 300))
    assert table.high[0] - table.low[0] < widest * alone
    assert table.share.sum() == pytest.approx(1)


def test_shares_are_of_the_tweets_that_can_be_told():
    truth, probabilities = corpus(2.5)
    truth[probabilities[:, 0] > 0.75] = -1  # Dropping these rows, and predicting for them, would be biased.
    estimates = list(draws(truth, probabilities, 200))
    assert min(coverage([shares.table() for shares in estimates], true_shares(truth))) >= 0.92
    assert np.mean([shares.checked.cannot_tell for shares in estimates]) == pytest.approx(np.mean(truth < 0), abs=0.01)


def test_weights_get_a_range_only_when_the_checked_rows_can_bear_them():
    truth, probabilities = corpus(2)
    votes = np.where((truth == 0) & (MONTH % 2 == 0), 0.02, 1)
    estimates = list(draws(truth, probabilities, 200))
    assert min(coverage([shares.table(weights=votes) for shares in estimates], true_shares(truth, votes))) >= 0.92
    likes = np.ones(SIZE)
    likes[np.setdiff1d(np.arange(SIZE), estimates[0].checked.rows)[0]] = SIZE
    assert estimates[0].table(weights=likes).low.isna().all()


@pytest.mark.parametrize("other", [MONTH > 0, MONTH < 2], ids=["apart", "overlapping"])
def test_the_range_of_a_difference_holds(other):
    truth, probabilities = corpus(2)
    a, b = np.flatnonzero(MONTH == 0), np.flatnonzero(other)
    tables = [shares.difference(a, b) for shares in draws(truth, probabilities, 150, rows=500)]
    assert min(coverage(tables, true_shares(truth[a]) - true_shares(truth[b]))) >= 0.91
    assert all(table.p.lt(0.05).equals(table.low.gt(0) | table.high.lt(0)) for table in tables)


def test_too_few_checked_rows_give_the_count_and_no_range():
    truth, probabilities = corpus(2)
    (shares,) = draws(truth, probabilities, 1)
    for table in (Shares(LABELS, probabilities, None).table(), shares.table(np.arange(100))):
        assert table.share.equals(table.counted)
        assert table.counted.tolist() == pytest.approx(table.tweets / table.tweets.sum())
        assert table[["low", "high"]].isna().all(axis=None)
    assert shares.difference(np.arange(100), np.arange(100, SIZE))[["low", "high", "p"]].isna().all(axis=None)
    assert shares.table(np.empty(0, int)).tweets.sum() == 0


def test_checking_every_row_leaves_no_doubt():
    truth, probabilities = corpus(2)
    (shares,) = draws(truth, probabilities, 1, rows=SIZE)
    for column in ("share", "low", "high"):
        assert shares.table()[column].tolist() == pytest.approx(true_shares(truth), abs=1e-6)
    assert shares.checked.accuracy.value == np.mean(probabilities.argmax(1) == truth)
