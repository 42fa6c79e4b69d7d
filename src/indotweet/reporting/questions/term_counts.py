"""The clouds' terms, counted over the whole file. The attributions behind them may come from a sample."""

from array import array
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import sparse

from indotweet.text.phrases import TermFinder
from indotweet.text.tokens import PerChunk, tokens


class TermCounts:
    """Where each term of a `term_table` is used in some texts, by the same rules of spelling and negation."""

    def __init__(self, terms: pd.DataFrame, texts: Sequence[str], finder: TermFinder) -> None:
        self._terms, self._columns = terms, {key: column for column, key in enumerate(terms.index.unique())}
        self.spellings: defaultdict[str, set[str]] = defaultdict(set)
        """The ways in which each term is written."""
        words = PerChunk(lambda chunk: [token for _, token in tokens(chunk)])
        text_of, distinct = pd.factorize(np.array(texts, object))
        rows, columns = array("i"), array("i")
        for row, text in enumerate(distinct):
            for term in finder.terms([word for chunk in text.split() for word in words[chunk]]):
                if term.key in self._columns:
                    rows.append(row)
                    columns.append(self._columns[term.key])
                    self.spellings[term.key].add(term.written)
        uses = sparse.csr_array((np.ones(len(rows), np.int32), (rows, columns)), (len(distinct), len(self._columns)))
        self._uses = uses[text_of].tocsc()

    def rows(self, key: str) -> np.ndarray:
        """The positions of the texts that hold a term."""
        column = self._columns[key]
        return self._uses.indices[self._uses.indptr[column] : self._uses.indptr[column + 1]]

    def table(self, predicted: np.ndarray, labels: list[str], copies: np.ndarray) -> pd.DataFrame:
        """The term table with the file's counts: `tweets` of the class that hold a term, and its `frequency` in them.

        `frequency` sizes a cloud, so it counts a text and its copies once.
        """
        classes = (predicted == np.arange(len(labels))[:, None]).astype(np.int32)
        once = ~pd.DataFrame({"text": copies, "label": predicted}).duplicated().to_numpy()
        cells = (
            [labels.index(label) for label in self._terms["label"]],
            [self._columns[key] for key in self._terms.index],
        )
        tweets, frequency = (classes @ self._uses.sign())[cells], ((classes * once) @ self._uses)[cells]
        return self._terms.assign(tweets=tweets, frequency=frequency)
