"""From rows of cells, as a text file or a sheet has them, to a table: the header, and rows that do not fit it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice, zip_longest

import pandas as pd

from indotweet.data import limits
from indotweet.data.cells import NUMBER, unique_names
from indotweet.data.names import METADATA, SENTIMENTS, TEXT, is_known, name_words
from indotweet.errors import UserError

Row = list[str]
HEAD = 200
"""The rows that the layout is judged from."""
_TITLE_ROWS = 30
_BLOCK = 20_000


@dataclass
class Table:
    """Every row and column of a source, with what the user should know about how it was read."""

    frame: pd.DataFrame
    notes: list[str] = field(default_factory=list)


def counted(number: int, noun: str) -> str:
    """`1 row`, `1,200 rows`."""
    return f"{number:,} {noun}{'s' * (number != 1)}"


def filled(row: Row) -> int:
    """How many of a row's cells hold something."""
    return sum(1 for cell in row if cell.strip())


def named_header(rows: list[Row], asked: Iterable[str] = ()) -> int | None:
    """The first row that has a usual or an asked-for column name, with nothing but a title above it."""
    asked = {name.casefold() for name in asked if not name.isdigit()}
    top = rows[:_TITLE_ROWS]
    known = [sum(is_known(cell) or cell.strip().casefold() in asked for cell in row) for row in top]
    usual = Counter(map(filled, rows)).most_common(1)[0][0] if rows else 0
    for index in sorted(range(len(top)), key=lambda index: -known[index]):
        if not known[index]:
            break
        above = max(map(filled, top[:index]), default=0)
        has_text = any(TEXT.is_name(cell) for cell in top[index])
        stands_out = above < filled(top[index]) or (index <= 5 and has_text and above < len(top[index]) + 1)
        if (known[index] > 1 or stands_out) and (has_text or filled(top[index]) >= min(usual, 3)):
            return index
    return None


def to_table(rows: Iterable[Row], name: str, asked: Iterable[str] = (), separator: str = "") -> Table:
    """Build the table. With a `separator`, cells that it split by mistake are joined again."""
    tally: Counter[str] = Counter()
    rows = _not_empty(rows, tally)
    head = list(islice(rows, HEAD))
    if not head:
        return Table(pd.DataFrame())
    limits.check_columns(max(map(len, head)), name)
    start, header = _layout(head, asked)
    notes = [f"Skipped {counted(start, 'row')} above the table, starting '{head[0][0][:40]}'."] if start else []
    body = head[start + (header is not None) :]
    width = Counter(map(len, body or head)).most_common(1)[0][0]
    if header is None:
        notes.append("Found no header, so the first row is data and columns are named by position.")
        names = [""] * width if width > 1 else ["text"]
    elif all(len(row) == len(header) + 1 and row[0].isdigit() for row in body) and body:
        names = ["", *header]  # R writes row numbers without a heading.
    else:
        names = header

    blocks = []
    rows = chain(body, rows)
    while block := list(islice(rows, _BLOCK)):
        if header is not None and header in block:
            tally["repeated header"] += block.count(header)
            block = [row for row in block if row != header]
        if set(map(len, block)) - {len(names)}:
            block = _mend(block, names, separator, name, tally)
        cells = zip_longest(*block, fillvalue="")
        blocks.append(pd.DataFrame({index: pd.array(column, dtype="str") for index, column in enumerate(cells)}))
    frame = pd.concat(blocks, ignore_index=True) if blocks else pd.DataFrame()
    names = [*names, *[""] * (frame.shape[1] - len(names))]
    frame = frame.reindex(columns=range(len(names))).astype("str").fillna("")
    unused = [index for index, title in enumerate(names) if not title.strip() and frame[index].eq("").all()]
    frame = frame.drop(columns=unused)
    frame.columns = pd.Index(unique_names([names[index] for index in frame.columns]))
    return Table(frame, notes + [_NOTES[kind].format(counted(count, "row")) for kind, count in tally.items()])


_NOTES = {
    "empty": "Skipped {} with nothing in any cell.",
    "repeated header": "Skipped {} repeating the header.",
    "split": "Joined the text again in {} where it held the separator without quotation marks.",
    "broken": "Joined {} to the row above, where a text held a line break without quotation marks.",
    "short": "Found {} with fewer cells than the header, and took the last cells as empty.",
    "long": "Found {} with more cells than the header, and kept those in columns named by position.",
}


def _not_empty(rows: Iterable[Row], tally: Counter[str]) -> Iterator[Row]:
    for row in rows:
        if (row and row[0].strip()) or filled(row):
            yield row
        else:
            tally["empty"] += 1


def _layout(head: list[Row], asked: Iterable[str]) -> tuple[int, Row | None]:
    """Where the table starts, and its header if it has one."""
    if (index := named_header(head, asked)) is not None:
        return index, head[index]
    usual = Counter(map(filled, head)).most_common(1)[0][0]
    index = next(index for index, row in enumerate(head) if filled(row) >= min(usual, 2))
    if _is_header(head[index], head[index + 1 :]):
        return index, head[index]
    return 0, None  # With no header to show where a title ends, a short first row may be a tweet without a label.


def _is_header(row: Row, below: list[Row]) -> bool:
    """Whether a row with none of the usual names still reads as names, and not as one more tweet."""
    cells = [cell.strip() for cell in row if cell.strip()]
    if cells == [str(number) for number in range(len(cells))]:  # pandas numbers columns that have no names.
        return True
    if len(row) == 1:
        words = name_words(row[0])
        one_word = len(row[0].split()) == 1 and len(words) > 1 and re.fullmatch(r"[A-Za-z]\w+", row[0].strip())
        return bool(one_word) or (len(words) <= 2 and TEXT.rank(row[0]) is not None)
    columns = [set(column) for column in zip_longest(*(other for other in below if other != row), fillvalue="")]
    for cell, column in zip(row, columns, strict=False):
        value = cell in column or cell.strip().lower() in SENTIMENTS or re.fullmatch(rf"{NUMBER}|.*\d\d:\d\d.*", cell)
        if cell.strip() and value:
            return False
    return all(len(cell.split()) <= 4 for cell in cells) or not METADATA.isdisjoint(map(str.lower, cells))


def _shape(cell: str) -> str:
    return re.sub(r"[^\W\d]+", "a", re.sub(r"\d+", "0", cell[:40]))


def _mend(block: list[Row], names: Row, separator: str, name: str, tally: Counter[str]) -> list[Row]:
    """Fit rows to the header, by what the columns hold in the rows that do fit."""
    width = len(names)
    regular = [row for row in block if len(row) == width][:1000]
    values = [set(column) for column in zip(*regular, strict=True)] or [set() for _ in names]
    shapes = [set(map(_shape, column)) for column in values]
    text = max(range(width), key=lambda index: (TEXT.is_name(names[index]), sum(c.count(" ") for c in values[index])))

    def fit(row: Row, columns: Iterable[int]) -> int:
        return sum((row[index] in values[index]) + (_shape(row[index]) in shapes[index]) for index in columns)

    mended: list[Row] = []
    after = range(text + 1, width)
    for row in block:
        if text and regular and mended and text < len(mended[-1]) and len(row) + len(mended[-1]) - 1 <= width:
            if len(mended[-1]) == text + 1 and not fit(row, [0]):
                mended[-1][text:] = [f"{mended[-1][text]}\n{row[0]}", *row[1:]]
                tally["broken"] += 1
                continue
        if len(row) > width and not (filled(row[width:]) == 0 and (fit(row, after) or not after)):
            limits.check_columns(len(row), name)
            end = text + len(row) - width + 1
            joined = [*row[:text], separator.join(row[text:end]), *row[end:]]
            # A comma in prose is followed by a space. One that separates cells is not.
            prose = all(cell.startswith(" ") for cell in row[text + 1 : end])
            evidence = fit(joined, after) - fit(row, after)
            if separator and (evidence > 0 or (evidence == 0 and (prose or (not after and bool(regular or not text))))):
                row = joined
                tally["split"] += 1
            elif fit(row, after) or not regular:
                tally["long"] += 1
            else:
                raise UserError(
                    f"{name} has {width} columns, but this row has {len(row)} cells: {separator.join(row)[:120]!r}. "
                    "Put its text in quotation marks, or remove the extra cells."
                )
        mended.append(row)
    if short := sum(len(row) < width for row in mended):
        tally["short"] += short
    return mended
