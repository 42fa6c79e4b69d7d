"""CSV, TSV and plain text."""

import csv
import io
import re
from collections.abc import Iterable
from itertools import islice

import pandas as pd
import pyarrow as pa

from indotweet.data import limits
from indotweet.data.columns.cells import GUARDED
from indotweet.data.columns.names import TEXT
from indotweet.data.formats.grid import HEAD, Row, Table, counted, filled, named_header, to_table
from indotweet.data.formats.quoting import Rows, unquoted_rows, well_formed_rows
from indotweet.text.decoding import SEPARATORS, separator_of

_SAMPLE = 100_000


def read_delimited(data: bytes, stream: io.TextIOWrapper, name: str, asked: list[str], plain: bool = False) -> Table:
    """Read `data`, which `stream` decodes. A `plain` file, such as a .txt, may hold a tweet a line and no table."""
    limit = csv.field_size_limit(limits.CELL_CHARACTERS)
    try:
        table = _read(data, stream, name, asked, plain)
    finally:
        csv.field_size_limit(limit)
    for title, column in table.frame.items():
        marked = column.str.startswith("'").to_numpy(copy=True)
        if marked.any():
            marked[marked] = column[marked].str.match(GUARDED)
            table.frame[title] = column.mask(marked, column.str.slice(1))
    table.frame = table.frame.rename(columns=lambda title: re.sub(GUARDED, r"\1", title))
    return table


def nested_separator(rows: list[Row]) -> str | None:
    """The separator of a table whose whole lines are in its first column, as Excel leaves a CSV of another locale."""
    if rows and filled(rows[0][1:]) == 0:
        for separator in SEPARATORS:
            names = rows[0][0].split(separator)
            if len(names) > 1 and any(TEXT.is_name(name) for name in names) and not re.search(r", \w", rows[0][0]):
                return separator
    return None


def read_nested(rows: Iterable[Row], outer: str, inner: str, name: str, asked: list[str]) -> Table:
    """Read the table that `nested_separator` found."""
    lines = io.StringIO("".join(outer.join(row).rstrip(outer) + "\n" for row in rows))
    table = to_table(Rows(lines, inner, name), name, asked, inner)
    table.notes.insert(0, f"Each whole row was in the first cell, so it was split at '{inner}'.")
    return table


def _read(data: bytes, stream: io.TextIOWrapper, name: str, asked: list[str], plain: bool) -> Table:
    # A file with Windows or old Mac line ends has them inside its tweets too.
    returns = "\r" in stream.readline(_SAMPLE)[-2:]
    stream.seek(0)
    stream.reconfigure(newline=None if returns else "")
    sample = stream.read(_SAMPLE)
    stream.seek(0)
    separator = separator_of(sample)
    lines = io.StringIO(sample, newline="").readlines()
    head = [row for row in islice(Rows(lines, separator, name), HEAD) if filled(row)]
    if inner := nested_separator(head):
        return read_nested(Rows(stream, separator, name), separator, inner, name, asked)
    header = named_header(head, asked)
    if len(head[header]) == 1 if header is not None else not _is_regular(head, separator):
        return _read_lines(stream, head, separator, name, asked, plain)
    spaced = header is not None and all(cell.startswith(" ") for cell in head[header][1:])
    are_rows = unquoted_rows(lines, separator)
    limits.check_columns(len(head[0]), name)
    whole = None if spaced else well_formed_rows(data, stream.encoding, separator, len(head[0]), bool(are_rows))
    if whole is not None:
        return to_table(whole.apply(_with_line_feeds) if returns else whole, name, asked)
    rows = Rows(stream, separator, name, spaced, are_rows)
    table = to_table(rows, name, asked, separator)
    if rows.bare:
        table.notes.append(
            f"Kept the quotation marks as text in {counted(len(rows.bare), 'row')} where they do not enclose a "
            f"cell, first on line {rows.bare[0]:,}."
        )
    return table


def _with_line_feeds(cells: pd.Series) -> pd.Series:
    # Looking at the column's bytes at once is far quicker than searching each cell.
    chunks = pa.chunked_array(pa.array(cells)).chunks
    if any(b"\r" in chunk.buffers()[2].to_pybytes() for chunk in chunks):
        return cells.str.replace(r"\r\n?", "\n", regex=True)
    return cells


def _is_regular(head: list[Row], separator: str) -> bool:
    """Whether rows without a known header are a table, rather than tweets that happen to hold the separator."""
    split = [row for row in head if len(row) > 1]
    if len(split) < 0.7 * len(head) or not split:
        return False
    prose = sum(row[-1].startswith(" ") and " " in row[-1].strip() and " " in row[0] for row in split)
    return separator == "\t" or prose < 0.3 * len(split)


def _read_lines(
    stream: Iterable[str], head: list[Row], separator: str, name: str, asked: list[str], plain: bool
) -> Table:
    if plain and named_header(head[:1], asked) is None:
        rows = ([line.strip()] for line in stream)
    else:
        rows = ([separator.join(row)] for row in Rows(stream, separator, name))
    table = to_table(rows, name, asked)
    if plain and table.frame.columns.equals(pd.Index(["text"])):
        table.notes = [note for note in table.notes if not note.startswith("Found no header")]
    return table
