"""The tweets themselves: joined from their columns, decoded, and made whole where the file has the rest."""

import codecs
import re
from bisect import bisect_left

import pandas as pd

from indotweet.data.columns.cells import column_text
from indotweet.data.columns.finding import is_prose
from indotweet.data.columns.names import TEXT

_BYTES_LITERAL = r"""(?:b'[ -~]*'|b"[ -~]*")"""
_BYTE = re.compile(rb"\\(?:x[0-9a-fA-F]{2}|[nrt\\'\"])")
_START = 50
"""So many characters of a cut tweet are enough to tell that another text is the same tweet."""
_CUT = rf"(?s)(RT @\w+: )?(.{{{_START},}}?) ?(?:…|\.\.\.)(?: https?://\S+)?"


def joined_text(columns: pd.DataFrame) -> pd.Series:
    """The columns' cells as text, with a space between."""
    text, *others = (column_text(column) for _, column in columns.items())
    for other in others:
        text = (text + " " + other).str.strip()
    return text


def from_bytes_literals(text: pd.Series) -> pd.Series:
    """The rows that are a bytes' repr, decoded. Old tweepy tutorials write `tweet.text.encode("utf-8")` to a CSV."""
    literals = text[text.str.startswith("b'") | text.str.startswith('b"')]

    def decoded(literal: str) -> str:
        data = _BYTE.sub(lambda escape: codecs.decode(escape[0], "unicode_escape").encode("latin-1"), literal.encode())
        return data[2:-1].decode(errors="replace")

    return literals[literals.str.fullmatch(_BYTES_LITERAL)].map(decoded)


def made_whole(text: pd.Series, others: pd.DataFrame) -> pd.Series:
    """The rows that were cut short, with the rest of their text.

    The rest may be in another column of the row, such as `retweeted_status.full_text`. That of a retweet may also be in
    another row, as long as just one text starts in that way.
    """
    named = (column for title, column in others.items() if TEXT.rank(str(title)) is not None)
    beside = [column for column in named if is_prose(column_text(column.head(1000)))]
    if beside:
        cut = text[text.str.contains(r"…|\.\.\.")]
    else:
        cut = text[text.str.endswith("…") | text.str.endswith("...")]
        cut = cut[cut.str.startswith("RT @")]
    matches = {row: match for row, tweet in cut.items() if (match := re.fullmatch(_CUT, tweet[:1000]))}
    starts = {match[2][:_START] for match in matches.values() if match[1]}
    originals = sorted(set(text[text.str.slice(0, _START).isin(starts)])) if starts else []
    cells = [column_text(column[cut.index]).to_dict() for column in beside]
    whole = {}
    for row, match in matches.items():
        retweet, start = match[1] or "", match[2]
        found = [column[row] for column in cells if _completes(column[row], start)]
        if retweet and not found:
            first = bisect_left(originals, start)
            found = [other for other in originals[first : first + 5] if _completes(other, start)]
        if len(set(found)) == 1:
            whole[row] = retweet + found[0]
    return pd.Series(whole, dtype=text.dtype)


def _completes(whole: str, start: str) -> bool:
    return whole.startswith(start) and re.match(r"(?! ?(?:…|\.\.\.))\s*\S", whole[len(start) :]) is not None
