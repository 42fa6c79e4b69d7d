"""CSV, TSV and plain text."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from itertools import islice

import pandas as pd

from indotweet.data import limits
from indotweet.data.cells import FORMULA
from indotweet.data.grid import HEAD, Row, Table, counted, filled, named_header, to_table
from indotweet.data.names import TEXT
from indotweet.text.decoding import SEPARATORS, separator_of

_SAMPLE = 100_000


def read_delimited(stream: io.TextIOWrapper, name: str, asked: list[str], plain: bool = False) -> Table:
    """Read a table. A `plain` file, such as a .txt, may instead hold a tweet a line."""
    sample = stream.read(_SAMPLE)
    stream.seek(0)
    if re.match(r"[^\r\n]*\r", sample):  # Such a file has the same line ends inside its tweets.
        stream.reconfigure(newline=None)
        sample = re.sub(r"\r\n?", "\n", sample)
    limit = csv.field_size_limit(limits.CELL_CHARACTERS)
    try:
        table = _read(stream, sample, name, asked, plain)
    finally:
        csv.field_size_limit(limit)
    for title, column in table.frame.items():
        if column.str.startswith("'").any():
            table.frame[title] = column.str.replace(f"^'({FORMULA})", r"\1", regex=True)
    table.frame = table.frame.rename(columns=lambda title: re.sub(f"^'({FORMULA})", r"\1", title))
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
    table = to_table(_Records(lines, inner, name), name, asked, inner)
    table.notes.insert(0, f"Each whole row was in the first cell, so it was split at '{inner}'.")
    return table


def _read(stream: Iterable[str], sample: str, name: str, asked: list[str], plain: bool) -> Table:
    separator = separator_of(sample)
    lines = io.StringIO(sample, newline="").readlines()
    head = [row for row in islice(_Records(lines, separator, name), HEAD) if filled(row)]
    if inner := nested_separator(head):
        return read_nested(_Records(stream, separator, name), separator, inner, name, asked)
    header = named_header(head, asked)
    if len(head[header]) == 1 if header is not None else not _is_regular(head, separator):
        return _read_lines(stream, head, separator, name, asked, plain)
    records = _Records(stream, separator, name, _edge_values(lines, separator))
    table = to_table(records, name, asked, separator)
    if records.bare:
        table.notes.append(
            f"Kept the quotation marks as text in {counted(len(records.bare), 'row')} where they do not enclose a "
            f"cell, first on line {records.bare[0]:,}."
        )
    return table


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
        rows = ([line.rstrip("\r\n")] for line in stream)
    else:
        rows = ([separator.join(row)] for row in _Records(stream, separator, name))
    table = to_table(rows, name, asked)
    if plain and table.frame.columns.equals(pd.Index(["text"])):
        table.notes = [note for note in table.notes if not note.startswith("Found no header")]
    return table


def _edge_values(lines: list[str], separator: str) -> set[str]:
    """The values, such as labels, that lines start or end with. Empty if the file's writer quoted its cells."""
    mark = re.escape(separator)
    quoted = re.compile(rf'(?:^|{mark})"[^"]*(?:{mark}|"")(?:[^"]|"")*"(?:{mark}|$)')
    if any(quoted.search(line[:2000]) for line in lines):
        return set()
    split = [line.rstrip("\r\n").split(separator) for line in lines if separator in line and '"' not in line]
    edges = Counter(cell for cells in split for cell in (cells[0], cells[-1]))
    return {cell for cell, count in edges.items() if count > 1 and cell.strip() and not cell.startswith(" ")}


class _Records:
    """The rows of a file. A quotation mark that does not enclose a cell is text, and never swallows later rows."""

    def __init__(self, lines: Iterable[str], separator: str, name: str, edges: set[str] | None = None) -> None:
        self.lines, self.separator, self.name, self.edges = iter(lines), separator, name, edges
        self.bare: list[int] = []
        """The lines whose quotation marks were kept as text."""

    def __iter__(self) -> Iterator[Row]:
        again: deque[str] = deque()
        used: list[str] = []
        line = 1

        def feed() -> Iterator[str]:
            while again:
                used.append(again.popleft())
                yield used[-1]
            for text in self.lines:
                used.append(text)
                yield text

        while True:
            try:
                for row in csv.reader(feed(), delimiter=self.separator, strict=True):
                    if self.edges and len(used) > 1 and self._are_rows(used):
                        break
                    line += len(used)
                    used.clear()
                    yield row
                else:
                    return
            except csv.Error:
                if len(used[-1]) > limits.CELL_CHARACTERS:
                    raise limits.cell_too_long(f"Line {line + len(used) - 1:,} of {self.name}") from None
            self.bare.append(line)
            line += 1
            again.extendleft(reversed(used[1:]))
            yield self._loosely(used[0].rstrip("\r\n"))
            used.clear()

    def _are_rows(self, lines: list[str]) -> bool:
        """Whether the lines of what parsed as one row each start or end as a whole row does."""
        split = [line.rstrip("\r\n").split(self.separator) for line in lines if line.strip()]
        return all(len(cells) > 1 and {cells[0], cells[-1]} & (self.edges or set()) for cells in split)

    def _loosely(self, line: str) -> Row:
        """Split a line that is not valid CSV. Quotation marks enclose a cell only if separators stand around them."""
        mark = re.escape(self.separator)
        cell = re.compile(rf'"(.{{0,5000}}?)(?<!\\)"(?={mark}(?! )|$)|[^{mark}]*')
        cells, position = [], 0
        while position <= len(line) and (match := cell.match(line, position)):
            cells.append(match[0] if match[1] is None else re.sub(r'["\\]"', '"', match[1]))
            position = match.end() + 1
        return cells
