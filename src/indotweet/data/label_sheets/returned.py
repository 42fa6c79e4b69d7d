"""Reading a sheet as it comes back, and finding its rows in the corpus."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from indotweet.config.data import Reading
from indotweet.data.columns.cells import column_text
from indotweet.data.corpus import Corpus, read_corpus
from indotweet.data.formats.grid import counted
from indotweet.data.label_sheets.blank import DRAWN_FROM, ORDER, ROW
from indotweet.errors import UserError
from indotweet.text.masking import mask_text

_SPOILT = re.compile(r"[^A-Za-z0-9]*|#[A-Z/0]+[?!]|Err:\d+")
"""What a spreadsheet leaves of a tweet that it took for a formula, or of one that was all emoji."""


def read_returned(sources: Any, names: Mapping[str, str] | None = None) -> pd.DataFrame:
    """The lines of one sheet or a list of them, each sheet's in the order in which they were drawn.

    The columns are `sheet` (its number), `name`, `row`, `text`, `label`, `answered`, `drawn_from` and `for_training`.
    A line that is answered but has no label says "cannot tell". `names` renames labels.
    """
    tables = []
    for number, source in enumerate(sources if isinstance(sources, list | tuple) else [sources]):
        sheet = read_corpus(source, Reading(label_names=dict(names or {})), advise=False)
        if sheet.label is None or sheet.label_column is None:
            raise UserError(f"{sheet.name} has no label column. Pass a sheet that `indotweet sample` wrote, filled in.")
        # `agree` and `predict` number the lines anew, and keep the sheet's own numbers under another name.
        row, drawn_from = _cells(sheet, f"{ROW}_input", ROW), _cells(sheet, DRAWN_FROM)
        lines = {
            "sheet": number,
            "name": sheet.name,
            "row": _whole(row),
            "text": column_text(sheet.table[sheet.text_columns[0]]),  # As written: the reader may complete a cut one.
            "label": sheet.label,
            "answered": column_text(sheet.table[sheet.label_column]).str.strip().ne(""),
            "drawn_from": _whole(drawn_from),
            "for_training": drawn_from.ne("") & _whole(drawn_from).eq(0),
        }
        table = pd.DataFrame(lines).iloc[np.argsort(_whole(_cells(sheet, ORDER)).to_numpy(), kind="stable")]
        tables.append(table[table["text"].ne("") | table["row"].gt(0)])
    return pd.concat(tables, ignore_index=True)


def _cells(sheet: Corpus, *titles: str) -> pd.Series:
    """The first of these columns that the sheet has, or blanks."""
    columns = {str(title).casefold(): title for title in sheet.table.columns}
    found = [columns[title] for title in titles if title in columns]
    return column_text(sheet.table[found[0]]).str.strip() if found else pd.Series("", sheet.table.index, dtype="str")


def _whole(cells: pd.Series) -> pd.Series:
    """Whole numbers, even if a spreadsheet saved them as 1,234 or 1234.0, and 0 for anything else."""
    digits = cells.str.replace(r"[.,]0{1,2}$|[.,\s]", "", regex=True)
    return digits.where(digits.str.fullmatch("[0-9]{1,12}"), "0").astype("int64")


def locate(lines: pd.DataFrame, corpus: Corpus) -> np.ndarray:
    """Each line's position in `corpus`. Lines that repeat a row, as two colleagues' sheets do, get the same one."""
    texts = corpus.text.tolist()
    written, keys = lines["text"].tolist(), [_key(text) for text in lines["text"]]
    numbered = pd.Index(corpus.row).get_indexer(lines["row"])
    agrees = pd.Series([at >= 0 and _key(texts[at]) == key for at, key in zip(numbered, keys, strict=True)], dtype=bool)
    spoilt = np.array([bool(_SPOILT.fullmatch(text)) for text in written], bool)
    # A row's number counts only while the corpus is in the order that the sheet was drawn from.
    in_order = agrees.groupby(lines["sheet"].to_numpy()).transform("mean").to_numpy() > 0.5
    positions = np.where(in_order & (agrees.to_numpy() | spoilt), numbered, -1)
    rows = lines["row"].where(lines["row"] > 0, -1 - np.arange(len(lines))).tolist()
    for form in (str.strip, _key):
        _find_by_text(positions, rows, written, texts, form)
    if (lost := np.flatnonzero(positions < 0)).size:
        first = lines.iloc[lost[0]]
        raise UserError(
            f"{first['name']} should hold rows of {corpus.name}, but "
            f"{counted(int(lines['sheet'].iloc[lost].eq(first['sheet']).sum()), 'row')} of it cannot be found there, "
            f"such as {first['text'][:60]!r}. If that text was changed, restore it. Otherwise use the file "
            "that the sheet was drawn from, with the same --text, or draw a new one with `indotweet sample`."
        )
    return positions


def _find_by_text(
    positions: np.ndarray, rows: Sequence[int], written: Sequence[str], texts: Sequence[str], form: Callable[[str], str]
) -> None:
    """Fill in the positions that are still -1, where a text of the corpus has the same `form`."""
    wanted = {line: form(written[line]) for line in np.flatnonzero(positions < 0).tolist()}
    if not wanted:
        return
    sought, taken, free = set(wanted.values()), set(positions.tolist()), defaultdict(list)
    # Any copy of a text is as likely to have been drawn. Always taking the first would favour the early dates.
    for position in np.random.default_rng(0).permutation(len(texts)).tolist():
        if position not in taken and (text := form(texts[position])) in sought:
            free[text].append(position)
    found = {(rows[line], _key(written[line])): positions[line] for line in np.flatnonzero(positions >= 0).tolist()}
    for line, text in wanted.items():
        same = rows[line], _key(written[line])
        if same not in found and free[text]:
            found[same] = free[text].pop()
        positions[line] = found.get(same, -1)


def _key(text: str) -> str:
    """What is left of a tweet however it was saved: Excel's plain CSV, for one, turns each emoji into ??."""
    return re.sub("[^a-z0-9]", "", mask_text(text.lstrip("'")).lower()) or text.strip().lstrip("'")
