"""Deciding which rows of a corpus to drop, and why."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from indotweet.config import Settings
from indotweet.data.duplicates import RETWEET, copies_and_near_copies, is_cut_short
from indotweet.progress import bar
from indotweet.text.adverts import advert_cues
from indotweet.text.language import other_language

EMPTY, EXACT, NEAR, FOREIGN, ADVERT = "no text", "duplicate", "near duplicate", "other language", "advertisement"
_BLOCK = 10_000


@dataclass
class Verdicts:
    """What cleaning found. Each array has an item for each row."""

    steps: list[str]
    """The reasons that were tried, in order."""
    reason: np.ndarray
    """Why the row is dropped, or "" if it stays."""
    detail: np.ndarray
    """The language, or the advertisement's cues."""
    original: np.ndarray
    """The position of the row that stands for a dropped duplicate, or -1."""
    group: np.ndarray
    """Shared by a text's exact and near duplicates."""
    conflict: np.ndarray
    """Whether the row's group has more than one label."""


def judge(text: pd.Series, label: pd.Series | None, settings: Settings) -> Verdicts:
    """Run each step that `settings.keep` does not turn off, on the rows that the earlier steps left."""
    exact, near = copies_and_near_copies(text, settings.similarity)
    codes = np.full(len(text), -1) if label is None else pd.factorize(label)[0]
    empty = text.eq("").to_numpy()
    classes = pd.Series(codes, dtype=float).where((codes >= 0) & ~empty).groupby(near).transform("nunique")
    verdicts = Verdicts(
        [EMPTY],
        np.where(empty, EMPTY, "").astype(object),
        np.full(len(text), "", object),
        np.full(len(text), -1),
        near,
        classes.to_numpy() > 1,
    )
    if "duplicates" not in settings.keep:
        # The copy that stays has a label if any has, and is the whole tweet rather than a retweet if it can be.
        retweet, cut = np.array([(bool(RETWEET.match(tweet)), is_cut_short(tweet)) for tweet in text]).T
        best_first = np.lexsort((retweet, cut, codes < 0))
        _drop_copies(verdicts, EXACT, exact, codes, best_first)
        if "near-duplicates" not in settings.keep:
            _drop_copies(verdicts, NEAR, near, codes, best_first)
    if "languages" not in settings.keep:
        _drop_found(verdicts, FOREIGN, text, lambda texts: [other_language(one, settings.language) for one in texts])
    if "advertisements" not in settings.keep:
        _drop_found(verdicts, ADVERT, text, advert_cues)
    return verdicts


def _drop_copies(verdicts: Verdicts, reason: str, groups: np.ndarray, codes: np.ndarray, order: np.ndarray) -> None:
    """Keep a row for each label in each group. Which of two labels is right is not for a program to say."""
    order = order[verdicts.reason[order] == ""]
    rows = pd.DataFrame({"position": order, "group": groups[order], "label": codes[order]})
    same_label = rows.groupby(["group", "label"]).position.transform("first")
    original = same_label.where(rows.label >= 0, rows.groupby("group").position.transform("first")).to_numpy()
    copies = original != order
    verdicts.steps.append(reason)
    verdicts.reason[order[copies]] = reason
    verdicts.original[order[copies]] = original[copies]


def _drop_found(verdicts: Verdicts, reason: str, text: pd.Series, find: Callable[[pd.Series], Iterable]) -> None:
    left = np.flatnonzero(verdicts.reason == "")
    verdicts.steps.append(reason)
    with bar(len(left), f"Looking for each {reason}") as progress:
        for start in range(0, len(left), _BLOCK):
            block = left[start : start + _BLOCK]
            for position, found in zip(block, find(text.iloc[block]), strict=True):
                if found:
                    verdicts.reason[position], verdicts.detail[position] = reason, found
            progress.update(len(block))
