"""From the attributions of many tweets to one table of terms for each class."""

import heapq
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
import pandas as pd

from indotweet.config import Settings
from indotweet.data.duplicates import duplicate_groups
from indotweet.text.attribution import Attribution
from indotweet.text.lexicon import NEGATORS
from indotweet.text.phrases import Term, TermFinder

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
    uses = _uses(term_finder(settings).terms(attribution.words))
    return {key: _parts(terms, attribution.scores)[0] for key, terms in uses.items()}


def term_table(attributions: Iterable[Attribution], settings: Settings) -> pd.DataFrame:
    """The contents of `terms.csv`, indexed by each term's key. One pass over `attributions`.

    `tweets` and `frequency` count a text and its near copies once. `weight` sizes a term in the attribution cloud,
    which leaves out those at or below zero, and `rank` is its order.
    """
    uses, keys, names = _collect(attributions, term_finder(settings))
    if uses.empty:
        return pd.DataFrame(columns=COLUMNS)
    once = uses.groupby(["label", "key", "group"], observed=True, sort=False).mean()
    terms = once.groupby(["label", "key"], observed=True).agg(
        tweets=("score", "size"),
        frequency=("count", "sum"),
        mean_attribution=("score", "mean"),
        spread=("score", "std"),
        first=("first", "mean"),
        negated=("negated", "mean"),
    )
    everywhere = {keys[key]: count for key, count in terms["tweets"].groupby("key").sum().items()}
    sizes = uses.groupby("label", observed=True)["group"].nunique()
    tables = []
    for label, size in sizes.items():
        table = terms.loc[label]
        table = table[table["tweets"] >= (settings.min_tweets or min(_fewest_tweets(size), table["tweets"].max()))]
        table = table.set_axis([keys[key] for key in table.index])
        table = table.assign(label=label, term=[names[key] for key in table.index])
        table["weight"] = _diversified(_weights(table, everywhere), table["tweets"].to_dict())
        table = table.sort_values(["weight", "term"], ascending=[False, True])
        tables.append(table.assign(rank=np.arange(1, len(table) + 1), frequency=table["frequency"].round().astype(int)))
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


def _uses(terms: list[Term]) -> dict[str, list[Term]]:
    uses = defaultdict(list)
    for term in terms:
        uses[term.key].append(term)
    return uses


def _parts(uses: list[Term], scores: Sequence[float]) -> tuple[float, float]:
    """A term's mean score over its uses in one tweet, and how much of that comes before its last word."""
    total = sum(scores[place] for term in uses for place in term.places)
    last = sum(scores[term.places[-1]] if len(term.places) > 1 else scores[term.places[0]] / 2 for term in uses)
    return total / len(uses), (total - last) / len(uses)


def _collect(attributions: Iterable[Attribution], finder: TermFinder) -> tuple[pd.DataFrame, list[str], dict[str, str]]:
    """A row for each term of each distinct tweet, the keys that the rows number, and each key's usual spelling."""
    numbers: dict[str, int] = {}
    spellings: Counter[tuple[str, str]] = Counter()
    tweets: dict[tuple[str, str], None] = {}
    places, values = array("i"), array("f")
    for tweet in attributions:
        # Copies differ in their mentions, links, numbers and punctuation, none of which has a key.
        identity = tweet.target, " ".join(key for _, key, _ in finder.readings(tweet.words) if key not in ("", "rt"))
        if identity in tweets:
            continue
        for key, uses in _uses(finder.terms(tweet.words)).items():
            places.extend((len(tweets), numbers.setdefault(key, len(numbers))))
            values.extend((len(uses), *_parts(uses, tweet.scores), uses[0].negated))
            spellings[key, uses[0].written] += 1
        tweets[identity] = None
    if not numbers:
        return pd.DataFrame(), [], {}
    tweet_numbers, key_numbers = np.asarray(places).reshape(-1, 2).T
    table = pd.DataFrame(np.asarray(values, float).reshape(-1, 4), columns=["count", "score", "first", "negated"])
    table["label"] = pd.Categorical([label for label, _ in tweets])[tweet_numbers]
    table["key"] = key_numbers
    table["group"] = np.asarray(duplicate_groups([text for _, text in tweets]))[tweet_numbers]
    return table, list(numbers), {key: written for (key, written), _ in reversed(spellings.most_common())}


def _fewest_tweets(class_size: int) -> int:
    return 5 if class_size >= 2000 else 3 if class_size >= 30 else 2 if class_size >= 10 else 1


def _weights(table: pd.DataFrame, everywhere: dict[str, int]) -> dict[str, float]:
    """The mean attribution, less its standard error, shrunk toward zero for a term in few tweets."""
    mean, first, tweets = (table[name].to_numpy(float) for name in ("mean_attribution", "first", "tweets"))
    error = np.where(tweets > 1, table["spread"].fillna(0) / np.sqrt(tweets), abs(mean) / 2)
    weaker = np.minimum(first, mean - first)
    fixed = np.array(
        [everywhere[key] >= _FIXED_PHRASE * max(everywhere.get(w, 0) for w in key.split()) for key in table.index], bool
    )
    # A phrase earns its place only as far as both words pull, or each neighbour of a strong word would ride on it.
    # A single word is split in halves, so this leaves it whole.
    earned = np.where(fixed, 6, 2) * np.where(weaker > mean / 10, weaker, 0)
    # A negation earns its place by its negator. Where only `bagus` pulls toward a class, `tidak bagus` is no reason.
    earned = np.where(table["negated"] > 0.5, 4 * first, earned)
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
