"""Rows with more or fewer cells than the header, as a file written without quotation marks has."""

import re
from collections import Counter
from collections.abc import Iterable

from indotweet.data import limits
from indotweet.data.columns.names import TEXT
from indotweet.errors import UserError


def mend(block: list[list[str]], names: list[str], separator: str, source: str, tally: Counter[str]) -> list[list[str]]:
    """Fit rows to the header by what each column holds in the other rows, and count each kind of mending in `tally`."""
    width, regular = len(names), [row for row in block if len(row) == len(names)][:1000]
    values = [{row[index] for row in regular} for index in range(width)]
    shapes = [set(map(_shape, column)) for column in values]
    text = max(range(width), key=lambda index: (TEXT.is_name(names[index]), "".join(values[index]).count(" ")))

    def fit(row: list[str], columns: Iterable[int] = range(text + 1, width)) -> int:
        return sum((row[index] in values[index]) + (_shape(row[index]) in shapes[index]) for index in columns)

    def shortened(row: list[str]) -> list[str]:
        limits.check_columns(len(row), source)
        misfit = regular and text + 1 < width and not fit(row)
        if not misfit and not "".join(row[width:]).strip():
            return row[:width]
        end = text + len(row) - width + 1
        joined = [*row[:text], separator.join(row[text:end]), *row[end:]]
        # A comma in prose is followed by a space. One that separates cells is not.
        likely = all(cell.startswith(" ") for cell in row[text + 1 : end]) or bool(regular and text + 1 == width)
        if separator and fit(joined) + likely > fit(row):
            tally["split"] += 1
            return joined
        if misfit:
            raise UserError(
                f"{source} has {width} columns, but this row has {len(row)} cells: {separator.join(row)[:120]!r}. "
                "Put its text in quotation marks, or remove the extra cells."
            )
        tally["long"] += 1
        return row

    mended: list[list[str]] = []
    for row in block:
        stops_in_text = regular and text and mended and len(mended[-1]) == text + 1
        if stops_in_text and text + len(row) <= width and not fit(row, [0]):
            mended[-1][-1:] = [f"{mended[-1][-1]}\n{row[0]}", *row[1:]]
            tally["broken"] += 1
        else:
            mended.append(shortened(row) if len(row) > width else row)
    tally["short"] += sum(len(row) < width for row in mended)
    return mended


def _shape(cell: str) -> str:
    return re.sub(r"[^\W\d]+", "a", re.sub(r"\d+", "0", cell[:40]))
