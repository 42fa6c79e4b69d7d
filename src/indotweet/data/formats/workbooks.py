"""Excel and OpenDocument workbooks."""

import io
import re
import zipfile
from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np

from indotweet.data import limits
from indotweet.data.columns.cells import cell_text
from indotweet.data.columns.finding import is_prose, pick
from indotweet.data.formats.delimited import read_nested
from indotweet.data.formats.grid import Table, to_table
from indotweet.data.formats.header import HEAD, Row, filled, named_header
from indotweet.errors import UserError

GUIDE_TAB = {"en": "instructions", "id": "petunjuk"}
"""The second tab of a sheet to label, which nobody would want to read as tweets."""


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
    if (title := _choose(sheets, name, asked)) is None:
        return to_table([], name, asked)
    nested = read_nested(_head(sheets[title]), _rows(sheets[title]), ";", name, asked)
    table = nested or to_table(_rows(sheets[title]), name, asked)
    others = ", ".join(other for other in titles if other != title and other not in GUIDE_TAB.values())
    if others and sheet is None:
        table.notes.insert(0, f"Read the sheet '{title}'. --sheet chooses another: {others}.")
    if any(isinstance(cell, float) and cell >= 1e15 for row in _cells(sheets[title], HEAD) for cell in row):
        table.notes.append("The workbook stores long ids as numbers, so their last digits were lost when it was saved.")
    return table


def _check_archive(data: bytes, name: str) -> None:
    """A sheet is loaded as a full rectangle with a copy of each text, so a tiny file could fill the memory."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        limits.check_size(sum(entry.file_size for entry in archive.infolist()), name)
        parts = archive.namelist()
        sheets = [part for part in parts if part.startswith("xl/worksheets/")]
        for sheet in sheets:
            with archive.open(sheet) as part:
                corner = re.search(rb'dimension ref="\w+:([A-Z]+)(\d+)"', part.read(4000))
            letters, rows = corner.groups() if corner else (b"", b"0")
            columns = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
            limits.check_cells(int(rows), columns, f"A sheet of {name}, which reaches {letters.decode()}{int(rows)},")
        if "xl/sharedStrings.xml" in parts:
            limits.check_size(_shared_text_bytes(archive, sheets), name)
        elif "content.xml" in parts:
            limits.check_size(_repeated_text_bytes(archive.read("content.xml")), name)


def _shared_text_bytes(archive: zipfile.ZipFile, sheets: list[str]) -> int:
    """An .xlsx file stores each distinct text once, and its cells hold the text's number."""
    ends = [
        match.end()
        for match in re.finditer(rb"si ?/?>(?=\s*<(?:\w+:)?si|\s*</\w*:?sst)", archive.read("xl/sharedStrings.xml"))
    ]
    sizes, total = np.diff([0, *ends]), 0
    for sheet in sheets:
        with archive.open(sheet) as part:
            while piece := part.read(2**22):
                numbers = np.array(re.findall(rb't="s"[^<]*<(?:\w+:)?v>(\d{1,9})<', piece), int)
                total += sizes[numbers[numbers < len(sizes)]].sum()
    return total


def _repeated_text_bytes(content: bytes) -> int:
    """An .ods file stores equal neighbours once, with the number of rows or columns that they fill."""
    total, times = 0, {b"row": 1, b"cell": 1}
    for kind, attributes, text in re.findall(rb"<table:table-(row|cell)\b([^>]*)>|<text:p\b[^>]*>([^<]*)", content):
        repeated = re.search(rb'-repeated="(\d{1,9})"', attributes)
        times[kind] = int(repeated[1]) if repeated else 1
        total += len(text) * times[b"row"] * times[b"cell"]
    return total


def _cells(sheet: Any, rows: int | None = None) -> Iterator[list[Any]]:
    return islice(sheet.iter_rows(), rows) if sheet.start is not None else iter(())


def _rows(sheet: Any) -> Iterator[Row]:
    return (list(map(cell_text, row)) for row in _cells(sheet))


def _head(sheet: Any) -> list[Row]:
    return list(islice(filter(filled, _rows(sheet)), HEAD))


def _choose(sheets: dict[str, Any], name: str, asked: list[str]) -> str | None:
    heads = {title: head for title, sheet in sheets.items() if (head := _head(sheet))}
    if not heads:
        return None
    wordy = [title for title, head in heads.items() if any(map(is_prose, zip(*head, strict=True)))]
    named = [title for title in wordy if named_header(heads[title], asked) is not None]
    # A sheet of notes or a labelling guide is a few lines long, so only a longer one rivals a sheet with known names.
    rivals = [title for title in wordy if title in named or (len(heads[title]) >= 50 and len(heads[title][0]) > 1)]
    candidates = rivals or wordy or list(heads)
    if len(candidates) > 1:
        raise UserError(f"{name} has several sheets that may hold tweets: {', '.join(candidates)}. Pass --sheet NAME.")
    return candidates[0]
