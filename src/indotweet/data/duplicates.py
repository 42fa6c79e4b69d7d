"""Finding copies of a tweet: exact ones, retweets that were cut short, and near duplicates."""

import math
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, pairwise
from typing import Any
from zlib import crc32

import numpy as np
import pandas as pd

from indotweet.text.lexicon import NEGATORS
from indotweet.text.tokens import PerChunk, emoji_name, plain, repair, tokens

SIMILARITY = 0.8
RETWEET = re.compile(r"^(?:\s*RT\b\s*(?:@\w+|\[USERNAME\])?:?)+|^\s*rt @\w+:?")
_CUT_SHORT = re.compile(r"(?:…|\.\.\.)\s*(?:https?://\S+\s*)?$")
_CUT_WORDS = 10
"""A tweet that ends in an ellipsis must have this many words before it is taken for the start of another."""
_BANDS = 16
_CANDIDATES = 8
"""The most tweets that a bucket remembers, and that one tweet is compared with. This keeps the cost linear."""


def _chunk_key(chunk: str) -> str:
    kept = (
        emoji_name(token) if kind == "emoji" else plain(token).lstrip("#")
        for kind, token in tokens(chunk)
        if kind not in ("link", "mention", "mark")
    )
    return " ".join(filter(None, kept))


def copy_keys(texts: Iterable[str]) -> list[str]:
    """Keys that are equal for texts that differ only in RT, links, mentions, letter case, spacing or punctuation."""
    key_of = PerChunk(_chunk_key).__getitem__
    keys = []
    for text in texts:
        chunks = RETWEET.sub("", repair(text), count=1).split()
        # Two tweets that hold nothing but a link have only the link to tell them apart.
        keys.append(" ".join(filter(None, map(key_of, chunks))) or " ".join(chunks).lower())
    return keys


def duplicate_groups(texts: Iterable[str], groups: Any = None, similarity: float = SIMILARITY) -> np.ndarray:
    """A number for each text, shared by its exact and near duplicates and by the rows of its group in `groups`."""
    _, near = copies_and_near_copies(texts, similarity)
    if groups is None:
        return near
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    given = pd.factorize(pd.Series(groups).replace("", None))[0]
    known, size = given >= 0, len(near)
    links = coo_array((np.ones(known.sum()), (near[known], size + given[known])), shape=(2 * size, 2 * size))
    return pd.factorize(connected_components(links, directed=False)[1][near])[0]


def copies_and_near_copies(texts: Iterable[str], similarity: float = SIMILARITY) -> tuple[np.ndarray, np.ndarray]:
    """Two numberings of the texts, each from 0 in order of appearance: by exact copy, and by near duplicate."""
    rows, distinct = _numbered(texts)
    key_numbers, keys = _numbered(copy_keys(distinct))
    cut = {int(key_numbers[index]) for index, text in enumerate(distinct) if is_cut_short(text)}
    del distinct
    exact = key_numbers[rows]
    near = _leaders(keys, similarity)[_completions(keys, cut)]
    return exact, pd.factorize(near[exact])[0]


def is_cut_short(text: str) -> bool:
    """Whether a text ends as retweets and previews do when the rest is missing."""
    return ("…" in text or "..." in text) and bool(_CUT_SHORT.search(text[-120:]))


def _numbered(values: Iterable[str]) -> tuple[np.ndarray, list[str]]:
    numbers: dict[str, int] = {}
    return np.fromiter((numbers.setdefault(value, len(numbers)) for value in values), np.int64), list(numbers)


def _completions(keys: list[str], cut: set[int]) -> np.ndarray:
    """For each key, the whole tweet that it is the start of, or else itself."""
    whole = np.arange(len(keys))
    starts = [index for index in cut if keys[index].count(" ") >= _CUT_WORDS - 1]
    order = sorted(range(len(keys)), key=keys.__getitem__) if starts else []
    for index in sorted(starts, key=keys.__getitem__, reverse=True):
        after = bisect_left(order, keys[index], key=keys.__getitem__) + 1
        if after < len(order) and keys[order[after]].startswith(keys[index]):
            whole[index] = whole[order[after]]
    return whole


def _leaders(keys: list[str], similarity: float) -> np.ndarray:
    """For each key, the earlier key that it nearly repeats, or else itself.

    A key joins only a leader, never a follower, so that small differences cannot add up along a chain.
    """
    leaders = np.arange(len(keys))
    if len(keys) < 2:
        return leaders
    buckets = _shared_buckets(keys, similarity)
    members: dict[int, list[int]] = {}

    @lru_cache(maxsize=10_000)
    def features(index: int) -> frozenset[str]:
        words = keys[index].split()
        return frozenset(chain(words, map(" ".join, pairwise(words))))

    for index in np.flatnonzero((buckets >= 0).any(axis=1)).tolist():
        own = [bucket for bucket in buckets[index].tolist() if bucket >= 0]
        votes = Counter(chain.from_iterable(filter(None, map(members.get, own))))
        for other, _ in votes.most_common(_CANDIDATES):
            ours, theirs = features(index), features(other)
            shared = len(ours & theirs)
            if shared >= similarity * (len(ours) + len(theirs) - shared):
                leaders[index] = other
                break
        else:
            for bucket in own:
                members[bucket] = [index, *members.get(bucket, ())][:_CANDIDATES]
    return leaders


def _shared_buckets(keys: list[str], similarity: float) -> np.ndarray:
    """MinHash with banding: (keys, bands) bucket numbers, and -1 where a key has a bucket to itself."""
    # With a one-in-three chance for each band, a pair at the threshold is missed about once in 600 times.
    depth = round(math.log(1 / 3) / math.log(min(similarity, 0.87)))
    multipliers = np.random.default_rng(0).integers(2**32, size=(_BANDS, depth), dtype=np.uint32) | np.uint32(1)
    hashes = np.concatenate([_bands(keys[start : start + 2000], multipliers) for start in range(0, len(keys), 2000)])
    buckets = np.empty(hashes.shape, np.int64)
    for band in range(_BANDS):
        numbers = pd.factorize(hashes[:, band])[0]
        buckets[:, band] = np.where(np.bincount(numbers)[numbers] > 1, numbers * _BANDS + band, -1)
    return buckets


def _bands(keys: Sequence[str], multipliers: np.ndarray) -> np.ndarray:
    # The empty word at the end of each key keeps pairs from spanning two keys.
    split = [[*key.encode(errors="replace").split(), b""] for key in keys]
    starts = np.cumsum([0, *map(len, split[:-1])])
    words = np.fromiter(map(crc32, chain.from_iterable(split)), np.uint64)
    following = np.roll(words, -1)
    pairs = np.where((words == 0) | (following == 0), words, words << np.uint64(32) | following)
    features = pd.util.hash_array(np.column_stack([words, pairs]).ravel()).astype(np.uint32)
    # Every band starts from the words that the tweet negates, so that it never shares a bucket with its negation.
    negated = np.where(np.isin(words, _NEGATOR_HASHES), following + np.uint64(1), np.uint64(0))
    bands = np.repeat(np.add.reduceat(negated, starts)[:, None], len(multipliers), axis=1)
    for band, row in enumerate(multipliers):
        for multiplier in row:
            least = np.minimum.reduceat(features * multiplier - np.uint32(1), 2 * starts)
            bands[:, band] = bands[:, band] * np.uint64(0x9E3779B97F4A7C15) + least
    return bands


_NEGATOR_HASHES = np.array([crc32(word.encode()) for word in NEGATORS], np.uint64)
