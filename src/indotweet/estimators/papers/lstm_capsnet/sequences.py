"""Texts as words in order, for the networks."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from sklearn.base import clone

from indotweet.estimators.papers.bag_of_words import WordFeatures
from indotweet.estimators.papers.word2vec import Word2Vec


@dataclass(frozen=True)
class Sequences:
    """The term numbers and weights of all texts, end to end, with where each text starts and how long it is."""

    ids: np.ndarray
    weights: np.ndarray
    starts: np.ndarray
    lengths: np.ndarray
    terms: int
    vectors: np.ndarray | None
    """A starting vector for each term, or None if the network is to learn them from nothing."""

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.lengths), self.terms

    def __getitem__(self, rows: np.ndarray) -> "Sequences":
        return Sequences(self.ids, self.weights, self.starts[rows], self.lengths[rows], self.terms, self.vectors)

    def padded(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Term numbers from 1 and their weights, `(rows, longest)`, with zeros after each text's end."""
        positions = np.arange(max(1, self.lengths[rows].max()))
        real = positions < self.lengths[rows, None]
        entries = (self.starts[rows, None] + positions)[real]
        ids, weights = np.zeros(real.shape, dtype=np.int64), np.zeros(real.shape, dtype=np.float32)
        ids[real], weights[real] = self.ids[entries] + 1, self.weights[entries]
        return ids, weights


class WordSequences(WordFeatures):
    """Texts to `Sequences` of their first `max_words` known words, from a vocabulary of at most `max_terms`.

    With a `word2vec`, each word carries its vector. Without, it carries its TF-IDF weight in the text, scaled so that
    the weights of a text average 1.
    """

    def __init__(
        self,
        word2vec: Word2Vec | None = None,
        max_words: int = 400,
        max_terms: int = 30_000,
        normalizer: dict[str, Any] | None = None,
    ) -> None:
        self.word2vec = word2vec
        self.max_words = max_words
        self.max_terms = max_terms
        self.normalizer = normalizer

    def fit(self, X: Any, y: Any = None) -> Self:
        words = self.prepare(X)
        self.vectors_ = self.idf_ = None
        if self.word2vec is None:
            self._learn_terms(words, 2, self.max_terms)
            self.idf_ = 1 + np.log((1 + len(words)) / (1 + self.counts(words).getnnz(axis=0)))
        else:
            word2vec = clone(self.word2vec).fit(words)
            self._keep_terms(word2vec.terms[: self.max_terms])
            self.vectors_ = word2vec.vectors_[: self.max_terms]
        return self

    def transform(self, X: Any) -> Sequences:
        ids, starts = self._numbered(self.prepare(X))
        lengths, terms, weights = np.diff(starts), len(self.terms), np.ones(len(ids))
        if self.idf_ is not None:
            text = np.repeat(np.arange(len(lengths)), lengths)
            _, pair, frequency = np.unique(text * terms + ids, return_inverse=True, return_counts=True)
            weights = (1 + np.log(frequency[pair])) * self.idf_[ids]
            weights *= lengths[text] / np.bincount(text, weights)[text]
        kept = lengths.clip(max=self.max_words)
        return Sequences(ids, weights.astype(np.float32), starts[:-1], kept, terms, self.vectors_)
