"""From rows of cells, as a text file or a sheet has them, to a table: the header, and rows that do not fit it."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice, zip_longest
from statistics import mode
from typing import Any

import pandas as pd

from indotweet.data import limits
from indotweet.data.columns.cells import NUMBER, STRING, unique_names
from indotweet.data.columns.names import METADATA, SENTIMENTS, TEXT, is_known, name_words
from indotweet.data.formats.ragged import mend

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
    usual = mode(map(filled, rows or [[]]))
    for index in sorted(range(len(top)), key=lambda index: -known[index]):
        if not known[index]:
            break
        above = max(map(filled, top[:index]), default=0)
        has_text = any(TEXT.is_name(cell) for cell in top[index])
        stands_out = above < filled(top[index]) or (index <= 5 and has_text and above < len(top[index]) + 1)
        if (known[index] > 1 or stands_out) and (has_text or filled(top[index]) >= min(usual, 3)):
            return index
    return None


def to_table(
    rows: Iterable[Row] | pd.DataFrame, name: str, asked: list[str], separator: str = "", tally: Any = None
) -> Table:
    """Build the table from rows, or from a frame of them. Cells that `separator` split by mistake are joined again."""
    tally = Counter() if tally is None else tally
    if isinstance(rows, pd.DataFrame):
        whole = _without(rows, lambda _, cells: cells.eq("") | cells.str.isspace(), "empty", tally)
        head = whole.head(HEAD).to_numpy().tolist()
    else:
        whole, rows = None, _not_empty(rows, tally)
        head = list(islice(rows, HEAD))
    if not head:
        return Table(pd.DataFrame())
    limits.check_columns(max(map(len, head)), name)
    start, header = _layout(head, asked)
    notes = [f"Skipped {counted(start, 'row')} above the table, starting '{head[0][0][:40]}'."] if start else []
    start += header is not None
    if header is None:
        notes.append("Found no header, so the first row is data.")
        # A cell that starts with a space is the rest of a sentence, unless every separator has a space after it.
        width = mode(1 + sum(not cell.startswith(" ") for cell in row[1:]) for row in head)
        width = width if width > 1 else mode(map(len, head))
        names = [""] * width if width > 1 else ["text"]
    elif head[start:] and all(len(row) == len(header) + 1 and row[0].isdigit() for row in head[start:]):
        names = ["", *header]  # R writes row numbers without a heading.
    else:
        names = header

    frame = _frame(chain(head[start:], rows), names, separator, name, tally) if whole is None else whole.iloc[start:]
    names = [*names, *[""] * (frame.shape[1] - len(names))]
    if header is not None:
        frame = _without(frame, lambda at, cells: cells.eq(names[at]), "header", tally)
    if len(frame) and _is_footer(last := frame.iloc[-1].tolist()):
        notes.append(f"Skipped the last row, '{' '.join(last).strip()[:40]}', which is not a tweet.")
        frame = frame.iloc[:-1]
    used = [index for index, title in enumerate(names) if title.strip() or frame[index].ne("").any()]
    frame = frame[used].set_axis(unique_names([names[index] for index in used]), axis=1).reset_index(drop=True)
    return Table(frame, notes + [_NOTES[kind].format(counted(count, "row")) for kind, count in (+tally).items()])


def _frame(rows: Iterator[Row], names: Row, separator: str, source: str, tally: Counter[str]) -> pd.DataFrame:
    """A block at a time, since cells take several times as much memory in lists as in a frame."""
    blocks = [pd.DataFrame(columns=range(len(names)), dtype=STRING)]
    while block := list(islice(rows, _BLOCK)):
        block = block if set(map(len, block)) == {len(names)} else mend(block, names, separator, source, tally)
        blocks.append(pd.DataFrame(dict(enumerate(zip_longest(*block, fillvalue=""))), dtype=STRING))
    return pd.concat(blocks, ignore_index=True).fillna("")


def _without(
    frame: pd.DataFrame, test: Callable[[int, pd.Series], pd.Series], kind: str, tally: Counter[str]
) -> pd.DataFrame:
    """The frame without the rows whose every cell passes the test, which are counted."""
    found = frame
    for position in frame.columns:
        found = found[test(position, found[position])]
        if found.empty:
            return frame
    tally[kind] += len(found)
    return frame.drop(index=found.index)


_NOTES = {
    "empty": "Skipped {} with nothing in any cell.",
    "header": "Skipped {} repeating the header.",
    "bare": "Kept the quotation marks as text in {} where they do not enclose a cell.",
    "split": "Joined the text again in {} where it held the separator without quotation marks.",
    "broken": "Joined {} to the row above, where a text held a line break without quotation marks.",
    "short": "Found {} with fewer cells than the header, and took the last cells as empty.",
    "long": "Found {} with more cells than the header, and kept those in columns named by position.",
}


def _not_empty(rows: Iterable[Row], tally: Counter[str]) -> Iterator[Row]:
    for row in rows:
        if any(map(str.strip, row)):
            yield row
        else:
            tally["empty"] += 1


def _is_footer(row: Row) -> bool:
    """A spreadsheet's totals, or the fence that ends a table copied from a chat."""
    first, *others = (cell.strip() for cell in row if cell.strip())
    totals = re.fullmatch(r"(?i)(grand )?total:?|jumlah:?", first) and len(row) > 1
    return first == "```" or bool(totals and not any(re.search(r"[^\W\d]", cell) for cell in others))


def _layout(head: list[Row], asked: Iterable[str]) -> tuple[int, Row | None]:
    """Where the table starts, and its header if it has one."""
    if (index := named_header(head, asked)) is not None:
        return index, head[index]
    usual = mode(map(filled, head))
    # The column of row numbers that pandas writes has no name.
    index = next(index for index, row in enumerate(head) if filled(row) + (row[0] == "") >= min(usual, 2))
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
        return bool(one_word) or words == ("data",) or (len(words) <= 2 and TEXT.rank(row[0]) is not None)
    columns = [set(column) for column in zip_longest(*(other for other in below if other != row), fillvalue="")]
    for cell, column in zip(row, columns, strict=False):
        value = cell in column or cell.strip().lower() in SENTIMENTS or re.fullmatch(rf"{NUMBER}|.*\d\d:\d\d.*", cell)
        if cell.strip() and value:
            return False
    return all(len(cell.split()) <= 4 for cell in cells) or not METADATA.isdisjoint(map(str.lower, cells))
