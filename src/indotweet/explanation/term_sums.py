"""Adding up each term's scores over any number of tweets, in memory that does not grow with them.

Most phrases are used once, and nobody knows which until the end. So each use goes to a temporary SQLite file, which
sorts on disk, and only the terms that enough tweets share come back.
"""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, islice
from operator import itemgetter
from typing import NamedTuple

import numpy as np
import pandas as pd

from indotweet.data.duplicates import duplicate_groups
from indotweet.text.attribution import Attribution
from indotweet.text.phrases import Term, TermFinder

SUMS = ["tweets", "frequency", "score", "square", "first", "negated", "scored"]
_BLOCK = 20_000
"""Near copies are sought within blocks of this many distinct tweets, and exact copies everywhere."""
_TABLES = """
    CREATE TABLE uses (tweet INTEGER, key TEXT, written TEXT, count REAL, score REAL, first REAL, negated REAL);
    CREATE TABLE tweets (tweet INTEGER PRIMARY KEY, label INTEGER, original INTEGER);
"""
_SUMS = """
    SELECT key, label, written, count(*), sum(count), total(score), total(score * score), total(first), sum(negated),
        count(score)
    FROM (
        SELECT key, label, min(written) AS written, avg(count) AS count, avg(score) AS score, avg(first) AS first,
            avg(negated) AS negated
        FROM uses JOIN tweets USING (tweet) GROUP BY key, label, original
    )
    GROUP BY key, label, written ORDER BY key
"""
_HOLDERS = "SELECT label, key, min(tweet) FROM uses JOIN tweets USING (tweet) GROUP BY key, label, original"


class Use(NamedTuple):
    """A term in one tweet."""

    key: str
    written: str
    times: int
    score: float
    """The mean over the times that it is used."""
    first: float
    """How much of `score` a phrase has before its last word. For a single word, half."""
    negated: bool


def uses(tweet: Attribution, finder: TermFinder) -> list[Use]:
    """Each of a tweet's terms, once."""
    by_key = defaultdict(list)
    for term in finder.terms(tweet.words):
        by_key[term.key].append(term)
    return [_use(terms, tweet.scores) for terms in by_key.values()]


def _use(terms: list[Term], scores: Sequence[float]) -> Use:
    total = first = 0.0
    for term in terms:
        score = sum([scores[place] for place in term.places])
        total += score
        first += score - scores[term.places[-1]] if " " in term.written else score / 2
    return Use(terms[0].key, terms[0].written, len(terms), total / len(terms), first / len(terms), terms[0].negated)


class TermStore:
    """Every use of a term in some tweets, of which near copies count as one. Scores may be NaN, for not known."""

    def __init__(self, attributions: Iterable[Attribution], finder: TermFinder) -> None:
        self._store = sqlite3.connect("")
        try:
            self._store.executescript(_TABLES)
            self._labels = _store(attributions, finder, self._store)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._store.close()

    def sums(self, fewest: Callable[[int], int]) -> tuple[pd.DataFrame, dict[str, int]]:
        """The `SUMS` of each `label` and `key`, and each class's size. The scores are those of the `scored` tweets.

        `term` is a key's usual spelling, and `everywhere` its tweets in all classes. A term is left out of a class
        unless it is in `fewest(size)` of its tweets.
        """
        store, labels = self._store, self._labels
        sizes = dict(store.execute("SELECT label, count(DISTINCT original) FROM tweets GROUP BY label"))
        needed = {label: fewest(size) for label, size in sizes.items()}
        least, rows = min(needed.values(), default=0), list[tuple]()
        for key, group in groupby(store.execute(_SUMS), itemgetter(0)):
            found = list(group)
            if any(row[3] >= needed[row[1]] for row in found) or (len(found) > 1 and _tweets(found) >= least):
                spellings: Counter[str] = Counter()
                sums: dict[int, np.ndarray] = defaultdict(lambda: np.zeros(len(SUMS)))
                for _, label, written, *values in found:
                    spellings[written] += values[0]
                    sums[label] += values
                shared = key, spellings.most_common(1)[0][0], _tweets(found)
                rows += [(labels[n], *shared, *sums[n].tolist()) for n in sums if sums[n][0] >= needed[n]]
        table = pd.DataFrame(rows, columns=["label", "key", "term", "everywhere", *SUMS])
        return table, {labels[label]: size for label, size in sizes.items()}

    def holders(self) -> Iterator[tuple[str, str, int]]:
        """A label, a key and a tweet's position, for each tweet that `sums` counts. The first copy stands for all."""
        return ((self._labels[label], key, tweet) for label, key, tweet in self._store.execute(_HOLDERS))


def _tweets(rows: list[tuple]) -> int:
    return sum(row[3] for row in rows)


def _store(attributions: Iterable[Attribution], finder: TermFinder, store: sqlite3.Connection) -> list[str]:
    """Fill the tables, and return the labels that they number."""
    labels: dict[str, int] = {}

    def distinct() -> Iterator[tuple[int, int, str]]:
        seen = set()
        for number, tweet in enumerate(attributions):
            # Copies differ in their mentions, links, numbers and punctuation, none of which has a key.
            text = " ".join(key for _, key, _ in finder.readings(tweet.words) if key not in ("", "rt"))
            if (identity := hash((tweet.target, text))) not in seen:
                seen.add(identity)
                rows = [(number, *use) for use in uses(tweet, finder)]
                store.executemany("INSERT INTO uses VALUES (?, ?, ?, ?, ?, ?, ?)", rows)
                yield number, labels.setdefault(tweet.target, len(labels)), text

    tweets = distinct()
    while block := list(islice(tweets, _BLOCK)):
        numbers, classes, texts = zip(*block, strict=True)
        originals = (numbers[0] + duplicate_groups(texts)).tolist()
        store.executemany("INSERT INTO tweets VALUES (?, ?, ?)", zip(numbers, classes, originals, strict=True))
    return list(labels)
