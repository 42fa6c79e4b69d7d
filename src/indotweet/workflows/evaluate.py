"""Score a model on labelled tweets."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from indotweet.config import resolve
from indotweet.data.corpus import Corpus, read_corpus
from indotweet.data.output.claims import Job, claim_folder
from indotweet.data.output.tables import beside_input, write_json, write_table
from indotweet.model.interface import Model
from indotweet.model.loading import load
from indotweet.model.training_rows import label_indices
from indotweet.render.training import confusion_picture
from indotweet.statistics.metrics import score
from indotweet.workflows.predict import prediction_columns

FILES = METRICS, PICTURE, MISTAKES = "metrics.json", "confusion_matrix.png", "misclassified.csv"


def evaluate(run: str | Path | Model, source: Any, out: str | Path | None = None, **options: Any) -> dict[str, Any]:
    """Return the metrics. `out` gets them as `metrics.json`, with a confusion matrix and the misclassified rows."""
    settings = resolve(**options)
    with claim_folder(out, settings, Job("evaluate", [source], FILES)) as claim:
        model = load(run, **options)
        corpus = read_corpus(source, model.reading(settings), labels="required").labelled()
        truth = label_indices(corpus, model.labels)
        probabilities = model.score_corpus(corpus)
        metrics = score(truth, probabilities, model.labels)
        model.misfits(corpus.text)
        if model.record.seen:
            seen = model.has_seen(corpus.text)
            metrics["also_in_training"] = int(seen.sum())
            if 0 < seen.sum() < len(seen):
                metrics["unseen"] = score(truth[~seen], probabilities[~seen], model.labels)
        if out:
            _write(metrics, corpus, probabilities, truth, claim.results)
    return metrics


def _write(metrics: dict[str, Any], corpus: Corpus, probabilities: np.ndarray, truth: np.ndarray, folder: Path) -> None:
    write_json(metrics, folder / METRICS)
    confusion_picture(metrics, folder / PICTURE)
    outputs = pd.concat(
        [pd.DataFrame({"row": corpus.row}), prediction_columns(probabilities, metrics["labels"])], axis=1
    )
    wrong = np.flatnonzero(probabilities.argmax(1) != truth)
    surest_first = wrong[np.argsort(-probabilities[wrong].max(1), kind="stable")]
    table = beside_input(corpus.table.reset_index(drop=True), outputs)
    write_table(table.iloc[surest_first], folder / MISTAKES)


def scores_table(metrics: dict[str, Any]) -> str:
    table = pd.DataFrame(metrics["per_class"]).T.astype({"support": int}).to_string(float_format="{:.3f}".format)
    return f"accuracy {metrics['accuracy']:.3f}, macro F1 {metrics['f1_macro']:.3f}\n{table}"


def describe(metrics: dict[str, Any]) -> str:
    lines = [scores_table(metrics)]
    if seen := metrics.get("also_in_training"):
        lines.append(f"\nThese scores are not held-out: {seen:,} of the texts also occur in the training data.")
    if "unseen" in metrics:
        lines.append(f"On the other rows alone: {scores_table(metrics['unseen'])}")
    return "\n".join(lines)
