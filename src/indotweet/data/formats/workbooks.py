"""Excel and OpenDocument workbooks."""

import io
import re
import zipfile
from collections.abc import Iterator
from itertools import islice
from typing import Any

from indotweet.data import limits
from indotweet.data.columns.cells import cell_text
from indotweet.data.columns.finding import is_prose, pick
from indotweet.data.formats.delimited import read_nested
from indotweet.data.formats.grid import HEAD, Row, Table, filled, named_header, to_table
from indotweet.errors import UserError


def read_workbook(data: bytes, name: str, sheet: str | None, asked: list[str]) -> Table:
    """Read the sheet that was asked for, or else the only one that holds tweets."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        if zipfile.is_zipfile(io.BytesIO(data)):
            _check_archive(data, name)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        listed = [entry for entry in book.sheets_metadata if entry.typ == SheetTypeEnum.WorkSheet]
        titles = [entry.name for entry in listed]
        if sheet is not None:
            wanted = [pick(sheet, titles, "sheet", name)]
        else:
            wanted = [entry.name for entry in listed if entry.visible == SheetVisibleEnum.Visible]
        sheets = {title: book.get_sheet_by_name(title, load_merged_cells=False) for title in wanted}
    except (CalamineError, zipfile.BadZipFile) as error:
        raise UserError(
            f"{name} cannot be opened as a workbook ({error}). If it is a zip archive, unpack it. "
            "Otherwise save it again as .xlsx, without a password."
        ) from None
    title = _choose(sheets, name, asked)
    nested = read_nested(_head(sheets[title]), _rows(sheets[title]), ";", name, asked)
    table = nested or to_table(_rows(sheets[title]), name, asked)
    if len(titles) > 1 and sheet is None:
        others = ", ".join(other for other in titles if other != title)
        table.notes.insert(0, f"Read the sheet '{title}'. --sheet chooses another: {others}.")
    if any(isinstance(cell, float) and cell >= 1e15 for row in _cells(sheets[title], HEAD) for cell in row):
        table.notes.append("The workbook stores long ids as numbers, so their last digits were lost when it was saved.")
    return table


def _check_archive(data: bytes, name: str) -> None:
    """A sheet is loaded as a full rectangle, so a tiny file with one far-off cell could fill the memory."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        limits.check_size(sum(entry.file_size for entry in archive.infolist()), name)
        for entry in archive.namelist():
            if entry.startswith("xl/worksheets/"):
                with archive.open(entry) as part:
                    corner = re.search(rb'dimension ref="\w+:([A-Z]+)(\d+)"', part.read(4000))
                letters, rows = corner.groups() if corner else (b"", b"0")
                columns = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
                if columns * int(rows) > limits.SHEET_CELLS:
                    raise UserError(
                        f"A sheet of {name} reaches {letters.decode()}{int(rows)}, past the limit of "
                        f"{limits.SHEET_CELLS:,} cells. Delete the unused rows and columns, or save the sheet as CSV."
                    )


def _cells(sheet: Any, rows: int | None = None) -> Iterator[list[Any]]:
    return islice(sheet.iter_rows(), rows) if sheet.start is not None else iter(())


def _rows(sheet: Any) -> Iterator[Row]:
    return (list(map(cell_text, row)) for row in _cells(sheet))


def _head(sheet: Any) -> list[Row]:
    return list(islice(filter(filled, _rows(sheet)), HEAD))


def _choose(sheets: dict[str, Any], name: str, asked: list[str]) -> str:
    heads = {title: head for title, sheet in sheets.items() if (head := _head(sheet))}
    if not heads:
        raise UserError(f"{name} has no rows. Check that it is the right file, and that --sheet is the right sheet.")
    wordy = [title for title, head in heads.items() if any(map(is_prose, zip(*head, strict=True)))]
    named = [title for title in wordy if named_header(heads[title], asked) is not None]
    # A sheet of notes or a labelling guide is a few lines long, so only a longer one rivals a sheet with known names.
    rivals = [title for title in wordy if title in named or (len(heads[title]) >= 50 and len(heads[title][0]) > 1)]
    candidates = rivals or wordy or list(heads)
    if len(candidates) > 1:
        raise UserError(f"{name} has several sheets that may hold tweets: {', '.join(candidates)}. Pass --sheet NAME.")
    return candidates[0]
