"""The chart of volume and shares over time. Peaks are numbered, and no line crosses a gap."""

from itertools import cycle
from math import ceil
from typing import Any

import numpy as np
import pandas as pd
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.dates import date2num
from matplotlib.ticker import MaxNLocator, PercentFormatter

from indotweet.render.style import INK
from indotweet.reporting.breakdowns import FREQUENCIES
from indotweet.reporting.charts.gallery import Gallery
from indotweet.reporting.questions.timeline import Timeline
from indotweet.statistics.differences import FEWEST_TWEETS

_MOST_BARS, _MOST_VALUES = 2000, 16


def draw_over_time(gallery: Gallery, timeline: Timeline) -> list[Markup]:
    """The chart for a wide screen, and for a phone, since text cannot shrink with a chart."""
    say, findings = gallery.say, gallery.findings
    if timeline.by_peak:
        table = findings.by_part({str(peak.first): peak.rows for peak in timeline.peaks})
        middles = date2num([peak.first + (peak.last - peak.first) / 2 for peak in timeline.peaks]) + 0.5
        caveat = say("time_by_peak")
    else:
        periods = _periods(timeline, timeline.period)
        table = findings.parts["time"].loc[lambda rows: rows["total"] >= FEWEST_TWEETS]
        table = table.set_axis(pd.PeriodIndex(pd.to_datetime(table["part"]), freq=periods.freq))
        middles = (date2num(periods.start_time) + date2num((periods + 1).start_time)) / 2
        caveat = say("time_by_period", period=say.texts["periods"][timeline.period], fewest=FEWEST_TWEETS)
    mixed = 0 < table["low"].count() < len(table)
    basis = say("caveat_dots") if mixed else gallery.caveat(table)
    points = {
        label: rows if timeline.by_peak else rows.reindex(periods) for label, rows in table.groupby("label", sort=False)
    }
    for name, narrow in [("shares_over_time", False), ("narrow", True)]:
        size = (4.2, 4.7) if narrow else (10.5, 4.7)
        with gallery.picture(name, size, say("time"), f"{caveat} {basis}", save=not narrow) as picture:
            # With no period full enough for a share, there is only the volume to draw.
            *upper, lower = picture.subplots(1 + bool(points), sharex=True, squeeze=False)[:, 0]
            for axes in upper:
                _shares(gallery, axes, points, middles, joined=not timeline.by_peak, narrow=narrow)
            _volume(gallery, lower, timeline, narrow)
            for axes in [*upper, lower] if timeline.event is not None else []:
                axes.axvline(date2num(timeline.event), color=INK, linestyle="--", linewidth=1)
    return [gallery.inline(name, say("time")) for name in ("shares_over_time", "narrow")]


def _periods(timeline: Timeline, unit: str) -> pd.PeriodIndex:
    return pd.period_range(timeline.dates.min(), timeline.dates.max(), freq=FREQUENCIES[unit])


def _shares(
    gallery: Gallery, axes: Axes, points: dict[str, pd.DataFrame], middles: np.ndarray, joined: bool, narrow: bool
) -> None:
    handles, size = [], 4 if narrow or len(middles) > 60 else 6
    ranged = any(rows["low"].notna().any() for rows in points.values())
    # Each class stands a little to one side, so that ranges do not hide one another.
    shifts = np.linspace(-1, 1, len(points)) * ranged * np.ptp(middles) / (60 if narrow else 130)
    for (label, rows), shift, marker in zip(points.items(), shifts, cycle("os^Dv<>p")):
        color, shares, has_range = gallery.colors[label], rows["share"].to_numpy(), rows["low"].notna().to_numpy()
        style: dict[str, Any] = {"ms": size, "color": color, "clip_on": False, "in_layout": False}
        handles += axes.plot(middles + shift, shares, marker + "-" * joined, **style)
        if ranged:
            axes.vlines(middles + shift, rows["low"], rows["high"], color=color, alpha=0.3, linewidth=size)
            axes.plot(middles[~has_range] + shift, shares[~has_range], marker, mfc="white", **style)
    # Values for the class that a reader asks about: its extremes, and in a sparse chart any others with room.
    rows, taken = points[gallery.findings.concern], list[float]()
    shares, room = rows["share"].to_numpy(), np.ptp(middles) / (10 if narrow else 30)
    others = np.flatnonzero(rows["share"].notna() & (rows["share"].count() <= _MOST_VALUES))
    for place in [np.nanargmax(shares), np.nanargmin(shares), *others]:
        if all(abs(middles[place] - other) > room for other in taken):
            taken.append(middles[place])
            text, color = gallery.say.share(rows.iloc[place]), gallery.colors[gallery.findings.concern]
            where = (middles[place], shares[place]), (0, 7)
            style = {"size": 8.5, "color": color, "weight": "bold", "bbox": {"fc": "#ffffffc0", "lw": 0, "pad": 0.5}}
            axes.annotate(text, *where, textcoords="offset points", ha="center", **style)
    highest = max(rows[["share", "high"]].max(axis=None) for rows in points.values())
    top = next((each for each in (0.4, 0.6) if highest <= each), 1.0)
    axes.set(ylim=(0, 1.1 * top), yticks=[0, top / 2, top])
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.grid(axis="y")
    gallery.legend(axes, handles, 3 if narrow else 6)


def _volume(gallery: Gallery, axes: Axes, timeline: Timeline, narrow: bool) -> None:
    say = gallery.say
    unit = timeline.step if timeline.peaks and len(_periods(timeline, timeline.step)) <= _MOST_BARS else timeline.period
    periods = _periods(timeline, unit)
    volume = timeline.dates.dt.to_period(periods.freq).value_counts().reindex(periods, fill_value=0)
    edges = date2num([*periods.start_time, (periods[-1] + 1).start_time])
    axes.stairs(volume, edges, fill=True, color="#7d8fa3", linewidth=0.5)
    for number, peak in enumerate(timeline.peaks, 1):
        top = volume[peak.first.to_period(periods.freq) : peak.last.to_period(periods.freq)]
        place = periods.get_loc(top.idxmax())
        where = (edges[place : place + 2].mean(), top.max()), (0, 6)
        ring = {"boxstyle": "circle,pad=0.2", "fc": INK, "lw": 0}
        axes.annotate(str(number), *where, textcoords="offset points", ha="center", size=7.5, color="white", bbox=ring)
    axes.set_title(say("time_volume", period=say.texts["periods"][unit]), fontsize=10, fontweight="normal")
    axes.yaxis.set_major_locator(MaxNLocator(3, integer=True))
    axes.yaxis.set_major_formatter(lambda value, _: say.number(value))
    margin = np.ptp(edges) / 60
    axes.set(xlim=(edges[0] - margin, edges[-1] + margin), ylim=(0, 1.25 * volume.max()))
    axes.grid(axis="y")

    # Over many days, the starts of months are easier to read than every so many days.
    unit = "month" if unit in ("day", "week") and np.ptp(edges) > 100 else unit
    starts = _periods(timeline, unit).start_time
    starts = starts[date2num(starts) >= edges[0]]
    starts = starts[:: ceil(len(starts) / (5 if narrow else 12))]
    axes.set_xticks(date2num(starts), [say.date(start, f"tick_{unit}") for start in starts])
