"""Finding a table's header among its first rows. A title above it may be skipped, but never a tweet."""

import re
from collections.abc import Iterable
from itertools import zip_longest
from statistics import mode

from indotweet.data.columns.cells import NUMBER, shape
from indotweet.data.columns.finding import is_prose
from indotweet.data.columns.names import DATE, METADATA, SENTIMENTS, TEXT, is_known, name_words

type Row = list[str]
HEAD = 200
"""The rows that the layout is judged from."""
_TITLE_ROWS = 10
"""More sentences than this above a header are tweets, however they look."""


def filled(row: Row) -> int:
    """How many of a row's cells hold something."""
    return sum(1 for cell in row if cell.strip())


def named_header(rows: list[Row], asked: Iterable[str] = ()) -> int | None:
    """The position of the row with the most usual or asked-for column names, if it is a header."""
    asked = {name.casefold() for name in asked if not name.isdigit()}
    usual, prose = mode(map(filled, rows or [[]])), [is_prose(column) for column in _columns(rows)]
    shapes = [mode(map(shape, column[:30])) for column in _columns(rows)]

    def is_name(row: Row, at: int) -> bool:
        if row[at].strip().casefold() in asked:
            return True
        if prose[at] or not is_known(row[at]):
            return is_known(row[at])
        # "tweet" or "waktu" may be one of the few values of a column that stands beside the tweets.
        repeats = any(other[at : at + 1] == [row[at]] and other != row for other in rows)
        certain = re.search("(?i)label|senti", row[at]) or (DATE.is_name(row[at]) and "0" in shapes[at])
        return not repeats and bool(certain or not any(prose) or is_header(row, rows))

    found = [[cell for at, cell in enumerate(row) if is_name(row, at)] for row in rows]
    ranks = {at: (len(names), any(map(TEXT.is_name, names))) for at, names in enumerate(found) if names}
    for index in sorted(ranks, key=ranks.__getitem__, reverse=True):
        row, (names, has_text) = rows[index], ranks[index]
        if max(map(filled, rows[:index]), default=0) < filled(row) and (has_text or filled(row) >= min(usual, 3)):
            return index
        if names > 1 or (has_text and filled(row) >= usual and is_header(row, rows)):
            return index
    return None


def layout(top: dict[int, Row], asked: Iterable[str]) -> tuple[int, Row | None]:
    """How many rows are titles, and the header if there is one. `top` has the first filled rows by their numbers."""
    rows, numbers = list(top.values()), list(top)
    index = named_header(rows, asked)
    if index is None:
        # The column of row numbers that pandas writes has no name.
        enough = min(mode(map(filled, rows)), 2)
        index = next(index for index, row in enumerate(rows) if filled(row) + (row[0] == "") >= enough)
        if not is_header(rows[index], rows[index + 1 :]):
            return 0, None  # With no header to show where a title ends, a short row may be a tweet without a label.
    apart = index > 0 and numbers[index] > numbers[index - 1] + 1
    if index and _has_tweets(rows[:index], rows[index], rows[index + 1 :], apart):
        return 0, rows[index] if len(rows[index]) > 1 else None
    return index, rows[index]


def is_header(row: Row, others: list[Row]) -> bool:
    """Whether a row reads as names, and not as one more of the others."""
    cells = [cell.strip() for cell in row if cell.strip()]
    if cells == [str(number) for number in range(len(cells))]:  # pandas numbers columns that have no names.
        return True
    if len(row) == 1:
        words = name_words(row[0])
        one_word = len(row[0].split()) == 1 and len(words) > 1 and re.fullmatch(r"[A-Za-z]\w+", row[0].strip())
        return bool(one_word) or words == ("data",) or (len(words) <= 2 and TEXT.rank(row[0]) is not None)
    is_value = re.compile(rf"{NUMBER}|.*\d\d:\d\d.*").fullmatch
    if any(cell.lower() in SENTIMENTS or is_value(cell[:200]) for cell in cells):
        return False
    if _fits(row, [other for other in others if other != row]):
        return False
    return all(len(cell.split()) <= 4 for cell in cells) or not METADATA.isdisjoint(map(str.lower, cells))


def _has_tweets(above: list[Row], header: Row, below: list[Row], apart: bool) -> bool:
    """Whether the rows above a header are data, as when a scraper adds its header to a file that it began without."""
    if len(header) == 1:
        return not apart or len(above) > _TITLE_ROWS
    spaces = ["".join(column).count(" ") for column in _columns([header, *(below or above)])]
    text = max(range(len(header)), key=lambda at: (TEXT.is_name(header[at]), spaces[at]))
    written = [row for row in above if "".join(row[text : text + 1]).strip()]
    sentences = [row for row in written if is_prose([row[text]])]
    if len(written) > _TITLE_ROWS or any(_fits(row, below) for row in (sentences if apart else written)):
        return True
    return not apart and any(filled(row) >= filled(header) for row in sentences)


def _fits(row: Row, others: list[Row]) -> bool:
    """Whether a cell is one of its column's values, or has the digits that they usually have."""
    return any(
        cell.strip() and (cell in column or ("0" in shape(cell) and shape(cell) == mode(map(shape, column))))
        for cell, column in zip(row, _columns(others), strict=False)
    )


def _columns(rows: list[Row]) -> list[tuple[str, ...]]:
    return list(zip_longest(*rows, fillvalue=""))
