"""Repairing a tweet's characters, and cutting it into the words that its author wrote."""

import html
import re
import unicodedata
from collections.abc import Callable
from html.entities import html5
from typing import Literal, cast

import emoji
import regex
from anyascii import anyascii

from indotweet.text.escapes import unescape

Kind = Literal["link", "mention", "emoji", "emoticon", "hashtag", "word", "mark"]

_TOKEN = regex.compile(
    r"""
    (?P<link>
        (?i:https?:/[^\s<>"\p{Extended_Pictographic}]*(?<![,!?;)'”’])
        | (?:www\.|(?:pic\.twitter\.com|pic\.x\.com|t\.co|bit\.ly|s\.id|youtu\.be|wa\.me)/)[\w./?=&%\#-]*\w
        | httpurl\b | \[url\] | <url>))
    | (?P<mention> (?<![a-zA-Z0-9])@[a-zA-Z0-9_]+ | (?i:\[username\] | <username>))
    | (?P<emoji> (?=\p{Extended_Pictographic}|\p{Regional_Indicator}|\p{Emoji_Modifier}|[\#*0-9]\uFE0F?\u20E3)\X
        | ^:[a-z][a-z_-]+:$)
    | (?P<emoticon> [:;=]['-]?(?:\)+|\(+|[DPpv]\b) | -_+- | \^_*\^ | <3\b)
    | (?P<hashtag> \#\w+)
    | (?P<word> [\w\p{No}](?:(?:['’-]|(?<=\d)[.,:/](?=\d))?(?!https?://)[\w\p{No}])*)
    | (?P<mark> [.!?]+ | \X)
    """,
    regex.VERBOSE,
)
# Only with their semicolon: `html.unescape` alone would turn "vaksin&notifikasi" into "vaksin¬ifikasi".
_ENTITY = re.compile(r"&(?:amp;)*([a-zA-Z]{2,8}|#\d{1,7}|#[xX][0-9a-fA-F]{1,6});")
# What UTF-8 looks like when it has been read as a Western encoding. ftfy is too slow to be shown every tweet.
_MOJIBAKE = re.compile("[\xc2-\xf4][\x80-\u02ff\u2013-\u2122]|Ã ")
_INVISIBLE = regex.compile(r"[\p{Cf}\p{Cc}\p{Cs}\p{Variation_Selector}\u0332-\u0338\ufffd]")
_STYLED = regex.compile(
    r"[\u1d00-\u1d2b\u0262\u026a\u0274\u0280\u028f\u0299\u029c\u029f\ua730\ua731\U0001f150-\U0001f189]"
)
_TYPOGRAPHY = str.maketrans("‘’“”–—", "''\"\"--")


def repair(text: str) -> str:
    """Undo what happened to a tweet after it was written: escapes, HTML and mojibake."""
    text = unescape(text)
    if "&" in text:
        text = _ENTITY.sub(_character, text)
    if not text.isascii() and _MOJIBAKE.search(text):
        from ftfy import fix_encoding

        text = fix_encoding(text)
    return text


def _character(entity: re.Match[str]) -> str:
    known = entity[1].startswith("#") or f"{entity[1]};" in html5
    return html.unescape(f"&{entity[1]};") if known else f"&{entity[1]};"


def tokens(chunk: str) -> list[tuple[Kind, str]]:
    """Cut a run of characters without spaces into words, links, emoji and the like. Nothing is lost."""
    if chunk.isascii() and chunk.isalpha() and len(chunk) != len("httpurl"):
        return [("word", chunk)]
    return [(cast(Kind, match.lastgroup), match[0]) for match in _TOKEN.finditer(chunk)]


def emoji_name(token: str) -> str:
    """As in `:loudly_crying_face:`. No emoji is 50 characters long, and `demojize` is slow on a longer chain."""
    return emoji.demojize(token[:50])


def plain(token: str) -> str:
    """In lower case, with ordinary letters for bold, italic, wide, circled and small-capital ones."""
    if not token.isascii():
        token = unicodedata.normalize("NFKC", _INVISIBLE.sub("", token))
        token = _STYLED.sub(lambda letter: anyascii(letter[0]), token).translate(_TYPOGRAPHY)
    return token.lower()


class PerChunk[Value](dict[str, Value]):
    """The results of a function of one chunk, kept because a corpus repeats its words. Its size is bounded."""

    def __init__(self, function: Callable[[str], Value]) -> None:
        self.function = function

    def __missing__(self, chunk: str) -> Value:
        if len(self) >= 300_000:
            self.clear()
        value = self[chunk] = self.function(chunk)
        return value
