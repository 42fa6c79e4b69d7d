"""A tweet's time when two columns have a part in it: one time given twice, or the day and the hour apart."""

import re
from collections.abc import Sequence

import pandas as pd

from indotweet.data.columns.cells import STRING, column_text
from indotweet.data.columns.dates import parse_dates

_CLOCK = re.compile(r"([01]?\d|2[0-3])([:.][0-5]\d){1,2}(\.\d+)? ?([ap]m)? ?(wib|wita?|utc|z|[+-][\d:]+)?", re.I)
_ORDERS = ("dmy", "mdy")


def looks_like_clocks(cells: Sequence[str]) -> bool:
    """Whether nearly every cell is a time of day without a date."""
    return sum(bool(_CLOCK.fullmatch(cell.strip())) for cell in cells) > 0.8 * len(cells)


def with_clock(dates: pd.Series, clocks: pd.Series, zone: str) -> pd.Series | None:
    """The dates at the times of day in `clocks`, or None if they have times of their own."""
    if _has_clock(dates):
        return None
    days = pd.Series(dates.dt.tz_localize(None).to_numpy().astype("datetime64[D]").astype(str), dates.index, STRING)
    return parse_dates(days + " " + column_text(clocks), zone, "dmy", "").fillna(dates)


def same_times(first: pd.Series, second: pd.Series, zone: str) -> bool:
    """Whether two columns give the same times, perhaps in different zones, or one gives just the days of the other."""
    for order in _ORDERS:
        both = pd.concat([parse_dates(cells, zone, order, "") for cells in (first, second)], axis=1).dropna()
        rough, exact = sorted((times for _, times in both.items()), key=_has_clock)
        if len(both) and _has_clock(rough):
            minutes = (exact.dt.floor("min", True) - rough.dt.floor("min", True)).dt.total_seconds() / 60
            if minutes.nunique() == 1 and minutes.iloc[0] in range(-14 * 60, 15 * 60, 60):
                return True
        elif len(both) and any(rough.dt.date.equals(exact.dt.tz_convert(at).dt.date) for at in (zone, "UTC")):
            return True
    return False


def exactness(cells: pd.Series, zone: str) -> tuple[int, bool, bool, bool]:
    """Higher for a column that dates more rows, then has the time of day, names its zone and leaves no doubt."""
    times, swapped = (parse_dates(cells, zone, order, "") for order in _ORDERS)
    elsewhere = parse_dates(cells, "Pacific/Fiji" if zone == "UTC" else "UTC", "dmy", "")
    dated = max(times.count(), swapped.count())
    return dated, _has_clock(times.fillna(swapped)), bool(times.eq(elsewhere).any()), times.equals(swapped)


def _has_clock(times: pd.Series) -> bool:
    local = times.dropna().dt.tz_localize(None)
    return not local.equals(local.dt.normalize())
