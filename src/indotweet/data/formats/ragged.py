"""Rows with more or fewer cells than the header, as a file written without quotation marks has."""

from collections import Counter
from collections.abc import Iterable

from indotweet.data import limits
from indotweet.data.columns.cells import shape
from indotweet.data.columns.names import TEXT
from indotweet.data.formats.header import Row
from indotweet.errors import UserError


def mend(block: dict[int, Row], names: Row, separator: str, source: str, tally: Counter[str]) -> dict[int, Row]:
    """Fit rows to the header by what each column holds in the other rows, and count each kind of mending in `tally`."""
    width, regular = len(names), [row for row in block.values() if len(row) == len(names)][:1000]
    values = [{row[index] for row in regular} for index in range(width)]
    shapes = [set(map(shape, column)) for column in values]
    text = max(range(width), key=lambda index: (TEXT.is_name(names[index]), "".join(values[index]).count(" ")))

    def fit(row: Row, columns: Iterable[int] = range(text + 1, width)) -> int:
        return sum((row[index] in values[index]) + (shape(row[index]) in shapes[index]) for index in columns)

    def shortened(number: int, row: Row) -> Row:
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
                f"{source} has {width} columns, but row {number:,} has {len(row)} cells: "
                f"{separator.join(row)[:120]!r}. Put its text in quotation marks, or remove the extra cells."
            )
        tally["long"] += 1
        return row

    mended: dict[int, Row] = {}
    above: Row = []
    for number, row in block.items():
        if regular and text and len(above) == text + 1 and text + len(row) <= width and not fit(row, [0]):
            above[-1:] = [f"{above[-1]}\n{row[0]}", *row[1:]]
            tally["broken"] += 1
        else:
            above = mended[number] = shortened(number, row) if len(row) > width else row
    tally["short"] += sum(len(row) < width for row in mended.values())
    return mended
