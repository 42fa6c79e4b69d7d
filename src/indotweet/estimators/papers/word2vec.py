"""Skip-gram Word2Vec, trained on the user's own texts."""

from typing import Any, Self

import numpy as np

from indotweet.estimators.papers.bag_of_words import WordFeatures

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
        from gensim import models

        words = self.prepare(X)
        # Copies teach nothing new, and would tie together the words of whatever was pasted most.
        texts = list(dict.fromkeys(map(tuple, words.texts)))
        self._learn_terms(words, self.min_df)
        known = set(self.terms)
        order = np.random.default_rng(self.random_state).permutation(len(texts))  # Files come sorted by date or label.
        sentences = [[word for word in texts[index] if word in known] for index in order]
        model = models.Word2Vec(
            sentences,
            sg=1,
            vector_size=self.dimensions,
            window=self.window,
            min_count=1,
            alpha=0.05,
            epochs=self.epochs or int(np.clip(round(_WORDS_TO_READ / sum(map(len, sentences))), 3, 30)),
            seed=self.random_state,
            workers=1,  # Threads would race, and the same seed would give other vectors.
        )
        vectors = model.wv[self.terms]
        self.vectors_ = vectors - vectors.mean(axis=0) if self.centre else vectors
        return self

    def transform(self, X: Any) -> np.ndarray:
        counts = self.counts(X)
        return counts @ self.vectors_ / np.asarray(counts.sum(axis=1)).clip(min=1)

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        return np.array([f"word2vec_{index + 1}" for index in range(self.dimensions)], dtype=object)
