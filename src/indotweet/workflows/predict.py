"""Label tweets with a trained model."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from indotweet.config import Settings, resolve
from indotweet.config.common import Shortcuts
from indotweet.data.corpus import Corpus, read_corpus
from indotweet.data.output.claims import Job, claim_file, fingerprint
from indotweet.data.output.tables import beside_input, check_table_path, write_table
from indotweet.model.interface import Model
from indotweet.model.loading import load
from indotweet.progress import is_first_process


def predict(run: str | Path | Model, source: Any, out: str | Path | None = None, **options: Any) -> pd.DataFrame | None:
    """Every input row and column, plus `row`, `predicted` and `prob_<label>`. None if there was nothing to resume."""
    settings = resolve(**options)
    model = load(run, **options)
    corpus = read_corpus(source, model.reading(settings), labels="ignore")
    if out is None:
        return _table(model, corpus, None)
    check_table_path(out, corpus.table)
    with claim_file(out, settings, _job(model, corpus, source, settings)) as claim:
        if claim.finished:
            return None
        table = _table(model, corpus, claim.work)
        if not is_first_process():
            return None
        write_table(table, claim.results / Path(out).name)
    return table


def _job(model: Model, corpus: Corpus, source: Any, settings: Settings) -> Job:
    reading = model.normalizer.to_dict(), settings.max_length
    work = fingerprint(model.digest, corpus.digest(), settings.precision, settings.of(Shortcuts), reading)
    cells = pd.util.hash_pandas_object(corpus.table.astype(str), categorize=False).sum()
    return Job("predict", [source], work=work, finish=fingerprint(list(corpus.table), cells))


def _table(model: Model, corpus: Corpus, folder: Path | None) -> pd.DataFrame:
    model.misfits(corpus.text)
    written = np.flatnonzero(model.can_read(corpus.text))
    columns = prediction_columns(model.score_corpus(corpus.take(written), folder), model.labels)
    outputs = pd.DataFrame({"row": corpus.row}).join(columns.set_axis(written))
    table = beside_input(corpus.table, outputs)
    return table if corpus.index is None else table.set_axis(corpus.index)


def prediction_columns(probabilities: np.ndarray, labels: Sequence[str]) -> pd.DataFrame:
    columns = pd.DataFrame(probabilities.round(8), columns=[f"prob_{label}" for label in labels])
    columns.insert(0, "predicted", pd.array(labels, dtype="str")[probabilities.argmax(1)])
    return columns


def describe(table: pd.DataFrame) -> str:
    counts = table["predicted"].fillna("(no text)").value_counts()
    return "\n".join(f"{count:>9,}  {count / len(table):6.1%}  {label}" for label, count in counts.items())
