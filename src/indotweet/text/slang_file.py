"""Reading a user's own slang lexicon."""

import csv
import io
import json
from pathlib import Path

from indotweet.errors import UserError
from indotweet.text.decoding import as_utf8, separator_of

_SHAPE = "two columns (the informal word, then its standard form) in CSV or TSV, or a JSON object"
_HEADINGS = {"informal", "slang", "alay", "singkatan", "tidak_baku", "tidak baku", "kata_tidak_baku", "before"}
_FORMAL_HEADINGS = {"formal", "baku", "kata_baku", "kata baku", "standard", "normal", "after"}


def read_slang(path: Path) -> dict[str, str]:
    """Informal words and their standard forms. An empty standard form removes the word."""
    if not path.is_file():
        raise UserError(f"There is no lexicon at {path}. Check the path given to --lexicon.")
    with as_utf8(path.read_bytes(), str(path)) as data:
        text = data.decode()
    try:
        if text.lstrip().startswith("{"):
            rows = [list(pair) for pair in json.loads(text).items()]
        else:
            rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=separator_of(text[:50_000])))
    except (ValueError, RecursionError, csv.Error) as error:
        raise UserError(f"The lexicon {path} should hold {_SHAPE}, but cannot be read: {error}.") from None
    rows = [row for row in rows if "".join(map(str, row)).strip()]
    informal = 0
    for place, row in enumerate(
        rows[:10]
    ):  # A title may stand above the header, whose columns may be either way round.
        named = [str(cell).strip().lower() in _HEADINGS for cell in row[:2]]
        formal = any(str(cell).strip().lower() in _FORMAL_HEADINGS for cell in row[:2])
        if any(named) and (formal or (place == 0 and named[0])):
            rows, informal = rows[place + 1 :], named.index(True)
            break
    for row in rows or [[]]:
        if len(row) < 2 or not isinstance(row[1], str):
            raise UserError(f"The lexicon {path} should hold {_SHAPE}, but has {str(row)[:80]}.")
    return {row[informal].strip(): row[1 - informal].strip() for row in rows}
