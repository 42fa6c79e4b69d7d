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
from indotweet.comparison.entries import choose_entries
from indotweet.comparison.plan import Plan, make_plan
from indotweet.comparison.schedule import run_plan
from indotweet.comparison.summary import Summary
from indotweet.comparison.tables import Comparison, Fit
from indotweet.comparison.values_used import hyperparameter_table, recipe_used
from indotweet.comparison.workers import cluster
from indotweet.config import resolve
from indotweet.config.common import Hardware, Seeding
from indotweet.config.comparison import Baselines, Comparing, Sharing, results_language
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

GROUPS = (Reading, Comparing, Sharing, Normalizing, Encoding, Training, Baselines, Keywords, Hardware, Seeding)
TABLES = [table.name for table in fields(Comparison) if table.name != "facts"]
OPTIONAL = ("curve", "epochs")
FILES = ["manifest.json", "config.yaml", "report.html", *(f"{name}.csv" for name in TABLES)]
WHERE = {"jobs", "dask", "folds_per_gpu", "device"}
"""Settings that say where the work runs."""
NOT_OF_A_FOLD = {"models", "tuned", "lang", "params", "metric", "alpha", "dispute_confidence", "train_sizes", "repeats"}
"""Settings that an unfinished comparison may change without losing its finished folds."""


def compare(source: Any, out: str | Path | None = None, **options: Any) -> Comparison:
    """Compare `models` on labelled tweets. With `out`, write the tables, pictures and `report.html` there."""
    settings, folder = resolve(**options), None if out is None else Path(out).expanduser()
    entries = choose_entries(settings)
    corpus = read_corpus(source, settings, labels="required").labelled()
    listed = [name for name, entry in entries.items() if name != MAJORITY and not entry.chosen_on]
    values = settings.of(*GROUPS) | {"models": listed or [MAJORITY], "lang": results_language(settings), "dask": None}
    values["tuned"] = [str(Path(run).expanduser().resolve()) for run in settings.tuned]
    chosen = {name: value for name, value in values.items() if name not in WHERE}
    untested = sorted(frozenset().union(*(entry.chosen_on for entry in entries.values())))
    data = [corpus.digest(), corpus.row.tolist(), Normalizer.from_settings(settings).to_dict(), untested]
    job = fingerprint(__version__, data, {name: value for name, value in chosen.items() if name not in NOT_OF_A_FOLD})
    whole = fingerprint(data, chosen, [entry.identity() for entry in entries.values()])
    with claim_folder(folder, settings, Job("compare", [source], FILES, job, whole)) as claim:
        if folder and claim.finished:
            return _read_back(folder)
        plan = make_plan(corpus, entries, settings)
        with cluster(settings.dask) if settings.dask else nullcontext() as slots:
            fits = run_plan(plan, claim.work, slots)
        result = _tabulate(fits, plan)
        result.facts |= {"data_sha256": corpus.digest()}
        if folder:
            _write(result, claim.results, recipe_used(values, plan, fits))
    if folder:
        note(f"The report is {folder / 'report.html'}.")
    return result


def describe(result: Comparison) -> str:
    """The ranking and the conclusion."""
    return f"{Summary(result, spelled_out=False).plain_table()}\n\n{result.facts['conclusion']}"


def _tabulate(every_fit: Sequence[Fit], plan: Plan) -> Comparison:
    settings, corpus = plan.settings, plan.corpus
    fits = [fit for fit in every_fit if fit.split.size is None]
    rows = pd.DataFrame({name: np.asarray(getattr(corpus, name)) for name in ("row", "sheet_row", "label", "text")})
    scores = tables.score_table(fits)
    pvalues = tables.pvalue_table(fits, scores, plan.rows.codes, plan.rows.groups)
    summary = tables.summary_table(scores, pvalues, settings.metric, settings.alpha)
    summary["name"] = [plan.entries[model].spelled_out(plan.say) for model in summary["model"]]
    judges = {name: [fit for fit in fits if fit.model == name] for name in summary["model"] if name != MAJORITY}
    result = Comparison(
        summary=summary,
        scores=scores,
        pvalues=pvalues,
        predictions=tables.prediction_table(fits, rows, plan.labels),
        per_class=tables.per_class_table(fits),
        confusion=tables.confusion_table(fits, plan.labels),
        disputed=tables.disputed_table(judges, rows, plan.labels, settings.dispute_confidence),
        hyperparameters=hyperparameter_table(plan, fits),
        epochs=tables.epoch_table(fits),
        curve=tables.curve_table(every_fit) if settings.train_sizes else pd.DataFrame(),
        facts={
            "format_version": FORMAT_VERSION,
            "indotweet": __version__,
            "data": Path(corpus.name).name,
            "rows": len(corpus),
            "groups": len(np.unique(plan.rows.groups)),
            "labels": dict(zip(plan.labels, np.bincount(plan.rows.codes).tolist(), strict=True)),
            "encoder": ", ".join(dict.fromkeys(plan.entries[name].settings.model for name in plan.encoded)) or None,
            "class_weight": {name: plan.weighting(name) for name in judges},
            "lang": plan.say.lang,
            "shared_seconds": plan.shared_seconds,
            "notes": plan.notes,
            **{name: getattr(settings, name) for name in ("folds", "repeats", "test_share", "metric", "alpha", "seed")},
        },
    )
    result.facts["conclusion"] = Summary(result, spelled_out=False).conclusion()
    return result


def _write(result: Comparison, folder: Path, recipe: dict[str, Any]) -> None:
    from indotweet.comparison.page import write_comparison

    for name in TABLES:
        if name not in OPTIONAL or len(getattr(result, name)):
            write_table(getattr(result, name), folder / f"{name}.csv")
    write_json(result.facts, folder / "manifest.json")
    write_recipe(recipe, folder)
    write_comparison(result, folder)


def _read_back(out: Path) -> Comparison:
    facts = json.loads((out / "manifest.json").read_bytes())
    return Comparison(**{name: _read_table(out / f"{name}.csv") for name in TABLES}, facts=facts)


def _read_table(path: Path) -> pd.DataFrame:
    if path.stem in OPTIONAL and not path.exists():
        return pd.DataFrame()
    written = dict.fromkeys(["label", "predicted", "suggested", "text", "value"], str)
    table = pd.read_csv(path, dtype=written, keep_default_na=False, na_values=[""])
    return table.replace(GUARDED, r"\1", regex=True)
