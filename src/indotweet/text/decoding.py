"""From a file's bytes to lines of text, and the separator of their cells."""

import codecs
import csv
import io
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from indotweet.errors import UserError

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_PART = 2**20
SEPARATORS = "\t|;,"
"""Those that are rarer in a tweet come first, and win a tie."""


@contextmanager
def as_utf8(data: bytes, name: str) -> Iterator[bytes]:
    """A text file's bytes in UTF-8, without a byte-order mark. They are checked only where the block decodes them."""
    from charset_normalizer import from_bytes

    # Tweets are full of what the library counts as mess, so any encoding that fits will do, and the order decides.
    fitting = from_bytes(_telling_part(data), cp_isolation=_ENCODINGS, threshold=100, preemptive_behaviour=False)
    names = {name for match in fitting for name in match.could_be_from_charset}
    encoding = next((encoding for encoding in _ENCODINGS if encoding in names), "utf_8")
    try:
        yield data.removeprefix(codecs.BOM_UTF8) if encoding == "utf_8" else data.decode(encoding).encode()
    except UnicodeDecodeError as error:
        near = error.object[max(error.start - 30, 0) : error.end + 10]
        raise UserError(
            f"{name} is not text in one encoding (UTF-8, UTF-16 or Windows-1252) throughout: see {near!r}. "
            'Save it again as "CSV UTF-8".'
        ) from None


def _telling_part(data: bytes) -> bytes:
    """The first megabyte that is not plain ASCII, to a line's end. Judging a whole file costs more than parsing it."""
    start = next((at for at in range(0, len(data), _PART) if not data[at : at + _PART].isascii()), 0)
    end = data.find(b"\n", start + _PART)
    return data if end < 0 or b"\0" in data[:1000] else data[start:end]


def separator_of(sample: str) -> str:
    """The separator that cuts the largest share of the rows into the same number of cells."""

    def regularity(separator: str) -> float:
        widths = Counter(len(row) for row in csv.reader(io.StringIO(sample, newline=""), delimiter=separator) if row)
        return max((rows / widths.total() for width, rows in widths.items() if width > 1), default=0)

    return max(SEPARATORS, key=regularity)
