import math

import numpy as np
import pytest

from indotweet.estimators.papers.xmeans_hotspot.hotspot import hotspot_rules

# Terms a, b and c. The first four rows are the target.
MATRIX = np.array([[1, 1, 0]] * 3 + [[0, 0, 0]] + [[1, 0, 0]] + [[0, 1, 1]] * 2 + [[0, 0, 1]] * 3)
TARGET = np.arange(10) < 4


def test_rules_and_measures_worked_by_hand():
    rules = hotspot_rules(MATRIX, TARGET, absence=False)
    assert [rule.written("abc") for rule in rules] == ["a", "a AND b", "b"]
    first = rules[0]
    measures = first.support, first.confidence, first.lift, first.leverage, first.conviction
    assert measures == pytest.approx((3 / 4, 3 / 4, 0.75 / 0.4, 0.3 - 0.4 * 0.4, 0.6 / 0.25))
    assert rules[1].conviction == math.inf


def test_an_absent_term_can_be_the_best_test():
    assert hotspot_rules(MATRIX, TARGET)[0].written("abc") == "NOT c"


def test_support_and_improvement_are_required():
    assert hotspot_rules(MATRIX, TARGET, support=0.8, absence=False) == []
    assert [rule.written("abc") for rule in hotspot_rules(MATRIX, TARGET, improvement=0.6, absence=False)] == ["a"]


def test_counts_match_a_direct_count():
    random = np.random.default_rng(0)
    matrix, target = random.random((200, 12)) < 0.4, random.random(200) < 0.3
    rules = hotspot_rules(matrix, target, support=0.1)
    assert len({(rule.present, rule.absent) for rule in rules}) == len(rules) > 10
    for rule in rules:
        passing = matrix[:, list(rule.present)].all(axis=1) & ~matrix[:, list(rule.absent)].any(axis=1)
        assert (rule.covered, rule.hits) == (passing.sum(), (passing & target).sum())
        assert rule.support >= 0.1
