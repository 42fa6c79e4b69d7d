"""Hiding what points to a person: mentions, links, e-mail addresses and phone numbers."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from indotweet.text.tokens import repair

MASKS = {"email": "•••@•••", "link": "http://•••", "mention": "@•••", "phone": "08•••"}
"""What stands in for each. They need no translation, and hold no word that could become a term."""

_DOMAINS = "com|net|org|id|co|ly|me|io|gl|ee|be|tv|cc|gg|xyz|gov|edu"
_PRIVATE = re.compile(
    rf"""(?P<link>(?:https?:/|www\.)\S+)
    |(?P<email>(?<![\w.+-])[\w.+-]+(?:@|[ ]?[(\[]at[)\]][ ]?)[\w-]+(?:\.[\w-]+)+)
    |(?P<mention>@\w+(?:\.\w+)*)
    |(?P<bare>(?<![\w.-])(?:[\w-]+\.)+(?:(?:{_DOMAINS})\b(?:/\S*)?|[a-z]{{2,6}}/\S+))
    |(?P<phone>(?<!\d)(?<!\d[.,])(?!\d\d[.-]\d\d[.-](?:19|20)\d\d\b|\d\d\.\d\d[ ]?-[ ]?\d\d\.\d\d\b)
        (?:\(?\+[ ]?\d|\(?0[1-9]|62(?![.,]\d{{3}}[.,])(?=[ .-]?[2-8])|8(?=\d\d[ -]\d{{4}}[ -]\d{{3}}|\d{{9}}))
        (?:[\s.()\u2010-\u2015-]{{0,3}}\d){{7,13}}\d*)""",
    re.IGNORECASE | re.VERBOSE,
)

_SPLIT_ADDRESS = re.compile(
    r"""(?<!\S)(?:(?:\S+[ ][.+][ ]){0,4}\S+[ ]@[ ]\S+(?:[ ]\.[ ]\S+){1,3}?(?![ ]\.[ ](?:id|com)\b)
    |(?:\S+[ ]\.[ ]){1,3}(?:com|net|org|id|ly)(?:[ ]/[ ]\S+)*)(?!\S)""",
    re.IGNORECASE | re.VERBOSE,
)


def _mask_of(match: re.Match[str]) -> str:
    return MASKS.get(match.lastgroup or "", MASKS["link"])


def mask_text(text: str) -> str:
    """`text` with each mention, link, e-mail address and phone number replaced by its mask."""
    masked, count = _PRIVATE.subn(_mask_of, unicodedata.normalize("NFKC", repair(text)))
    return masked if count else text


def address_places(words: Sequence[str]) -> set[int]:
    """The places of the pieces of e-mail addresses and bare domains, among words whose spacing is not known."""
    if "." not in words:
        return set()
    line = " ".join(word.replace(" ", "") for word in words)
    spans = [(line.count(" ", 0, match.start()), match[0].count(" ")) for match in _SPLIT_ADDRESS.finditer(line)]
    return {first + step for first, more in spans for step in range(more + 1)}


def spaces_before(words: Sequence[str], text: str) -> list[bool]:
    """For each word, whether `text` has a space before it."""
    spaces, end, text = [], 0, repair(text)
    for word in words:
        start = text.find(word, end, end + len(word) + 40)
        spaces.append(start < 0 or any(map(str.isspace, text[end:start])))
        end = end if start < 0 else start + len(word)
    return spaces


def join_words(words: Sequence[str], spaces: Sequence[bool]) -> str:
    """The text that `words` came from."""
    return "".join(" " * space + word for word, space in zip(words, spaces, strict=True)).strip()


def mask_words(
    words: Sequence[str], scores: Sequence[float], spaces: Sequence[bool]
) -> tuple[list[str], list[float], list[bool]]:
    """Mask a tweet that is already in words. A phone number may be several, and its mask takes all their scores."""
    pieces = [" " * space + unicodedata.normalize("NFKC", word) for word, space in zip(words, spaces, strict=True)]
    ends = list(accumulate(map(len, pieces)))
    masked = list(words), list(scores), list(spaces)
    for match in reversed(list(_PRIVATE.finditer("".join(pieces)))):
        first, stop = bisect_right(ends, match.start()), bisect_right(ends, match.end() - 1) + 1
        masked[0][first:stop] = [_mask_of(match)] + [""] * (stop - first - 1)
        masked[1][first:stop] = [sum(masked[1][first:stop])] + [0.0] * (stop - first - 1)
    kept = [place for place, word in enumerate(masked[0]) if word]
    return [masked[0][i] for i in kept], [masked[1][i] for i in kept], [masked[2][i] for i in kept]
