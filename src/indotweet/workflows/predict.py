"""Label tweets with a trained model."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from indotweet.config import Settings, resolve
from indotweet.config.common import Hardware, Shortcuts
from indotweet.data.corpus import Corpus, read_corpus
from indotweet.data.output.claims import claim_file, fingerprint
from indotweet.data.output.tables import beside_input, check_table_path, write_table
from indotweet.model.interface import Model, load
from indotweet.progress import is_first_process


def predict(run: str | Path | Model, source: Any, out: str | Path | None = None, **options: Any) -> pd.DataFrame | None:
    """Every input row and column, plus `row`, `predicted` and `prob_<label>`. None if there was nothing to resume."""
    settings = resolve(**options)
    model = load(run, **options)
    corpus = read_corpus(source, model.reading(settings), labels="ignore")
    if out is None:
        return _table(model, corpus, None)
    check_table_path(out, corpus.table)
    with claim_file(out, settings, _job(model, corpus, settings)) as claim:
        if claim.finished:
            return None
        table = _table(model, corpus, claim.work)
        if not is_first_process():
            return None
        write_table(table, claim.results / Path(out).name)
    return table


def _job(model: Model, corpus: Corpus, settings: Settings) -> str:
    return fingerprint(model.digest, corpus.digest(), settings.of(Hardware, Shortcuts), settings.max_length)


def _table(model: Model, corpus: Corpus, folder: Path | None) -> pd.DataFrame:
    written = np.flatnonzero(corpus.has_text)
    columns = prediction_columns(model.score_corpus(corpus.take(written), folder), model.labels)
    outputs = pd.DataFrame({"row": corpus.row}).join(columns.set_axis(written))
    return beside_input(corpus.table.reset_index(drop=True), outputs)


def prediction_columns(probabilities: np.ndarray, labels: Sequence[str]) -> pd.DataFrame:
    columns = pd.DataFrame(probabilities.round(8), columns=[f"prob_{label}" for label in labels])
    columns.insert(0, "predicted", pd.array(labels, dtype="str")[probabilities.argmax(1)])
    return columns


def describe(table: pd.DataFrame) -> str:
    counts = table["predicted"].fillna("(no text)").value_counts()
    return "\n".join(f"{count:>9,}  {count / len(table):6.1%}  {label}" for label, count in counts.items())
