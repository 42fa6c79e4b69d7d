"""From the attributions of many tweets to one table of terms for each class."""

import heapq
from collections import Counter
from collections.abc import Iterable
from contextlib import closing
from functools import lru_cache

import numpy as np
import pandas as pd

from indotweet.config import Settings
from indotweet.explanation.term_sums import TermStore
from indotweet.text.attribution import Attribution
from indotweet.text.lexicon import NEGATORS
from indotweet.text.phrases import TermFinder

COLUMNS = ["label", "term", "tweets", "frequency", "mean_attribution", "rank", "weight"]
MEASURES = ("attribution", "frequency")
_PRIOR_TWEETS = 5
"""Each term is weighed as if it had also been seen this many times with no effect."""
_FIXED_PHRASE = 0.7
"""Two words are one expression, like `terima kasih`, when this share of each one's tweets have them together."""

_finder = lru_cache(maxsize=4)(TermFinder)


def term_finder(settings: Settings) -> TermFinder:
    """The finder that these settings ask for."""
    return _finder(settings.language, settings.lang, tuple(settings.stop_words))


def term_table(attributions: Iterable[Attribution], settings: Settings) -> pd.DataFrame:
    """The contents of `terms.csv`, indexed by each term's key. One pass over `attributions`.

    `tweets` and `frequency` count a text and its near copies once. `weight` sizes a term in the attribution cloud,
    which leaves out those at or below zero, and `rank` is its order.
    """
    with closing(TermStore(attributions, term_finder(settings))) as store:
        sums = listed_terms(store, settings)
    if sums.empty:
        return pd.DataFrame(columns=COLUMNS)
    table = sums.assign(mean_attribution=sums["score"] / sums["scored"], weight=weights(sums))
    table = table.sort_values(["label", "weight", "term"], ascending=[True, False, True])
    table["rank"] = table.groupby("label").cumcount().to_numpy() + 1
    return table[COLUMNS].round({"mean_attribution": 5, "weight": 5})


def listed_terms(store: TermStore, settings: Settings) -> pd.DataFrame:
    """The sums of the terms that are in enough tweets, by key, and whether each is a `fixed` expression."""

    def fewest(class_size: int) -> int:
        # A small class keeps everything for now, in case none of its terms reaches the usual number.
        return settings.min_tweets or (_fewest_tweets(class_size) if class_size >= 200 else 1)

    sums, sizes = store.sums(fewest)
    sums = sums.set_index("key").rename_axis(None).round({"frequency": 0}).astype({"tweets": int, "frequency": int})
    held = dict(zip(sums.index, sums["everywhere"], strict=True))
    sums["fixed"] = [held[key] >= _FIXED_PHRASE * max(held.get(word, 0) for word in key.split()) for key in sums.index]
    usual = sums["label"].map({label: _fewest_tweets(size) for label, size in sizes.items()})
    needed = settings.min_tweets or np.minimum(usual, sums.groupby("label")["tweets"].transform("max"))
    return sums[sums["tweets"] >= needed]


def weights(sums: pd.DataFrame) -> np.ndarray:
    """Each of the `listed_terms`' size in its class's attribution cloud."""
    found, tweets = _weights(sums), sums["tweets"].to_numpy()
    for places in sums.groupby("label").indices.values():
        found[places] = _diversified(sums.index[places].tolist(), found[places].tolist(), tweets[places].tolist())
    return found


def reliance(tweets: np.ndarray) -> np.ndarray:
    """How much of its mean attribution a term keeps as weight, for the number of its tweets."""
    return tweets / (tweets + _PRIOR_TWEETS)


def cloud_terms(table: pd.DataFrame, label: str, measure: str, most: int) -> pd.DataFrame:
    """The rows of a class's cloud by `attribution` or `frequency`, largest first, with that measure as `size`."""
    terms = table[table["label"] == label]
    terms = terms.assign(size=terms["weight" if measure == "attribution" else "frequency"])
    return terms[terms["size"] > 0].sort_values("size", ascending=False, kind="stable").head(most)


def _fewest_tweets(class_size: int) -> int:
    return 5 if class_size >= 2000 else 3 if class_size >= 30 else 2 if class_size >= 10 else 1


def _weights(table: pd.DataFrame) -> np.ndarray:
    """The mean attribution, less its standard error, shrunk toward zero for a term in few tweets."""
    tweets, scored = table["tweets"].to_numpy(), np.maximum(table["scored"].to_numpy(), 1)
    mean, first, square = (table[column].to_numpy() / scored for column in ("score", "first", "square"))
    error = np.where(tweets > 1, np.sqrt(np.maximum(square - mean**2, 0) / np.maximum(tweets - 1, 1)), abs(mean) / 2)
    weaker = np.minimum(first, mean - first)
    # A phrase earns its place only as far as both words pull, or each neighbour of a strong word would ride on it.
    # A single word is split in halves, so this leaves it whole.
    earned = np.where(table["fixed"], 6, 2) * np.where(weaker > mean / 10, weaker, 0)
    # A negation earns its place by its negator. Where only `bagus` pulls toward a class, `tidak bagus` is no reason.
    earned = np.where(table["negated"] > tweets / 2, 4 * first, earned)
    credit = np.where(mean > 0, np.clip(earned / np.where(mean > 0, mean, 1), 0, 1), 1)
    return credit * (mean - error) * reliance(tweets)


def _diversified(keys: list[str], plain: list[float], tweets: list[int]) -> list[float]:
    """Going down from the top, discount each term for what the terms above it have already said.

    A phrase is halved for each term above that shares a word with it, negators aside. A word loses the share of its
    tweets in which it is part of a phrase above.
    """
    said: Counter[str] = Counter()
    covered: Counter[str] = Counter()
    final = list(plain)
    queue = [(-weight, keys[place], place) for place, weight in enumerate(plain) if weight > 0]
    heapq.heapify(queue)
    while queue:
        queued, key, place = heapq.heappop(queue)
        words = key.split()
        negated = words[0] in NEGATORS
        if len(words) == 1:
            weight = plain[place] * max(1 - covered[key] / tweets[place], 0.05)
        else:
            weight = plain[place] * (1 if negated else 0.5 ** min(sum(said[word] for word in words), 5))
        if weight < -queued:
            heapq.heappush(queue, (-weight, key, place))
            continue
        final[place] = weight
        if not negated:
            said.update(words)
            covered.update(dict.fromkeys(words, tweets[place]))
    return final
