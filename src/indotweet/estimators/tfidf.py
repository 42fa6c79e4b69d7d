"""TF-IDF of word and character n-grams. Texts are counted once; terms and weights are learned in `fit`."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.preprocessing import normalize
from sklearn.utils.validation import check_is_fitted

from indotweet.config import Settings
from indotweet.errors import UserError
from indotweet.estimators.pairing import TextInput, masked_texts
from indotweet.text.normalize import Normalizer


@dataclass(frozen=True)
class Counts:
    """How often each text holds each n-gram: a matrix and its sorted terms, for words and then for characters."""

    blocks: list[tuple[sparse.csr_matrix, np.ndarray]]

    def __getitem__(self, rows: np.ndarray) -> "Counts":
        return Counts([(matrix[rows], terms) for matrix, terms in self.blocks])


class Tfidf(TextInput, TransformerMixin, BaseEstimator):
    """Texts to sparse float32 weights: the union of a word and a `char_wb` `TfidfVectorizer`, computed more quickly.

    `word_ngrams` and `char_ngrams` are (shortest, longest), or None to leave that kind out. A term must be in `min_df`
    training texts. `normalizer` is a `Normalizer.to_dict()`; None is the default profile.
    """

    def __init__(
        self,
        word_ngrams: tuple[int, int] | None = (1, 2),
        char_ngrams: tuple[int, int] | None = (2, 5),
        min_df: int = 2,
        sublinear_tf: bool = True,
        use_idf: bool = True,
        token_pattern: str = r"\w+",
        normalizer: dict[str, Any] | None = None,
    ) -> None:
        self.word_ngrams = word_ngrams
        self.char_ngrams = char_ngrams
        self.min_df = min_df
        self.sublinear_tf = sublinear_tf
        self.use_idf = use_idf
        self.token_pattern = token_pattern
        self.normalizer = normalizer

    def prepare(self, X: Any) -> Counts:
        """Count every n-gram. A term that only test rows hold has no training count, so `fit` never keeps it."""
        if isinstance(X, Counts):
            return X
        for lengths in filter(None, [self.word_ngrams, self.char_ngrams]):
            if np.shape(lengths) != (2,) or not 1 <= lengths[0] <= lengths[1]:
                raise UserError(f"N-gram lengths should be [shortest, longest], such as [1, 2], but are {lengths!r}.")
        normalizer = Normalizer.from_dict(self.normalizer) if self.normalizer else Normalizer()
        texts = [" ".join(normalizer(text).lower().split()) for text in masked_texts(self, X)]
        blocks = []
        if self.word_ngrams:
            blocks.append(_count(texts, ngram_range=self.word_ngrams, token_pattern=self.token_pattern))
        if self.char_ngrams:
            # These n-grams never cross a space, so each distinct word is cut up once.
            occurrences, words = _count(texts, analyzer=str.split)
            pieces, terms = _count(list(words), analyzer="char_wb", ngram_range=self.char_ngrams)
            blocks.append(((occurrences @ pieces).sorted_indices(), terms))
        return Counts(blocks)

    def fit(self, X: Any, y: Any = None) -> Self:
        """Choose the terms and their weights."""
        if not isinstance(self.min_df, int | np.integer) or self.min_df < 1:
            raise UserError(f"min_df should be a number of texts, 1 or more, but is {self.min_df!r}.")
        self.terms_, self.idf_, self.masked_ = [], [], True
        for matrix, terms in self.prepare(X).blocks:
            holders = np.bincount(matrix.indices, minlength=len(terms))
            kept = holders >= self.min_df
            idf = 1 + np.log((1 + matrix.shape[0]) / (1 + holders[kept]))
            self.terms_.append("\n".join(terms[kept]))  # One string saves in an instant; a long list does not.
            self.idf_.append((idf if self.use_idf else np.ones_like(idf)).astype(np.float32))
        if not any(self.terms_):
            raise UserError(f"No term is in {self.min_df} or more training texts. Add rows, or check the text column.")
        return self

    def transform(self, X: Any) -> sparse.csr_matrix:
        """Weights `(rows, terms)`. Each kind of n-gram has unit length."""
        check_is_fitted(self)
        parts = []
        for (matrix, terms), known, idf in zip(self.prepare(X).blocks, self.terms_, self.idf_, strict=True):
            if not known:
                continue
            column = pd.Index(known.split("\n"), dtype=object).get_indexer(pd.Index(terms, dtype=object))
            found = np.flatnonzero(column >= 0)
            counts = matrix[:, found]
            indices = column[found].astype(counts.indices.dtype)[counts.indices]
            weights = (1 + np.log(counts.data) if self.sublinear_tf else counts.data) * idf[indices]
            part = sparse.csr_matrix((weights, indices, counts.indptr), shape=(counts.shape[0], len(idf)))
            parts.append(normalize(part, copy=False))
        return sparse.hstack(parts, format="csr")

    def fit_transform(self, X: Any, y: Any = None) -> sparse.csr_matrix:
        """`fit` and `transform`, counting once."""
        counts = self.prepare(X)
        return self.fit(counts).transform(counts)

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        """The terms. A piece of a word is `*in*` its middle, at its `[start*` or at its `*end]`."""
        blocks = [known.split("\n") if known else [] for known in self.terms_]
        if self.char_ngrams:
            blocks[-1] = [f"*{piece}*".replace("* ", "[").replace(" *", "]") for piece in blocks[-1]]
        return np.array([term for block in blocks for term in block], dtype=object)


def _count(texts: list[str], **options: Any) -> tuple[sparse.csr_matrix, np.ndarray]:
    counter = CountVectorizer(lowercase=False, dtype=np.float32, **options)
    if not any(map(counter.build_analyzer(), texts)):
        return sparse.csr_matrix((len(texts), 0), dtype=np.float32), np.array([], dtype=object)
    return sparse.csr_matrix(counter.fit_transform(texts)).sorted_indices(), counter.get_feature_names_out()


def make(settings: Settings) -> Tfidf:
    """The catalogue's `tfidf`."""
    features = Tfidf(normalizer=Normalizer.from_settings(settings).to_dict())
    if settings.library_defaults:
        features.set_params(
            word_ngrams=(1, 1), char_ngrams=None, min_df=1, sublinear_tf=False, token_pattern=r"\b\w\w+\b"
        )
    return features
