import random
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest

from indotweet.data.duplicates import copy_keys, duplicate_groups
from indotweet.data.sample import SAMPLE

TWEET = (
    "Pelayanan di puskesmas dekat rumah saya sekarang bagus dan petugasnya selalu datang pagi untuk membantu warga "
    "yang mau berobat sebelum berangkat kerja ke pabrik"
)


def test_exact_copies():
    copies = [TWEET, f"RT @a_1: {TWEET} https://t.co/x", f"@b {TWEET.upper()}!!", TWEET.replace(" ", "\xa0\n")]
    assert len(set(copy_keys(copies))) == 1
    different = ["naik 😡", "naik 😊", "naik :)", "naik :(", "https://t.co/a", "https://t.co/b", "naik 5", "naik 50"]
    assert len(set(copy_keys(different))) == len(different)


@pytest.mark.parametrize(
    ("other", "same"),
    [
        (f"{TWEET} #sehat", True),
        (TWEET.replace("saya", "aku"), True),
        (f"RT @a: {TWEET[:90]}…", True),
        (TWEET.replace("bagus", "tidak bagus"), False),
        (TWEET.replace("selalu", "gak selalu"), False),
        (" ".join(reversed(TWEET.split())), False),
    ],
)
def test_near_copies(other, same):
    assert duplicate_groups([other, TWEET]).tolist() == [0, 0 if same else 1]


def test_distinct_tweets_stay_apart():
    assert duplicate_groups(pd.read_csv(SAMPLE).text).tolist() == list(range(448))
    assert duplicate_groups([]).tolist() == []


def test_small_steps_do_not_chain():
    words = [f"kata{number}" for number in range(330)]
    groups = duplicate_groups([" ".join(words[start : start + 30]) for start in range(300)])
    assert 1 < np.bincount(groups).max() <= 7


def test_agrees_with_comparing_each_pair():
    chance, pairs, close = random.Random(0), [], []
    for _ in range(400):
        first = [f"kata{chance.randrange(10**6)}" for _ in range(chance.randint(5, 40))]
        second = [word if chance.random() < 0.93 else f"{word}x" for word in first]
        ours, theirs = ({*words, *pairwise(words)} for words in (first, second))
        close.append(len(ours & theirs) / len(ours | theirs) >= 0.8)
        pairs += [" ".join(first), " ".join(second)]
    groups = duplicate_groups(pairs)
    merged, close = groups[::2] == groups[1::2], np.array(close)
    assert not merged[~close].any()
    assert merged[close].mean() > 0.99


def test_the_user_s_groups_are_merged_in():
    groups = duplicate_groups(["a", "b", "b", "c", "d", "e"], pd.Series(["x", "x", "y", "y", None, None]))
    assert groups.tolist() == [0, 0, 0, 0, 1, 2]
