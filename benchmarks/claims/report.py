"""How often a report claims a finding where there is none, and how often it finds a planted shift.

    python benchmarks/claims/report.py RUN school_meals.csv --shuffles 200

The file needs dates. Its texts keep the run's labels and the report's topics, and get new dates and groups.
"""

import argparse
import time
from dataclasses import replace

import numpy as np
import pandas as pd

import indotweet
from indotweet.config import resolve
from indotweet.data.corpus import read_corpus
from indotweet.data.duplicates import duplicate_groups
from indotweet.reporting.questions.accounts import Accounts
from indotweet.reporting.questions.campaigns import find_campaigns
from indotweet.reporting.questions.changes import LEVEL, Comparer, rising_words, voices_of
from indotweet.reporting.questions.timeline import read_timeline
from indotweet.reporting.questions.topics import by_topic, find_topics
from indotweet.reporting.questions.words import Words
from indotweet.text.masking import mask_text
from indotweet.text.phrases import TermFinder

GROUPS = 5


class Trial:
    """A corpus with everything worked out that does not depend on its dates and groups."""

    def __init__(self, corpus, predicted, labels):
        self.corpus, self.predicted, self.labels = corpus, predicted, labels
        self.copies = duplicate_groups(corpus.text)
        self.words = Words(map(mask_text, corpus.text), TermFinder())
        once = np.unique(self.copies, return_index=True)[1]
        self.topics = by_topic(self.words, find_topics(self.words, once, "id"), "id")

    def claims(self, dates, group, account=None, predicted=None):
        """The kind and topic of each finding that the page would name, but for differences between topics."""
        dates = pd.Series(dates).reset_index(drop=True)
        event = f"{dates.quantile(0.4):%Y-%m-%d}"
        timeline = read_timeline(replace(self.corpus, date=dates), resolve(event=event))
        campaigns = find_campaigns(self.words, timeline, np.zeros(len(dates), bool), LEVEL) or []
        voices = voices_of(self.copies, campaigns, None if account is None else Accounts("", account, []), timeline)
        comparer = Comparer(self.predicted if predicted is None else predicted, self.labels, self.topics, voices)
        groups = {str(name): np.flatnonzero(group == name) for name in range(GROUPS)}
        differences = comparer.over_time(timeline) + comparer.between_groups(groups)
        found = {(each.kind, each.topic) for each in differences if each.real}
        found |= {("campaign", None)} if campaigns else set()
        return found | ({("words", None)} if any(rising_words(self.words, timeline, voices.text)) else set())


def rows_shuffled(trial, random):
    size = len(trial.corpus)
    return trial.claims(trial.corpus.date.iloc[random.permutation(size)], random.integers(GROUPS, size=size))


def spread_evenly(trial, random):
    return trial.claims(_even_dates(trial, random), random.integers(GROUPS, size=len(trial.corpus)))


def copies_together(trial, random):
    """The copies of a text share a day and a group."""
    days = trial.corpus.date.dt.normalize().iloc[random.permutation(len(trial.corpus))].iloc[trial.copies]
    return trial.claims(days, random.integers(GROUPS, size=len(trial.corpus))[trial.copies])


def busy_accounts(trial, random):
    """Each account keeps to one label, one day and one group, and a few write a great deal."""
    size = len(trial.corpus)
    account = pd.factorize(random.zipf(1.2, size) % 5000 * len(trial.labels) + trial.predicted)[0]
    days = trial.corpus.date.dt.normalize().iloc[random.permutation(size)].iloc[account]
    return trial.claims(days, random.integers(GROUPS, size=size)[account], account)


def days_shuffled(trial, random):
    """Whole days change places and fall in one group. Each day's own tweets still differ, so only the rest is false."""
    day, days = pd.factorize(trial.corpus.date.dt.normalize())
    found = trial.claims(days[random.permutation(len(days))][day], random.integers(GROUPS, size=len(days))[day])
    return {(kind, topic) for kind, topic in found if kind in ("shift", "event", "group")}


def planted_shift(trial, random):
    """From the middle of the time on, a fifth of one topic's tweets change from the commonest label to another."""
    dates, name = _even_dates(trial, random), random.choice(list(trial.topics)[:8])
    rows, predicted = trial.topics[name], trial.predicted.copy()
    common = np.bincount(predicted).argmax()
    late = rows[dates.iloc[rows] > dates.median()]
    predicted[random.choice(late[predicted[late] == common], len(late) // 5, replace=False)] = not common
    found = trial.claims(dates, random.integers(GROUPS, size=len(dates)), predicted=predicted)
    return found & {("shift", name)}


def _even_dates(trial, random):
    seconds = random.integers(90 * 86400, size=len(trial.corpus))
    return pd.Series(trial.corpus.date.min().normalize() + pd.to_timedelta(seconds, "s"))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run")
    parser.add_argument("file")
    parser.add_argument("--shuffles", type=int, default=200)
    parser.add_argument("--only", nargs="+", help="the names of the cases to run")
    arguments = parser.parse_args()
    model, corpus = indotweet.load(arguments.run), read_corpus(arguments.file, resolve(), labels="ignore", dates=True)
    predicted, random = model.score_corpus(corpus).argmax(1), np.random.default_rng(0)
    plain = Trial(corpus, predicted, model.labels)
    rows = random.permutation(len(corpus))[np.repeat(np.arange(2000), np.minimum(random.zipf(1.8, 2000), 500))]
    copied = Trial(corpus.take(rows), predicted[rows], model.labels)
    for case in (rows_shuffled, spread_evenly, copies_together, busy_accounts, days_shuffled, planted_shift):
        if case.__name__ in (arguments.only or [case.__name__]):
            start, random = time.process_time(), np.random.default_rng(1)
            pages = [case(copied if case is copies_together else plain, random) for _ in range(arguments.shuffles)]
            kinds = pd.Series([kind for page in pages for kind in {kind for kind, _ in page}]).value_counts().to_dict()
            claimed, seconds = sum(map(bool, pages)), time.process_time() - start
            print(f"{case.__name__}: {claimed} of {len(pages)} pages {kinds} ({seconds:.0f} s)", flush=True)


if __name__ == "__main__":
    main()
