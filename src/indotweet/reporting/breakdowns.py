"""Dividing a corpus into the parts that a report gives shares for: periods, groups and topics."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd
import yaml

from indotweet.errors import UserError
from indotweet.text.lexicon import stem
from indotweet.text.masking import mask_text
from indotweet.text.phrases import spelling

Parts = dict[str, np.ndarray]
"""The row positions of each named part."""

FREQUENCIES = {"hour": "h", "day": "D", "week": "W-SUN", "month": "M", "year": "Y"}
MOST_GROUPS = 200
_MOST_PERIODS, _MOST_AUTO_PERIODS, _TWEETS_A_PERIOD = 2000, 62, 40
_WORD = re.compile(r"\w+")


def by_period(dates: pd.Series, period: str) -> tuple[str, Parts]:
    """The period's name, and the dated rows of each, named by its start on the clock of the dates' own zone."""
    clock = dates.reset_index(drop=True).dropna().dt.tz_localize(None)
    for name in FREQUENCIES if period == "auto" else [period]:
        periods = clock.dt.to_period(FREQUENCIES[name])
        span = (periods.max() - periods.min()).n + 1
        filled = periods.nunique()
        # A chart of mostly gaps is too fine. Deciles judge that, so that a few stray dates do not coarsen it.
        ordinals = periods.array.asi8
        early, late = np.quantile(ordinals, [0.1, 0.9])
        counts = np.unique(ordinals[(early <= ordinals) & (ordinals <= late)], return_counts=True)[1]
        dense = name == "month" or np.sum(counts >= _TWEETS_A_PERIOD / 2) > 0.6 * (late - early)
        if dense and 1 < filled <= min(_MOST_AUTO_PERIODS, len(clock) / _TWEETS_A_PERIOD) and span <= _MOST_PERIODS:
            break
        if span <= {"day": 6, "week": 6, "month": 24}.get(name, 0):  # Any coarser would leave next to no chart.
            break
    if span > _MOST_PERIODS:
        raise UserError(
            f"The dates span {span:,} {name}s, and a report charts at most {_MOST_PERIODS:,}. Choose a longer --period."
        )
    starts = periods.dt.start_time
    form = "%Y-%m-%d %H:%M" if name == "hour" else "%Y-%m-%d"
    return name, {start.strftime(form): rows.index.to_numpy() for start, rows in starts.groupby(starts)}


def by_group(groups: pd.Series, mask: bool) -> tuple[Parts, np.ndarray]:
    """The rows of the largest groups, largest first, and the rows that are in a smaller group or in none."""
    names = groups.reset_index(drop=True).astype("string").str.strip().replace("", pd.NA)
    rows = names.groupby(names).indices
    parts: Parts = {}
    for place, name in enumerate(names.value_counts().index[:MOST_GROUPS], 1):
        shown = mask_text(name) if mask else name
        parts[shown if shown == name else f"{shown} ({place})"] = rows[name]
    return parts, left_out(parts, len(names))


def left_out(parts: Parts, rows: int) -> np.ndarray:
    """The positions that are in no part."""
    return np.setdiff1d(np.arange(rows), np.concatenate([np.empty(0, int), *parts.values()]))


def read_topics(location: str) -> dict[str, list[str]]:
    """Each topic's keywords, from a YAML file or from a folder written by `themes`."""
    path = Path(location) / "topics.yaml" if Path(location).is_dir() else Path(location)
    advice = "Write one line a topic, such as `anggaran: [anggaran, apbn, uang rakyat]`."
    if not path.is_file():
        raise UserError(f"There is no topics file at {path}. Check the path given to --topics.")
    try:
        # Everything stays text, so that the keywords `no`, `on` and `2025` are what they look like.
        document = yaml.compose(path.read_bytes(), yaml.BaseLoader)
    except yaml.YAMLError as error:
        raise UserError(f"{path} is not valid YAML: {error}\n{advice}") from None
    if not isinstance(document, yaml.MappingNode) or not document.value:
        raise UserError(f"{path} holds no topics. {advice}")
    topics = defaultdict(list)
    for name, listed in document.value:
        items = listed.value if isinstance(listed, yaml.SequenceNode) else [listed]
        plain = all(isinstance(item, yaml.ScalarNode) for item in [name, *items])
        keywords = [word.strip() for item in items for word in item.value.split(",")] if plain else []
        if not keywords or not all(map(_WORD.search, keywords)):
            raise UserError(
                f"Line {name.start_mark.line + 1} of {path} should give a topic and its keywords. {advice} "
                "A hashtag needs quotes, or no #."
            )
        topics[name.value].extend(keywords)
    return dict(topics)


def by_topic(texts: Sequence[str], topics: dict[str, list[str]], language: str) -> Parts:
    """The rows that hold any of each topic's keywords: in any spelling or affixed form, but never inside a word."""
    tweets = [_WORD.findall(mask_text(text).casefold()) for text in texts]
    holders = defaultdict(set)
    for row, words in enumerate(tweets):
        for word in words:
            holders[word].add(row)
    spell = spelling if language == "id" else str.casefold
    spelled = {word: spell(word) for word in holders}

    def forms(keyword: str) -> set[str]:
        # Stemming is slow, and a prefix changes only a root's first letter, so most words need none.
        key, ending = spell(keyword), keyword[1:-1]
        return {
            word
            for word, standard in spelled.items()
            if key in (standard, standard.removesuffix("nya")) or (ending in word and stem(word, language) == keyword)
        }

    def rows_with(keyword: str) -> set[int]:
        first, *rest = map(forms, _WORD.findall(keyword.casefold()))
        rows = {row for word in first for row in holders[word]}
        return {row for row in rows if not rest or _holds(tweets[row], [first, *rest])}

    return {name: np.array(sorted(set().union(*map(rows_with, words))), int) for name, words in topics.items()}


def _holds(words: list[str], phrase: list[set[str]]) -> bool:
    starts = range(len(words) - len(phrase) + 1)
    return any(all(words[start + i] in forms for i, forms in enumerate(phrase)) for start in starts)
