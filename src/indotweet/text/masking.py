"""Hiding what points to a person: mentions, links, e-mail addresses, and phone, identity and account numbers."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from indotweet.text.tokens import repair

MASKS = {"email": "•••@•••", "link": "http://•••", "mention": "@•••", "phone": "08•••", "number": "•••"}
"""What stands in for each. They need no translation, and hold no word that could become a term."""

_DOMAINS = "com|net|org|id|co|ly|me|io|gl|ee|be|tv|cc|gg|xyz|gov|edu"
_PROVIDERS = "gmail|yahoo|ymail|hotmail|outlook|icloud"
MENTION = re.compile(r"@\w+(?:[.\u2010\u2011-]\w+)*")
"""Outside Twitter, a name may hold full stops and hyphens."""
_DATE_OR_HOURS = r"""\d\d?[./-]\d\d?[./-](?:19|20)\d\d\b|(?:19|20)\d\d[./-]\d\d[./-]\d\d\b
    |\d\d\.\d\d[ ]?-[ ]?\d\d\.\d\d\b"""
_AMOUNT_OR_YEARS = r"\d{1,3}(?:[.,]\d{3})+(?![.,]?\d)|\d[.,]\d+(?![.\d-])|(?:(?:19|20)\d\d\b[ -]{0,3}){2}"
_PRIVATE = re.compile(
    rf"""(?P<link>(?:https?:/|www\.)\S+)
    |(?P<email>(?<![\w.+-])[\w.+-]++(?:(?:@|[ ]?[(\[]at[)\]][ ]?)[\w-]+(?:\.[\w-]+)+
        |(?:[ ]?@[ ]?|[ ]at[ ]|[ ]?[(\[]at[)\]][ ]?)(?:{_PROVIDERS})\b(?:[ ]?(?:\.|[(\[]?dot[)\]]?)[ ]?(?:com?|id)\b)*))
    |(?P<mention>{MENTION.pattern})
    |(?P<bare>(?<![\w.-])(?:[\w-]+\.)+(?:(?:{_DOMAINS})\b(?:/\S*)?|[a-z]{{2,6}}/\S+))
    |(?=[\d(+])(?<!\d)(?<!\d[.,])(?:(?P<public>{_DATE_OR_HOURS})
        |(?P<phone>(?:\(?\+[ ]?\d|\(?0[1-9]|62(?![.,]\d{{3}}[.,])(?=[ .-]?[2-8])
                |8(?=\d\d[ -]\d{{4}}[ -]\d{{3}}|\d{{9}}))
            (?:[\s./()\u2010-\u2015-]{{0,3}}\d){{7,13}}\d*)
        |(?<!rp)(?<!rp[. ])(?<!rp\.[ ])(?!{_AMOUNT_OR_YEARS})
            (?P<number>\d(?:(?:[ ]?[.-][ ]?|[ ])?\d){{14,}}|\d(?:[.-]?\d|[ ](?=\d{{3}})\d){{9,}}))""",
    re.IGNORECASE | re.VERBOSE,
)
"""A number of ten digits or more is someone's, unless it is written as an amount, a date or a row of years."""

_SPLIT_ADDRESS = re.compile(
    r"""(?<!\S)(?:(?:\S+[ ][.+][ ]){0,4}\S+[ ]@[ ]\S+(?:[ ]\.[ ]\S+){1,3}?(?![ ]\.[ ](?:id|com)\b)
    |(?:\S+[ ]\.[ ]){1,3}(?:com|net|org|id|ly)(?:[ ]/[ ]\S+)*)(?!\S)""",
    re.IGNORECASE | re.VERBOSE,
)


def _mask_of(match: re.Match[str]) -> str:
    return match["public"] or MASKS.get(match.lastgroup or "", MASKS["link"])


def mask_text(text: str) -> str:
    """`text` with each mention, link, e-mail address and personal number replaced by its mask."""
    mended = unicodedata.normalize("NFKC", repair(text))
    masked = _PRIVATE.sub(_mask_of, mended)
    return text if masked == mended else masked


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
    for match in reversed([match for match in _PRIVATE.finditer("".join(pieces)) if not match["public"]]):
        first, stop = bisect_right(ends, match.start()), bisect_right(ends, match.end() - 1) + 1
        masked[0][first:stop] = [_mask_of(match)] + [""] * (stop - first - 1)
        masked[1][first:stop] = [sum(masked[1][first:stop])] + [0.0] * (stop - first - 1)
    kept = [place for place, word in enumerate(masked[0]) if word]
    return [masked[0][i] for i in kept], [masked[1][i] for i in kept], [masked[2][i] for i in kept]
