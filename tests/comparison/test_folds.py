import numpy as np
import pytest

from indotweet.comparison.folds import draw_splits
from indotweet.config import resolve
from indotweet.errors import UserError

LABELS = np.array(["a"] * 160 + ["b"] * 40)
GROUPS = np.arange(200) // 2


def test_each_repeat_tests_every_row_once_on_other_folds():
    splits = draw_splits(LABELS, GROUPS, resolve(folds=4, repeats=2))
    assert [split.fold for split in splits] == list(range(1, 9))
    for repeat in (splits[:4], splits[4:]):
        assert sorted(np.concatenate([split.test for split in repeat])) == list(range(200))
    assert len({tuple(split.test) for split in splits}) == 8
    assert not any(set(GROUPS[split.train]) & set(GROUPS[split.test]) for split in splits)


def test_smaller_training_sets_are_nested_and_stratified():
    whole, half, small = draw_splits(LABELS, GROUPS, resolve(test_share=0.25, train_sizes="20,0.5"))
    assert (len(whole.test), len(half.train), len(small.train)) == (50, 75, 20)
    assert set(small.train) < set(half.train) < set(whole.train)
    assert (LABELS[small.train] == "b").sum() == 4
    assert (small.test == whole.test).all()


def test_a_size_beyond_the_training_rows_is_refused():
    with pytest.raises(UserError, match="4 to 150 rows"):
        draw_splits(LABELS, GROUPS, resolve(folds=4, train_sizes=[151]))
