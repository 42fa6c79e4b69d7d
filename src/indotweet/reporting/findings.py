"""Everything that a report says, as plain tables and numbers. Every count is of the whole file."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath
from typing import Any

import numpy as np
import pandas as pd

from indotweet.config import Settings
from indotweet.data.columns.labels import in_reading_order
from indotweet.data.corpus import Corpus
from indotweet.explanation.examples import Tweet
from indotweet.explanation.faithfulness import Faithfulness
from indotweet.explanation.terms import term_finder, term_table
from indotweet.model.interface import Model
from indotweet.reporting.breakdowns import Parts, left_out
from indotweet.reporting.brief import Brief
from indotweet.reporting.questions.accounts import are_retweets, read_engagement
from indotweet.reporting.questions.campaigns import find_campaigns
from indotweet.reporting.questions.changes import LEVEL, Comparer, Difference, rising_words, voices_of
from indotweet.reporting.questions.term_counts import TermCounts
from indotweet.reporting.questions.topics import by_topic, find_topics
from indotweet.reporting.questions.words import Words
from indotweet.statistics.checked_shares import COLUMNS, Checked, Shares
from indotweet.statistics.novelty import Novelty
from indotweet.text.masking import MASKS, mask_text
from indotweet.text.tokens import repair

REST = ""
"""The name of the part that holds the rows in no group or topic."""
_LISTED = 20
"""How many of the most copied texts, and of the busiest accounts, are listed."""


@dataclass
class Analysis:
    """All that needs the model. It does not depend on the page's language, stop words, topics or colours."""

    probabilities: np.ndarray
    tweets: list[Tweet]
    """The explained sample, masked unless told not to."""
    gaps: list[float]
    """The completeness gaps of a simple random sample, explained exactly. Empty if the model cannot be explained."""
    faithfulness: Faithfulness | None
    novelty: Novelty | None


class Findings:
    """The findings on a corpus whose rows all have text. `copies` numbers its groups of near copies.

    A table of shares has the columns of `Shares.table`, with its labels in the order of `labels`.
    """

    def __init__(
        self,
        corpus: Corpus,
        copies: np.ndarray,
        model: Model,
        analysis: Analysis,
        checked: Checked | None,
        brief: Brief,
        settings: Settings,
    ) -> None:
        self.corpus, self.copies, self.analysis, self.checked, self.brief = corpus, copies, analysis, checked, brief
        self.total, self.distinct = len(corpus), len(np.unique(copies))
        self.labels = in_reading_order(model.labels)
        self.order = [model.labels.index(label) for label in self.labels]
        """The model's number for each of `labels`."""
        self.predicted = analysis.probabilities[:, self.order].argmax(1)
        self.unsure = float(np.mean(analysis.probabilities.max(1) < settings.unsure))
        self.held_out_split = next((name for name in ("test", "valid") if name in model.held_out_metrics), "")
        self.held_out: dict[str, Any] | None = model.held_out_metrics.get(self.held_out_split)
        self._mask = settings.mask
        self._estimator = Shares(model.labels, analysis.probabilities, checked)
        self.shares = self.table()

        written = list(map(repair, corpus.text))
        masked = list(map(mask_text, written))
        self.texts: list[str] = masked if settings.mask else written
        """Each row's text, as it may be shown."""
        self.words = Words(masked, term_finder(settings))
        self.terms = term_table(analysis.tweets, settings)
        """As `explain` gives them, with the counts of the sample. Empty if the model cannot be explained."""
        self.term_counts = TermCounts(self.terms if self.explained else None, self.texts, term_finder(settings))
        self.counted_terms = self.term_counts.table(self.predicted, self.labels, copies, settings.min_tweets)

        retweets, timeline = are_retweets(corpus), brief.timeline
        self.weights = {"texts": 1 / np.bincount(copies)[copies]} if self.distinct < self.total else {}
        """Other ways to count the tweets: by `texts`, `accounts`, `likes` and `retweets`, where the file allows."""
        self.weights |= {"accounts": brief.accounts.votes} if brief.accounts else {}
        self.weights |= read_engagement(corpus, copies, retweets)
        self.campaigns = find_campaigns(self.words, timeline, retweets, LEVEL)
        """None if the tweets have no time of day."""

        voices = voices_of(copies, self.campaigns or [], brief.accounts, timeline)
        once = np.unique(voices.text, return_index=True)[1]
        self.topics = brief.topics or find_topics(self.words, once, settings.language)
        topics = {
            name: rows for name, rows in by_topic(self.words, self.topics, settings.language).items() if len(rows)
        }
        topics = topics if brief.topics else dict(sorted(topics.items(), key=lambda topic: -len(topic[1])))
        self.rows: dict[str, Parts] = {"time": timeline.periods} if timeline else {}
        """The rows of each part by `time`, `topic` and `group`, where there are any."""
        for kind, parts in [("topic", topics), ("group", brief.groups)]:
            if parts:
                self.rows[kind] = parts | ({REST: rest} if len(rest := left_out(parts, self.total)) else {})
        self.parts = {kind: self.by_part(parts) for kind, parts in self.rows.items()}

        comparer = Comparer(self.predicted, self.labels, topics, voices)
        self.differences = comparer.between_topics() + comparer.between_groups(brief.groups)
        """Every comparison made, real or not."""
        self.risen: list[Parts] = []
        """The words that rose in each peak, and then those that rose after the event."""
        if timeline:
            self.differences += comparer.over_time(timeline)
            self.risen = rising_words(self.words, timeline, voices.text)

    @property
    def source(self) -> str:
        """Only the file's name: its folder may name the analyst. A table from Python has none."""
        name = PurePath(self.corpus.name).name if PurePath(self.corpus.name).suffix else ""
        return mask_text(name) if self._mask else name

    @property
    def explained(self) -> bool:
        return bool(self.analysis.gaps)

    @property
    def quotable(self) -> bool:
        """Whether enough rows were checked for the overall shares to have ranges."""
        return bool(self.shares["low"].notna().all())

    @cached_property
    def concern(self) -> str:
        """The label that a reader asks about first: the negative one, or else the largest."""
        negative = (label for label in self.labels if label.casefold() in ("negative", "negatif", "neg"))
        return next(negative, self.labels[self.shares["share"].argmax()])

    def table(self, rows: np.ndarray | None = None, weights: np.ndarray | None = None) -> pd.DataFrame:
        """The shares of some rows, or of all."""
        return self._estimator.table(rows, weights).iloc[self.order].reset_index(drop=True)

    def by_part(self, parts: Parts) -> pd.DataFrame:
        """A `table` for each part, with its name as `part` and its `total`."""
        table = pd.concat([self.table(rows) for rows in parts.values()], ignore_index=True)
        sizes = np.repeat(list(map(len, parts.values())), len(self.labels))
        return table.assign(part=np.repeat(list(parts), len(self.labels)), total=sizes)[["part", "total", *COLUMNS]]

    def checked_difference(self, difference: Difference) -> pd.Series:
        """What the checked rows say of a difference in the model's labels: its `difference`, `low` and `high`."""
        among, inside = difference.among, difference.is_inside
        return self._estimator.difference(among[inside], among[~inside]).set_index("label").loc[difference.label]

    @cached_property
    def repeated(self) -> pd.DataFrame:
        """The most copied texts: `text`, `copies`, `label`."""
        _, first, counts = np.unique(self.copies, return_index=True, return_counts=True)
        most = [text for text in np.argsort(-counts, stable=True)[:_LISTED] if counts[text] > 1]
        listed = [(self.texts[first[text]], counts[text], self.labels[self.predicted[first[text]]]) for text in most]
        return pd.DataFrame(listed, columns=["text", "copies", "label"])

    @cached_property
    def busiest(self) -> Parts:
        """The rows of the accounts that wrote most, of those that wrote more than once."""
        if not (accounts := self.brief.accounts):
            return {}
        rows = {
            f"{MASKS['mention']} ({place + 1})" if self._mask else name: np.flatnonzero(accounts.number == place)
            for place, name in enumerate(accounts.names[: _LISTED // 2])
        }
        return {name: each for name, each in rows.items() if len(each) > 1}
