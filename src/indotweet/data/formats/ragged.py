"""Rows with more or fewer cells than the header, as a file written without quotation marks has."""

import re
from collections import Counter
from collections.abc import Iterable

from indotweet.data import limits
from indotweet.data.columns.names import TEXT
from indotweet.errors import UserError


class _Columns:
    """What each column holds in the rows that have the right number of cells."""

    def __init__(self, block: list[list[str]], names: list[str]) -> None:
        self.width = len(names)
        regular = [row for row in block if len(row) == self.width][:1000]
        self.known = bool(regular)
        self.values = [{row[index] for row in regular} for index in range(self.width)]
        self.shapes = [set(map(_shape, column)) for column in self.values]
        spaces = [sum(cell.count(" ") for cell in column) for column in self.values]
        self.text = max(range(self.width), key=lambda index: (TEXT.is_name(names[index]), spaces[index]))
        self.after_text = range(self.text + 1, self.width)

    def fit(self, row: list[str], columns: Iterable[int]) -> int:
        """How well some of a row's cells match their columns, in value and in shape."""
        return sum((row[index] in self.values[index]) + (_shape(row[index]) in self.shapes[index]) for index in columns)

    def continues(self, above: list[str], row: list[str]) -> bool:
        """Whether `row` is the rest of a text that `above` stops in."""
        stops_in_text = self.known and self.text > 0 and len(above) == self.text + 1
        return stops_in_text and self.text + len(row) <= self.width and not self.fit(row, [0])

    def rejoined(self, row: list[str], separator: str) -> list[str] | None:
        """The row with its extra cells back in the text, if that is the better reading."""
        end = self.text + len(row) - self.width + 1
        joined = [*row[: self.text], separator.join(row[self.text : end]), *row[end:]]
        evidence = self.fit(joined, self.after_text) - self.fit(row, self.after_text)
        # A comma in prose is followed by a space. One that separates cells is not.
        prose = all(cell.startswith(" ") for cell in row[self.text + 1 : end])
        text_is_last = self.known and not self.after_text
        return joined if evidence > 0 or (evidence == 0 and (prose or text_is_last)) else None


def mend(block: list[list[str]], names: list[str], separator: str, source: str, tally: Counter[str]) -> list[list[str]]:
    """Fit rows to the header, and count each kind of mending in `tally`."""
    columns = _Columns(block, names)
    mended: list[list[str]] = []
    for row in block:
        if mended and columns.continues(mended[-1], row):
            mended[-1][-1:] = [f"{mended[-1][-1]}\n{row[0]}", *row[1:]]
            tally["broken"] += 1
        else:
            mended.append(_shortened(row, columns, separator, source, tally) if len(row) > len(names) else row)
    if short := sum(len(row) < len(names) for row in mended):
        tally["short"] += short
    return mended


def _shortened(row: list[str], columns: _Columns, separator: str, source: str, tally: Counter[str]) -> list[str]:
    limits.check_columns(len(row), source)
    misfit = columns.known and bool(columns.after_text) and not columns.fit(row, columns.after_text)
    if not misfit and not "".join(row[columns.width :]).strip():
        return row[: columns.width]
    if separator and (joined := columns.rejoined(row, separator)):
        tally["split"] += 1
        return joined
    if misfit:
        raise UserError(
            f"{source} has {columns.width} columns, but this row has {len(row)} cells: {separator.join(row)[:120]!r}. "
            "Put its text in quotation marks, or remove the extra cells."
        )
    tally["long"] += 1
    return row


def _shape(cell: str) -> str:
    return re.sub(r"[^\W\d]+", "a", re.sub(r"\d+", "0", cell[:40]))
