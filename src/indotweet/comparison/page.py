"""A comparison's `report.html`, pictures and typeset tables."""

from base64 import b64encode
from pathlib import Path
from typing import Any

import numpy as np

from indotweet.comparison.charts import bar_chart, curve_chart, pvalue_chart
from indotweet.comparison.summary import Summary
from indotweet.comparison.tables import JUDGES, Comparison
from indotweet.estimators.catalogue import MAJORITY
from indotweet.render.pages import render_page
from indotweet.render.style import BLUE, blend, file_names
from indotweet.render.training import confusion_picture, learning_curve

DISPUTES_SHOWN = 25
MOST_CELLS = 20_000
"""With many labels, only the best models' confusion matrices fit in a page. The rest are in confusion.csv."""


def write_comparison(result: Comparison, folder: Path) -> None:
    """Write everything that is drawn from the tables."""
    text, labels = Summary(result), list(result.facts["labels"])
    for name, content in (text.markdown_files() | text.latex_files()).items():
        (folder / name).write_text(content, encoding="utf-8")
    bar_chart(text, folder / "scores")
    pvalue_chart(text, "p_holm", folder / "pvalues")
    if not text.one_split:
        pvalue_chart(text, "p_paired", folder / "pvalues_paired")
    if len(result.curve):
        curve_chart(text, folder / "curve")
    models = [model for model in result.summary["model"] if model != MAJORITY]
    counts = {model: _counts(result, model) for model in models[: max(1, MOST_CELLS // len(labels) ** 2)]}
    files = file_names(models)
    for model, matrix in counts.items():
        path = folder / f"confusion_{files[model]}.png"
        confusion_picture({"confusion": matrix, "labels": labels}, path, text.say.lang, text.names[model])
    heads = [model for model in models if model in set(result.epochs.get("model", []))]
    learning = {model: _learning_curve(text, model, folder / f"learning_curve_{files[model]}.png") for model in heads}
    heading, *rows = text.cells()
    shown = result.disputed.drop_duplicates(["text", "label"]).head(DISPUTES_SHOWN)
    page = render_page(
        "comparison.html",
        text=text,
        say=text.say,
        names=text.names,
        facts=result.facts,
        heading=heading,
        ranking=list(zip(rows, result.summary["tied_with_best"], strict=True)),
        shared=", ".join(f"{name} {text.time(seconds)}" for name, seconds in result.facts["shared_seconds"].items()),
        pictures={path.stem: b64encode(path.read_bytes()).decode() for path in folder.glob("*.svg")},
        learning=learning,
        models=models,
        labels=labels,
        class_f1=result.per_class.pivot(index="label", columns="model", values="f1").to_dict(),
        confusions={model: _shaded(matrix) for model, matrix in counts.items()},
        disputed=shown.to_dict("records"),
        disputed_count=len(result.disputed),
        judges=", ".join(text.names[model] for model in models[:JUDGES]),
    )
    (folder / "report.html").write_text(page, encoding="utf-8")


def _learning_curve(text: Summary, model: str, path: Path) -> str:
    """Draw the mean over folds, as far as all of them went. Gives the picture in base 64."""
    epochs = text.result.epochs[text.result.epochs["model"] == model]
    means = epochs[epochs["epoch"] <= epochs.groupby("fold")["epoch"].max().min()].groupby("epoch", as_index=False)
    history: list[Any] = means.mean(numeric_only=True).to_dict("records")
    learning_curve(history, None, path, text.say.lang, text.names[model])
    return b64encode(path.read_bytes()).decode()


def _counts(result: Comparison, model: str) -> np.ndarray:
    counts = result.confusion["rows"][result.confusion["model"] == model].to_numpy()
    return counts.reshape(len(result.facts["labels"]), -1)


def _shaded(counts: np.ndarray) -> list[list[dict[str, Any]]]:
    shares = counts / np.maximum(counts.sum(1, keepdims=True), 1)
    return [
        [{"rows": count, "shade": blend("white", BLUE, 0.6 * share)} for count, share in zip(*row, strict=True)]
        for row in zip(counts, shares, strict=True)
    ]
