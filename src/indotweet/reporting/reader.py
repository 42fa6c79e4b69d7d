"""The tweets that a page carries, for its search and its tweet window. It stays small however large the file is."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, zip_longest
from typing import Any

import numpy as np
import pandas as pd

from indotweet.explanation.examples import Tweet
from indotweet.render.tinted import tints
from indotweet.reporting.findings import Findings
from indotweet.reporting.questions.words import Words, words_of
from indotweet.reporting.wording import Wording

ROOM = 2_400_000
"""The bytes for tweets. If a file needs more, half go to some of its tweets and half to its words' counts."""
_A_TWEET, _A_COUNT = 32, 14
"""The bytes that a tweet takes besides its text, and a count besides its words."""
_LISTED, _LONGEST, _FEWEST_COUNTED = 100, 1200, 3
_TINT_ROOM = 500_000


@dataclass
class _List:
    title: str
    rows: list[np.ndarray]
    """For each label, the first rows to show."""
    counts: list[int]
    words: list[str]
    term: bool


class Reader:
    """Collects the lists of tweets that a page links to, and then gives its script the data."""

    def __init__(self, findings: Findings, say: Wording, seed: int) -> None:
        self._findings, self._say = findings, say
        self._lists: dict[tuple[str, int], _List] = {}
        scored = [tweet for tweet in findings.analysis.tweets if tweet.scored]
        positions = pd.Index(findings.corpus.row).get_indexer([tweet.row for tweet in scored])
        self.explained: dict[int, Tweet] = dict(zip(positions.tolist(), scored, strict=True))
        """The tweets that have tints, by position."""
        # At random, so that the first few are a fair picture, but with each text once before any copy.
        self._turn = np.random.default_rng(seed).random(findings.total)
        self._turn += 4 * pd.Series(findings.copies).duplicated().to_numpy()
        self._plain = ~np.isin(np.arange(findings.total), list(self.explained))
        self._sizes = np.array([len(text.encode(errors="replace")) + _A_TWEET for text in findings.texts])
        self.whole = bool(self._sizes.sum() <= ROOM)
        """Whether the page has room for every tweet."""
        self._counts, self.fewest = ({}, [0, 0]) if self.whole else _counts(findings.words, findings.predicted)
        """If not, how many tweets a word and a pair of words need for the search to count them."""

    def link(
        self, title: str, rows: np.ndarray, words: Iterable[str] = (), label: str | None = None, term: bool = False
    ) -> str:
        """The address that opens `rows` in the tweet window, at those of `label`, with `words` marked."""
        key, labels = (title, hash(rows.tobytes())), self._findings.labels
        if key not in self._lists:
            marked = sorted({word for phrase in words for word in words_of(phrase)})
            turn = self._turn[rows] + (self._plain[rows] if term else self._lacking(rows, marked))
            rows = rows[np.argsort(turn)]
            by_label = [rows[self._findings.predicted[rows] == number] for number in range(len(labels))]
            counts = list(map(len, by_label))
            self._lists[key] = _List(title, [each[:_LISTED] for each in by_label], counts, marked, term)
        return f"#tweets-{list(self._lists).index(key)}" + (f"-{labels.index(label)}" if label else "")

    def shuffled(self, rows: np.ndarray) -> list[int]:
        """`rows` in random order, since the first rows of a file are all of one day."""
        return rows[np.argsort(self._turn[rows])].tolist()

    def data(self) -> dict[str, Any]:
        """What the script needs. A tweet is its text, its label's number, its row, its day's number, and any tints."""
        findings, say, timeline = self._findings, self._say, self._findings.brief.timeline
        carried = self._carried()
        place = {row: number for number, row in enumerate(carried)}
        day, days = pd.factorize(timeline.dates.dt.normalize().reindex(carried)) if timeline else (carried, [])
        tweets, room = [], _TINT_ROOM
        for number, row in enumerate(carried):
            text = findings.texts[row]
            text = text if self.whole or len(text) <= _LONGEST else text[:_LONGEST] + "…"
            tweets.append(
                [text, findings.predicted[row].item(), findings.corpus.sheet_row[row].item(), int(day[number])]
            )
            if (tweet := self.explained.get(row)) and len(text) <= _LONGEST and (room := room - 2 * len(text)) > 0:
                words, levels = zip(*tinted_words(tweet), strict=True) if tweet.words else ((), ())
                tweets[-1] += [words, "".join(str(level + 4) for level in levels), int(not tweet.exact)]
        lists = [
            vars(each) | {"rows": [[place[row] for row in rows.tolist() if row in place] for rows in each.rows]}
            for each in self._lists.values()
        ]
        return {
            "labels": list(map(say.label, findings.labels)),
            "days": [say.date(each) for each in days],
            "tweets": tweets,
            "lists": lists,
            "counts": None if self.whole else self._counts,
            "say": say.texts["reader"],
        }

    def _lacking(self, rows: np.ndarray, marked: list[str]) -> np.ndarray:
        """Whether each row holds none of the words."""
        words = self._findings.words
        return ~np.isin(rows, words.holding([words.numbers(marked)])) if marked else np.zeros(len(rows))

    def _carried(self) -> list[int]:
        """Every row, or else as many as fit: each list's first tweets, then each one's second, and so on."""
        order = np.argsort(self._turn).tolist()
        if self.whole:
            return order
        turns = zip_longest(*(rows.tolist() for each in self._lists.values() for rows in each.rows))
        wanted = dict.fromkeys(row for row in chain(chain.from_iterable(turns), order) if row is not None)
        rows = np.fromiter(wanted, int)
        return rows[np.cumsum(np.minimum(self._sizes[rows], _LONGEST + _A_TWEET)) <= ROOM / 2].tolist()


def tinted_words(tweet: Tweet) -> list[tuple[str, int]]:
    """Each word with any space before it, and its tint from -4 to 4."""
    parts = zip(tweet.words, tweet.spaces, tints(tweet.scores), strict=True)
    return [(" " * space + word, round(tint / 25)) for word, space, tint in parts]


def _counts(words: Words, predicted: np.ndarray) -> tuple[dict[str, list[int]], list[int]]:
    """The tweets of each label that hold each word and pair of words, as many as fit, and the least count of each."""
    size, classes = len(words.vocabulary), predicted.max() + 1
    paired = words.row[1:] == words.row[:-1]
    pairs = (words.sequence[:-1].astype(np.int64) + 1) * size + words.sequence[1:]
    counts, fewest, room = {}, [], ROOM / 2
    for codes, rows, share in [(words.sequence, words.row, 0.6), (pairs[paired], words.row[1:][paired], 1)]:
        number, distinct = pd.factorize(codes)
        held = pd.unique(number * words.tweets + rows)
        cells = held // words.tweets * classes + predicted[held % words.tweets]
        table = np.bincount(cells, minlength=len(distinct) * classes).reshape(-1, classes)
        totals, entry = table.sum(axis=1), _A_COUNT + 2 * classes + 10 * share
        # Every word at the least count is in or out together, so that the page can say what it lacks.
        left_out = np.sort(totals)[::-1][int(share * room / entry) :]
        fewest.append(max(int(left_out[:1].sum()) + 1, _FEWEST_COUNTED))
        for kept in (chosen := np.flatnonzero(totals >= fewest[-1])):
            first, second = divmod(int(distinct[kept]), size)
            counts[(f"{words.vocabulary[first - 1]} " if first else "") + words.vocabulary[second]] = table[
                kept
            ].tolist()
        room -= entry * len(chosen)
    return counts, fewest
