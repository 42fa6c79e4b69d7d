"""The pictures of a comparison. Each is saved as PNG and SVG."""

import textwrap
from collections.abc import Iterable
from itertools import cycle
from pathlib import Path

import numpy as np
from matplotlib.colors import BoundaryNorm, ListedColormap

from indotweet.comparison.summary import Summary
from indotweet.comparison.tables import pvalue_matrix
from indotweet.estimators.catalogue import MAJORITY
from indotweet.render.glyphs import drawable
from indotweet.render.style import BLUE, GREY, INK, MUTED, PALETTE, VERMILION, blend, figure, mark_numbers, save_both

MOST_WRITTEN = 24
"""With more models than this, the cells of a matrix are too small to write in."""


def _names(text: Summary, models: Iterable[str]) -> list[str]:
    return [textwrap.fill(drawable(text.names[model], 130), 46) for model in models]


def bar_chart(text: Summary, path: Path) -> None:
    """The paper's chart: each model's ranking score and accuracy, with the majority class as a line."""
    result, say = text.result, text.say
    summary, ranked_by = result.summary.set_index("model"), result.facts["metric"]
    models, places = summary.drop(MAJORITY), np.arange(len(summary) - 1)
    metrics = [ranked_by, "f1_macro" if ranked_by == "accuracy" else "accuracy"]
    with figure(9, 1.5 + 0.42 * len(models)) as picture:
        axes = picture.subplots()
        for metric, color, shift in zip(metrics, [BLUE, blend(GREY, "white", 0.45)], [-0.2, 0.2], strict=True):
            means, spread = models[f"{metric}_mean"], models[f"{metric}_std"].fillna(0)
            whiskers = {"ecolor": INK, "elinewidth": 0.8}
            bars = axes.barh(places + shift, means, 0.38, xerr=spread, color=color, error_kw=whiskers)
            bars.set_label(text.metric(metric))
            axes.bar_label(bars, fmt=text.score, padding=3, fontsize=8)
            level, name = summary.loc[MAJORITY, f"{metric}_mean"], say("majority_line", metric=text.metric(metric))
            axes.axvline(level, color=VERMILION, linestyle="--" if shift < 0 else ":", linewidth=1.2, label=name)
        axes.set_yticks(places, _names(text, models.index), fontsize=9)
        for tick, tied in zip(axes.get_yticklabels(), models["tied_with_best"], strict=True):
            tick.set(fontweight="bold" if tied else "normal", color=INK if tied else MUTED)
        axes.set(xlim=(min(0, axes.get_xlim()[0]), max(1, axes.get_xlim()[1])), ylim=(len(models) - 0.4, -0.6))
        axes.set_xlabel(say("axis_score" if text.one_split else "axis_mean"))
        mark_numbers(axes.xaxis, say)
        axes.grid(axis="x")
        picture.legend(loc="outside upper center", ncols=4)
        save_both(picture, path)


def pvalue_chart(text: Summary, test: str, path: Path) -> None:
    """The paper's matrix, with the models in rank order. A shaded cell is a difference that the test calls real."""
    result, say = text.result, text.say
    models, metric, alpha = result.summary["model"].tolist(), result.facts["metric"], result.facts["alpha"]
    matrix = pvalue_matrix(result.pvalues, models, metric, test).to_numpy(dtype=float)
    shades = ListedColormap([BLUE, blend(BLUE, "white", 0.6), "#f1f3f5"])
    side, letters = min(4 + 0.42 * len(models), 16), 9 if len(models) <= 8 else 7.5
    with figure(max(side + 1.8, 7.5), side) as picture:
        axes = picture.subplots()
        bands = BoundaryNorm([0, alpha / 50, alpha, 1.01], 3)
        mesh = axes.pcolormesh(matrix, cmap=shades, norm=bands, edgecolors="white", linewidth=1)
        for (row, column), p in np.ndenumerate(matrix if len(models) <= MOST_WRITTEN else np.empty((0, 0))):
            if row != column:
                cell, color = "<.001" if p < 0.001 else f"{p:.3f}".lstrip("0"), "white" if p < alpha / 50 else INK
                axes.text(
                    column + 0.5, row + 0.5, say.marked(cell), ha="center", va="center", fontsize=letters, color=color
                )
        axes.set_xticks(
            np.arange(len(models)) + 0.5, _names(text, models), rotation=45, ha="right", rotation_mode="anchor"
        )
        axes.set_yticks(np.arange(len(models)) + 0.5, _names(text, models))
        axes.set(aspect="equal", ylim=(len(models), 0))
        axes.tick_params(length=0, labelsize=8.5)
        axes.spines[:].set_visible(False)
        name = text.test if test == "p_holm" else say("test_paired")
        title = say("p_title" if text.one_split else "p_title_for", metric=text.metric(metric), test=name)
        picture.suptitle(title, fontweight="bold", fontsize=10)
        scale = picture.colorbar(mesh, shrink=0.3, aspect=8)
        scale.set_ticks([0, alpha / 50, alpha, 1.01], labels=[say.marked(f"{p:g}") for p in (0, alpha / 50, alpha, 1)])
        save_both(picture, path)


def curve_chart(text: Summary, path: Path) -> None:
    """Score against the number of training rows."""
    result, metric = text.result, text.facts["metric"]
    with figure(9, max(4.6, 0.24 * len(result.summary))) as picture:
        axes = picture.subplots()
        for model, color, marker in zip(result.summary["model"], cycle(PALETTE[:-1]), cycle("osD^vPX")):
            points = result.curve[result.curve["model"] == model]
            (name,) = _names(text, [model])
            rows, mean, spread = points["train_rows"], points[f"{metric}_mean"], points[f"{metric}_std"].fillna(0)
            if model == MAJORITY:
                axes.plot(rows, mean, "--", color=GREY, label=name)
            else:
                axes.plot(rows, mean, marker=marker, color=color, label=name)
                axes.fill_between(rows, mean - spread, mean + spread, color=color, alpha=0.1, linewidth=0)
        axes.set(xlabel=text.say("axis_rows"), ylabel=text.metric(metric))
        mark_numbers(axes.yaxis, text.say)
        axes.grid(axis="y")
        picture.legend(loc="outside right upper", fontsize=9)
        save_both(picture, path)
