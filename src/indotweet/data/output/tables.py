"""Writing tables so that they open properly in a spreadsheet, and a tweet never acts as a formula."""

import json
import math
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from indotweet.data.columns.cells import FORMULA, NUMBER, STRING, cell_text, column_text, plain_data
from indotweet.errors import UserError

SUFFIXES = (".csv", ".xlsx", ".parquet", ".jsonl")
_SHEET_ROWS, _SHEET_COLUMNS, _SHEET_CELL = 1_048_575, 16_384, 32_767
_BLOCK = 50_000


def check_table_path(path: str | Path, rows: int | pd.DataFrame | None = None) -> None:
    """Refuse, before the work, a path that a table cannot be written to. `rows` is its length, or the table."""
    suffix = Path(path).suffix.lower()
    if suffix not in SUFFIXES:
        raise UserError(f"--out should end in {', '.join(SUFFIXES[:-1])} or {SUFFIXES[-1]}, but got {Path(path).name}.")
    if suffix == ".xlsx" and rows is not None:
        _check_sheet(rows)


def write_table(frame: pd.DataFrame, path: str | Path) -> None:
    """Write a table, without its index, in the format that the path's suffix names."""
    path = Path(path)
    check_table_path(path)
    match path.suffix.lower():
        case ".csv":
            _write_csv(frame, path)
        case ".xlsx":
            write_workbook({"data": frame}, path)
        case ".parquet":
            _write_parquet(frame, path)
        case _:
            _write_json_lines(frame, path)


def write_workbook(sheets: Mapping[str, pd.DataFrame], path: str | Path) -> None:
    """Write a sheet for each table. Text is stored as text, whatever it starts with."""
    with open_workbook(sheets, path):
        pass


@contextmanager
def open_workbook(sheets: Mapping[str, pd.DataFrame], path: str | Path) -> Iterator[Any]:
    """`write_workbook`, handing over XlsxWriter's workbook for more work before it is saved."""
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    for frame in sheets.values():
        _check_sheet(frame)
    try:
        with Workbook(path, {"use_zip64": True}) as book:
            bold = book.add_format({"bold": True})
            dated = book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"})
            for title, frame in zip(_sheet_titles(list(sheets)), sheets.values(), strict=True):
                sheet = book.add_worksheet(title)
                sheet.freeze_panes(1, 0)
                for position, (name, column) in enumerate(frame.items()):
                    write_text(sheet, 0, position, str(name), bold)
                    _write_sheet_column(sheet, position, column, dated)
                    widest = max(map(len, [str(name), *column_text(column.head(200))]))
                    sheet.set_column(position, position, min(widest + 2, 80))
            yield book
    except FileCreateError as error:
        raise OSError(f"Cannot write {path}: {error}") from None


def beside_input(table: pd.DataFrame, outputs: pd.DataFrame) -> pd.DataFrame:
    """The input's columns, then the outputs, row by row. An input column with an output's name gets `_input` added."""
    taken = {*table.columns, *outputs.columns}
    renamed = {}
    for name in table.columns.intersection(outputs.columns):
        renamed[name] = f"{name}_input"
        while renamed[name] in taken:
            renamed[name] += "_input"
        taken.add(renamed[name])
    return pd.concat([table.rename(columns=renamed).reset_index(drop=True), outputs.reset_index(drop=True)], axis=1)


def write_json(value: Any, path: str | Path) -> None:
    """Write indented, strict JSON: NaN and the infinities become null."""
    Path(path).write_text(json.dumps(_strict(value), indent=2, ensure_ascii=False) + "\n", encoding="utf-8")


def _strict(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {str(key): _strict(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_strict(item) for item in value]
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if value is None or value is pd.NA or value is pd.NaT:
        return None
    return value if isinstance(value, str | int) else _strict(plain_data(value))


def _write_csv(frame: pd.DataFrame, path: Path) -> None:
    # The mark at the start tells Excel that the file is UTF-8.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        file.write(",".join(_csv_cells(pd.Series(list(frame.columns), dtype=object))) + "\n")
        for start in range(0, len(frame), _BLOCK):
            columns = [_csv_cells(column) for _, column in frame.iloc[start : start + _BLOCK].items()]
            file.writelines((",".join(row) or '""') + "\n" for row in zip(*columns, strict=True))


def _csv_cells(column: pd.Series) -> list[str]:
    if pd.api.types.is_numeric_dtype(column.dtype):
        return column.astype(STRING).fillna("").tolist()
    cells = column_text(column)
    cells = cells.mask(cells.str.match(FORMULA) & ~cells.str.fullmatch(NUMBER), "'" + cells)
    # The csv module would leave a lone carriage return bare, and the separators of other locales.
    return cells.mask(cells.str.contains('[",;|\t\r\n]'), '"' + cells.str.replace('"', '""') + '"').tolist()


def _write_parquet(frame: pd.DataFrame, path: Path) -> None:
    frame = frame.rename(columns=str)
    for name, column in frame.items():
        if column.dtype == object and column.dropna().map(type).nunique() > 1:
            frame[name] = column_text(column)
    frame.to_parquet(path, index=False)


def _write_json_lines(frame: pd.DataFrame, path: Path) -> None:
    # These are line ends to some readers, though JSON allows them bare.
    breaks = re.compile("[\x85\u2028\u2029]")
    with path.open("w", encoding="utf-8", newline="") as file:
        for start in range(0, len(frame), _BLOCK):
            for record in frame.iloc[start : start + _BLOCK].to_dict("records"):
                line = json.dumps(_strict(record), ensure_ascii=False)
                file.write(breaks.sub(lambda found: json.dumps(found[0])[1:-1], line) + "\n")


def _check_sheet(table: int | pd.DataFrame) -> None:
    rows, columns = table.shape if isinstance(table, pd.DataFrame) else (table, 1)
    if rows > _SHEET_ROWS or columns > _SHEET_COLUMNS:
        raise UserError(
            f"A sheet holds {_SHEET_ROWS:,} rows and {_SHEET_COLUMNS:,} columns, but this table has {rows:,} rows"
            f"{f' and {columns:,} columns' * (columns > 1)}. Write a .csv or .parquet file instead."
        )
    for name, column in table.items() if isinstance(table, pd.DataFrame) else ():
        if column.dtype.kind == "O" and (longest := column_text(column).str.len().max()) > _SHEET_CELL:
            raise UserError(
                f"A workbook's cell holds {_SHEET_CELL:,} characters, but one in column '{name}' has {longest:,}. "
                "Write a .csv or .parquet file instead."
            )


def _sheet_titles(names: list[str]) -> list[str]:
    titles: dict[str, str] = {}
    for position, name in enumerate(names, 1):
        title = re.sub(r"[\[\]:*?/\\\x00-\x1f]", " ", name)[:31].strip("' ") or "data"
        title = f"{title[:26]} {position}" if title.lower() in titles else title
        titles[title.lower()] = title
    return list(titles.values())


def _write_sheet_column(sheet: Any, position: int, column: pd.Series, dated: Any) -> None:
    if isinstance(column.dtype, pd.DatetimeTZDtype):
        column = column.dt.tz_localize(None)  # A workbook has no zones, so it shows the local time.
    elif isinstance(column.dtype, pd.StringDtype) and column.dropna().str.fullmatch(r"|0|-?[1-9]\d{0,10}").all():
        column = column.replace("", None).astype("Int64")  # Counts read from a text file, so that they can be summed.
    for row, value in enumerate(column.astype(object).where(column.notna(), ""), 1):
        if isinstance(value, bool | np.bool_):
            sheet.write_boolean(row, position, bool(value))
        elif isinstance(value, int | float | np.number) and abs(float(value)) < 1e15:  # Excel would round a longer id.
            sheet.write_number(row, position, value)
        elif isinstance(value, pd.Timestamp) and value.tzinfo is None:
            sheet.write_datetime(row, position, value.to_pydatetime(warn=False), dated)
        elif text := cell_text(value):
            write_text(sheet, row, position, text)


def write_text(sheet: Any, row: int, position: int, text: str, *style: Any) -> None:
    """Write a worksheet's cell as text, whatever it starts with."""
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter takes such a string for its own rich-text XML and writes it unescaped. In pieces it is escaped.
        sheet.write_rich_string(row, position, text[:1], text[1:2], text[2:], *style)
    else:
        sheet.write_string(row, position, text, *style)
