"""Cells as text, whatever a file or a DataFrame held."""

import json
import re
from datetime import date, datetime, time
from typing import Any

import numpy as np
import pandas as pd

FORMULA = r"'*(?:[\t\r]|\s*[=+\-@])"
"""The start of a cell that a spreadsheet would run. Apostrophes count, so that adding one can always be undone."""
GUARDED = f"^'({FORMULA})"
"""Such a start, behind the apostrophe that was added to it."""
NUMBER = r"[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?"
STRING = pd.StringDtype("pyarrow_numpy") if pd.__version__.startswith("2.2.") else pd.StringDtype("pyarrow", np.nan)
"""What pandas 3 calls "str". Before that version, "str" would turn a missing value into the word None."""
_SURROGATE = re.compile("[\ud800-\udfff]")


def cell_text(value: Any) -> str:
    """A missing value is "", a whole number has no ".0", and a list or mapping is JSON."""
    if isinstance(value, str):
        # Half an emoji, left where a tweet was cut short, cannot be stored as UTF-8.
        return value if value.isascii() else _SURROGATE.sub("\ufffd", value)
    if isinstance(value, list | tuple | dict | np.ndarray):
        return cell_text(json.dumps(value, ensure_ascii=False, default=plain_data))
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if pd.isna(value):
        return ""
    if isinstance(value, float | np.floating) and float(value).is_integer():
        return str(int(value))
    if isinstance(value, datetime):
        return value.isoformat(" ")
    return value.isoformat() if isinstance(value, date | time) else str(value)


def column_text(column: pd.Series) -> pd.Series:
    """`cell_text` of each cell."""
    if isinstance(column.dtype, pd.StringDtype) or pd.api.types.is_integer_dtype(column.dtype):
        return column.astype(STRING).fillna("")
    values = column.to_numpy() if column.dtype == np.float32 else column.astype(object)
    return pd.Series([cell_text(value) for value in values], index=column.index, dtype=STRING)


def shape(cell: str) -> str:
    """`a` for each run of letters and `0` for each run of digits, so that cells of one kind look alike."""
    return re.sub(r"[^\W\d]+", "a", re.sub(r"\d+", "0", cell[:40]))


def plain_data(value: Any) -> Any:
    """What JSON holds for a value that it has no type for."""
    return value.tolist() if isinstance(value, np.ndarray | np.generic) else str(value)


def unique_names(names: list[str]) -> list[str]:
    """Column names without blanks or repeats."""
    unique: dict[str, None] = {}
    for position, name in enumerate(names, 1):
        name = name.strip().lstrip("\ufeff") or f"column_{position}"
        while name in unique:
            name = f"{name}_{position}"
        unique[name] = None
    return list(unique)
