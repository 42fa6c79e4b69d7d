"""Word clouds. `wordcloud` places the terms on a small canvas, which is quick, and they are drawn large."""

from collections.abc import Mapping
from pathlib import Path
from random import Random

import matplotlib
import numpy as np
from markupsafe import Markup
from PIL import ImageFont
from wordcloud import WordCloud

from indotweet.render.pages import render_page
from indotweet.render.style import INK, blend
from indotweet.text.captions import caption

WIDTH, HEIGHT, SCALE = 520, 340, 3
_FONT = str(Path(matplotlib.get_data_path()) / "fonts" / "ttf" / "DejaVuSans-Bold.ttf")
_SMALLEST, _LARGEST, _FILL = 12, 58, 0.56


class _Central(Random):
    """`wordcloud` draws one of the free places, counted from the top. Favouring the middle ones gathers the cloud."""

    def randint(self, a: int, b: int) -> int:
        return round(a + (b - a) * self.betavariate(9, 9))


class Cloud:
    """Terms laid out by weight. The same weights always give the same picture."""

    def __init__(self, weights: Mapping[str, float], color: str) -> None:
        """`weights` holds at least one term, and only positive numbers."""
        # The spaces keep neighbours from reading as one word.
        sizes = _sizes({f" {term} ": weight for term, weight in weights.items()})
        largest, smallest = max(sizes.values()), min(sizes.values())

        def shade(_: str, font_size: int, **__: object) -> str:
            return blend(color, INK, 0.3 * max(font_size - smallest, 0) / max(largest - smallest, 1))

        rows, columns = np.ogrid[-1 : 1 : HEIGHT * 1j, -1 : 1 : WIDTH * 1j]
        self._cloud = WordCloud(
            font_path=_FONT,
            mask=np.where(abs(rows) ** 3 + abs(columns) ** 3 > 0.95, 255, 0).astype(np.uint8),
            scale=SCALE,
            margin=6,
            prefer_horizontal=1,
            relative_scaling=1,
            max_font_size=largest,
            min_font_size=6,
            background_color="white",
            color_func=shade,
            random_state=_Central(0),
        ).generate_from_frequencies(sizes)

    def svg(self, links: Mapping[str, str] | None = None, title: str = "") -> Markup:
        """The cloud as SVG text, with each term in `links` a link.

        Each term is given its length, so terms cannot overlap where the reader has another font.
        """
        terms = []
        for (term, _), size, (top, left), _, color in self._cloud.layout_:
            font = ImageFont.truetype(_FONT, size)
            baseline = top - font.getbbox(term, anchor="ls")[1]
            start, length = left + round(font.getlength(" ")), round(font.getlength(term.strip()))
            terms.append((term.strip(), start, baseline, size, length, color))
        values = {"terms": terms, "links": links or {}, "title": caption(title, 200), "width": WIDTH, "height": HEIGHT}
        return Markup(render_page("cloud.svg", **values))

    def save(self, folder: Path, name: str) -> None:
        """Write `name.png` and `name.svg`."""
        self._cloud.to_image().save(folder / f"{name}.png")
        (folder / f"{name}.svg").write_text(self.svg(), encoding="utf-8")


def _sizes(weights: Mapping[str, float]) -> dict[str, int]:
    """Font sizes that rise with weight, as large as leaves room for every term."""
    values = np.array(list(weights.values()), float) ** 0.85
    heights = (values - values.min()) / np.ptp(values) if np.ptp(values) else np.ones(len(values))
    font = ImageFont.truetype(_FONT, 100)
    lengths = np.array([font.getlength(term) / 100 for term in weights])
    for largest in range(_LARGEST, _SMALLEST - 1, -1):
        smallest = max(_SMALLEST, largest * max(0.22, 0.5 * values.min() / values.max()))
        sizes = np.round(smallest + (largest - smallest) * heights)
        widths = lengths * sizes
        if widths.max() < 0.93 * WIDTH and ((widths + 6) * (0.9 * sizes + 6)).sum() < _FILL * WIDTH * HEIGHT:
            break
    return dict(zip(weights, map(int, sizes), strict=True))
