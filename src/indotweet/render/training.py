"""The pictures of a run: its confusion matrix and its learning curve."""

import textwrap
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.ticker import MaxNLocator

from indotweet.render.glyphs import drawable
from indotweet.render.sentences import Sentences
from indotweet.render.style import BLUE, GREY, INK, MUTED, VERMILION, figure, mark_numbers, save_figure

_MOST_WRITTEN = 15
"""With more labels than this, the cells are too small to write in."""


def confusion_picture(metrics: dict[str, Any], path: Path, lang: str = "en", title: str = "") -> None:
    """Draw `metrics["confusion"]`. A cell's shade is its share of the true label, so small classes can be read too."""
    say = Sentences(lang)
    words, counts = say.texts["pictures"], np.array(metrics["confusion"])
    names = [drawable(label, 22) for label in metrics["labels"]]
    shares = counts / np.maximum(counts.sum(1, keepdims=True), 1)
    side = min(3.2 + 0.55 * len(names), 16)
    with figure(side + 0.8, side) as picture:
        axes = picture.subplots()
        axes.imshow(shares, vmin=0, vmax=1, cmap=LinearSegmentedColormap.from_list("", ["#f5f8fb", BLUE]))
        if len(names) <= _MOST_WRITTEN:
            for (row, column), share in np.ndenumerate(shares):
                text = f"{say.number(int(counts[row, column]))}\n{share:.0%}"
                axes.text(column, row, text, ha="center", va="center", color="white" if share > 0.65 else INK)
        slanted: dict[str, Any] = {"rotation": 40, "ha": "right"} if sum(map(len, names)) > 32 else {}
        axes.set_xticks(range(len(names)), names, **slanted)
        axes.set_yticks(range(len(names)), names)
        axes.tick_params(length=0, labelsize=min(10, 600 / len(names)))
        axes.spines[:].set_visible(False)
        axes.set(xlabel=words["predicted"], ylabel=words["truth"])
        if not title:
            accuracy, f1 = (say.number(metrics[name], 3) for name in ("accuracy", "f1_macro"))
            title = words["scores"].format(accuracy=accuracy, f1=f1)
        axes.set_title(textwrap.fill(drawable(title, 150), round(8.5 * side)))
        save_figure(picture, path)


def learning_curve(
    history: list[dict[str, Any]], best: int | None, path: Path, lang: str = "en", title: str = ""
) -> None:
    """Draw the losses and validation scores of each epoch, and mark the `best`, which was kept."""
    say = Sentences(lang)
    words = say.texts["pictures"]
    panels = {
        "loss": [("train_loss", "training", GREY, "s--"), ("valid_loss", "validation", VERMILION, "o-")],
        "valid_scores": [("valid_accuracy", "accuracy", GREY, "s--"), ("valid_f1_macro", "f1", BLUE, "o-")],
    }
    epochs = [row["epoch"] for row in history]
    with figure(9, 3.6) as picture:
        if title:
            picture.suptitle(drawable(title, 110))
        for axes, (panel, lines) in zip(picture.subplots(1, 2), panels.items(), strict=True):
            for key, name, color, marks in lines:
                values = np.array([row.get(key) for row in history], float)
                axes.plot(epochs, values, marks, color=color, label=words[name])
            if best:
                axes.axvline(best, color=MUTED, linestyle=":", linewidth=1, label=words["kept"])
            axes.set(title=words[panel], xlabel=words["epoch"], xlim=(min(epochs) - 0.5, max(epochs) + 0.5))
            mark_numbers(axes.yaxis, say)
            axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
            axes.grid(axis="y")
            axes.legend()
        save_figure(picture, path)
