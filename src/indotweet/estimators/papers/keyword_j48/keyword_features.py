"""Keyword-guided features, BWF: the words whose vectors lie near some keywords (Chayangkoon and Srivihok 2021)."""

from collections.abc import Sequence
from difflib import get_close_matches
from typing import Any, Self

import numpy as np
from scipy import sparse
from sklearn.base import clone
from sklearn.preprocessing import normalize

from indotweet.config import Settings
from indotweet.errors import UserError
from indotweet.estimators.papers.bag_of_words import WordFeatures, Words, word_normalizer
from indotweet.estimators.papers.word2vec import Word2Vec
from indotweet.progress import note


class KeywordFeatures(WordFeatures):
    """Texts to sparse counts of the terms near `keywords`. A text with none of them is a row of zeros.

    A keyword keeps itself and the terms whose cosine to it is at least `similarity`, or its `nearest` terms, or the
    terms that pass both; None switches a test off. A keyword of several words is one term wherever they are adjacent.
    Only terms in `min_df` texts are kept: rarer ones are so many that they would fill the places by chance.
    Cosines are averaged over `runs` of Word2Vec, which steadies them.
    `keyword_` and `similarity_` give each term's nearest keyword, by position, and the cosine.
    """

    def __init__(
        self,
        keywords: Sequence[str] = (),
        similarity: float | None = None,
        nearest: int | None = 300,
        min_df: int = 3,
        runs: int = 1,
        word2vec: Word2Vec | None = None,
        normalizer: dict[str, Any] | None = None,
    ) -> None:
        self.keywords = keywords
        self.similarity = similarity
        self.nearest = nearest
        self.min_df = min_df
        self.runs = runs
        self.word2vec = word2vec
        self.normalizer = normalizer

    def keyword_terms(self) -> list[str]:
        """Each keyword as the term that stands for it."""
        if isinstance(self.keywords, str) or not len(self.keywords):
            raise UserError("Expected the words that name the subject, but got none. Add, say, --keywords harga,mahal.")
        terms = [" ".join(words) for words in self._split(self.keywords).texts]
        if "" in terms:
            raise UserError(
                f"Expected keywords that carry meaning, but {self.keywords[terms.index('')]!r} is a stop word or has "
                "no letters, and is removed from the texts. Choose another, or pass --normalize none."
            )
        return terms

    def prepare(self, X: Any) -> Words:
        words = super().prepare(X)
        phrases = sorted((term.split() for term in self.keyword_terms() if " " in term), key=len, reverse=True)
        for phrase in phrases:
            words = Words([_joined(text, phrase) if phrase[0] in text else text for text in words.texts])
        return words

    def fit(self, X: Any, y: Any = None) -> Self:
        words, wanted = self.prepare(X), self.keyword_terms()
        word2vec = self.word2vec or Word2Vec()
        self._learn_terms(words, word2vec.min_df)
        terms = self.terms
        found = self._find_keywords(wanted, terms, word2vec.min_df)
        cosines = np.zeros((len(found), len(terms)))
        for run in range(self.runs):
            vectors = normalize(
                clone(word2vec).set_params(random_state=word2vec.random_state + run).fit(words).vectors_
            )
            cosines += vectors[list(found.values())] @ vectors.T / self.runs
        cosines[:, self.counts(words).getnnz(axis=0) < self.min_df] = -np.inf
        cosines[range(len(found)), list(found.values())] = 1.0
        if self.similarity is not None:
            cosines[cosines < self.similarity] = -np.inf
        if self.nearest is not None:
            np.put_along_axis(cosines, np.argsort(-cosines, axis=1, kind="stable")[:, self.nearest + 1 :], -np.inf, 1)
        best = cosines.max(axis=0)
        kept = np.argsort(-best, kind="stable")[: np.isfinite(best).sum()]
        self._keep_terms([terms[index] for index in kept])
        self.keyword_, self.similarity_ = np.array(list(found))[cosines.argmax(axis=0)[kept]], best[kept]
        return self

    def transform(self, X: Any) -> sparse.csr_matrix:
        return self.counts(X)

    def _find_keywords(self, wanted: list[str], terms: list[str], min_df: int) -> dict[int, int]:
        """The term number of each keyword that the texts hold."""
        found, problems = {}, []
        for index, (keyword, term) in enumerate(zip(self.keywords, wanted, strict=True)):
            if term in terms:
                found[index] = terms.index(term)
                continue
            near = get_close_matches(term, terms, n=1) or get_close_matches(keyword.lower(), terms, n=1)
            advice = f" Did you mean {near[0]}?" if near else ""
            problems.append(f"The keyword {keyword!r} is in fewer than {min_df} texts, too few to learn from.{advice}")
        if not found:
            raise UserError(" ".join([*problems, "Choose words that the texts use."]))
        for problem in problems:
            note(f"{problem} It is left out.")
        return found


def make(settings: Settings) -> KeywordFeatures:
    """The catalogue's `bwf`."""
    word2vec = Word2Vec(random_state=settings.seed)
    features = KeywordFeatures(settings.keywords, word2vec=word2vec, normalizer=word_normalizer(settings))
    if settings.min_cosine is not None or settings.nearest is not None:
        features.set_params(similarity=settings.min_cosine, nearest=settings.nearest)
    features.keyword_terms()  # Refuses missing or empty keywords before any work starts.
    return features


def _joined(text: list[str], phrase: list[str]) -> list[str]:
    joined: list[str] = []
    for word in text:
        joined.append(word)
        if joined[-len(phrase) :] == phrase:
            joined[-len(phrase) :] = [" ".join(phrase)]
    return joined
