"""CSV, TSV and plain text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable
from itertools import islice

from indotweet.data import limits
from indotweet.data.columns.cells import GUARDED
from indotweet.data.columns.names import TEXT
from indotweet.data.formats.grid import Table, to_table
from indotweet.data.formats.header import HEAD, Row, filled, named_header
from indotweet.data.formats.quoting import has_quoted_cells, split_rows, well_formed_rows
from indotweet.text.decoding import SEPARATORS, separator_of

_SAMPLE = 100_000


def read_delimited(data: bytes, name: str, asked: list[str], plain: bool = False) -> Table:
    """Read UTF-8 `data`. A `plain` file, such as a .txt, may hold a tweet a line and no table."""
    if re.match(rb"[^\n]*\r", data[:_SAMPLE]):  # Windows or old Mac line ends are inside the tweets too.
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    data = data[6:] if re.match(rb"sep=.\n", data) else data  # A hint to Excel, which shows no row for it.
    limit = csv.field_size_limit(limits.FILE_BYTES - 1)
    try:
        table = _read(data, name, asked, plain)
    finally:
        csv.field_size_limit(limit)
    for title, column in table.frame.items():
        if (marked := column.str.startswith("'")).any():
            table.frame.loc[marked, title] = column[marked].str.replace(GUARDED, r"\1", regex=True)
    table.frame = table.frame.rename(columns=lambda title: re.sub(GUARDED, r"\1", title))
    return table


def read_nested(head: list[Row], rows: Iterable[Row], outer: str, name: str, asked: list[str]) -> Table | None:
    """The table whose whole lines are in the first column, as Excel leaves a CSV of another locale, if this is one."""
    for inner in SEPARATORS if head and not filled(head[0][1:]) and not re.search(r", \w", head[0][0]) else "":
        if inner in head[0][0] and any(map(TEXT.is_name, head[0][0].split(inner))):
            lines = list(io.StringIO("".join(outer.join(row).rstrip(outer) + "\n" for row in rows)))
            tally = Counter[str]()
            table = to_table(split_rows(lines, inner, tally), name, asked, inner, tally)
            table.notes.insert(0, f"Each whole row was in the first cell, so it was split at '{inner}'.")
            return table
    return None


def _read(data: bytes, name: str, asked: list[str], plain: bool) -> Table:
    end = max(data.find(b"\n", _SAMPLE, limits.CELL_CHARACTERS), _SAMPLE)  # Half a line would be misread.
    sample, tally = data[:end].decode(errors="ignore"), Counter[str]()
    separator = separator_of(sample)
    head = list(filter(filled, islice(split_rows(list(io.StringIO(sample, newline="")), separator, Counter()), HEAD)))
    if not head and len(data) <= _SAMPLE:
        return to_table([], name, asked)
    limits.check_columns(max(map(len, head), default=0), name)
    header = named_header(head, asked)
    spaced = header is not None and {cell[:1] for cell in head[header][1:]} == {" "}

    def rows() -> Iterable[Row]:
        yield from split_rows(list(map(bytes.decode, data.splitlines(keepends=True))), separator, tally, spaced)

    if nested := read_nested(head, rows(), separator, name, asked):
        return nested
    if len(head[header]) == 1 if header is not None else not _is_regular(head, separator):
        if plain and header != 0:
            return to_table(([line.decode().strip()] for line in data.splitlines()), name, asked)
        return to_table(([separator.join(row)] for row in rows()), name, asked)
    whole = None if spaced else well_formed_rows(data, separator, len(head[0]))
    if whole is None or not (has_quoted_cells(sample, separator) or data.count(b"\n", 0, -1) < len(whole)):
        return to_table(rows(), name, asked, separator, tally)
    return to_table(whole, name, asked)


def _is_regular(head: list[Row], separator: str) -> bool:
    """Whether rows without a known header are a table, rather than tweets that happen to hold the separator."""
    split = [row for row in head if len(row) > 1]
    prose = sum(row[-1].startswith(" ") and " " in row[-1].strip() and " " in row[0] for row in split)
    return len(split) >= max(0.7 * len(head), 1) and (separator == "\t" or prose < 0.3 * len(split))
