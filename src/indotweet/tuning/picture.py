"""The picture of a search: the validation score against the trial's number, and against each setting."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.ticker import LogLocator, MaxNLocator, NullLocator

from indotweet.estimators.variations import value_text
from indotweet.render.glyphs import drawable
from indotweet.render.sentences import Sentences
from indotweet.render.style import BLUE, GREY, MUTED, VERMILION, figure, mark_numbers, save_both
from indotweet.tuning.space import Range, Space
from indotweet.tuning.trials import Trial, best_trial, short_names

MARKS: dict[str, dict[str, Any]] = {
    "finished": {"marker": "o", "color": BLUE, "alpha": 0.75},
    "pruned": {"marker": "x", "color": GREY},
    "best": {"marker": "*", "color": VERMILION, "s": 170},
}


def trials_picture(space: Space, trials: Sequence[Trial], path: Path, lang: str) -> None:
    """Write `path` as PNG and SVG."""
    say, best = Sentences(lang), best_trial(trials)
    words = say.texts["pictures"]
    trials = sorted((trial for trial in trials if trial.state != "failed"), key=lambda trial: trial.number)
    scores = np.array([trial.f1_macro for trial in trials])
    kinds = np.array(["best" if trial is best else trial.state for trial in trials])
    columns = min(len(space) + 1, 2 if len(space) == 3 else 3)
    lines = math.ceil((len(space) + 1) / columns)

    def scatter(axes: Any, places: Any, name: str) -> None:
        for kind, marks in MARKS.items():
            if (chosen := kinds == kind).any():
                axes.scatter(np.array(places)[chosen], scores[chosen], label=words[kind], zorder=3, **marks)
        axes.set_xlabel(name)
        axes.grid(axis="y")

    with figure(9, 0.5 + 3 * lines) as picture:
        first, *panels = picture.subplots(lines, columns, sharey=True, squeeze=False).flat
        numbers = [trial.number for trial in trials]
        scatter(first, numbers, words["trial"])
        so_far = np.fmax.accumulate(np.where(kinds == "pruned", np.nan, scores))
        first.step(numbers, so_far, where="post", color=MUTED, linewidth=1, label=words["so_far"])
        first.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
        mark_numbers(first.yaxis, say)
        for axes, (key, name) in zip(panels, short_names(list(space)).items(), strict=False):
            one, values = space[key], [trial.values[key] for trial in trials]
            scatter(axes, values if isinstance(one, Range) else [one.index(value) for value in values], name)
            _ticks(axes, one, say)
        for axes in panels[len(space) :]:
            axes.set_visible(False)
        picture.supylabel(words["valid_f1"], fontsize=10, color=MUTED)
        picture.legend(*first.get_legend_handles_labels(), loc="outside upper center", ncols=4)
        save_both(picture, path)


def _ticks(axes: Any, one: list[Any] | Range, say: Sentences) -> None:
    def text(value: Any) -> str:
        if isinstance(value, float):
            return say.marked(value_text(value))
        return drawable(value_text(value).rpartition("/")[2], 28)

    if isinstance(one, list):
        names = list(map(text, one))
        slanted = {"rotation": 30, "ha": "right"} if sum(map(len, names)) > 26 else {}
        axes.set_xticks(range(len(one)), names, **slanted)
        axes.set_xlim(-0.5, len(one) - 0.5)
        return
    if one.log:
        axes.set_xscale("log")
        axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if one.high <= 30 * one.low else (1,)))
        axes.xaxis.set_minor_locator(NullLocator())
    axes.xaxis.set_major_formatter(lambda value, _: text(float(value)))
