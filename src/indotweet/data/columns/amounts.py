"""Numbers as English and Indonesian spreadsheets write them, with the decimal mark decided once for a column."""

import numpy as np
import pandas as pd

from indotweet.data.columns.cells import NUMBER, column_text
from indotweet.errors import UserError

_POINT = rf"{NUMBER}|[+-]?[1-9]\d{{0,2}}(?:,\d{{3}})+(?:\.\d+)?"
_COMMA = r"[+-]?(?:\d+|[1-9]\d{0,2}(?:\.\d{3})+)(?:,\d+)?"
_MISSING = ["", "-", "na", "n/a", "nan", "null", "none", "#n/a", "#div/0!", "#value!", "#ref!"]


def parse_numbers(column: pd.Series, place: str) -> pd.Series:
    """The column as floats, NaN where it is blank. 1,234.5 and 1.234,5 are both read, but not in one column."""
    if pd.api.types.is_numeric_dtype(column.dtype):
        return column.astype(float).replace([np.inf, -np.inf], np.nan)
    written = column_text(column)
    cells = written.str.replace("\u2212", "-").str.replace("(?i)rp\\.?|idr|[$€£\xa0\u202f\\s]|,-$", "", regex=True)
    cells = cells.str.replace(r"^\((.*)\)$", r"-\1", regex=True)
    cells = cells.mask(cells.str.lower().isin(_MISSING))
    point, comma = (cells.isna() | cells.str.fullmatch(f"(?:{pattern})") for pattern in (_POINT, _COMMA))
    if point.all() and comma.all() and (either := cells.str.contains("[.,]")).any():
        if not written.str.contains("(?i)rp|idr").any() or cells.str.contains(",").any():
            raise UserError(
                f"{place} has numbers such as '{written[either].iloc[0]}', where the mark could start the decimals or "
                "the thousands. Save the column without thousands marks, or with another number of decimals."
            )
    elif point.all():
        return cells.str.replace(",", "").astype(float)
    if comma.all():
        return cells.str.replace(".", "").str.replace(",", ".").astype(float)
    row = int(max(point, comma, key=lambda fits: fits.sum()).argmin())
    raise UserError(
        f"{place} should hold numbers written one way, but row {column.index[row] + 1:,} has "
        f"'{written.iloc[row][:40]}'. Correct that cell, or check --numeric."
    )
