"""The pictures of a class's terms: its two clouds, and frequency against attribution."""

from collections.abc import Mapping

import pandas as pd
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, MaxNLocator, NullLocator
from matplotlib.transforms import Bbox

from indotweet.render.clouds import Cloud
from indotweet.render.glyphs import drawable, term_words
from indotweet.render.style import MUTED, file_names
from indotweet.reporting.charts.gallery import Gallery

_NAMED_DOTS, _NAMED_VALUES = 14, 5


def picture_name(gallery: Gallery, kind: str, label: str) -> str:
    return f"{kind}_{file_names(gallery.findings.labels)[label]}"


def draw_cloud(gallery: Gallery, label: str, measure: str, terms: pd.DataFrame, links: Mapping[str, str]) -> Markup:
    """Save the cloud of some `cloud_terms`, and give it for the page, where a term in `links` is a link."""
    say, cloud = gallery.say, Cloud(dict(zip(terms["term"], terms["size"], strict=True)), gallery.colors[label])
    values = ", ".join(f"{term_words(row.term)} {say.number(row.tweets)}" for row in terms[:_NAMED_VALUES].itertuples())
    note = gallery.note(f"{say('cloud_values', values=values)} {say(f'caveat_{measure}')}")
    title = f"{say(measure)}: {say.label(label)}"
    cloud.save(gallery.folder, picture_name(gallery, f"cloud_{measure}", label), title, note)
    return cloud.svg(links, title)


def draw_scatter(gallery: Gallery, label: str, terms: pd.DataFrame, links: Mapping[str, str]) -> Markup:
    """Frequency against attribution, for `terms` in the order in which they deserve a name."""
    say, name = gallery.say, picture_name(gallery, "scatter", label)
    title, caveat = f"{say('scatter')}: {say.label(label)}", f"{say('scatter_hint')} {say('caveat_attribution')}"
    with gallery.picture(name, (5.6, 4.2), title, caveat) as picture:
        axes = picture.subplots()
        dots = axes.scatter(terms["frequency"], terms["mean_attribution"], 26, gallery.colors[label], alpha=0.6, lw=0)
        dots.set_urls([links.get(term) for term in terms["term"]])
        axes.axhline(0, color=MUTED, linewidth=0.7)
        axes.set(xscale="log", xlabel=say("scatter_x"), ylabel=say("scatter_y"))
        axes.margins(0.08)
        axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
        axes.xaxis.set_minor_locator(NullLocator())
        axes.xaxis.set_major_formatter(lambda value, _: say.number(value) if value >= 1 else "")
        axes.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
        axes.yaxis.set_major_formatter(lambda value, _: say.number(value, 2))
        _name_dots(picture, axes, terms, links)
    return gallery.inline(name, title)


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
                drawable(term_words(term)),
                point,
                offset,
                textcoords="offset points",
                ha=across,
                va=down,
                size=9,
                url=links.get(term),
            )
            text.set_in_layout(False)
            box = text.get_window_extent().padded(1)
            inside = frame.x0 < box.x0 and box.x1 < frame.x1
            if inside and not box.count_overlaps(taken) and not box.count_contains(dots):
                taken.append(box)
                break
            text.remove()
