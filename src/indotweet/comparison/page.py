"""A comparison's `report.html`, pictures and typeset tables."""

from base64 import b64encode
from pathlib import Path
from typing import Any

import numpy as np

from indotweet.comparison import summary as text
from indotweet.comparison.charts import bar_chart, curve_chart, pvalue_chart
from indotweet.comparison.tables import JUDGES, Comparison
from indotweet.estimators.catalogue import MAJORITY
from indotweet.render.pages import render_page
from indotweet.render.style import BLUE, blend

DISPUTES_SHOWN = 25
MOST_CELLS = 20_000
"""With many labels, only the best models' confusion matrices fit in a page. The rest are in confusion.csv."""


def write_comparison(result: Comparison, folder: Path) -> None:
    """Write everything that is drawn from the tables."""
    (folder / "summary.md").write_text(text.markdown_table(result), encoding="utf-8")
    (folder / "summary.tex").write_text(text.latex_table(result), encoding="utf-8")
    bar_chart(result, folder / "scores")
    pvalue_chart(result, "p_holm", folder / "pvalues")
    if not text.one_split(result):
        pvalue_chart(result, "p_paired", folder / "pvalues_paired")
    if len(result.curve):
        curve_chart(result, folder / "curve")
    labels = list(result.facts["labels"])
    models = [model for model in result.summary["model"] if model != MAJORITY]
    heading, *rows = text.cells(result)
    shown = result.disputed.drop_duplicates(["text", "label"]).head(DISPUTES_SHOWN)
    page = render_page(
        "comparison.html",
        facts=result.facts,
        design=text.design(result.facts),
        caption=text.caption(result),
        one_split=text.one_split(result),
        heading=heading,
        ranking=list(zip(rows, result.summary["tied_with_best"], strict=True)),
        shared={name: text.duration(seconds) for name, seconds in result.facts["shared_seconds"].items()},
        pictures={path.stem: b64encode(path.read_bytes()).decode() for path in folder.glob("*.svg")},
        models=models,
        labels=labels,
        class_f1=result.per_class.pivot(index="label", columns="model", values="f1").to_dict(),
        confusions={model: _confusion(result, model) for model in models[: max(1, MOST_CELLS // len(labels) ** 2)]},
        disputed=shown.to_dict("records"),
        disputed_count=len(result.disputed),
        judges=models[:JUDGES],
    )
    (folder / "report.html").write_text(page, encoding="utf-8")


def _confusion(result: Comparison, model: str) -> list[list[dict[str, Any]]]:
    counts = result.confusion["rows"][result.confusion["model"] == model].to_numpy()
    counts = counts.reshape(len(result.facts["labels"]), -1)
    shares = counts / np.maximum(counts.sum(1, keepdims=True), 1)
    return [
        [{"rows": f"{count:,}", "shade": blend("white", BLUE, 0.6 * share)} for count, share in zip(*row, strict=True)]
        for row in zip(counts, shares, strict=True)
    ]
