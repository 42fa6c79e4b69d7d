"""From rows of cells, as a text file or a sheet has them, to a table without titles, empty rows and totals."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice, zip_longest
from statistics import mode

import numpy as np
import pandas as pd

from indotweet.data import limits
from indotweet.data.columns.cells import STRING, unique_names
from indotweet.data.columns.names import TEXT
from indotweet.data.formats.header import HEAD, Row, is_header, layout
from indotweet.data.formats.ragged import mend

_BLOCK = 20_000
_NOTES = {
    "empty": "Skipped {} with nothing in any cell.",
    "header": "Skipped {} repeating the header.",
    "bare": "Kept the quotation marks as text in {} where they do not enclose a cell.",
    "split": "Joined the text again in {} where it held the separator without quotation marks.",
    "broken": "Joined {} to the row above, where a text held a line break without quotation marks.",
    "short": "Found {} with fewer cells than the header, and took the last cells as empty.",
    "long": "Found {} with more cells than the header, and kept those in columns named by position.",
}


@dataclass
class Table:
    """Every row and column of a source, with what the user should know about how it was read."""

    frame: pd.DataFrame
    notes: list[str] = field(default_factory=list)
    sheet_row: np.ndarray | None = None
    """The number that a spreadsheet shows beside each row, where the source is one that it opens."""


def counted(number: int, noun: str) -> str:
    """`1 row`, `1,200 rows`."""
    return f"{number:,} {noun}{'s' * (number != 1)}"


def to_table(
    rows: Iterable[Row] | pd.DataFrame,
    name: str,
    asked: list[str],
    separator: str = "",
    tally: Counter[str] | None = None,
) -> Table:
    """Build the table from rows, or from a frame of them. Cells that `separator` split by mistake are joined again."""
    tally = Counter() if tally is None else tally
    if isinstance(rows, pd.DataFrame):
        whole = rows.set_axis(pd.RangeIndex(1, len(rows) + 1))
        whole = _without(whole, lambda _, cells: cells.eq("") | cells.str.isspace(), "empty", tally)
        top = dict(zip(whole.index[:HEAD], whole.head(HEAD).to_numpy().tolist(), strict=True))
    else:
        whole, rest = None, _numbered(rows, tally)
        top = dict(islice(rest, HEAD))
    if not (head := list(top.values())):
        return Table(pd.DataFrame())
    limits.check_columns(max(map(len, head)), name)
    start, header = layout(top, asked)
    notes = [f"Skipped {counted(start, 'row')} above the table, starting '{''.join(head[0])[:40]}'."] if start else []
    leads = head[start] == header
    start += leads
    names = _names(header, head[start:])
    if whole is None:
        frame = _frame(chain(islice(top.items(), start, None), rest), names, separator, name, tally)
    else:
        frame = whole.iloc[start:]
    if header is None and len(names) > 1 and (header := _late_header(frame, head)):
        names = header
    names = [*names, *[""] * (frame.shape[1] - len(names))]
    if header is None:
        notes.append("Found no header, so the first row is data.")
    else:
        frame = _without(frame, lambda at, cells: _is_name(cells, names[at]), "header", tally)
        if not leads:
            notes.append("The header comes only after some rows of data, which were kept.")
            tally["header"] -= 1
    if len(frame) and _is_totals(last := frame.iloc[-1].tolist()):
        notes.append(f"Skipped the last row, '{' '.join(last).strip()[:40]}', which is not a tweet.")
        frame = frame.iloc[:-1]
    used = [index for index, title in enumerate(names) if title.strip() or frame[index].ne("").any()]
    frame = frame[used].set_axis(unique_names([names[index] for index in used]), axis=1)
    notes += [_NOTES[kind].format(counted(count, "row")) for kind, count in (+tally).items()]
    return Table(frame.reset_index(drop=True), notes, frame.index.to_numpy(np.int64))


def _names(header: Row | None, data: list[Row]) -> Row:
    if header is None:
        # A cell that starts with a space is the rest of a sentence, unless every separator has a space after it.
        width = mode(1 + sum(not cell.startswith(" ") for cell in row[1:]) for row in data)
        width = width if width > 1 else mode(map(len, data))
        return [""] * width if width > 1 else ["text"]
    if data and all(len(row) == len(header) + 1 and row[0].isdigit() for row in data):
        return ["", *header]  # R writes row numbers without a heading.
    return header


def _late_header(frame: pd.DataFrame, head: list[Row]) -> Row | None:
    """A header below the rows that the layout was judged from."""
    short = _matching(frame.iloc[HEAD:], lambda _, cells: cells.str.fullmatch(r"[A-Za-z][\w .-]{0,40}"))
    rows = short.drop_duplicates().to_numpy().tolist()
    return next((row for row in rows if any(map(TEXT.is_name, row)) and is_header(row, head)), None)


def _frame(
    rows: Iterator[tuple[int, Row]], names: Row, separator: str, source: str, tally: Counter[str]
) -> pd.DataFrame:
    """A block at a time, since cells take several times as much memory in lists as in a frame."""
    blocks = [pd.DataFrame(columns=range(len(names)), dtype=STRING)]
    while block := dict(islice(rows, _BLOCK)):
        if set(map(len, block.values())) != {len(names)}:
            block = mend(block, names, separator, source, tally)
        widest = max(*map(len, block.values()), *(earlier.shape[1] for earlier in blocks))
        limits.check_cells(sum(map(len, blocks)) + len(block), widest, source)
        blocks.append(
            pd.DataFrame(dict(enumerate(zip_longest(*block.values(), fillvalue=""))), list(block), dtype=STRING)
        )
    return pd.concat(blocks).astype(STRING).fillna("")


def _matching(frame: pd.DataFrame, test: Callable[[int, pd.Series], pd.Series]) -> pd.DataFrame:
    """The rows whose every cell passes the test."""
    for position in frame.columns:
        passed = test(position, frame[position])
        if not passed.any():
            return frame.iloc[:0]
        frame = frame[passed]
    return frame


def _without(
    frame: pd.DataFrame, test: Callable[[int, pd.Series], pd.Series], kind: str, tally: Counter[str]
) -> pd.DataFrame:
    found = _matching(frame, test)
    tally[kind] += len(found)
    return frame.drop(index=found.index) if len(found) else frame


def _is_name(cells: pd.Series, name: str) -> pd.Series:
    """Each of several files that were joined end to end may have brought its byte-order mark."""
    return cells.eq(name) | cells.eq(f"\ufeff{name}") | cells.eq(f'\ufeff"{name}"')


def _numbered(rows: Iterable[Row], tally: Counter[str]) -> Iterator[tuple[int, Row]]:
    for number, row in enumerate(rows, 1):
        if any(map(str.strip, row)):
            yield number, row
        else:
            tally["empty"] += 1


def _is_totals(row: Row) -> bool:
    first, *others = (cell.strip() for cell in row if cell.strip())
    named = re.fullmatch(r"(?i)(grand )?total:?|jumlah:?", first) and len(row) > 1
    return bool(named) and not any(re.search(r"[^\W\d]", cell) for cell in others)
