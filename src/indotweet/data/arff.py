"""Weka's ARFF format, out and in.

SciPy's reader takes neither string attributes nor sparse rows, which is all that a file of texts holds.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from indotweet.data.columns.cells import STRING
from indotweet.errors import UserError

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_TOKEN = re.compile(rf"""{_QUOTED}|%.*|[{{}}]|[^\s,{{}}%]+""")
_ESCAPES = {"\\": "\\", "'": "'", "\n": "n", "\r": "r", "\t": "t"}
_ESCAPING = str.maketrans({plain: "\\" + letter for plain, letter in _ESCAPES.items()})
_UNESCAPING = {letter: plain for plain, letter in _ESCAPES.items()}


class _Attribute(NamedTuple):
    name: str
    numeric: bool
    omitted: str | None
    """What a sparse row means by leaving this attribute out."""


def write_arff(path: str | Path, matrix: Any, attribute_names: Sequence[str], labels: Any = None) -> None:
    """Write numeric rows, dense or SciPy sparse, one at a time. `labels` become the last attribute, the class."""
    names = [str(name) for name in attribute_names]
    if len(names) != matrix.shape[1] or (labels is not None and len(labels) != matrix.shape[0]):
        raise ValueError("ARFF needs one name a column and one label a row.")
    header = ["@relation indotweet", "", *(f"@attribute {_quote(name)} numeric" for name in names)]
    classes = None
    if labels is not None:
        classes = [None if pd.isna(label) else _quote(str(label)) for label in labels]
        name = "label"
        while name in names:  # "label" is also a word, and Weka refuses two attributes of one name.
            name += "_"
        header.append(f"@attribute {name} {{{','.join(sorted(set(filter(None, classes))))}}}")
    sparse = hasattr(matrix, "tocsr")
    with Path(path).open("w", encoding="utf-8", newline="\n") as file:
        file.write("\n".join([*header, "", "@data", ""]))
        for index, cells in enumerate(_sparse_rows(matrix) if sparse else map(_numbers, matrix)):
            if classes is not None:
                cells.append(f"{len(names)} " * sparse + (classes[index] or "?"))
            file.write(f"{{{','.join(cells)}}}\n" if sparse else ",".join(cells) + "\n")


def read_arff(source: str | Path) -> pd.DataFrame:
    """Read ARFF text, or the UTF-8 file at a path. Numeric attributes become floats and the others text."""
    if isinstance(source, Path) or "\n" not in source:
        source = Path(source).read_text(encoding="utf-8-sig")
    lines = _lines(source)
    attributes = _read_header(lines)
    rows = [_read_row(number, tokens, attributes) for number, tokens in lines]
    table = pd.DataFrame(rows, columns=range(len(attributes)), dtype=object)
    try:
        table = table.astype({index: float if each.numeric else STRING for index, each in enumerate(attributes)})
    except ValueError as error:
        raise UserError(f"A numeric ARFF attribute holds text ({error}). Declare it as `string`.") from None
    return table.set_axis([attribute.name for attribute in attributes], axis="columns")


def _quote(text: str) -> str:
    return f"'{text.translate(_ESCAPING)}'"


def _unquote(token: str) -> str:
    if len(token) < 2 or token[0] not in "'\"" or token[-1] != token[0]:
        return token
    return re.sub(r"\\(.)", lambda match: _UNESCAPING.get(match[1], match[1]), token[1:-1])


def _numbers(values: np.ndarray) -> list[str]:
    form = "%.9g" if values.dtype == np.float32 else "%.17g"  # The digits that read back as the same number.
    return [form % value if value == value else "?" for value in values.tolist()]


def _sparse_rows(matrix: Any) -> Iterator[list[str]]:
    matrix = matrix.tocsr().sorted_indices()
    for start, end in zip(matrix.indptr, matrix.indptr[1:], strict=False):
        pairs = zip(matrix.indices[start:end].tolist(), _numbers(matrix.data[start:end]), strict=True)
        yield [f"{column} {value}" for column, value in pairs]


def _lines(text: str) -> Iterator[tuple[int, list[str]]]:
    # Not splitlines(): a tweet may hold the other characters that it breaks at.
    for number, line in enumerate(re.split(r"\r\n?|\n", text), start=1):
        if tokens := [token for token in _TOKEN.findall(line) if token[0] != "%"]:
            yield number, tokens


def _read_header(lines: Iterable[tuple[int, list[str]]]) -> list[_Attribute]:
    attributes: list[_Attribute] = []
    for number, (keyword, *rest) in lines:
        if keyword.lower() == "@data" and attributes:
            return attributes
        if keyword.lower() == "@relation":
            continue
        kind = rest[1].lower() if keyword.lower() == "@attribute" and len(rest) > 1 else None
        if kind in ("numeric", "real", "integer"):
            attributes.append(_Attribute(_unquote(rest[0]), True, "0"))
        elif kind == "{" and rest[-1] == "}":
            attributes.append(_Attribute(_unquote(rest[0]), False, rest[2]))
        elif kind in ("string", "date"):
            attributes.append(_Attribute(_unquote(rest[0]), False, None))
        else:
            raise UserError(
                f"Line {number} of the ARFF file should declare a numeric, nominal, string or date @attribute, "
                f"but starts {' '.join([keyword, *rest])[:60]!r}. Correct it, or save the table as CSV."
            )
    raise UserError("An ARFF file needs @attribute lines and then @data, but this one has no @data. Is it cut short?")


def _read_row(number: int, tokens: list[str], attributes: list[_Attribute]) -> list[str | None]:
    if len(tokens) > 3 and tokens[-3] == "{" and tokens[-1] == "}":
        tokens = tokens[:-3]  # The row's weight.
    cells: list[str | None] = list(tokens)
    if tokens[0] == "{":
        columns, values = tokens[1:-1:2], tokens[2:-1:2]
        known = all(column.isdecimal() and int(column) < len(attributes) for column in columns)
        if tokens[-1] != "}" or len(columns) != len(values) or not known:
            raise UserError(
                f"Line {number} of the ARFF file should hold {{index value, ...}} with indexes below "
                f"{len(attributes)}, but starts {' '.join(tokens)[:60]!r}. Correct that line."
            )
        cells = [attribute.omitted for attribute in attributes]
        for column, value in zip(columns, values, strict=True):
            cells[int(column)] = value
    if len(cells) != len(attributes):
        raise UserError(
            f"Line {number} of the ARFF file should hold {len(attributes)} values, but holds {len(cells)}. "
            "Put quotes around text that has spaces or commas."
        )
    return [None if cell is None or cell == "?" else _unquote(cell) for cell in cells]
