"""Characters that a scraper saved as escapes or as HTML, turned back into what the author wrote."""

import re

from indotweet.text.lexicon import roots

_ESCAPE = re.compile(
    r"""
    (?P<path> (?<![\w\\])(?:[C-Hcd]:|\\(?=\\[A-Za-z]+\\[A-Za-z]))\\(?!n[^a-z])(?:[\w .-]{1,30}\\)*\S* )
    | (?P<bytes> (?:\\{1,2}x[89a-fA-F][0-9a-fA-F])+
        | <[c-f][0-9a-f]>(?:<[89a-f][0-9a-f]>|<U\+00[89AB][0-9A-F]>)+ )
    | (?P<points> (?:\\{1,2}u[0-9a-fA-F]{4}|\\{1,2}U00(?:0[0-9a-fA-F]|10)[0-9a-fA-F]{4}
        |<U\+(?:00(?:0[0-9A-F]|10)|[01])?[0-9A-F]{4}>)+ )
    | \\{1,2}(?P<space>[nrt])(?=(?P<rest>[a-z]*))
    | \\(?P<mark>["']|/(?=\w|\\/))
    | _x000[DA]_
    """,
    re.VERBOSE,
)
_BREAK = re.compile(r"<br ?/?>|</p>\s*<p>", re.IGNORECASE)
# Only a pair is markup. <s> is left out, since in a tweet it is far likelier to be what someone typed.
_PAIR = re.compile(r"<(a|b|i|u|p|em|strong|del|strike|span)(?: [a-z-]+=[^<>]*)?>([^<]*(?:<(?!/?\1\b)[^<]*){0,20})</\1>")
_SPACES = {"n": "\n", "r": "\r", "t": "\t"}


def unescape(text: str) -> str:
    r"""`\n`, `\xf0\x9f\x98\xa1`, `\ud83d\ude21`, R's `<U+0001F621>` and YouTube's `<br>`, as what they stand for."""
    if "\\" in text or "<" in text or "_x000" in text:
        text = _BREAK.sub("\n", _ESCAPE.sub(_written, text))
        for _ in range(3):  # Tags nest, as in a bold link.
            text = _PAIR.sub(r"\2", text)
    return text


def _written(escape: re.Match[str]) -> str:
    if escape["bytes"]:
        return _from_bytes(bytes.fromhex("".join(re.findall(r"(?i)[89a-f][0-9a-f](?![0-9a-f])", escape[0]))))
    if escape["points"]:
        return _paired("".join(chr(int(code, 16)) for code in re.findall("[0-9a-fA-F]{4,8}", escape[0])))
    if letter := escape["space"]:
        return escape[0] if _starts_word(letter, escape["rest"]) else _SPACES[letter]
    return escape["path"] or escape["mark"] or "\n"


def _starts_word(letter: str, rest: str) -> bool:
    r"""Whether a backslash stands for a slash, as in `ya\tidak` and `positif\negatif`."""
    word = letter + rest
    return len(rest) > 2 and (word in ("nggak", "ngga") or (word in roots() and (letter != "n" or rest not in roots())))


def _from_bytes(data: bytes) -> str:
    if len(data) == 1:  # Python's repr writes é as \xe9.
        return data.decode("latin-1")
    try:
        return _paired(data.decode(errors="surrogatepass"))  # R on Windows writes each half of an emoji as UTF-8.
    except UnicodeDecodeError:
        return data.decode(errors="replace")  # The tweet was cut in the middle of a character.


def _paired(text: str) -> str:
    """JSON writes an emoji as two halves."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
