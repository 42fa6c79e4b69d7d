"""The one reader. Every command gets its tweets from `read_corpus`."""

import hashlib
import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from indotweet.config.data import Reading
from indotweet.data import limits
from indotweet.data.columns.amounts import parse_numbers
from indotweet.data.columns.cells import STRING, column_text
from indotweet.data.columns.dates import parse_dates
from indotweet.data.columns.finding import Finder, listed, pick
from indotweet.data.columns.labels import clean_labels, refuse_mistyped
from indotweet.data.columns.names import DATE, LABEL
from indotweet.data.columns.texts import from_bytes_literals, joined_text, made_whole
from indotweet.data.columns.times import with_clock
from indotweet.data.columns.votes import voted
from indotweet.data.formats.grid import Table, counted
from indotweet.data.formats.sources import load_table
from indotweet.errors import UserError
from indotweet.progress import note


@dataclass(frozen=True)
class Corpus:
    """A source's rows, and what was found in them. Every Series and frame is aligned with `table`, indexed from 0."""

    name: str
    table: pd.DataFrame
    """Every input row and column, as read."""
    row: np.ndarray
    """Each row's 1-based position among the source's data rows."""
    text: pd.Series
    """An empty string where a row has no text."""
    label: pd.Series | None = None
    date: pd.Series | None = None
    group: pd.Series | None = None
    numeric: pd.DataFrame | None = None
    notes: list[str] = field(default_factory=list)
    text_columns: list[str] = field(default_factory=list)
    label_column: str | None = None
    date_column: str | None = None
    sheet_row: np.ndarray = field(default_factory=lambda: np.empty(0, np.int64))
    """The number that a spreadsheet shows beside each row, which counts titles, the header and skipped rows too.
    It is `row` for a source that no spreadsheet opens."""
    index: pd.Index | None = None
    """The index that the rows had, if the source was a DataFrame or a Series."""

    def __post_init__(self) -> None:
        if len(self.sheet_row) != len(self.row):
            object.__setattr__(self, "sheet_row", self.row)

    def __len__(self) -> int:
        return len(self.table)

    @property
    def has_text(self) -> np.ndarray:
        """A mask of the rows that are not blank."""
        return self.text.ne("").to_numpy()

    def take(self, rows: Any) -> "Corpus":
        """The rows at some positions, or where a mask is true."""
        rows = np.asarray(rows)
        rows = np.flatnonzero(rows) if rows.dtype == bool else rows.astype(np.int64)
        parts = {name: getattr(self, name) for name in ("table", "text", "label", "date", "group", "numeric")}
        taken = {name: part.iloc[rows].reset_index(drop=True) for name, part in parts.items() if part is not None}
        index = None if self.index is None else self.index[rows]
        return replace(self, row=self.row[rows], sheet_row=self.sheet_row[rows], index=index, **taken)

    def labelled(self) -> "Corpus":
        """The rows that have both a text and a label."""
        usable = self.has_text & (self.label.notna().to_numpy() if self.label is not None else False)
        if not usable.any():
            raise UserError(f"No row of {self.name} has both a text and a label. Check --text and --label.")
        if not usable.all():
            note(f"{self.name}: Left out {counted(int((~usable).sum()), 'row')} without a text or a label.")
        return self.take(usable)

    def digest(self) -> str:
        """A hash of everything that a model can learn from."""
        digest = hashlib.sha256()
        numeric = [] if self.numeric is None else [column for _, column in self.numeric.items()]
        for column in (self.text, self.label, self.group, *numeric):
            cells = [] if column is None else column_text(column).tolist()
            digest.update(np.array([len(cells), *map(len, cells)], "<i8").tobytes() + "".join(cells).encode())
        return digest.hexdigest()


def read_corpus(
    source: Any,
    settings: Reading,
    *,
    labels: Literal["required", "optional", "ignore"] = "optional",
    dates: bool | Literal["optional"] = False,
    allow_empty: bool = False,
    advise: bool = True,
) -> Corpus:
    """Read a path, Hub name, DataFrame, Dataset or list of texts, and print the notes on how it was read.

    A doubt about the labels stops the job only if they are "required", and one about the dates only if `dates` is True.
    With `allow_empty`, a source without rows gives a corpus without rows. Turn `advise` off for a side file that
    the command's options do not reach, so that the notes offer none.
    """
    name, table = read_table(source, settings, allow_empty)
    frame, notes = table.frame, table.notes
    index = source.index if isinstance(source, pd.DataFrame | pd.Series) else None
    row = np.arange(1, len(frame) + 1)
    sheet_row = row if table.sheet_row is None else table.sheet_row
    if frame.empty:
        note(f"{name} has no rows of data.")
        return Corpus(name, frame.iloc[:0], row[:0], pd.Series(name="text", dtype=STRING), index=index)
    finder = Finder(frame, name)

    def column(wanted: str) -> str:
        return pick(wanted, list(frame.columns), "column", name)

    def unless_in_doubt(find: Callable[[], Any], needed: bool) -> Any:
        try:
            return find()
        except UserError as error:
            if needed:
                raise
            notes.append(str(error))
            return None

    label_column = column(settings.label) if settings.label and labels != "ignore" else None
    date_column = column(settings.date) if settings.date else None
    group_column = column(settings.group) if settings.group else None
    numeric_columns = list(map(column, settings.numeric))
    taken = [*filter(None, [label_column, date_column, group_column]), *numeric_columns]
    taken += [rater for rater in getattr(settings, "raters", []) if rater in frame.columns]
    text_columns = list(map(column, settings.text)) or [finder.text(taken)]
    if label_column in text_columns:
        raise UserError(f"'{label_column}' cannot be both the text and the label. Check --text and --label.")
    taken += text_columns
    text = _texts(frame, text_columns, sheet_row, name, notes)

    label = None
    if labels != "ignore" and label_column is None:
        label_column = unless_in_doubt(lambda: finder.label(taken), labels == "required")
        if label_column and LABEL.rank(label_column) is None:
            notes.append(f"Took '{label_column}' for the labels, from what it holds. --label chooses another column.")
    if label_column:
        cells, split = voted(column_text(frame[label_column]))
        label, remarks = clean_labels(cells, settings.label_names)
        notes += remarks + [f"Left {counted(split, 'row')} unlabelled, where no label has a majority."] * bool(split)
        if labels == "required":
            refuse_mistyped(label.set_axis(sheet_row - 1), settings.label_names, name)
    elif labels == "required":
        raise UserError(f"Found no label column in {name}. It has {listed(list(frame.columns))}. Pass --label COLUMN.")

    date = None
    if dates:
        date_column = date_column or unless_in_doubt(lambda: finder.date(taken, settings.timezone), dates is True)
        date = unless_in_doubt(lambda: _dates(finder, date_column, sheet_row, settings, notes), dates is True)

    group = clean_labels(column_text(frame[group_column]), {})[0] if group_column else None
    numbers = frame[list(dict.fromkeys(numeric_columns))].set_axis(sheet_row - 1)
    numeric = {title: parse_numbers(cells, f"Column '{title}' of {name}").array for title, cells in numbers.items()}
    notes = notes if advise else [re.sub(r"(?<=\.) --[a-z].*", "", remark) for remark in notes]
    for remark in notes:
        note(remark if name in remark else f"{name}: {remark}")
    return Corpus(
        name,
        frame,
        row,
        text,
        label,
        date,
        group,
        pd.DataFrame(numeric) if numeric else None,
        notes,
        text_columns,
        label_column,
        date_column,
        sheet_row,
        index,
    )


def read_table(source: Any, settings: Reading, allow_empty: bool = False) -> tuple[str, Table]:
    """A source's name and its table, with no columns chosen."""
    name, table = load_table(source, settings)
    limits.check_columns(table.frame.shape[1], name)
    if table.frame.empty and not allow_empty:
        raise UserError(
            f"{name} is empty: it has no rows of data. Check that it is the right file or sheet, and that it was saved."
        )
    return name, table


def _texts(frame: pd.DataFrame, titles: list[str], sheet_row: np.ndarray, name: str, notes: list[str]) -> pd.Series:
    text = joined_text(frame[titles])
    # Bytes are counted at no cost, and no text has more characters than bytes.
    for position in np.flatnonzero(pc.binary_length(pa.array(text)).to_numpy() > limits.CELL_CHARACTERS):
        if len(text.iloc[position]) > limits.CELL_CHARACTERS:
            raise UserError(
                f"Row {sheet_row[position]:,} of {name} has a text longer than the limit of {limits.CELL_CHARACTERS:,} "
                "characters. Shorten it, or look for a quotation mark that is never closed."
            )
    if len(decoded := from_bytes_literals(text)):
        text = text.mask(text.index.isin(decoded.index), decoded)
        notes.append(f"Decoded {counted(len(decoded), 'text')} saved as Python bytes, b'...'.")
    if len(whole := made_whole(text, frame.drop(columns=titles))):
        text = text.mask(text.index.isin(whole.index), whole)
        notes.append(f"Made {counted(len(whole), 'cut text')} whole, from another column or row that has the rest.")
    blank = text.eq("") | text.str.isspace()
    if blank.any():
        first = sheet_row[blank.argmax()]
        notes.append(f"Found {counted(int(blank.sum()), 'row')} without a text, first row {first:,}.")
        text = text.mask(blank, "")
    return text.rename("text")


def _dates(
    finder: Finder, title: str | None, sheet_row: np.ndarray, settings: Reading, notes: list[str]
) -> pd.Series | None:
    frame, place = finder.frame, f"Column '{title}' of {finder.source}"
    if title is None:
        for unread in filter(DATE.is_name, frame.columns):
            notes.append(f"Column '{unread}' does not hold dates in a known spelling, such as 2025-08-03.")
        return None
    date = parse_dates(frame[title], settings.timezone, settings.date_order, place)
    undated = column_text(frame[title][date.isna()])
    unread = undated[undated.str.strip().ne("")]
    if date.isna().all():
        example = f", but it has '{unread.iloc[0][:40]}'" if len(unread) else ", but it is empty"
        raise UserError(f"{place} should hold dates such as 2025-08-03{example}. Check --date.")
    if len(undated):
        example = f", such as '{unread.iloc[0][:40]}' in row {sheet_row[unread.index[0]]:,}" if len(unread) else ""
        notes.append(f"Found {counted(len(undated), 'row')} without a readable date{example}.")
    if (clock := finder.clock([title])) and (timed := with_clock(date, frame[clock], settings.timezone)) is not None:
        notes.append(f"Took the time of day from '{clock}'.")
        return timed
    return date
