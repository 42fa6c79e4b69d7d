"""Skip-gram Word2Vec, trained on the user's own texts."""

from typing import Any, Self

import numpy as np

from indotweet.estimators.papers.bag_of_words import WordFeatures, Words
from indotweet.estimators.papers.skip_gram import skip_gram

_WORDS_TO_READ = 750_000
"""A small corpus needs many passes before its vectors mean anything, and a large one does not."""


class Word2Vec(WordFeatures):
    """Texts to the mean of their words' vectors, `(rows, dimensions)`. `vectors_` has a row for each of `terms`.

    Unless `epochs` is given, it is 3 to 30, by the size of the corpus. All the vectors of a small corpus lean one way,
    so that nearly every cosine passes 0.8; `centre` takes their mean off.
    """

    def __init__(
        self,
        dimensions: int = 100,
        window: int = 5,
        min_df: int = 2,
        epochs: int | None = None,
        centre: bool = True,
        random_state: int = 0,
        normalizer: dict[str, Any] | None = None,
    ) -> None:
        self.dimensions = dimensions
        self.window = window
        self.min_df = min_df
        self.epochs = epochs
        self.centre = centre
        self.random_state = random_state
        self.normalizer = normalizer

    def fit(self, X: Any, y: Any = None) -> Self:
        if min(self.dimensions, self.window, 1 if self.epochs is None else self.epochs) < 1:
            raise ValueError("Word2Vec's dimensions, window and epochs should each be 1 or more.")
        words = self.prepare(X)
        self._learn_terms(words, self.min_df)
        # Copies teach nothing new, and would tie together the words of whatever was pasted most.
        distinct = Words(list(map(list, dict.fromkeys(map(tuple, words.texts)))))
        order = np.random.default_rng(self.random_state).permutation(len(distinct))  # Files come sorted by date.
        ids, starts = self._numbered(distinct[order])
        epochs = self.epochs or int(np.clip(round(_WORDS_TO_READ / len(ids)), 3, 30))
        vectors = skip_gram(ids, starts, len(self.terms), self.dimensions, self.window, epochs, self.random_state)
        self.vectors_ = vectors - vectors.mean(axis=0) if self.centre else vectors
        return self

    def transform(self, X: Any) -> np.ndarray:
        counts = self.counts(X)
        return counts @ self.vectors_ / np.asarray(counts.sum(axis=1)).clip(min=1)

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        return np.array([f"word2vec_{index + 1}" for index in range(self.dimensions)], dtype=object)
