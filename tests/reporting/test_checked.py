import numpy as np
import pandas as pd
import pytest

import indotweet
from indotweet.config import Settings
from indotweet.data.corpus import read_corpus
from indotweet.data.duplicates import duplicate_groups
from indotweet.data.label_sheets.answers import Answers
from indotweet.reporting.brief import read_brief
from indotweet.reporting.checked import check
from indotweet.statistics.checked_shares import Checked, Shares
from indotweet.statistics.cross_fitting import cross_fit

LABELS = ["negative", "neutral", "positive"]


@pytest.fixture(scope="module")
def noise():
    """Tweets whose labels nothing can predict, so that any accuracy above a third is memory."""
    random = np.random.default_rng(0)
    words = ["".join(random.choice(list("abcdefghijklmnopqrstuvwxyz"), 6)) for _ in range(400)]
    frame = pd.DataFrame({"text": [" ".join(random.choice(words, 8)) for _ in range(600)]})
    frame["label"] = random.choice(LABELS, 600)
    return frame.sample(900, replace=True, random_state=0, ignore_index=True)


@pytest.fixture(scope="module")
def model(noise):
    return indotweet.train(noise[:200], baseline="tfidf:lr")


def checked_at(rows, frame, model):
    corpus = read_corpus(frame, Settings())
    answers = Answers(rows, pd.Index(LABELS).get_indexer(frame.label[rows]))
    return check(answers, corpus, model, model.score_corpus(corpus), duplicate_groups(corpus.text), Settings())


def test_a_model_trained_on_the_sheet_is_not_flattered(noise, model, monkeypatch):
    assert np.mean(model.predict(noise[:200]) == noise.label[:200]) > 0.9
    checked = checked_at(np.arange(200), noise, model)
    assert (checked.tested, checked.learned, checked.refitted) == ("refit", 200, True)
    assert checked.accuracy.low < 1 / 3 < checked.accuracy.high
    table = Shares(LABELS, model.predict_proba(noise), checked).table()
    assert (table.high - table.low).min() > 0.1
    monkeypatch.setattr(model.record, "seen", set())  # As for someone else's model.
    assert checked_at(np.arange(200), noise, model).accuracy == checked.accuracy


def test_a_second_sheet_tests_the_model_itself(noise, model):
    checked = checked_at(np.arange(400), noise, model)
    assert (checked.tested, checked.refitted) == ("model", True)
    assert checked.accuracy.rows == (~noise.text[:400].isin(noise.text[:200])).sum()


def test_rows_learned_by_chance_are_only_left_out_of_the_accuracy(noise, model):
    checked = checked_at(np.random.default_rng(0).permutation(900)[:200], noise, model)
    assert (checked.tested, checked.refitted) == ("model", False)
    assert checked.learned == 200 - checked.accuracy.rows > 40
    assert checked.accuracy.low < 1 / 3 < checked.accuracy.high


def test_an_encoder_that_learned_the_sheet_gets_a_stand_in(tweets, run):
    checked = checked_at(np.arange(100), tweets, indotweet.load(run))
    assert (checked.tested, checked.accuracy.rows) == ("stand-in", 100)


def test_the_least_sure_rows_are_refused_even_without_their_mark(noise, model):
    with pytest.raises(indotweet.UserError, match="drawn for training"):
        checked_at(np.argsort(model.predict_proba(noise).max(1))[:100], noise, model)


def test_ranges_hold_for_a_learner_that_memorises():
    random = np.random.default_rng(0)
    copies = random.integers(1500, size=3000)
    truth = random.choice(3, 1500, p=[0.6, 0.39, 0.01])
    position, truth = (truth + random.normal(0, 0.4, 1500))[copies], truth[copies]

    def nearest(rows, classes, asked):
        return np.eye(3)[classes[abs(position[asked, None] - position[rows]).argmin(1)]]

    held, true = [], np.bincount(truth) / 3000
    for _ in range(200):
        rows = random.choice(3000, 300, replace=False)
        fresh = cross_fit(rows, truth[rows], copies, 3, nearest, seed=0)
        table = Shares(LABELS, fresh, Checked(rows, truth[rows], fresh[rows])).table()
        held.append(table.low.le(true) & table.high.ge(true))
    assert np.mean(held) >= 0.93
    assert np.mean(held, axis=0).min() >= 0.9


def test_a_sheet_may_hold_tweets_that_the_model_cannot_read(noise):
    everything = read_corpus(noise[["text"]], Settings())
    sheet = indotweet.sample(noise[["text"]], rows=100).table.assign(label="neutral")
    settings = Settings.model_construct(checked=[sheet])
    brief = read_brief(everything.take(np.arange(300, 900)), everything, LABELS, None, settings)
    assert sorted(brief.answers.rows + 301) == sorted(sheet.row[sheet.row > 300]) and brief.skipped == 300
