"""Label tweets with a trained model."""

import codecs
import hashlib
import os
import shutil
import sys
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from indotweet.config import Settings, resolve
from indotweet.config.common import Shortcuts
from indotweet.data.columns.cells import STRING
from indotweet.data.corpus import Corpus, read_corpus
from indotweet.data.formats.sources import STANDARD_STREAM
from indotweet.data.output.claims import Job, claim_file, claim_folder, fingerprint
from indotweet.data.output.tables import beside_input, check_table_path, write_table
from indotweet.model.interface import Model
from indotweet.model.loading import load
from indotweet.progress import is_first_process


def predict(run: str | Path | Model, source: Any, out: str | Path | None = None, **options: Any) -> pd.DataFrame | None:
    """Every input row and column, plus `row`, `predicted`, `prob_<label>` and `predicted_by`.

    `source` may be a list of `Path`s, which adds a `file` column. None if there was nothing to resume.
    """
    settings = resolve(**options)
    model = load(run, **options)
    several = isinstance(source, list | tuple) and source and all(isinstance(one, os.PathLike) for one in source)
    sources = list(source) if several else [source]
    parts = [read_corpus(one, model.reading(settings), labels="ignore", allow_empty=True) for one in sources]
    corpus = _joined(parts)
    if out is None:
        return _table(model, corpus, parts, None)
    piped, job = str(out) == STANDARD_STREAM, _job(model, corpus, sources, settings)
    name = "piped.csv" if piped else Path(out).name
    check_table_path(name, corpus.table)
    with claim_folder(None, settings, job) if piped else claim_file(out, settings, job) as claim:
        if claim.finished:
            return None
        table = _table(model, corpus, parts, claim.work)
        if not is_first_process():
            return None
        write_table(table, claim.results / name)
        if piped:
            with (claim.results / name).open("rb") as file:
                file.seek(len(codecs.BOM_UTF8))  # The mark is for Excel, and would confuse the next program.
                shutil.copyfileobj(file, sys.stdout.buffer)
    return table


def _joined(parts: list[Corpus]) -> Corpus:
    if len(parts) == 1:
        return parts[0]
    filled = [part for part in parts if len(part)] or parts

    def together(name: str) -> Any:
        columns = [getattr(part, name) for part in filled]
        return None if columns[0] is None else pd.concat(columns, ignore_index=True)

    rows = np.concatenate([part.row for part in parts])
    return Corpus("the files", together("table"), rows, together("text"), numeric=together("numeric"))


def _job(model: Model, corpus: Corpus, sources: list[Any], settings: Settings) -> Job:
    reading = model.normalizer.to_dict(), settings.max_length
    work = fingerprint(model.digest, corpus.digest(), settings.precision, settings.of(Shortcuts), reading)
    cells = pd.util.hash_array(corpus.table.astype(str).to_numpy(object).ravel(), categorize=False)
    return Job("predict", sources, work=work, finish=fingerprint(list(corpus.table), hashlib.sha256(cells).hexdigest()))


def _table(model: Model, corpus: Corpus, parts: list[Corpus], folder: Path | None) -> pd.DataFrame:
    misfits, written = model.misfits(corpus.text), np.flatnonzero(model.can_read(corpus.text))
    columns = prediction_columns(model.score_corpus(corpus.take(written), folder), model.labels)
    outputs = pd.DataFrame({"row": corpus.row}).join(columns.set_axis(written)).assign(predicted_by=model.signature)
    if len(parts) > 1:
        outputs.insert(0, "file", np.repeat([part.name for part in parts], list(map(len, parts))))
    table = beside_input(corpus.table, outputs)
    unfamiliar = model.novelty(corpus.text)
    table.attrs = {
        "model": model.signature,
        "rows": len(table),
        "counts": {label: int((columns["predicted"] == label).sum()) for label in model.labels},
        "without_class": len(table) - len(written),
        "truncated": misfits.cut,
        "other_language": misfits.language,
        "unfamiliar_words": unfamiliar and asdict(unfamiliar) | {"far": unfamiliar.far},
    }
    return table if corpus.index is None else table.set_axis(corpus.index)


def prediction_columns(probabilities: np.ndarray, labels: Sequence[str]) -> pd.DataFrame:
    columns = pd.DataFrame(probabilities.round(8), columns=[f"prob_{label}" for label in labels])
    columns.insert(0, "predicted", pd.array(labels, dtype=STRING)[probabilities.argmax(1)])
    return columns


def describe(table: pd.DataFrame) -> str:
    counts = table["predicted"].fillna("(no text)").value_counts()
    return "\n".join(f"{count:>9,}  {count / len(table):6.1%}  {label}" for label, count in counts.items())
