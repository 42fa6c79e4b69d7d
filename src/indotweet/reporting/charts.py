"""The report's charts. Each is saved as PNG and SVG, and those that the page embeds are returned as SVG text."""

from collections.abc import Mapping
from io import BytesIO
from itertools import cycle
from math import ceil
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
import pandas as pd
from markupsafe import Markup
from matplotlib import dates
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, MaxNLocator, NullLocator, PercentFormatter
from matplotlib.transforms import Bbox

from indotweet.explanation.faithfulness import Faithfulness
from indotweet.explanation.terms import MEASURES, cloud_terms
from indotweet.render.style import BLUE, GREY, INK, MUTED, figure, file_names, save_both, save_figure
from indotweet.reporting.breakdowns import FREQUENCIES
from indotweet.reporting.findings import REST, Findings
from indotweet.reporting.wording import Wording
from indotweet.text.captions import caption

FEWEST_TWEETS = 20
"""A share of fewer tweets than this is not charted over time, and is flagged among topics and groups."""
MOST_PARTS = 20
_DOTS, _NAMED_DOTS = 70, 14


def shown_parts(table: pd.DataFrame) -> pd.DataFrame:
    """The first topics or groups, as many as a page has room for, and the rows that are in none."""
    return table[table["part"].isin([*table["part"].unique()[:MOST_PARTS], REST])]


class Charts:
    """Draws one report's charts into `folder`."""

    def __init__(self, findings: Findings, colors: dict[str, str], say: Wording, folder: Path) -> None:
        self.colors = colors
        self._findings, self._say, self._folder = findings, say, folder

    def save_bars(self) -> None:
        """The charts that the page draws for itself, so that they fit any screen."""
        self._shares()
        for kind in self._findings.parts.keys() - {"time"}:
            self._parts(kind)
        if self._findings.analysis.faithfulness:
            self._faithfulness(self._findings.analysis.faithfulness)

    def _shares(self) -> None:
        table, say = self._findings.shares, self._say
        with figure(7, 1.4 + 0.5 * len(table)) as picture:
            axes, places = picture.subplots(), np.arange(len(table))
            self._bars(axes, places, table, height=0.6)
            if self._findings.corrected:
                name = say.texts["columns"]["counted"]
                axes.plot(table["counted"], places, "D", color="white", markeredgecolor=INK, label=name)
                picture.legend(loc="outside lower right")
            names = [f"{caption(say.label(row.label))}  {say.share(row)}" for row in table.itertuples()]
            axes.set_yticks(places, names)
            axes.set_title(say("feel"))
            save_both(picture, self._folder / "shares")

    def _parts(self, kind: str) -> None:
        table, say, labels = shown_parts(self._findings.parts[kind]), self._say, self._findings.labels
        parts = table.drop_duplicates("part")
        with figure(8, min(1.4 + len(parts) * (0.15 + 0.17 * len(labels)), 30)) as picture:
            axes, height = picture.subplots(), 0.8 / len(labels)
            for step, label in enumerate(labels):
                places = np.arange(len(parts)) - 0.4 + height * (step + 0.5)
                self._bars(axes, places, table[table["label"] == label], height=height, label=self._legend_name(label))
            names = [f"{caption(say.part(kind, row.part))} ({say.number(row.total)})" for row in parts.itertuples()]
            axes.set_yticks(range(len(parts)), names)
            axes.set_title(say(kind))
            picture.legend(loc="outside lower center", ncols=4)
            save_both(picture, self._folder / f"shares_by_{kind}")

    def _bars(self, axes: Axes, places: np.ndarray, table: pd.DataFrame, **options: Any) -> None:
        errors = [table["share"] - table["low"], table["high"] - table["share"]]
        colors = [self.colors[label] for label in table["label"]]
        axes.barh(places, table["share"], xerr=errors, color=colors, error_kw={"elinewidth": 1}, **options)
        axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        axes.set_xlim(0, 1)
        axes.yaxis.set_inverted(True)
        axes.grid(axis="x")

    def _faithfulness(self, falls: Faithfulness) -> None:
        say, names = self._say, self._say.texts["removed"]
        points = [100 * getattr(falls, key) for key in names]
        with figure(7, 2.4) as picture:
            axes = picture.subplots()
            bars = axes.barh(list(names.values()), points, 0.6, color=[BLUE, GREY, GREY])
            axes.bar_label(bars, [say.number(value, 1) for value in points], padding=3)
            axes.margins(x=0.1)
            axes.invert_yaxis()
            axes.set(title=say("faithfulness_title"), xlabel=say("faithfulness_axis"))
            save_both(picture, self._folder / "faithfulness")

    def timeline(self, narrow: bool) -> Markup:
        """Shares and volume over time. Text cannot shrink with a chart, so a phone gets its own `narrow` one."""
        table, say, period = self._findings.parts["time"], self._say, self._findings.period
        filled = pd.PeriodIndex(pd.to_datetime(table["part"]), freq=FREQUENCIES[period])
        periods = pd.period_range(filled.min(), filled.max())
        starts, ends = dates.date2num(periods.start_time), dates.date2num((periods + 1).start_time)
        middles = (starts + ends) / 2
        charted = table.set_axis(filled).loc[lambda rows: rows["total"] >= FEWEST_TWEETS]
        with figure(*((4.0, 4.2) if narrow else (10.5, 4.6))) as picture:
            upper, lower = picture.subplots(2, sharex=True, height_ratios=[3, 1])
            # Each class stands a little to one side, so that ranges do not hide one another.
            shifts = np.linspace(-0.1, 0.1, len(self._findings.labels)) * (ends - starts).min()
            for label, shift, marker in zip(self._findings.labels, shifts, cycle("os^Dv<>p")):
                rows = charted[charted["label"] == label].reindex(periods)
                color, size = self.colors[label], 3 if narrow or len(periods) > 60 else 5
                upper.vlines(middles + shift, rows["low"], rows["high"], color=color, alpha=0.3, linewidth=size + 1)
                name = self._legend_name(label)
                upper.plot(middles + shift, rows["share"], f"{marker}-", ms=size, c=color, label=name, clip_on=False)
            upper.set_ylim(0, 1)
            upper.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
            picture.legend(loc="outside upper left", ncols=3 if narrow else 6, columnspacing=1, handlelength=1.4)
            volume = table.groupby(filled)["total"].first()
            lower.bar(middles[periods.isin(filled)], volume, 0.8 * (ends - starts).min(), color="#94a3b3")
            lower.set_title(say("time_volume", period=say.texts["periods"][period]), fontsize=10, fontweight="normal")
            lower.yaxis.set_major_locator(MaxNLocator(2, integer=True))
            lower.yaxis.set_major_formatter(lambda value, _: say.number(value))
            lower.set_xlim(starts[0], ends[-1])
            step = ceil(len(periods) / (5 if narrow else 12))
            names = [say.date(start, f"tick_{period}") for start in periods.start_time[::step]]
            lower.set_xticks(middles[::step], names)
            upper.grid(axis="y")
            if not narrow:
                save_both(picture, self._folder / "shares_over_time")
            return _inline(picture, say("time"))

    def scatter(self, label: str, links: Mapping[str, str]) -> Markup:
        """Frequency against attribution, for the top terms by each. A term in `links` is a link."""
        say = self._say
        tops = [cloud_terms(self._findings.terms, label, measure, _DOTS).reset_index(drop=True) for measure in MEASURES]
        terms = pd.concat(tops).sort_index(kind="stable").drop_duplicates("term")
        with figure(5, 4.2) as picture:
            axes = picture.subplots()
            dots = axes.scatter(terms["frequency"], terms["mean_attribution"], 26, self.colors[label], alpha=0.6, lw=0)
            dots.set_urls([links.get(term) for term in terms["term"]])
            axes.axhline(0, color=MUTED, linewidth=0.7)
            axes.set(xscale="log", xlabel=say("scatter_x"), ylabel=say("scatter_y"))
            axes.set_title(caption(say.label(label)), color=self.colors[label])
            axes.margins(0.08)
            axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
            axes.xaxis.set_minor_locator(NullLocator())
            axes.xaxis.set_major_formatter(lambda value, _: say.number(value) if value >= 1 else "")
            axes.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
            axes.yaxis.set_major_formatter(lambda value, _: say.number(value, 2))
            _name_dots(picture, axes, terms, links)
            save_both(picture, self._folder / f"scatter_{file_names(self._findings.labels)[label]}")
            return _inline(picture, say("scatter"))

    def _legend_name(self, label: str) -> str:
        """With a space before it, because matplotlib leaves out of a legend any name that starts with `_`."""
        return " " + caption(self._say.label(label), 20)


def _name_dots(picture: Figure, axes: Axes, terms: pd.DataFrame, links: Mapping[str, str]) -> None:
    """Name the first terms whose names have room, clear of each other and of the dots."""
    picture.draw_without_rendering()
    points = terms[["frequency", "mean_attribution"]].to_numpy(float)
    dots = axes.transData.transform(points)
    frame, taken = axes.get_window_extent(), list[Bbox]()
    sides = [((5, 0), "left", "center"), ((-5, 0), "right", "center"), ((0, 4), "center", "bottom")]
    for term, point in zip(terms["term"][:60], points, strict=False):
        for offset, across, down in sides if len(taken) < _NAMED_DOTS else []:
            text = axes.annotate(
                term, point, offset, textcoords="offset points", ha=across, va=down, size=9, url=links.get(term)
            )
            text.set_in_layout(False)
            box = text.get_window_extent().padded(1)
            inside = frame.x0 < box.x0 and box.x1 < frame.x1
            if inside and not box.count_overlaps(taken) and not box.count_contains(dots):
                taken.append(box)
                break
            text.remove()


def _inline(picture: Figure, title: str) -> Markup:
    """A figure as SVG to put inside a page: no fixed size, no page-wide style, and no names that could clash."""
    buffer = BytesIO()
    save_figure(picture, buffer, "svg")
    root = ElementTree.fromstring(buffer.getvalue())
    for element in list(root.iter()):
        element.tag = element.tag.rpartition("}")[2]
        element.attrib = {key.rpartition("}")[2]: value for key, value in element.items() if key != "target"}
        if element.tag == "g":
            element.attrib.pop("id", None)
        element[:] = [child for child in element if not child.tag.endswith("}style")]
    root.attrib = {"viewBox": root.attrib["viewBox"], "role": "group", "aria-label": title}
    return Markup(ElementTree.tostring(root, encoding="unicode"))
