"""Where a report's pictures are drawn, saved and kept for the page."""

import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree

import pandas as pd
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from indotweet.render.glyphs import drawable
from indotweet.render.style import MUTED, figure, save_both, save_figure
from indotweet.reporting.findings import Findings
from indotweet.reporting.wording import Wording


class Gallery:
    """One report's pictures, in `folder` as PNG and SVG."""

    def __init__(self, findings: Findings, colors: dict[str, str], say: Wording, folder: Path) -> None:
        self.findings, self.colors, self.say, self.folder = findings, colors, say, folder
        self._unsaved: dict[str, str] = {}

    @contextmanager
    def picture(
        self, name: str, size: tuple[float, float], title: str, caveat: str, save: bool = True
    ) -> Iterator[Figure]:
        """A figure to draw in, sized in inches without its caveat. Without `save`, only the page gets it."""
        width, height = size
        lines = textwrap.wrap(drawable(self.note(caveat), 900), int(width * 15.5))
        with figure(width, height + 0.15 * len(lines)) as picture:
            heading = textwrap.fill(drawable(title, 120), int(width * 9.5))
            picture.suptitle(heading, x=0.01, ha="left", size=12, weight="bold")
            picture.supxlabel("\n".join(lines), x=0.01, ha="left", size=8, color=MUTED)
            yield picture
            if save:
                save_both(picture, self.folder / name)
            else:
                save_figure(picture, buffer := BytesIO(), "svg")
                self._unsaved[name] = buffer.getvalue().decode()

    def note(self, caveat: str) -> str:
        """A caveat, and what the picture was drawn from."""
        say, findings = self.say, self.findings
        source = f"{say('source', name=findings.source)}, " * bool(findings.source)
        return f"{caveat} {source}{say('n_tweets', n=say.number(findings.total))}."

    def caveat(self, shares: pd.DataFrame) -> str:
        """What a table of shares rests on."""
        ranged = shares["low"].notna()
        return self.say("caveat_counted" if not ranged.any() else "caveat_checked" if ranged.all() else "caveat_mixed")

    def name(self, label: str) -> str:
        """A class's name, short enough for a picture."""
        return drawable(self.say.label(label), 20)

    def legend(self, axes: Axes, handles: list, columns: int = 6) -> None:
        """Name the classes above `axes`. `handles` has an artist for each."""
        names = list(map(self.name, self.findings.labels))
        axes.legend(handles, names, loc="lower left", bbox_to_anchor=(0, 1), ncols=columns, columnspacing=1)

    def saved(self) -> dict[str, str]:
        """The SVG text of every saved picture, by name."""
        return {path.stem: path.read_text(encoding="utf-8") for path in sorted(self.folder.glob("*.svg"))}

    def inline(self, name: str, title: str) -> Markup:
        """A picture to put inside a page: no fixed size, no page-wide style, and no names that could clash."""
        root = ElementTree.fromstring(self._unsaved.get(name) or (self.folder / f"{name}.svg").read_bytes())
        for element in list(root.iter()):
            element.tag = element.tag.rpartition("}")[2]
            element.attrib = {key.rpartition("}")[2]: value for key, value in element.items() if key != "target"}
            if element.tag == "g":
                element.attrib.pop("id", None)
            elif element.tag == "a":
                element.set("tabindex", "-1")
            element[:] = [child for child in element if not child.tag.endswith("}style")]
        root.attrib = {"viewBox": root.attrib["viewBox"], "role": "group", "aria-label": title}
        return Markup(ElementTree.tostring(root, encoding="unicode"))
