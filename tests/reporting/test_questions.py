from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from indotweet import UserError
from indotweet.config import resolve
from indotweet.data.corpus import read_corpus
from indotweet.reporting.brief import read_brief
from indotweet.reporting.questions.accounts import are_retweets, read_accounts, read_engagement
from indotweet.reporting.questions.campaigns import find_campaigns
from indotweet.reporting.questions.changes import LEVEL, Comparer, rising_words, voices_of
from indotweet.reporting.questions.term_counts import TermCounts
from indotweet.reporting.questions.timeline import read_timeline
from indotweet.reporting.questions.topics import by_topic, find_topics
from indotweet.reporting.questions.words import Words
from indotweet.text.phrases import TermFinder

FINDER = TermFinder()


def corpus_of(table, **options):
    return read_corpus(table, resolve(**options), labels="ignore", dates=True)


def timeline_of(dates, **options):
    return read_timeline(corpus_of(pd.DataFrame({"text": "halo", "created_at": dates})), resolve(**options))


def test_topics_are_named_by_subjects_and_hold_every_tweet_of_their_name(calm_posts):
    words = Words(calm_posts["text"], FINDER)
    topics = find_topics(words, np.arange(len(calm_posts)), "id")
    rows = by_topic(words, topics, "id")
    for subject in ("keracunan", "anggaran", "nasi"):
        name = next(name for name in topics if name.startswith(subject))
        assert rows[name].tolist() == np.flatnonzero(calm_posts["text"].str.contains(subject)).tolist()
    assert all(set(name.split(", ")) <= set(keywords) for name, keywords in topics.items())
    assert "tolol" not in str(topics)


def test_bursts_are_peaks_with_the_words_that_rose_in_them():
    days = ["2025-01-10"] * 100 + ["2025-01-11"] * 80 + ["2025-05-02"] * 150
    timeline = timeline_of([*days, *pd.date_range("2025-01-01", periods=30, freq="5D").astype(str)])
    assert timeline.by_peak and timeline.period == "day"
    assert [(peak.first.day, peak.last.day, len(peak.rows)) for peak in timeline.peaks] == [(10, 11, 181), (2, 2, 150)]
    words = Words(["menu sekolah"] * 180 + ["keracunan sekolah"] * 60 + ["menu sekolah"] * 120, FINDER)
    risen = rising_words(words, timeline, np.arange(360))
    assert risen[0] == {} and {word: len(rows) for word, rows in risen[1].items()} == {"keracunan": 60}
    assert rising_words(words, timeline, np.where(np.arange(360) // 60 == 3, 180, np.arange(360))) == [{}, {}]


def test_steady_talk_has_no_peaks(calm_posts):
    assert timeline_of(calm_posts["created_at"]).peaks == []


@pytest.mark.parametrize(("event", "message"), [("kemarin", "such as 2025-05-01"), ("2020-01-01", "run from 2025-03")])
def test_an_event_that_divides_nothing_is_refused(calm_posts, event, message):
    with pytest.raises(UserError, match=message):
        timeline_of(calm_posts["created_at"], event=event)


def test_a_burst_of_paraphrases_is_found_but_not_retweets_or_whole_days(eventful_posts):
    words, dates = Words(eventful_posts["text"], FINDER), eventful_posts["created_at"]
    planted = np.arange(len(dates)) >= 1500
    (campaign,) = find_campaigns(words, timeline_of(dates), np.zeros(len(dates), bool), LEVEL)
    assert campaign.rows.tolist() == np.flatnonzero(planted).tolist() and campaign.minutes == 12
    assert find_campaigns(words, timeline_of(dates), planted, LEVEL) == []
    assert find_campaigns(words, timeline_of(dates.dt.normalize()), ~planted, LEVEL) is None


@pytest.mark.parametrize("tied", [False, True])
def test_shuffled_dates_and_groups_give_a_finding_at_most_1_time_in_20(eventful_posts, planted, tied):
    random = np.random.default_rng(0)
    # Tied, a text's copies share a day and a group, which fools a test that takes tweets to be independent.
    copies = np.arange(400).repeat(np.minimum(random.zipf(1.7, 400), 60)) if tied else np.arange(500, 1530)
    posts = eventful_posts.iloc[copies].reset_index(drop=True)
    corpus, words, labels = corpus_of(posts), Words(posts["text"], FINDER), list(planted)
    topics = by_topic(words, {name: [name] for name in ("keracunan", "anggaran", "nasi")}, "id")
    predicted, settings, claims = posts["truth"].map(labels.index).to_numpy(), resolve(event="2025-04-01"), 0
    for _ in range(20):
        dates = corpus.date.iloc[random.integers(len(posts), size=1530)[copies]].reset_index(drop=True)
        timeline = read_timeline(replace(corpus, date=dates.dt.normalize() if tied else dates), settings)
        campaigns = find_campaigns(words, timeline, np.zeros(len(posts), bool), LEVEL) or []
        voices, group = voices_of(copies, campaigns, None, timeline), random.integers(4, size=1530)[copies]
        comparer = Comparer(predicted, labels, topics, voices)
        tried = comparer.over_time(timeline) + comparer.between_groups(
            {n: np.flatnonzero(group == n) for n in range(4)}
        )
        assert {each.kind for each in tried} == {"stretch", "shift", "event", "group"}
        claims += any([*campaigns, *rising_words(words, timeline, voices.text), *(each.real for each in tried)])
    assert claims <= 1


def test_the_authors_column_is_found_and_its_counts_are_read_as_a_screen_shows_them():
    table = pd.DataFrame(
        {
            "in_reply_to_screen_name": "menteri",
            "user.screen_name": ["Ani", "@ani", "budi", "", ""],
            "text": ["harga naik terus", "RT @ani: harga naik terus", "a b c", "RT @x: d e f", "RT @x: d e f"],
            "likeCount": ["1.234", "1.234", "1,2 rb", "7", "7"],
            "retweet_count": ["", "", "", "", ""],
        }
    )
    corpus = corpus_of(table, text="text")
    accounts = read_accounts(corpus, resolve())
    assert (accounts.names, accounts.votes.tolist(), accounts.unnamed) == (["ani", "budi"], [0.5, 0.5, 1, 1, 1], 2)
    assert read_accounts(corpus, resolve(account="1")).names == ["menteri"]
    engagement = read_engagement(corpus, np.array([0, 0, 1, 2, 2]), are_retweets(corpus))
    assert {kind: counts.tolist() for kind, counts in engagement.items()} == {"likes": [1234, 0, 1200, 7, 0]}
    with pytest.raises(UserError, match="no column 'penulis'"):
        read_accounts(corpus, resolve(account="penulis"))


def test_groups_that_are_accounts_are_masked_without_their_at_sign(eventful_posts):
    corpus = corpus_of(eventful_posts, group="username")
    brief = read_brief(corpus, corpus, [], None, resolve(group="username"))
    assert list(brief.groups)[:2] == ["@••• (1)", "@••• (2)"]


def test_terms_are_counted_by_the_clouds_rules():
    texts = ["bagus bgs", "Bagusss", "tidak bagus", "bagus", "bagus"]
    counts = TermCounts(None, texts, FINDER)
    table = counts.table(np.array([0, 0, 0, 1, 1]), ["a", "b"], np.array([0, 1, 2, 3, 3]), 1)
    assert table.loc["bagus"].to_numpy().tolist() == [["a", "bagus", 2, 3], ["b", "bagus", 2, 1]]
    assert counts.rows("tidak bagus").tolist() == [2]
