"""Dates in ISO, Twitter and Indonesian spellings, with the order of day and month decided once for a column."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from dateutil import parser

from indotweet.data.columns.cells import STRING, column_text
from indotweet.errors import UserError

_MONTHS = {"peb": "feb", "mei": "may", "agu": "aug", "agt": "aug", "ags": "aug", "okt": "oct", "nop": "nov"}
_MONTHS |= {"des": "dec"} | {month[0].lower(): month[0] for month in parser.parserinfo.MONTHS}
_ZONE_HOURS = {"se asia standard time": 7, "wita": 8, "wib": 7, "wit": 9, "sgt": 8, "utc": 0, "gmt": 0, "z": 0}
_ZONE_HOURS |= {"est": -5, "edt": -4, "pst": -8, "pdt": -7}
_ZONES = "|".join(_ZONE_HOURS)
_ZONE = rf"\s*(?:[ap]\.?m\b\.?)?\s*(?:(?:{_ZONES})\b)?\s*(?:[+-]\d\d?(?::?\d\d)?\b)?"
_PARTS = rf"^(?P<a>.*?\d.*?[\st,])(?P<b>\d\d?[:.]\d\d)(?:[:.](?P<c>\d\d(?:[.,]\d+)?))?(?P<d>{_ZONE})(?P<e>.*)$"
_CLOCK_FIRST = rf"^(\d\d?(?::\d\d)+{_ZONE}|\d\d?\.\d\d {_ZONE})\W*(.*)$"
_UTC = pa.timestamp("us", "UTC")


def looks_like_dates(cells: Sequence[str], numbers: bool = False) -> bool:
    """Whether most cells are dates. With `numbers`, Unix times and Excel's day numbers count."""
    cells = cells[:: len(cells) // 30 + 1]
    likely = r"(?!.*://)(?=.*\d[^\d]+\d).{6,79}" + r"|[\d.]{5,20}" * numbers
    short = [cell for cell in cells if re.fullmatch(likely, cell.strip()[:80]) and cell.count(" ") < 10]
    if len(short) <= len(cells) / 2:
        return False
    days = _split(column := pd.Series(short, dtype=STRING))[0]
    found = sum(bool(_day(day, "dmy") or _day(day, "mdy")) for day in days)
    return found > len(cells) / 2 or (numbers and _from_numbers(column, "UTC").count() > len(cells) / 2)


def parse_dates(column: pd.Series, zone: str, order: str | None, place: str) -> pd.Series:
    """The column as times in `zone`, which is also the zone of those that name none. NaT where a cell is no date."""
    if pd.api.types.is_datetime64_any_dtype(column.dtype):
        return _in_zone(column, zone)
    cells = column_text(column)
    whole = pa.chunked_array(pa.array(cells.mask(blank) if (blank := cells.eq("")).any() else cells))
    # Arrow reads a whole column in ISO's or Twitter's spelling at once.
    for parse in (lambda iso: iso.cast(_UTC), lambda iso: iso.cast(pa.timestamp("us")), _twitter_times):
        with suppress(pa.ArrowInvalid):
            parse(whole[:50])
            return _in_zone(parse(whole).to_pandas().set_axis(column.index), zone)
    days, clocks, seconds = _split(cells := cells.str.strip())
    codes, distinct = pd.factorize(days)
    order = order or _order(distinct, place)
    day = pd.Series(np.array([_day(day, order) for day in distinct], "datetime64[us]")[codes], column.index)
    codes, distinct = pd.factorize(clocks)
    minutes, ahead = np.array([_clock(clock) for clock in distinct], float)[codes].T
    local = day + pd.to_timedelta(minutes * 60 + seconds, "s").round("us")
    zoned = _in_zone((local - pd.to_timedelta(ahead, "s")).dt.tz_localize("UTC"), zone)
    return zoned.fillna(_in_zone(local, zone)).fillna(_from_numbers(cells, zone))


def _twitter_times(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    """`Sat Aug 02 19:15:00 +0000 2025`. strptime is slow, so it reads each distinct day once."""
    days = pc.binary_replace_slice(cells, 11, 19, "").combine_chunks().dictionary_encode()
    clocks = pc.binary_replace_slice(pc.binary_replace_slice(cells, 19, 99, "Z"), 0, 10, "1970-01-01").cast(_UTC)
    midnights = pc.strptime(days.dictionary, "%a %b %d +0000 %Y", "us").cast(pa.int64()).take(days.indices)
    return pc.add(clocks, midnights.cast(pa.duration("us")))


def _in_zone(times: pd.Series, zone: str) -> pd.Series:
    if times.dt.tz is None:
        times = times.dt.tz_localize(zone, ambiguous=np.ones(len(times), bool), nonexistent="shift_forward")
    return times.dt.tz_convert(zone).dt.as_unit("us")


def _from_numbers(cells: pd.Series, zone: str) -> pd.Series:
    """Unix times in seconds or milliseconds, and Excel's day numbers, for the years 2001 to 2063."""
    values = cells.where(cells.str.fullmatch(r"\d{5,13}(\.\d+)?")).astype(float)
    unix = values.mask(values >= 1e12, values / 1000).where(lambda seconds: seconds.between(1e9, 3e9))
    excel = pd.to_datetime(values.where(values.between(36_892, 59_900)), unit="D", origin="1899-12-30").dt.round("s")
    return _in_zone(pd.to_datetime(unix, unit="s", utc=True).dt.round("ms"), zone).fillna(_in_zone(excel, zone))


def _split(cells: pd.Series) -> tuple[pd.Series, pd.Series, np.ndarray]:
    """Each cell's day, minute with zone, and seconds. dateutil is slow, but the first two have few distinct values."""
    cells = cells.str.slice(0, 80).str.lower().str.replace("[\xa0\u202f]", " ", regex=True)
    parts = pc.extract_regex(pa.array(cells.str.replace(_CLOCK_FIRST, r"\2 \1", regex=True)), _PARTS)
    before, minute, second, zone, after = (pd.Series(part, cells.index, STRING) for part in parts.flatten())
    seconds = ("0" + second.fillna("").str.replace(",", ".")).astype(float).to_numpy()
    return (before + " " + after).fillna(cells), (minute.str.replace(".", ":") + zone).fillna("0:00"), seconds


def _day(text: str, order: str) -> datetime | None:
    """dateutil gets only the numbers and the month's English name, and may neither fill in nor swap a part."""
    text = re.sub(r"^(20\d\d)(\d\d)(\d\d)\b", r"\1 \2 \3", text)
    words = re.findall(r"\d+|[a-z]{3,}", text)
    parts = [_MONTHS.get(word[:3], word) for word in words if word.isdigit() or word[:3] in _MONTHS]
    if len(parts) == 3 and len(words) <= 6 and all(len(part) in (1, 2, 4) for part in filter(str.isdigit, parts)):
        open_order = "".join(parts).isdigit() and len(parts[0]) < 4
        with suppress(ValueError):
            day = parser.parse("-".join(parts), default=datetime(1, 1, 1), dayfirst=open_order and order == "dmy")
            swapped = open_order and day.month != int(parts[order.index("m")])
            return day if 1900 <= day.year < 2200 and not swapped else None
    return None


def _order(days: Sequence[str], place: str) -> str:
    readings = [(_day(day, "dmy"), _day(day, "mdy"), day.strip()) for day in days]
    day_first = [day for dmy, mdy, day in readings if dmy and not mdy]
    month_first = [day for dmy, mdy, day in readings if mdy and not dmy]
    if day_first and month_first:
        raise UserError(
            f"{place} has the day first in '{day_first[0]}' but the month first in '{month_first[0]}'. "
            "Write the dates one way, or pass --date-order dmy or mdy to leave the others undated."
        )
    if not (day_first or month_first) and (either := [day for dmy, mdy, day in readings if dmy != mdy]):
        raise UserError(
            f"{place} has dates such as '{either[0]}' that could have the day or the month first. "
            "Pass --date-order dmy or --date-order mdy."
        )
    return "mdy" if month_first else "dmy"


def _clock(text: str) -> tuple[float, float]:
    """Minutes since midnight, and the zone's seconds ahead of UTC or NaN if it names none."""
    # dateutil knows no Indonesian zone, and takes GMT+7 for a zone west of Greenwich.
    text = re.sub(rf"({_ZONES})( ?[+-])?", lambda name: name[2] or f"{_ZONE_HOURS[name[1]]:+03}", text)
    with suppress(ValueError):
        time = parser.parse(text)
        return time.hour * 60 + time.minute, np.nan if (ahead := time.utcoffset()) is None else ahead.total_seconds()
    return np.nan, np.nan
