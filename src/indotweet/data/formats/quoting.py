"""Splitting lines into cells, when a quotation mark may be CSV's or the tweet's own."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from statistics import mode

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv as arrow_csv

from indotweet.data.columns.cells import STRING
from indotweet.errors import UserError


def well_formed_rows(data: bytes, separator: str, width: int) -> pd.DataFrame | None:
    """Every row of UTF-8 `data`, by Arrow's much quicker parser. None unless it is strictly valid CSV of one width."""
    body, step = np.frombuffer(data, np.uint8), 2**18  # A piece that stays in the processor's cache.
    quotes = np.concatenate([np.flatnonzero(body[at : at + step] == ord('"')) + at for at in range(0, len(body), step)])
    # Arrow drops or is misled by a quotation mark that is not at a cell's edge. A doubled one closes and opens a cell.
    outside = body.take(np.concatenate([quotes[::2] - 1, quotes[1::2] + 1]), mode="clip")
    if len(quotes) % 2 == 0 and np.isin(outside, list(f'"{separator}\r\n'.encode())).all():
        types = dict.fromkeys(map(str, range(width)), pa.large_string())
        with suppress(pa.ArrowInvalid):
            table = arrow_csv.read_csv(
                pa.BufferReader(data),
                arrow_csv.ReadOptions(column_names=list(types), block_size=2**22),
                arrow_csv.ParseOptions(delimiter=separator, newlines_in_values=True, ignore_empty_lines=False),
                arrow_csv.ConvertOptions(column_types=types),
            )
            return table.to_pandas(types_mapper=lambda _: STRING).set_axis(range(width), axis=1)
    return None


def has_quoted_cells(sample: str, separator: str) -> bool:
    """Whether the file's writer put quotation marks around cells that needed them."""
    mark = re.escape(separator)
    return bool(re.search(rf'(?m)(?:^|{mark})"[^"\n{mark}]*+(?:{mark}|"")(?:[^"\n]|"")*+"(?:{mark}|\r?$)', sample))


def split_rows(lines: list[str], separator: str, tally: Counter[str], spaced: bool = False) -> Iterator[list[str]]:
    """The rows of any file. A quotation mark that does not enclose a cell is text, and never swallows later rows."""
    quoted, mark = has_quoted_cells("".join(lines[:1000]), separator), re.escape(separator)
    regular = [line.rstrip("\r\n").split(separator) for line in lines[:1000] if separator in line and '"' not in line]
    counts = Counter(cell for cells in regular for cell in (cells[0], cells[-1]) if cell[:1].strip())
    width = mode(map(len, regular)) if regular else 2

    def is_row(line: str) -> bool:
        cells = line.rstrip("\r\n").split(separator)
        numbered = cells[0].isdigit() and len(cells) > 1 and not cells[1][:1].isdigit()
        return len(cells) >= width and (separator == "\t" or numbered or max(counts[cells[0]], counts[cells[-1]]) > 1)

    start = wasted = 0
    while (first := start) < len(lines):
        rest = map(lines.__getitem__, range(first, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=spaced, strict=True)
        with suppress(csv.Error):
            for row in reader:
                end = first + reader.line_num
                # Without quoting, a tweet that starts with a mark and a later one that ends with one make a valid cell.
                if end > start + 1 and not quoted and all(map(is_row, filter(str.strip, lines[start:end]))):
                    break
                start = end
                yield row
            else:
                return
        if (wasted := wasted + first + reader.line_num - start) > 1_000_000 + 20 * start:
            raise UserError("The file has too many unmatched quotation marks. Save it again as CSV or .xlsx.")
        # In a line that is not valid CSV, quotation marks enclose a cell only if separators stand around them.
        cell = rf'(?:"(.{{0,5000}}?)(?<!\\)"(?={mark}(?! ))|([^{mark}]*)){mark}'
        cells = re.findall(cell, lines[start].rstrip("\r\n") + separator)
        yield [re.sub(r'["\\]"', '"', inside) or bare for inside, bare in cells]
        tally["bare"] += 1
        start += 1
