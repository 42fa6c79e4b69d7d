import math

from indotweet.tuning.proposals import proposals
from indotweet.tuning.space import Range, take_space
from indotweet.tuning.trials import Trial, is_poor


def test_lists_and_ranges_are_told_from_single_values():
    tfidf = {"word_ngrams": [1, 2], "char_ngrams": "[2,4],null", "token_pattern": r"\w{2,}"}
    fixed, space = take_space({"text": ["a", "b"], "epochs": "2..5", "model": "../x", "params": {"tfidf": tfidf}})
    assert space == {"epochs": Range(2, 5), "tfidf.char_ngrams": [[2, 4], None]}
    assert list(fixed["params"]["tfidf"]) == ["word_ngrams", "token_pattern"]
    assert (fixed["text"], fixed["model"]) == (["a", "b"], "../x")


def test_later_trials_close_in_on_the_optimum():
    done, misses = [], []
    for trial in proposals({"rate": Range(1e-6, 1.0)}, None, 25, done, seed=0):
        misses.append(abs(math.log10(trial.values["rate"]) + 5))
        trial.f1_macro = -misses[-1]
        done.append(trial)
    assert sorted(misses[15:])[5] < 1  # Random draws have a median miss of 2.


def test_a_long_schedule_is_judged_by_how_far_along_it_is():
    short = [Trial(number, {}, planned=3, epochs=[0.5, 0.7, 0.8]) for number in range(3)]
    assert not is_poor(Trial(4, {}, planned=9, epochs=[0.1, 0.2]), short)
    assert not is_poor(Trial(4, {}, planned=9, epochs=[0.1, 0.2, 0.6]), short)
    assert is_poor(Trial(4, {}, planned=9, epochs=[0.1, 0.2, 0.6, 0.6]), short)
    assert not is_poor(Trial(4, {}, planned=9, epochs=[0.1, 0.2, 0.6, 0.6]), short[:2])
