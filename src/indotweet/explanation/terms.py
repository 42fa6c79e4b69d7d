"""From the attributions of many tweets to one table of terms for each class."""

import heapq
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
import pandas as pd

from indotweet.config import Settings
from indotweet.explanation.term_sums import term_sums, uses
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


def tweet_terms(attribution: Attribution, settings: Settings) -> dict[str, float]:
    """One tweet's terms with their scores, by key: the index of `term_table`, which is the same for every spelling."""
    return {use.key: use.score for use in uses(attribution, term_finder(settings))}


def term_table(attributions: Iterable[Attribution], settings: Settings) -> pd.DataFrame:
    """The contents of `terms.csv`, indexed by each term's key. One pass over `attributions`.

    `tweets` and `frequency` count a text and its near copies once. `weight` sizes a term in the attribution cloud,
    which leaves out those at or below zero, and `rank` is its order.
    """

    def fewest(class_size: int) -> int:
        # A small class keeps everything for now, in case none of its terms reaches the usual number.
        return settings.min_tweets or (_fewest_tweets(class_size) if class_size >= 200 else 1)

    sums, sizes = term_sums(attributions, term_finder(settings), fewest)
    if sums.empty:
        return pd.DataFrame(columns=COLUMNS)
    sums = sums.set_index("key").rename_axis(None).round({"frequency": 0}).astype({"tweets": int, "frequency": int})
    sums["mean_attribution"] = sums["score"] / sums["tweets"]
    everywhere = dict(zip(sums.index, sums["everywhere"], strict=True))
    tables = []
    for label, table in sums.groupby("label"):
        if not settings.min_tweets:
            table = table[table["tweets"] >= min(_fewest_tweets(sizes[label]), table["tweets"].max())]
        table = table.assign(weight=_diversified(_weights(table, everywhere), table["tweets"].to_dict()))
        table = table.sort_values(["weight", "term"], ascending=[False, True])
        tables.append(table.assign(rank=np.arange(1, len(table) + 1)))
    return pd.concat(tables)[COLUMNS].round({"mean_attribution": 5, "weight": 5})


def cloud_terms(table: pd.DataFrame, label: str, measure: str, most: int) -> pd.DataFrame:
    """The rows of a class's cloud by `attribution` or `frequency`, largest first, with that measure as `size`."""
    terms = table[table["label"] == label]
    terms = terms.assign(size=terms["weight" if measure == "attribution" else "frequency"])
    return terms[terms["size"] > 0].sort_values("size", ascending=False, kind="stable").head(most)


def terms_by_prominence(table: pd.DataFrame, most: int) -> list[tuple[str, str]]:
    """The label and key of each term in a cloud of `most` terms: every cloud's first, then every second, and so on."""
    clouds = [
        [(place, label, key) for place, key in enumerate(cloud_terms(table, label, measure, most).index)]
        for label in table["label"].unique()
        for measure in MEASURES
    ]
    return list(dict.fromkeys((label, key) for _, label, key in heapq.merge(*clouds)))


def _fewest_tweets(class_size: int) -> int:
    return 5 if class_size >= 2000 else 3 if class_size >= 30 else 2 if class_size >= 10 else 1


def _weights(table: pd.DataFrame, everywhere: dict[str, int]) -> dict[str, float]:
    """The mean attribution, less its standard error, shrunk toward zero for a term in few tweets."""
    mean, tweets = table["mean_attribution"].to_numpy(), table["tweets"].to_numpy()
    first, square = table["first"].to_numpy() / tweets, table["square"].to_numpy() / tweets
    error = np.where(tweets > 1, np.sqrt(np.maximum(square - mean**2, 0) / np.maximum(tweets - 1, 1)), abs(mean) / 2)
    weaker = np.minimum(first, mean - first)
    fixed = np.array(
        [everywhere[key] >= _FIXED_PHRASE * max(everywhere.get(w, 0) for w in key.split()) for key in table.index], bool
    )
    # A phrase earns its place only as far as both words pull, or each neighbour of a strong word would ride on it.
    # A single word is split in halves, so this leaves it whole.
    earned = np.where(fixed, 6, 2) * np.where(weaker > mean / 10, weaker, 0)
    # A negation earns its place by its negator. Where only `bagus` pulls toward a class, `tidak bagus` is no reason.
    earned = np.where(table["negated"] > tweets / 2, 4 * first, earned)
    credit = np.where(mean > 0, np.clip(earned / np.where(mean > 0, mean, 1), 0, 1), 1)
    return dict(zip(table.index, credit * (mean - error) * tweets / (tweets + _PRIOR_TWEETS), strict=True))


def _diversified(weights: dict[str, float], tweets: dict[str, int]) -> pd.Series:
    """Going down from the top, discount each term for what the terms above it have already said.

    A phrase is halved for each term above that shares a word with it, negators aside. A word loses the share of its
    tweets in which it is part of a phrase above.
    """
    said: Counter[str] = Counter()
    covered: Counter[str] = Counter()
    final = {key: weight for key, weight in weights.items() if weight <= 0}
    queue = [(-weight, key) for key, weight in weights.items() if weight > 0]
    heapq.heapify(queue)
    while queue:
        queued, key = heapq.heappop(queue)
        words = key.split()
        negated = words[0] in NEGATORS
        if len(words) == 1:
            weight = weights[key] * max(1 - covered[key] / tweets[key], 0.05)
        else:
            weight = weights[key] * (1 if negated else 0.5 ** min(sum(said[word] for word in words), 5))
        if weight < -queued:
            heapq.heappush(queue, (-weight, key))
            continue
        final[key] = weight
        if not negated:
            said.update(words)
            covered.update(dict.fromkeys(words, tweets[key]))
    return pd.Series(final, dtype=float)
