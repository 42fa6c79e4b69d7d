"""Everything that a report says, as plain tables and numbers."""

from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

import numpy as np
import pandas as pd

from indotweet.config import Settings
from indotweet.data.corpus import Corpus
from indotweet.explanation.examples import Tweet
from indotweet.explanation.faithfulness import Faithfulness, Novelty
from indotweet.explanation.terms import term_table
from indotweet.reporting.breakdowns import Parts, by_group, by_topic, left_out
from indotweet.statistics.shares import ShareEstimator, can_correct
from indotweet.text.masking import mask_text

REST = ""
"""The name of the part that holds the rows in no group or topic."""


@dataclass
class Analysis:
    """All that needs the model. It does not depend on the page's language, stop words, topics or colours."""

    probabilities: np.ndarray
    tweets: list[Tweet]
    """The sample, in random order with the exact ones first, and masked unless told not to. A baseline's score zero."""
    gaps: list[float]
    """The completeness gaps of a simple random sample, explained exactly. Empty if the model cannot be explained."""
    faithfulness: Faithfulness | None
    novelty: Novelty | None


@dataclass
class Findings:
    """The tables of shares have the columns of `ShareEstimator.table`, or of `ShareEstimator.by_part`."""

    source: str
    labels: list[str]
    analysis: Analysis
    held_out: dict[str, Any] | None
    """The run's test scores if it has them, or else its validation scores."""
    held_out_split: str
    corrected: bool
    shares: pd.DataFrame
    shares_once: pd.DataFrame
    """The same, counting each text once."""
    repeated: pd.DataFrame
    """The most copied texts: `text`, `copies`, `label`."""
    skipped: int
    """Rows without text."""
    unsure: float
    dates: pd.Series | None
    period: str
    parts: dict[str, pd.DataFrame]
    """Shares by `time`, `topic` and `group`, where there are any."""
    topics: dict[str, list[str]]
    terms: pd.DataFrame

    @property
    def total(self) -> int:
        return len(self.analysis.probabilities)

    @property
    def distinct(self) -> int:
        return int(self.shares_once["tweets"].sum())

    @property
    def explained(self) -> bool:
        return bool(self.analysis.gaps)


def find(
    corpus: Corpus,
    copies: np.ndarray,
    analysis: Analysis,
    labels: list[str],
    metrics: dict[str, Any] | None,
    periods: tuple[str, Parts],
    topics: dict[str, list[str]],
    skipped: int,
    settings: Settings,
) -> Findings:
    """Work out the findings on a corpus whose rows all have text. `copies` numbers its groups of near copies."""
    split = next((name for name in ("test", "valid") if name in (metrics or {})), "")
    held_out = metrics[split] if metrics and split else None
    confusion = np.array(held_out["confusion"]) if held_out else None
    corrected = confusion is not None and can_correct(confusion)
    estimator = ShareEstimator(labels, confusion if corrected else None, settings.seed)
    predicted = analysis.probabilities.argmax(1)

    parts = {"time": periods[1]}
    if topics:
        found = by_topic(list(corpus.text), topics, settings.language)
        parts["topic"] = {**found, REST: left_out(found, len(corpus))}
    if corpus.group is not None:
        groups, rest = by_group(corpus.group, settings.mask)
        parts["group"] = {**groups, REST: rest}

    _, first, counts = np.unique(copies, return_index=True, return_counts=True)
    most = [i for i in np.argsort(-counts, kind="stable")[:20] if counts[i] > 1]
    texts = corpus.text.iloc[first[most]]
    repeated = {
        "text": [mask_text(text) if settings.mask else text for text in texts],
        "copies": counts[most],
        "label": [labels[i] for i in predicted[first[most]]],
    }
    # Only the file's name: its folder may name the analyst. A table from Python has none.
    source = PurePath(corpus.name).name if PurePath(corpus.name).suffix else ""
    return Findings(
        source=mask_text(source) if settings.mask else source,
        labels=labels,
        analysis=analysis,
        held_out=held_out,
        held_out_split=split,
        corrected=corrected,
        shares=estimator.table(predicted, copies),
        shares_once=estimator.table(predicted[first]),
        repeated=pd.DataFrame(repeated),
        skipped=skipped,
        unsure=float(np.mean(analysis.probabilities.max(1) < settings.unsure)),
        dates=corpus.date.dropna() if periods[1] and corpus.date is not None else None,
        period=periods[0],
        parts={name: estimator.by_part(rows, predicted, copies) for name, rows in parts.items() if rows},
        topics=topics,
        terms=term_table(analysis.tweets, settings),
    )
