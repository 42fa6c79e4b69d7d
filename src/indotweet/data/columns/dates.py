"""Dates in ISO, Twitter and Indonesian spellings, with the order of day and month decided once for a column."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from indotweet.data.columns.cells import column_text
from indotweet.errors import UserError

_MONTHS = {
    start: number
    for number, starts in enumerate(
        [
            "jan",
            "feb/peb",
            "mar",
            "apr",
            "may/mei",
            "jun",
            "jul",
            "aug/agu/agt/ags",
            "sep",
            "oct/okt",
            "nov/nop",
            "dec/des",
        ],
        1,
    )
    for start in starts.split("/")
}
_ZONE_HOURS = {"z": 0, "utc": 0, "gmt": 0, "wib": 7, "wita": 8, "wit": 9, "se asia standard time": 7, "sgt": 8}
_ZONE_HOURS |= {"est": -5, "edt": -4, "pst": -8, "pdt": -7}
_ZONE = "|".join(sorted(_ZONE_HOURS, key=len, reverse=True))
_CLOCK = r"\d{1,2}[:.]\d\d(?:[:.]\d\d(?:[.,]\d+)?)?"
_AFTER_CLOCK = rf"\s*(?:[ap]\.?m\b\.?)?\s*(?:(?:{_ZONE})\b)?\s*(?:[+-]\d\d?(?::?\d\d)?\b)?"
_PARTS = rf"^(?P<before>.*?\d.*?[\st,])(?P<clock>{_CLOCK}{_AFTER_CLOCK})(?P<after>.*)$"
_CLOCK_FIRST = rf"^(\d\d?(?::\d\d)+{_AFTER_CLOCK}|\d\d?\.\d\d {_AFTER_CLOCK})\W*(.*)$"
_EXCEL_EPOCH = -25_569
_NOT_A_DAY = (0, 0, 0)


def looks_like_dates(cells: Sequence[str], numbers: bool = False) -> bool:
    """Whether most cells are dates. With `numbers`, Unix times and Excel's day numbers count."""
    cells = cells[:: len(cells) // 30 + 1]
    likely = r"(?!.*://)(?=.*\d[^\d]+\d).{6,79}" + r"|[\d.]{5,20}" * numbers
    short = [cell for cell in cells if re.fullmatch(likely, cell.strip()[:80]) and cell.count(" ") < 10]
    if len(short) <= len(cells) / 2:
        return False
    days, _ = _split(column := pd.Series(short, dtype="str"))
    found = sum(any(_day_number(_numbers(day), order) is not None for order in ("dmy", "mdy")) for day in days)
    return found > len(cells) / 2 or (numbers and _from_numbers(column, "UTC").count() > len(cells) / 2)


def parse_dates(column: pd.Series, zone: str, order: str | None, place: str) -> pd.Series:
    """The column as times in `zone`, which is also the zone of those that name none. NaT where a cell is no date."""
    if pd.api.types.is_datetime64_any_dtype(column.dtype):
        return _in_zone(column, zone)
    cells = column_text(column)
    # Whole columns in the two commonest spellings need none of the slower work below.
    whole = pa.chunked_array(pa.array(cells.mask(cells.eq("")) if cells.eq("").any() else cells))
    for parse in _WHOLE_COLUMN:
        with suppress(pa.ArrowInvalid):
            parse(whole[:50])
            return _in_zone(parse(whole).to_pandas().set_axis(column.index), zone)
    cells = cells.str.strip()
    days, clocks = _split(cells)
    codes, distinct = pd.factorize(days)
    numbers = [_numbers(day) for day in distinct]
    order = order or _order(numbers, distinct, place)
    day = np.array([_day_number(parts, order) for parts in numbers], float)[codes]
    codes, distinct = pd.factorize(clocks)
    seconds, offset = np.array([_clock(clock) for clock in distinct], float).reshape(-1, 2)[codes].T
    local = pd.Series(day * 86_400 + seconds, index=column.index)
    times = _in_zone(_instants(local), zone)
    times = times.mask(~np.isnan(offset), _instants(local - offset).dt.tz_localize("UTC").dt.tz_convert(zone))
    return times.fillna(_from_numbers(cells, zone))


def _twitter_times(cells: pa.ChunkedArray) -> pa.Array:
    """`Sat Aug 02 19:15:00 +0000 2025`, with its bytes moved into ISO order: many times quicker than strptime."""
    fixed = cells.cast(pa.binary(30)).combine_chunks()
    given = np.frombuffer(fixed.buffers()[1], np.uint8)[30 * fixed.offset :][: 30 * len(fixed)].reshape(-1, 30)
    codes, names = pd.factorize(given[:, 4:8].copy().view(np.uint32).ravel())
    months = [b"-%02d-" % _MONTHS.get(name.tobytes().decode("latin-1").strip().lower(), 0) for name in names]
    month = np.frombuffer(b"".join(months), np.uint32)[codes].view(np.uint8).reshape(-1, 4)
    iso = np.hstack([given[:, 26:], month, given[:, 8:19], given[:, 20:25]])
    texts = pa.FixedSizeBinaryArray.from_buffers(pa.binary(24), len(iso), [None, pa.py_buffer(iso)])
    known = pc.if_else(fixed.is_null(), None, texts) if fixed.null_count else texts
    return known.cast(pa.string()).cast(pa.timestamp("us", "UTC"))


_WHOLE_COLUMN: list[Callable[[Any], Any]] = [
    lambda cells: cells.cast(pa.timestamp("us", "UTC")),
    lambda cells: cells.cast(pa.timestamp("us")),
    _twitter_times,
]


def _in_zone(times: pd.Series, zone: str) -> pd.Series:
    if times.dt.tz is None:
        times = times.dt.tz_localize(zone, ambiguous=np.ones(len(times), bool), nonexistent="shift_forward")
    return times.dt.tz_convert(zone).astype(pd.DatetimeTZDtype("us", zone))


def _instants(seconds: pd.Series) -> pd.Series:
    return pd.Series((seconds.to_numpy() * 1e6).round().astype("datetime64[us]"), index=seconds.index)


def _from_numbers(cells: pd.Series, zone: str) -> pd.Series:
    """Unix times in seconds or milliseconds, and Excel's day numbers, for the years 2001 to 2063."""
    values = cells.where(cells.str.fullmatch(r"\d{5,13}(\.\d+)?")).astype(float)
    unix = values.mask(values >= 1e12, values / 1000).where(lambda seconds: seconds.between(1e9, 3e9))
    excel = ((values.where(values.between(36_892, 59_900)) + _EXCEL_EPOCH) * 86_400).round()
    return _in_zone(_instants(unix).dt.tz_localize("UTC"), zone).fillna(_in_zone(_instants(excel), zone))


def _split(cells: pd.Series) -> tuple[pd.Series, pd.Series]:
    """Each cell's day and its time of day. Either has few distinct values, so each is parsed once."""
    cells = cells.str.slice(0, 80).str.lower().str.replace("[\xa0\u202f]", " ", regex=True)
    cells = cells.str.replace(_CLOCK_FIRST, r"\2 \1", regex=True)
    parts = pc.extract_regex(pa.array(cells), _PARTS)
    before, clock, after = (pc.struct_field(parts, index).to_pandas().set_axis(cells.index) for index in range(3))
    return (before + " " + after).fillna(cells), clock.fillna("")


def _numbers(day: str) -> tuple[int, int, int]:
    """The year, then the other two numbers as written. A month that is certain comes first, and is negative."""
    numbers = re.findall(r"\d+", day)
    words = re.findall(r"[a-z]{3,}", day)
    months = [_MONTHS[word[:3]] for word in words if word[:3] in _MONTHS]
    if len(words) > 4 or len(months) > 1:
        return _NOT_A_DAY
    if len(numbers) == 1 and re.fullmatch(r"20\d{6}", day.strip()):
        numbers = [numbers[0][:4], numbers[0][4:6], numbers[0][6:]]
    if len(numbers) + len(months) != 3:
        return _NOT_A_DAY
    year_first = len(numbers[0]) == 4
    year, *rest = numbers if year_first else [numbers[-1], *numbers[:-1]]
    if len(year) not in (2, 4) or any(len(number) > 2 for number in rest):
        return _NOT_A_DAY
    first, second = [*months, *map(int, rest)]
    return int(year) + 2000 * (len(year) == 2), -first if months or year_first else first, second


def _day_number(numbers: tuple[int, int, int], order: str) -> int | None:
    year, first, second = numbers
    month, day = (abs(first), second) if first < 0 or order == "mdy" else (second, first)
    try:
        return (date(year, month, day) - date(1970, 1, 1)).days if 1900 <= year < 2200 else None
    except ValueError:
        return None


def _order(numbers: list[tuple[int, int, int]], days: Sequence[str], place: str) -> str:
    open_days = [(parts, day.strip()) for parts, day in zip(numbers, days, strict=True) if 0 < parts[1] != parts[2]]
    readings = [(_day_number(parts, "dmy"), _day_number(parts, "mdy"), day) for parts, day in open_days]
    day_first = [day for dmy, mdy, day in readings if dmy is not None and mdy is None]
    month_first = [day for dmy, mdy, day in readings if dmy is None and mdy is not None]
    either = [day for dmy, mdy, day in readings if dmy is not None and mdy is not None]
    if day_first and month_first:
        raise UserError(
            f"{place} has the day first in '{day_first[0]}' but the month first in '{month_first[0]}'. "
            "Write the dates one way, or pass --date-order dmy or mdy to leave the others undated."
        )
    if either and not (day_first or month_first):
        raise UserError(
            f"{place} has dates such as '{either[0]}' that could have the day or the month first. "
            "Pass --date-order dmy or --date-order mdy."
        )
    return "mdy" if month_first else "dmy"


def _clock(text: str) -> tuple[float, float]:
    """Seconds since midnight, and the zone's seconds ahead of UTC or NaN if it names none."""
    clock = re.match(r"(\d+)[:.](\d\d)(?:[:.](\d\d(?:[.,]\d+)?))?\s*(?:([ap])\.?m\.?)?\s*(.*)", text)
    if not clock:
        return 0, np.nan
    hour, minute, second = int(clock[1]), int(clock[2]), float((clock[3] or "0").replace(",", "."))
    hour = hour % 12 + 12 * (clock[4] == "p") if clock[4] else hour
    seconds = hour * 3600 + minute * 60 + second if hour <= 24 and minute < 60 else np.nan
    if shift := re.search(r"([+-])(\d\d?):?(\d\d)?$", clock[5].strip()):
        return seconds, int(f"{shift[1]}1") * (int(shift[2]) * 3600 + int(shift[3] or 0) * 60)
    return seconds, _ZONE_HOURS.get(clock[5].strip(), np.nan) * 3600
