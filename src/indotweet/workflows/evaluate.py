"""Score a model on labelled tweets."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from indotweet.config import resolve
from indotweet.data.corpus import Corpus, read_corpus
from indotweet.data.output.claims import claim_folder
from indotweet.data.output.tables import beside_input, write_json, write_table
from indotweet.data.run_folder import text_keys, training_keys
from indotweet.errors import UserError
from indotweet.model.interface import Model, load
from indotweet.progress import note
from indotweet.render.training import confusion_picture
from indotweet.statistics.metrics import score
from indotweet.workflows.predict import prediction_columns


def evaluate(run: str | Path | Model, source: Any, out: str | Path | None = None, **options: Any) -> dict[str, Any]:
    """Return the metrics. `out` gets them as `metrics.json`, with a confusion matrix and the misclassified rows."""
    settings = resolve(**options)
    if out and (Path(out) / "manifest.json").exists():
        raise UserError(f"{out} is a run, whose own metrics.json would be replaced. Use --out {Path(out, 'test')}.")
    with claim_folder(out, settings) as claim:
        model = load(run, **options)
        corpus = read_corpus(source, model.reading(settings), labels="required").labelled()
        truth = label_indices(corpus, model.labels)
        probabilities = model.score_corpus(corpus)
        metrics = score(truth, probabilities, model.labels)
        if model.name and (seen := training_keys(model.name)):
            metrics["also_in_training"] = count_seen(corpus, seen)

        if out:
            _write(metrics, corpus, probabilities, truth, claim.results)
    return metrics


def _write(metrics: dict[str, Any], corpus: Corpus, probabilities: np.ndarray, truth: np.ndarray, folder: Path) -> None:
    write_json(metrics, folder / "metrics.json")
    confusion_picture(metrics, folder / "confusion_matrix.png")
    outputs = pd.concat(
        [pd.DataFrame({"row": corpus.row}), prediction_columns(probabilities, metrics["labels"])], axis=1
    )
    wrong = np.flatnonzero(probabilities.argmax(1) != truth)
    surest_first = wrong[np.argsort(-probabilities[wrong].max(1), kind="stable")]
    table = beside_input(corpus.table.reset_index(drop=True), outputs)
    write_table(table.iloc[surest_first], folder / "misclassified.csv")


def label_indices(corpus: Corpus, labels: Sequence[str]) -> np.ndarray:
    """Each row's place among a model's labels. Letter case may differ from one file to the next."""
    assert corpus.label is not None
    known = {label.casefold(): index for index, label in enumerate(labels)}
    indices = corpus.label.str.casefold().map(known)
    if indices.isna().any():
        unknown = sorted(set(corpus.label[indices.isna()]))
        raise UserError(
            f"The model's labels are {', '.join(labels)}, but {corpus.name} also has {', '.join(unknown[:8])}. "
            f"Say which is which, as in --label-names {unknown[0]}={labels[0]}, or remove those rows."
        )
    return indices.to_numpy(int)


def count_seen(corpus: Corpus, seen: set[str]) -> int:
    """How many rows are copies of texts that the model has seen, which makes their scores too good."""
    count = sum(key in seen for key in text_keys(corpus.text.tolist()))
    note(f"{count:,} of the {len(corpus):,} texts in {corpus.name} also occur in the training data.")
    return count


def describe(metrics: dict[str, Any]) -> str:
    table = pd.DataFrame(metrics["per_class"]).T.astype({"support": int}).to_string(float_format="{:.3f}".format)
    return f"accuracy {metrics['accuracy']:.3f}, macro F1 {metrics['f1_macro']:.3f}\n{table}"
