"""From a file's bytes to lines of text, and the separator of their cells."""

import io

from indotweet.errors import UserError

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
SEPARATORS = ",;\t|"


def open_text(data: bytes, name: str) -> io.TextIOWrapper:
    """The bytes as text, with their line ends untouched."""
    from charset_normalizer import from_bytes

    # Tweets are full of what the library counts as mess, so any encoding that fits will do, and the order decides.
    fitting = from_bytes(data, cp_isolation=_ENCODINGS, threshold=100, preemptive_behaviour=False)
    names = {name for match in fitting for name in match.could_be_from_charset}
    encoding = next((encoding for encoding in _ENCODINGS if encoding in names), None)
    if encoding is None:
        raise UserError(f'{name} is not text in UTF-8, UTF-16 or Windows-1252. Save it again as "CSV UTF-8".')
    return io.TextIOWrapper(io.BytesIO(data), encoding.replace("utf_8", "utf_8_sig"), newline="")


def separator_of(sample: str) -> str:
    """The separator that gives the most regular rows, by CleverCSV's measure."""
    from clevercsv.detect_pattern import pattern_score
    from clevercsv.dialect import SimpleDialect

    return max(SEPARATORS, key=lambda separator: pattern_score(sample, SimpleDialect(separator, '"', "")))
