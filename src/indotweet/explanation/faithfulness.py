"""Checks on whether a model and its attributions can be believed on a corpus."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import ceil

import numpy as np

from indotweet.text.attribution import Attribution
from indotweet.text.masking import join_words, spaces_before

REMOVED_SHARE = 0.2
_RANDOM_DRAWS = 3


@dataclass
class Faithfulness:
    """The mean fall in the explained class's probability when a fifth of each tweet's words go, chosen three ways."""

    tweets: int
    attributed: float
    random: float
    frequent: float


def faithfulness(
    attributions: Sequence[Attribution],
    texts: Sequence[str],
    predict_proba: Callable[[list[str]], np.ndarray],
    labels: Sequence[str],
    counts: Mapping[str, int],
    seed: int,
) -> Faithfulness | None:
    """Remove the top-attributed words, random words, and the words most frequent by `counts`. None if none can go.

    All three choose among the same words: those that the model saw, punctuation aside.
    """
    random = np.random.default_rng(seed)
    variants, targets = [], []
    for tweet, text in zip(attributions, texts, strict=True):
        seen = [i for i, word in enumerate(tweet.words) if tweet.scores[i] and not re.fullmatch(r"[!-/:-@\[-`]+", word)]
        if len(seen) < 2:
            continue
        orders = [
            [],
            sorted(seen, key=lambda i: -tweet.scores[i]),
            sorted(seen, key=lambda i: -counts.get(tweet.words[i].casefold(), 0)),
            *(random.permutation(seen).tolist() for _ in range(_RANDOM_DRAWS)),
        ]
        spaces = spaces_before(tweet.words, text)
        variants += [_without(tweet.words, spaces, set(order[: ceil(REMOVED_SHARE * len(seen))])) for order in orders]
        targets.append(labels.index(tweet.target))
    if not targets:
        return None
    scores = predict_proba(variants).reshape(len(targets), -1, len(labels))[np.arange(len(targets)), :, targets]
    falls = (scores[:, :1] - scores).mean(0)
    return Faithfulness(len(targets), float(falls[1]), float(falls[3:].mean()), float(falls[2]))


def _without(words: Sequence[str], spaces: Sequence[bool], removed: set[int]) -> str:
    kept = [i for i in range(len(words)) if i not in removed]
    return join_words([words[i] for i in kept], [spaces[i] or i - 1 in removed for i in kept])


def word_counts(texts: Iterable[str]) -> Counter[str]:
    """How often each lower-cased word is used."""
    return Counter(word for text in texts for word in re.findall(r"\w+(?:-\w+)*", text.casefold()))
