"""Every word of every tweet, as numbers. Topics, rising words, campaigns and search all count from this."""

import re
import unicodedata
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import count

import numpy as np
import pandas as pd
from scipy import sparse

from indotweet.text.phrases import Kind, TermFinder
from indotweet.text.subjects import names_subject

WORD = re.compile(r"\w+")
_MASK = re.compile(r"(?:https?://|\d+)?•••")


def words_of(text: str) -> list[str]:
    """The runs of letters and digits, in lower case. The page's search cuts a text in the same way."""
    return WORD.findall(unicodedata.normalize("NFKC", _MASK.sub(" ", text)).lower())


class Words:
    """The words of some masked texts."""

    def __init__(self, texts: Iterable[str], finder: TermFinder) -> None:
        numbers: defaultdict[str, int] = defaultdict(count().__next__)
        sequence, lengths = array("i"), []
        for words in map(words_of, texts):
            sequence.extend(map(numbers.__getitem__, words))
            lengths.append(len(words))
        self.finder = finder
        self.tweets = len(lengths)
        self.vocabulary, self._numbers = list(numbers), dict(numbers)
        self.sequence = np.array(sequence, np.int32)
        """The number of each word of each tweet, end to end."""
        self.row = np.repeat(np.arange(self.tweets, dtype=np.int32), lengths)
        """The tweet that each word of `sequence` is in."""

    def numbers(self, words: Iterable[str]) -> list[int]:
        """The numbers of those of `words` that any tweet holds."""
        return [self._numbers[word] for word in words if word in self._numbers]

    def holding(self, phrase: Sequence[Sequence[int]]) -> np.ndarray:
        """The tweets in which one of the first list of words is followed by one of the second, and so on."""
        places = np.flatnonzero(np.isin(np.arange(len(self.vocabulary)), phrase[0])[self.sequence])
        for words in phrase[1:]:
            places = places[places + 1 < len(self.row)] + 1
            places = places[(self.row[places] == self.row[places - 1]) & np.isin(self.sequence[places], words)]
        return np.unique(self.row[places]).astype(int)

    @cached_property
    def content(self) -> "Presence":
        """The words that are not stop words."""
        return Presence(self, lambda word: self.finder.read(word)[0] is Kind.CONTENT)

    @cached_property
    def subjects(self) -> "Presence":
        """The words that can name a subject."""
        return Presence(self, lambda word: names_subject(word, self.finder))


class Presence:
    """Which tweets hold which of the `wanted` words, with the spellings of a word merged."""

    def __init__(self, words: Words, wanted: Callable[[str], bool]) -> None:
        keys = [words.finder.read(word)[1] if wanted(word) else None for word in words.vocabulary]
        known = set(keys)
        keys = [key[:-3] if key and key.endswith("nya") and key[:-3] in known else key for key in keys]
        self.column, distinct = pd.factorize(np.array(keys, object))
        """The column of each word of the vocabulary, or -1."""
        uses = np.bincount(words.sequence, minlength=len(keys))
        # The standard spelling if anyone used it, and otherwise the commonest.
        order = np.lexsort((uses, [key == word for key, word in zip(keys, words.vocabulary, strict=True)]))
        names = {self.column[number]: words.vocabulary[number] for number in order}
        self.names = [names[column] for column in range(len(distinct))]
        columns = self.column[words.sequence]
        kept = columns >= 0
        places = words.row[kept], columns[kept]
        self.matrix = sparse.csr_array((np.ones(kept.sum(), np.float32), places), (words.tweets, len(distinct))).sign()
