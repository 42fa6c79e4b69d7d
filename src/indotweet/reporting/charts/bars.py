"""The bar charts and the table of topics by period. The page draws these for itself, so that they fit any screen."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.ticker import PercentFormatter

from indotweet.explanation.faithfulness import Faithfulness
from indotweet.render.glyphs import drawable
from indotweet.render.style import BLUE, GREY, INK
from indotweet.reporting.charts.gallery import Gallery

_MOST_WRITTEN = 300
"""With more cells than this, they are too small to write in."""


def draw_shares(gallery: Gallery) -> None:
    """A bar for each class, with its range if it has one."""
    table, say = gallery.findings.shares, gallery.say
    with gallery.picture("shares", (7, 1.1 + 0.45 * len(table)), say("shares_title"), gallery.caveat(table)) as picture:
        axes, places = picture.subplots(), np.arange(len(table))
        errors = [table["share"] - table["low"], table["high"] - table["share"]] if gallery.findings.quotable else None
        axes.barh(places, table["share"], 0.6, xerr=errors, color=[gallery.colors[label] for label in table["label"]])
        _rows(axes, [f"{gallery.name(row.label)}  {say.ranged(row)}" for row in table.itertuples()])
        axes.grid(axis="x")


def draw_parts(gallery: Gallery, name: str, title: str, parts: Sequence[tuple[str, pd.DataFrame]]) -> None:
    """A stacked bar for each named table of shares."""
    say, everything = gallery.say, pd.concat([table for _, table in parts])
    ranged, places, starts = everything["low"].notna().any(), np.arange(len(parts)), np.zeros(len(parts))
    with gallery.picture(name, (9, 1.3 + 0.33 * len(parts)), title, gallery.caveat(everything)) as picture:
        axes, handles = picture.subplots(), []
        for label, table in everything.groupby("label", sort=False):
            shares = table["share"].to_numpy()
            handles.append(axes.barh(places, shares, 0.74, left=starts, color=gallery.colors[label]))
            for place, row in enumerate(table.itertuples()):
                if row.share >= 0.06:
                    value = say.ranged(row) if row.share >= 0.2 else say.share(row)
                    middle = starts[place] + row.share / 2
                    axes.text(middle, place, value, ha="center", va="center", color="white", size=8.5, in_layout=False)
            starts = starts + shares
        _rows(axes, [part + "*" * bool(ranged and table["low"].isna().any()) for part, table in parts])
        gallery.legend(axes, handles)


def draw_topics_by_period(gallery: Gallery, shares: pd.DataFrame) -> None:
    """`shares` has a row for each period and a column for each topic."""
    say, size = gallery.say, (min(4.5 + 0.55 * len(shares), 16), 2 + 0.3 * shares.shape[1])
    with gallery.picture("topics_by_period", size, say("topics_by_period"), say("topics_by_period_note")) as picture:
        axes, top = picture.subplots(), max(shares.max(axis=None), 0.01)
        shades = axes.pcolormesh(shares.T, vmin=0, vmax=top, cmap=LinearSegmentedColormap.from_list("", ["w", BLUE]))
        if shares.size > _MOST_WRITTEN:
            picture.colorbar(shades, format=PercentFormatter(1, decimals=0))
        for (across, down), share in np.ndenumerate(shares) if shares.size <= _MOST_WRITTEN else []:
            text, color = say.percent(share), "white" if share > 0.7 * top else INK
            axes.text(across + 0.5, down + 0.5, text, ha="center", va="center", size=8.5, color=color, in_layout=False)
        step = len(shares) // 25 + 1
        axes.set_xticks(np.arange(len(shares))[::step] + 0.5, shares.index[::step], rotation=35, ha="right", size=8.5)
        axes.set_yticks(np.arange(shares.shape[1]) + 0.5, [drawable(topic, 36) for topic in shares.columns])
        axes.invert_yaxis()


def draw_faithfulness(gallery: Gallery, falls: Faithfulness) -> None:
    say, names = gallery.say, gallery.say.texts["removed"]
    points = [100 * getattr(falls, key) for key in names]
    caveat = say("faithfulness", n=say.number(falls.tweets))
    with gallery.picture("faithfulness", (7, 2.4), say("faithfulness_title"), caveat) as picture:
        axes = picture.subplots()
        bars = axes.barh(list(names.values()), points, 0.6, color=[BLUE, GREY, GREY])
        axes.bar_label(bars, [say.number(value, 1) for value in points], padding=3)
        axes.margins(x=0.1)
        axes.invert_yaxis()
        axes.set_xlabel(say("faithfulness_axis"))


def _rows(axes: Axes, names: list[str]) -> None:
    """Name the bars from the top, on a scale from none to all."""
    axes.set_yticks(range(len(names)), names)
    axes.set(xlim=(0, 1), ylim=(len(names) - 0.5, -0.5))
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
