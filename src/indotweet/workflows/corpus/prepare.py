"""`indotweet prepare`: merge files into one corpus, without duplicates, other languages and advertisements."""

import os
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from indotweet.config import Settings, resolve
from indotweet.data.cleaning import Verdicts, judge
from indotweet.data.columns.cells import STRING, column_text
from indotweet.data.columns.labels import clean_labels, label_key
from indotweet.data.corpus import read_corpus
from indotweet.data.formats.grid import counted
from indotweet.data.formats.sources import FILE_SUFFIX
from indotweet.data.label_sheets.blank import blank_sheet, write_sheet
from indotweet.data.label_sheets.drawing import at_random, classes_to_offer
from indotweet.data.output.claims import Job, claim_file
from indotweet.data.output.tables import beside_input, check_table_path, write_table
from indotweet.data.tidy import tidy_table
from indotweet.progress import note

_BESIDE = ("dropped", "conflicts", "sample")


def prepare(source: Any, out: str | Path | None = None, **options: Any) -> dict[str, Any]:
    """Clean one source, or a list of them.

    The result has the tables `corpus`, `dropped`, `conflicts` and `sample`, the counts in `steps`, and the `files`
    written. The last three tables are written beside `out` when they have rows.
    """
    settings = resolve(**options)
    sources = _sources(source)
    if out is None:
        return _prepare(*_merge(sources, settings), settings)
    out = Path(out)
    check_table_path(out)
    paths = {"corpus": out} | {name: out.with_stem(f"{out.stem}_{name}") for name in _BESIDE}
    beside = [paths[name].name for name in _BESIDE if name != "sample" or settings.to_label]
    with claim_file(out, settings, Job("prepare", sources, beside)) as claim:
        result = _prepare(*_merge(sources, settings), settings)
        for name, path in paths.items():
            if name == "sample" and len(result[name]):
                labels = classes_to_offer(settings.labels, result["corpus"].get("label"), settings.lang)
                write_sheet(result[name], labels, settings.lang, claim.results / path.name)
            elif name == "corpus" or len(result[name]):
                write_table(result[name], claim.results / path.name)
            else:
                continue
            result["files"][name] = str(path)
    return result


def describe(result: dict[str, Any]) -> str:
    lines = [f"{'':<16}{'dropped':>10}{'left':>10}"]
    lines += [f"{step['step']:<16}{step['dropped']:>10,}{step['left']:>10,}" for step in result["steps"]]
    lines.append("")
    what = {"corpus": "kept", "dropped": "dropped", "conflicts": "whose copies' labels differ", "sample": "to label"}
    lines += [f"{counted(len(result[name]), 'row')} {what[name]}: {path}" for name, path in result["files"].items()]
    return "\n".join(lines)


def _sources(source: Any) -> list[Any]:
    """A list holds sources if it starts as one of paths or tables does. Otherwise it is one source, of texts."""
    if not isinstance(source, list | tuple) or not source:
        return [source]
    first = source[0]
    if isinstance(first, str):
        several = len(source) == 1 or all(isinstance(item, str) and len(item.split()) == 1 for item in source)
        several = several or os.path.exists(first) or bool(FILE_SUFFIX.search(first))  # noqa: PTH110
    else:
        several = isinstance(first, os.PathLike) or hasattr(first, "shape")
    return list(source) if several else [source]


def _merge(sources: list[Any], settings: Settings) -> tuple[pd.DataFrame, pd.DataFrame]:
    """All the rows under common column names, and the file and row that each came from."""
    tables, origins = [], []
    for source in sources:
        corpus = read_corpus(source, settings, dates="optional")
        tables.append(tidy_table(corpus))
        origins.append(pd.DataFrame({"source_file": Path(corpus.name).name, "source_row": corpus.row}))
    if len(tables) > 1:
        # Where a file lacks a column, pandas would turn the others' ids into rounded floats.
        others = [table.columns.difference(["text", "label", "date"]) for table in tables]
        tables = [
            table.assign(**{name: column_text(table[name]) for name in names})
            for table, names in zip(tables, others, strict=True)
        ]
    table = pd.concat(tables, ignore_index=True)
    if "label" in table and len(tables) > 1:
        table["label"] = clean_labels(column_text(table["label"]), {})[0]
        kinds = [set(map(label_key, part["label"].dropna().unique())) for part in tables if "label" in part]
        if all(kinds) and len(kinds) > 1 and not set.intersection(*kinds) and min(map(len, kinds)) > 1:
            note("The files use different labels. If they mean the same classes, merge them with --label-names.")
    return table, pd.concat(origins, ignore_index=True)


def _prepare(table: pd.DataFrame, origin: pd.DataFrame, settings: Settings) -> dict[str, Any]:
    verdicts = judge(table["text"], table.get("label"), settings)
    steps = [{"step": "read", "dropped": 0, "left": len(table)}]
    left = len(table)
    for reason in verdicts.steps:
        dropped = int((verdicts.reason == reason).sum())
        left -= dropped
        steps.append({"step": reason, "dropped": dropped, "left": left})
    table = beside_input(table, origin)
    kept = verdicts.reason == ""
    corpus = table[kept].reset_index(drop=True)
    if corpus.empty:
        note("No row is left. The dropped rows give the reasons, and --keep turns a step off.")
    return {
        "corpus": corpus,
        "dropped": _dropped(table, verdicts),
        "conflicts": _conflicts(table, verdicts),
        "sample": _sample(corpus, settings),
        "steps": steps,
        "files": {},
    }


def _dropped(table: pd.DataFrame, verdicts: Verdicts) -> pd.DataFrame:
    gone = verdicts.reason != ""
    detail = verdicts.detail[gone]
    copies = verdicts.original[gone] >= 0
    originals = table[["source_file", "source_row"]].iloc[verdicts.original[gone][copies]]
    detail[copies] = [f"of {name} row {row}" for name, row in originals.itertuples(index=False)]
    return beside_input(table[gone], pd.DataFrame({"reason": verdicts.reason[gone], "detail": detail}, dtype=STRING))


def _conflicts(table: pd.DataFrame, verdicts: Verdicts) -> pd.DataFrame:
    rows = np.flatnonzero(verdicts.conflict)
    rows = rows[np.argsort(verdicts.group[rows], kind="stable")]
    return beside_input(table.iloc[rows], pd.DataFrame({"conflict": pd.factorize(verdicts.group[rows])[0] + 1}))


def _sample(corpus: pd.DataFrame, settings: Settings) -> pd.DataFrame:
    """The sheet that `sample` would draw from the corpus, followed by the corpus's other columns."""
    if settings.to_label is None:
        return corpus.iloc[:0]
    pool = np.flatnonzero(corpus["label"].isna()) if "label" in corpus else np.arange(len(corpus))
    if not len(pool) and len(corpus):
        note("Every row has a label, so the sample is drawn from them all, with its labels hidden for a second rater.")
        pool = np.arange(len(corpus))
    elif len(pool) < len(corpus):
        note(
            "The sample is of the unlabelled rows, so it is for training only. `indotweet sample` draws from all rows."
        )
    drawn = at_random(pool, settings.to_label, settings.seed)
    drawn_from = len(corpus) if len(pool) == len(corpus) else None
    sheet = blank_sheet(drawn + 1, corpus["text"].iloc[drawn].tolist(), drawn_from, settings.lang)
    table = beside_input(corpus.iloc[drawn].drop(columns=["text", "label"], errors="ignore"), sheet)
    return table[[*sheet.columns, *table.columns.drop(sheet.columns)]]
