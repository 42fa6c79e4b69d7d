"""How much of a corpus's wording is new to a model."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass


@dataclass
class Novelty:
    """How much of a corpus's wording a model never met in training."""

    unseen: float
    """The share of the corpus's words that no training row holds."""
    usual: float
    """The same share for more tweets like the training rows: Good and Turing's estimate, from words seen once."""
    words: list[str]
    """The commonest new words."""

    @property
    def far(self) -> bool:
        """New words are half again as common as usual, by a margin that chance would not give."""
        return self.unseen > 1.5 * self.usual + 0.01


def novelty(corpus: Mapping[str, int], training: Mapping[str, int]) -> Novelty | None:
    """Compare two counts of tweets per word. Only words of letters count. None if either has none."""
    corpus, training = ({word: n for word, n in counts.items() if word.isalpha()} for counts in (corpus, training))
    if not corpus or not training:
        return None
    new = Counter({word: count for word, count in corpus.items() if word not in training})
    return Novelty(
        unseen=new.total() / sum(corpus.values()),
        usual=sum(count == 1 for count in training.values()) / sum(training.values()),
        words=[word for word, count in sorted(new.items(), key=lambda item: (-item[1], item[0]))[:40] if count >= 3],
    )
