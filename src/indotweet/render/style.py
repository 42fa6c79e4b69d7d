"""One look for every picture. Nothing here touches pyplot, or leaves matplotlib's global settings changed."""

import hashlib
import re
import warnings
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path
from typing import IO, Any

import matplotlib.style
from anyascii import anyascii
from matplotlib.axis import Axis
from matplotlib.colors import to_hex, to_rgb
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler
from matplotlib.ticker import ScalarFormatter

from indotweet.errors import UserError
from indotweet.render.sentences import Sentences

INK, MUTED, GRID = "#1c2733", "#566270", "#e2e6ea"
BLUE, VERMILION, GREY = "#0072b2", "#c8500a", "#6b7480"
PALETTE = [BLUE, VERMILION, "#00876c", "#b0568c", "#b07d00", "#332288", "#3d9bd1", "#882255", "#6f6f1e", GREY]
"""Okabe and Ito's hues, then Paul Tol's, darkened enough to be read as text on white."""

_SENTIMENTS = {
    **dict.fromkeys(["negative", "negatif", "neg"], VERMILION),
    **dict.fromkeys(["neutral", "netral", "neu"], GREY),
    **dict.fromkeys(["positive", "positif", "pos"], BLUE),
}
_STYLE: dict[Any, Any] = {
    "font.size": 10,
    "text.color": INK,
    "text.parse_math": False,
    "axes.edgecolor": "#b6bec7",
    "axes.labelcolor": MUTED,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 11,
    "axes.titleweight": "bold",
    "axes.axisbelow": True,
    "axes.prop_cycle": cycler(color=PALETTE),
    "grid.color": GRID,
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "figure.constrained_layout.h_pad": 0.07,
    "figure.constrained_layout.w_pad": 0.1,
    "legend.frameon": False,
    "savefig.dpi": 160,
    "svg.fonttype": "none",
    "svg.hashsalt": "indotweet",
}


@contextmanager
def figure(width: float, height: float) -> Iterator[Figure]:
    """A figure in the house style, sized in inches. Draw and save it inside the `with` block."""
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        # For text that was not made `drawable`. An SVG file leaves such glyphs to its reader.
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        yield Figure(figsize=(width, height), layout="constrained")


def save_figure(picture: Figure, path: Path | IO[bytes], kind: str | None = None) -> None:
    """Write a PNG or SVG file, by `kind` or else by suffix. It holds no date, so a rerun gives the same bytes."""
    # `savefig` would draw the whole figure once more to lay it out, for each file.
    if layout := picture.get_layout_engine():
        layout.execute(picture)
        picture.set_layout_engine(None)
    if (kind or Path(str(path)).suffix[1:]) == "svg":
        picture.savefig(path, format="svg", metadata=dict.fromkeys(["Date", "Creator", "Format", "Type"]))
    else:
        picture.savefig(path, format=kind, pil_kwargs={"compress_level": 3})


def save_both(picture: Figure, path: Path) -> None:
    """Write `path` with each of the suffixes .png and .svg."""
    for suffix in (".png", ".svg"):
        save_figure(picture, path.with_suffix(suffix))


def mark_numbers(axis: Axis, say: Sentences) -> None:
    """Write an axis's numbers with the decimal mark of the reader's language."""

    class Marked(ScalarFormatter):
        def __call__(self, x: float, pos: int | None = None) -> str:
            return say.marked(super().__call__(x, pos))

    axis.set_major_formatter(Marked(useOffset=False))


def class_colors(labels: Sequence[str], chosen: Mapping[str, str] | None = None) -> dict[str, str]:
    """A colour for each label: the user's, or the usual one for a sentiment, or the next free one."""
    chosen = chosen or {}
    if unknown := [label for label in chosen if label not in labels]:
        raise UserError(f"--colors names {unknown[0]!r}, but the labels are {', '.join(labels)}. Use one of those.")
    colors = dict(chosen)
    for label in labels:
        usual = _SENTIMENTS.get(label.casefold())
        if usual and label not in colors and usual not in colors.values():
            colors[label] = usual
    free = cycle([color for color in PALETTE if color not in colors.values()] or PALETTE)
    return {label: colors.get(label) or next(free) for label in labels}


def blend(color: str, other: str, share: float) -> str:
    """`color`, moved `share` of the way to `other`."""
    red, green, blue = (a + (b - a) * share for a, b in zip(to_rgb(color), to_rgb(other), strict=True))
    return to_hex((red, green, blue))


def file_names(labels: Sequence[str]) -> dict[str, str]:
    """A safe piece of a file name for each label. They differ even on a disk that ignores case."""
    plain = {label: re.sub(r"[^A-Za-z0-9_-]+", "_", anyascii(label))[:60] for label in labels}
    uses = Counter(name.lower() for name in plain.values())
    return {
        label: name if uses[name.lower()] == 1 and name else f"{name}-{hashlib.sha256(label.encode()).hexdigest()[:8]}"
        for label, name in plain.items()
    }
