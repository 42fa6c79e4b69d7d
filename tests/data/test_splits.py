import numpy as np
import pytest

from indotweet import UserError
from indotweet.data.splits import folds, hold_out

CHANCE = np.random.default_rng(0)
LABELS = CHANCE.choice(["a", "b", "c"], 3000, p=[0.7, 0.25, 0.05])
GROUPS = CHANCE.integers(2500, size=3000)


def test_folds_are_stratified_and_keep_groups_whole():
    splits = folds(LABELS, GROUPS, 10, seed=1)
    assert sorted(np.concatenate([test for _, test in splits])) == list(range(3000))
    for train, test in splits:
        assert not set(GROUPS[train]) & set(GROUPS[test])
        for label in "abc":
            assert (LABELS[test] == label).sum() == pytest.approx((label == LABELS).sum() / 10, abs=1)


def test_hold_out_follows_its_seed_and_share():
    first, again, other = (hold_out(LABELS, GROUPS, 0.2, seed)[1].tolist() for seed in (1, 1, 2))
    assert first == again != other
    assert len(first) == pytest.approx(600, abs=3)


def test_a_rare_class_is_on_both_sides_and_a_pasted_tweet_is_in_training():
    labels = np.array(["a"] * 600 + ["b"] * 2)
    train, held = hold_out(labels, np.maximum(np.arange(602), 499), 0.1, seed=0)
    assert set(labels[train]) == set(labels[held]) == {"a", "b"}
    assert held.min() >= 500


@pytest.mark.parametrize(
    ("labels", "groups", "message"),
    [("aaaab", "12345", "'b' has 1"), ("aaabbb", "123444", "copies"), ("aaabbb", "112122", "2 groups")],
)
def test_impossible_splits(labels, groups, message):
    with pytest.raises(UserError, match=message):
        folds(list(labels), list(groups), 3, seed=0)
