"""Word clouds. `wordcloud` places the terms on a small canvas, which is quick, and they are drawn large."""

import textwrap
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
from markupsafe import Markup
from PIL import Image, ImageDraw, ImageFont
from wordcloud import WordCloud

from indotweet.render.glyphs import (
    BOLD,
    EMOJI_CREDIT,
    REGULAR,
    drawable,
    emoji_address,
    emoji_of,
    emoji_picture,
    term_words,
)
from indotweet.render.pages import render_page
from indotweet.render.style import INK, MUTED, blend
from indotweet.text.captions import caption

WIDTH, HEIGHT, SCALE = 520, 340, 3
_SMALLEST, _LARGEST, _FILL = 12, 58, 0.56
_EMOJI_BOX = "██"
"""What `wordcloud` lays out where an emoji will go."""
_TITLE_BAND, _LINE = 30, 13


class _Mark(NamedTuple):
    """Some text with its baseline at `y`, or an emoji with its top there."""

    term: str
    text: str
    x: int
    y: int
    size: int
    length: int
    color: str
    emoji: str | None = None
    bold: bool = True


class _Central(Random):
    """`wordcloud` draws one of the free places, counted from the top. Favouring the middle ones gathers the cloud."""

    def randint(self, a: int, b: int) -> int:
        return round(a + (b - a) * self.betavariate(9, 9))


class Cloud:
    """Terms laid out by weight. The same weights always give the same picture."""

    def __init__(self, weights: Mapping[str, float], color: str) -> None:
        """`weights` holds at least one term, and only positive numbers."""
        # The spaces keep neighbours from reading as one word. Those of no width keep two emoji from being one term.
        boxes: dict[str, str] = {}
        for term in weights:
            box = f" {_EMOJI_BOX if emoji_of(term) else drawable(term_words(term), 90) or '?'} "
            while box in boxes:
                box += "\u200b"
            boxes[box] = term
        sizes = _sizes({box: weights[term] for box, term in boxes.items()})
        largest, smallest = max(sizes.values()), min(sizes.values())

        def shade(_: str, font_size: int, **__: object) -> str:
            return blend(color, INK, 0.3 * max(font_size - smallest, 0) / max(largest - smallest, 1))

        rows, columns = np.ogrid[-1 : 1 : HEIGHT * 1j, -1 : 1 : WIDTH * 1j]
        cloud = WordCloud(
            font_path=BOLD,
            mask=np.where(abs(rows) ** 3 + abs(columns) ** 3 > 0.95, 255, 0).astype(np.uint8),
            margin=6,
            prefer_horizontal=1,
            relative_scaling=1,
            max_font_size=largest,
            min_font_size=6,
            background_color="white",
            color_func=shade,
            random_state=_Central(0),
        ).generate_from_frequencies(sizes)
        self._marks = [_placed(boxes[box], box, *place) for (box, _), *place in cloud.layout_]

    @property
    def has_emoji(self) -> bool:
        return any(mark.emoji for mark in self._marks)

    def svg(self, links: Mapping[str, str] | None = None, title: str = "") -> Markup:
        """The terms alone as SVG text, with each term in `links` a link."""
        return _svg(self._marks, 0, HEIGHT, links or {}, title)

    def save(self, folder: Path, name: str, title: str = "", note: str = "") -> None:
        """Write `name.png` and `name.svg`, with a title above the terms and a note below."""
        lines = textwrap.wrap(drawable(f"{note} {EMOJI_CREDIT * self.has_emoji}", 600), 96)
        marks = self._marks + [_line(drawable(title, 60), -8, 14, INK, bold=True)] * bool(title)
        marks += [_line(line, HEIGHT + _LINE * place, 9, MUTED, bold=False) for place, line in enumerate(lines, 1)]
        top = -_TITLE_BAND * bool(title)
        height = HEIGHT - top + (_LINE * len(lines) + 10) * bool(lines)
        (folder / f"{name}.svg").write_text(_svg(marks, top, height, {}, title), encoding="utf-8")
        picture = Image.new("RGB", (SCALE * WIDTH, SCALE * height), "white")
        for mark in marks:
            place = SCALE * mark.x, SCALE * (mark.y - top)
            if mark.emoji:
                face = emoji_picture(mark.emoji).resize((SCALE * mark.length,) * 2, Image.Resampling.LANCZOS)
                picture.paste(face, place, face)
            else:
                ImageDraw.Draw(picture).text(place, mark.text, mark.color, _font(SCALE * mark.size, mark.bold), "ls")
        picture.save(folder / f"{name}.png", compress_level=3)


@cache
def _font(size: int, bold: bool = True) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(BOLD if bold else REGULAR, size)


def _length(text: str, size: int, bold: bool = True) -> int:
    """As wide as the large picture draws it. At a small size each letter is rounded to whole pixels."""
    return round(_font(SCALE * size, bold).getlength(text) / SCALE)


def _placed(term: str, box: str, size: int, corner: tuple[int, int], _: object, color: str) -> _Mark:
    text, (top, left) = box.strip(" \u200b"), corner
    start, length = int(left) + _length(" ", size), _length(text, size)
    if face := emoji_of(term):
        side = int(_font(size).getbbox(box, anchor="lt")[3])  # The box is wider than it is high.
        return _Mark(term, term_words(term), start + (length - side) // 2, int(top), size, side, "", face)
    return _Mark(term, text, start, int(top - _font(size).getbbox(box, anchor="ls")[1]), size, length, color)


def _line(text: str, y: int, size: int, color: str, bold: bool) -> _Mark:
    return _Mark("", text, 10, y, size, _length(text, size, bold), color, bold=bold)


def _svg(marks: list[_Mark], top: int, height: int, links: Mapping[str, str], title: str) -> Markup:
    """Each term is given its length, so terms cannot overlap where the reader has another font."""
    values = {"marks": marks, "links": links, "title": caption(title, 200), "address": emoji_address}
    return Markup(render_page("cloud.svg", top=top, width=WIDTH, height=height, **values))


def _sizes(weights: Mapping[str, float]) -> dict[str, int]:
    """Font sizes that rise with weight, as large as leaves room for every term."""
    values = np.array(list(weights.values()), float) ** 0.85
    heights = (values - values.min()) / np.ptp(values) if np.ptp(values) else np.ones(len(values))
    lengths = np.array([_font(100).getlength(term) / 100 for term in weights])
    for largest in range(_LARGEST, _SMALLEST - 1, -1):
        smallest = max(_SMALLEST, largest * max(0.22, 0.5 * values.min() / values.max()))
        sizes = np.round(smallest + (largest - smallest) * heights)
        widths = lengths * sizes
        if widths.max() < 0.93 * WIDTH and ((widths + 6) * (0.9 * sizes + 6)).sum() < _FILL * WIDTH * HEIGHT:
            break
    return dict(zip(weights, map(int, sizes), strict=True))
