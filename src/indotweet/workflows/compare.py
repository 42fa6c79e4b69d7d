"""`indotweet compare`: cross-validate models on the same folds, and test their differences."""

import json
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import fields
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from indotweet import __version__
from indotweet.comparison import tables
from indotweet.comparison.plan import Plan, choose_models, make_plan
from indotweet.comparison.schedule import run_plan
from indotweet.comparison.summary import conclusion, plain_table
from indotweet.comparison.tables import Comparison, Fit
from indotweet.comparison.workers import cluster
from indotweet.config import Settings, resolve
from indotweet.config.common import Hardware, Seeding
from indotweet.config.comparison import Baselines, Comparing
from indotweet.config.data import Normalizing, Reading
from indotweet.config.discovery import Keywords
from indotweet.config.neural import Encoding, Training
from indotweet.data.columns.cells import GUARDED
from indotweet.data.corpus import read_corpus
from indotweet.data.output.claims import Job, claim_folder, fingerprint
from indotweet.data.output.tables import write_json, write_table
from indotweet.data.run_folder import FORMAT_VERSION, write_recipe
from indotweet.estimators.catalogue import MAJORITY
from indotweet.progress import note
from indotweet.text.normalize import Normalizer

GROUPS = (Reading, Comparing, Normalizing, Encoding, Training, Baselines, Keywords, Hardware, Seeding)
TABLES = [table.name for table in fields(Comparison) if table.name != "facts"]
FILES = ["manifest.json", "config.yaml", "report.html", *(f"{name}.csv" for name in TABLES)]
WHERE = {"jobs", "dask", "folds_per_gpu", "device"}
"""Settings that say where the work runs."""
NOT_OF_A_FOLD = {"models", "params", "metric", "alpha", "dispute_confidence", "train_sizes", "repeats"}
"""Settings that an unfinished comparison may change without losing its finished folds."""


def compare(source: Any, out: str | Path | None = None, **options: Any) -> Comparison:
    """Compare `models` on labelled tweets. With `out`, write the tables, pictures and `report.html` there."""
    settings, folder = resolve(**options), None if out is None else Path(out).expanduser()
    models = choose_models(settings)
    corpus = read_corpus(source, settings, labels="required").labelled()
    chosen = {name: value for name, value in settings.of(*GROUPS).items() if name not in WHERE}
    data = [corpus.digest(), corpus.row.tolist(), Normalizer.from_settings(settings).to_dict()]
    job = fingerprint(__version__, data, {name: value for name, value in chosen.items() if name not in NOT_OF_A_FOLD})
    whole = fingerprint(data, chosen)
    with claim_folder(folder, settings, Job("compare", [source], FILES, job, whole)) as claim:
        if folder and claim.finished:
            return _read_back(folder)
        plan = make_plan(corpus, models, settings)
        with cluster(settings.dask) if settings.dask else nullcontext() as slots:
            fits = run_plan(plan, claim.work, slots)
        result = _tabulate(fits, plan)
        result.facts |= {"data_sha256": corpus.digest()}
        if folder:
            _write(result, claim.results, settings)
    if folder:
        note(f"The report is {folder / 'report.html'}.")
    return result


def describe(result: Comparison) -> str:
    """The ranking and the conclusion."""
    return f"{plain_table(result)}\n\n{result.facts['conclusion']}"


def _tabulate(every_fit: Sequence[Fit], plan: Plan) -> Comparison:
    settings, corpus = plan.settings, plan.corpus
    fits = [fit for fit in every_fit if fit.split.size is None]
    rows = pd.DataFrame({name: np.asarray(getattr(corpus, name)) for name in ("row", "sheet_row", "label", "text")})
    scores = tables.score_table(fits)
    pvalues = tables.pvalue_table(fits, scores, plan.rows.codes, plan.rows.groups)
    summary = tables.summary_table(scores, pvalues, settings.metric, settings.alpha)
    judges = {name: [fit for fit in fits if fit.model == name] for name in summary["model"] if name != MAJORITY}
    result = Comparison(
        summary=summary,
        scores=scores,
        pvalues=pvalues,
        predictions=tables.prediction_table(fits, rows, plan.labels),
        per_class=tables.per_class_table(fits),
        confusion=tables.confusion_table(fits, plan.labels),
        disputed=tables.disputed_table(judges, rows, plan.labels, settings.dispute_confidence),
        curve=tables.curve_table(every_fit) if settings.train_sizes else pd.DataFrame(),
        facts={
            "format_version": FORMAT_VERSION,
            "indotweet": __version__,
            "data": Path(corpus.name).name,
            "rows": len(corpus),
            "groups": len(np.unique(plan.rows.groups)),
            "labels": dict(zip(plan.labels, np.bincount(plan.rows.codes).tolist(), strict=True)),
            "encoder": settings.model if plan.encoded else None,
            "shared_seconds": plan.shared_seconds,
            "notes": plan.notes,
            **{name: getattr(settings, name) for name in ("folds", "repeats", "test_share", "metric", "alpha", "seed")},
        },
    )
    result.facts["conclusion"] = conclusion(result)
    return result


def _write(result: Comparison, folder: Path, settings: Settings) -> None:
    from indotweet.comparison.page import write_comparison

    for name in TABLES:
        if name != "curve" or len(result.curve):
            write_table(getattr(result, name), folder / f"{name}.csv")
    write_json(result.facts, folder / "manifest.json")
    # Left unset, these two follow the encoder, which their default values would not.
    unset = {"max_length", "normalize"} - settings.model_fields_set
    values = {name: value for name, value in settings.of(*GROUPS).items() if name not in unset | {"dask"}}
    write_recipe(values, folder)
    write_comparison(result, folder)


def _read_back(out: Path) -> Comparison:
    facts = json.loads((out / "manifest.json").read_bytes())
    return Comparison(**{name: _read_table(out / f"{name}.csv") for name in TABLES}, facts=facts)


def _read_table(path: Path) -> pd.DataFrame:
    if path.stem == "curve" and not path.exists():
        return pd.DataFrame()
    written = dict.fromkeys(["label", "predicted", "suggested", "text"], str)
    table = pd.read_csv(path, dtype=written, keep_default_na=False, na_values=[""])
    return table.replace(GUARDED, r"\1", regex=True)
