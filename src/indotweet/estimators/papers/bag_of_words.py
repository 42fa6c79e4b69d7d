"""Texts as their content words: cleaned, without stop words, and stemmed. The classical papers all start here."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, repeat
from typing import Any, Self

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from indotweet.config import Settings
from indotweet.errors import UserError
from indotweet.estimators.pairing import TextInput, masked_texts
from indotweet.text.normalize import Normalizer

WORD = re.compile(r"\w+(?:['-]\w+)*")


@dataclass(frozen=True)
class Words:
    """The words of each text, in order."""

    texts: list[list[str]]

    def __getitem__(self, rows: np.ndarray) -> "Words":
        return Words([self.texts[row] for row in np.arange(len(self.texts))[rows]])

    def __len__(self) -> int:
        return len(self.texts)


def word_normalizer(settings: Settings) -> dict[str, Any]:
    """The papers' cleaning, with stems, in the user's language and with their lexicon; or none, if they asked so."""
    if settings.normalize != "none":
        settings = settings.but(normalize="paper", stem=True)
    return Normalizer.from_settings(settings).to_dict()


class WordFeatures(TextInput, TransformerMixin, BaseEstimator):
    """What the features built on words share. `normalizer` is a `Normalizer.to_dict()`; None is Indonesian stems."""

    normalizer: dict[str, Any] | None

    def prepare(self, X: Any) -> Words:
        """Split texts into words. It learns nothing, so all folds can share it."""
        return X if isinstance(X, Words) else self._split(masked_texts(self, X))

    def fit_transform(self, X: Any, y: Any = None) -> Any:
        words = self.prepare(X)
        return self.fit(words, y).transform(words)

    @property
    def terms(self) -> list[str]:
        """The vocabulary."""
        check_is_fitted(self)
        return self.terms_.split("\n")

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        return np.array(self.terms, dtype=object)

    def counts(self, X: Any) -> sparse.csr_matrix:
        """How often each text holds each term."""
        ids, starts = self._numbered(self.prepare(X))
        shape = len(starts) - 1, len(self.terms)
        matrix = sparse.csr_matrix((np.ones(len(ids), dtype=np.float32), ids, starts), shape=shape)
        matrix.sum_duplicates()
        return matrix

    def _split(self, texts: Iterable[str]) -> Words:
        normalize = Normalizer.from_dict(self.normalizer or word_normalizer(Settings()))
        return Words([WORD.findall(normalize(text).lower()) for text in texts])

    def _learn_terms(self, words: Words, min_df: int, limit: int | None = None) -> None:
        """Keep the words in at least `min_df` texts, commonest first."""
        holders = Counter(chain.from_iterable(map(set, words.texts)))
        terms = sorted((term for term, n in holders.items() if n >= min_df), key=lambda term: (-holders[term], term))
        if not terms:
            raise UserError(
                f"No word other than stop words is in {min_df} or more of the {len(words)} texts. "
                "Add rows, or check the text column."
            )
        self._keep_terms(terms[:limit])

    def _keep_terms(self, terms: list[str]) -> None:
        self.terms_ = "\n".join(terms)  # One string saves in an instant; a long list does not.
        self.masked_ = True

    def _numbered(self, words: Words) -> tuple[np.ndarray, np.ndarray]:
        """The known words of all texts as term numbers, end to end, and where each text starts."""
        number = {term: index for index, term in enumerate(self.terms)}
        ids = np.fromiter(map(number.get, chain.from_iterable(words.texts), repeat(-1)), dtype=np.int32)
        known = np.flatnonzero(ids >= 0)
        return ids[known], np.searchsorted(known, np.cumsum([0, *map(len, words.texts)]))


class BagOfWords(WordFeatures):
    """Texts to sparse counts of the stems that are in at least `min_df` training texts; 0 or 1 if `binary`."""

    def __init__(self, min_df: int = 2, binary: bool = False, normalizer: dict[str, Any] | None = None) -> None:
        self.min_df = min_df
        self.binary = binary
        self.normalizer = normalizer

    def fit(self, X: Any, y: Any = None) -> Self:
        self._learn_terms(self.prepare(X), self.min_df)
        return self

    def transform(self, X: Any) -> sparse.csr_matrix:
        counts = self.counts(X)
        return counts.sign() if self.binary else counts
