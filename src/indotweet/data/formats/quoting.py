"""Splitting lines into cells, when a quotation mark may be CSV's or the tweet's own."""

import codecs
import csv
import re
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv as arrow_csv

from indotweet.data import limits
from indotweet.errors import UserError


def unquoted_rows(sample: list[str], separator: str) -> Callable[[list[str]], bool] | None:
    """A test of whether some lines are each a whole row. None if the sample shows that its writer quoted cells.

    Without quoting, one tweet that starts with a quotation mark and a later one that ends with one would read as a
    single valid cell, with every row between them inside it.
    """
    mark = re.escape(separator)
    quoted = re.compile(rf'(?:^|{mark})"[^"]*(?:{mark}|"")(?:[^"]|"")*"(?:{mark}|$)')
    if any(quoted.search(line[:2000]) for line in sample):
        return None
    regular = [line.rstrip("\r\n").split(separator) for line in sample if separator in line and '"' not in line]
    counts = Counter(cell for cells in regular for cell in (cells[0], cells[-1]))
    edges = {cell for cell, count in counts.items() if count > 1 and cell.strip() and not cell.startswith(" ")}
    width = Counter(map(len, regular)).most_common(1)[0][0] if regular else 2

    def are_rows(lines: list[str]) -> bool:
        rows = [line.rstrip("\r\n").split(separator) for line in lines if line.strip()]
        if len(rows) < 2 or any(len(cells) < width for cells in rows):
            return False
        numbered = all(cells[0].isdigit() and not cells[1][:1].isdigit() for cells in rows)
        return separator == "\t" or numbered or all({cells[0], cells[-1]} & edges for cells in rows)

    return are_rows


def well_formed_rows(data: bytes, encoding: str, separator: str, width: int, one_line: bool) -> pd.DataFrame | None:
    """Every row, by Arrow's much quicker parser, or None unless the file is strictly valid CSV of one width.

    With `one_line`, a cell that spans lines also gives None.
    """
    data = data if encoding == "utf_8_sig" else data.decode(encoding).encode()
    body = np.frombuffer(data, np.uint8)[3 * data.startswith(codecs.BOM_UTF8) :]
    if not _quotes_enclose_cells(body, separator):
        return None
    names = list(map(str, range(width)))
    try:
        table = arrow_csv.read_csv(
            pa.BufferReader(data),
            arrow_csv.ReadOptions(column_names=names, block_size=2**22),
            arrow_csv.ParseOptions(delimiter=separator, newlines_in_values=True, ignore_empty_lines=False),
            arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, pa.large_string())),
        )
    except pa.ArrowInvalid:
        return None
    if max(pc.max(pc.binary_length(column)).as_py() for column in table.columns) > limits.CELL_CHARACTERS:
        return None
    if one_line and b'"' in data and max(data.count(b"\n"), data.count(b"\r")) > len(table):
        return None
    return table.to_pandas().set_axis(range(width), axis=1)


def _quotes_enclose_cells(body: np.ndarray, separator: str) -> bool:
    """Arrow drops or is misled by any other quotation mark. A doubled one closes a cell and opens it again."""
    step = 2**18  # A piece that stays in the processor's cache.
    quotes = np.concatenate([np.flatnonzero(body[at : at + step] == ord('"')) + at for at in range(0, len(body), step)])
    outside = body.take(np.concatenate([quotes[::2] - 1, quotes[1::2] + 1]), mode="clip")
    return len(quotes) % 2 == 0 and bool(np.isin(outside, list(f'"{separator}\r\n'.encode())).all())


@dataclass
class Rows:
    """The rows of a file. A quotation mark that does not enclose a cell is text, and never swallows later rows."""

    lines: Iterable[str]
    separator: str
    name: str
    spaced: bool = False
    """A space follows each separator."""
    are_rows: Callable[[list[str]], bool] | None = None
    bare: list[int] = field(default_factory=list)
    """The lines whose quotation marks were kept as text."""

    def __iter__(self) -> Iterator[list[str]]:
        lines, are_rows = iter(self.lines), self.are_rows
        again: deque[str] = deque()
        used: list[str] = []
        line, repeated = 1, 0

        def feed() -> Iterator[str]:
            while again:
                used.append(again.popleft())
                yield used[-1]
            for text in lines:
                used.append(text)
                yield text

        while True:
            try:
                for row in csv.reader(feed(), delimiter=self.separator, skipinitialspace=self.spaced, strict=True):
                    if are_rows and len(used) > 1 and are_rows(used):
                        break
                    line += len(used)
                    used.clear()
                    yield row
                else:
                    return
            except csv.Error as error:
                if "field limit" in str(error) and not (are_rows and are_rows(used[:-1])):
                    raise limits.cell_too_long(f"Line {line:,} of {self.name}") from None
            repeated += len(used)
            if repeated > 1_000_000 + 20 * line:
                raise UserError(f"{self.name} has too many unmatched quotation marks. Save it again as CSV or .xlsx.")
            self.bare.append(line)
            line += 1
            again.extendleft(reversed(used[1:]))
            yield self._loosely(used[0].rstrip("\r\n"))
            used.clear()

    def _loosely(self, line: str) -> list[str]:
        """Split a line that is not valid CSV. Quotation marks enclose a cell only if separators stand around them."""
        mark = re.escape(self.separator)
        cell = re.compile(rf'"(.{{0,5000}}?)(?<!\\)"(?={mark}(?! )|$)|[^{mark}]*')
        cells, position = [], 0
        while position <= len(line) and (match := cell.match(line, position)):
            cells.append(match[0] if match[1] is None else re.sub(r'["\\]"', '"', match[1]))
            position = match.end() + 1
        return cells
