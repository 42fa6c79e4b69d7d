"""The clouds' terms, counted over the whole file. The attributions behind them may come from a sample."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import sparse

from indotweet.text.phrases import TermFinder
from indotweet.text.tokens import PerChunk, tokens

_SCOUTED = 20_000
"""Without attributions, the terms to count are those of this many random texts. A frequent term is among them."""
_FEWEST_TWEETS, _MOST_TERMS = 3, 5000


class TermCounts:
    """Where terms are used in some texts, by the clouds' rules of spelling and negation.

    `terms` is a `term_table`, or None for a model that gives no attributions.
    """

    def __init__(self, terms: pd.DataFrame | None, texts: Sequence[str], finder: TermFinder) -> None:
        self._terms = terms
        self._columns = {} if terms is None else {key: column for column, key in enumerate(terms.index.unique())}
        words = PerChunk(lambda chunk: [token for _, token in tokens(chunk)])
        text_of, distinct = pd.factorize(np.array(texts, object))
        rows, columns, self._written = array("i"), array("i"), defaultdict[str, list[str]](list)
        for turn, row in enumerate(np.random.default_rng(0).permutation(len(distinct)).tolist()):
            early = turn < _SCOUTED
            for term in finder.terms([word for chunk in distinct[row].split() for word in words[chunk]]):
                if term.key in self._columns or (early and terms is None):
                    rows.append(row)
                    columns.append(self._columns.setdefault(term.key, len(self._columns)))
                    if early or term.key not in self._written:
                        self._written[term.key].append(term.written)
        uses = sparse.csr_array((np.ones(len(rows), np.int32), (rows, columns)), (len(distinct), len(self._columns)))
        self._uses = uses[text_of].tocsc()

    def spellings(self, key: str) -> list[str]:
        """The ways in which a term is written, commonest first."""
        return [written for written, _ in Counter(self._written[key]).most_common()]

    def rows(self, key: str) -> np.ndarray:
        """The positions of the texts that hold a term."""
        column = self._columns[key]
        return self._uses.indices[self._uses.indptr[column] : self._uses.indptr[column + 1]]

    def table(self, predicted: np.ndarray, labels: list[str], copies: np.ndarray, fewest: int | None) -> pd.DataFrame:
        """The term table with the file's counts: `tweets` of the class that hold a term, and its `frequency` in them.

        `frequency` sizes a cloud, so it counts a text and its copies once. Without attributions, the table has each
        class's terms that are in `fewest` different texts, most frequent first.
        """
        classes = (predicted == np.arange(len(labels))[:, None]).astype(np.int32)
        once = classes * ~pd.DataFrame({"text": copies, "label": predicted}).duplicated().to_numpy()
        tweets, frequency, terms = classes @ self._uses.sign(), once @ self._uses, self._terms
        if terms is None:
            keys, chosen = list(self._columns), []
            for label, texts, uses in zip(labels, once @ self._uses.sign(), frequency, strict=True):
                common = np.flatnonzero(texts >= (fewest or np.clip(texts.max(initial=0), 1, _FEWEST_TWEETS)))
                chosen += [(label, keys[n]) for n in common[np.argsort(-uses[common], stable=True)][:_MOST_TERMS]]
            named = [(label, self.spellings(key)[0]) for label, key in chosen]
            terms = pd.DataFrame(named, [key for _, key in chosen], ["label", "term"])
        cells = [labels.index(label) for label in terms["label"]], [self._columns[key] for key in terms.index]
        return terms.assign(tweets=tweets[cells], frequency=frequency[cells])
