"""Find the words that drive each class, and draw their clouds."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import pandas as pd

from indotweet.config import Settings, resolve
from indotweet.config.data import Language
from indotweet.config.report import Clouds
from indotweet.data.corpus import read_corpus
from indotweet.data.output.claims import Job, claim_folder, fingerprint
from indotweet.explanation import pipeline
from indotweet.explanation.clouds import write_clouds
from indotweet.explanation.terms import term_table
from indotweet.model.interface import Model
from indotweet.model.loading import load
from indotweet.progress import is_first_process, note
from indotweet.render.style import class_colors

ATTRIBUTIONS = "attributions.jsonl"


def explain(run: str | Path | Model, source: Any, out: str | Path | None = None, **options: Any) -> pd.DataFrame | None:
    """Return the term table, and write it to `out` with the attributions and the clouds."""
    settings = resolve(**options)
    everything = read_corpus(source, settings, labels="ignore")
    model = load(run, **options)
    model.explainer(settings)  # These two refuse a baseline, a wrong --target and wrong --colors before the work.
    class_colors(model.labels, settings.colors)
    corpus, settings = pipeline.readable(model, everything, settings)
    look = fingerprint(settings.of(Clouds, Language), settings.lang, settings.mask)
    job = Job("explain", [source], ["terms.csv", ATTRIBUTIONS], pipeline.explanation_key(model, corpus, settings), look)
    with claim_folder(out, settings, job) as claim:
        if claim.finished:
            return None
        model.misfits(everything.text)
        chosen, _ = pipeline.choose(corpus, lambda rows: model.score_corpus(corpus.take(rows)).argmax(1), settings)
        found = pipeline.attribute(model, chosen, corpus, settings, claim.work if out else None)
        if not is_first_process():
            return None
        recorded = zip(_recorded(found, claim.results / ATTRIBUTIONS, settings), chosen.text, strict=True)
        table = term_table((pipeline.as_shown(row, text, settings) for row, text in recorded), settings)
        if out:
            write_clouds(table, model.labels, claim.results, settings)
        return table.reset_index(drop=True)


def _recorded(found: Iterable[pipeline.Explained], path: Path, settings: Settings) -> Iterator[pipeline.Explained]:
    """Pass the attributions on, writing those explained in full to `path`."""
    written = complete = 0
    with path.open("w", encoding="utf-8", newline="\n") as file:
        for attribution, in_full in found:
            if in_full:
                file.write(json.dumps(vars(attribution), ensure_ascii=False) + "\n")
                written, complete = written + 1, complete + (attribution.gap <= settings.tolerance)
            yield attribution, in_full
    note(f"{complete:,} of the {written:,} rows explained in full have a gap within {settings.tolerance:.0%}.")


def describe(terms: pd.DataFrame) -> str:
    leading = terms[(terms["rank"] <= 10) & (terms["weight"] > 0)]
    return "\n".join(f"{label}: {', '.join(rows['term'])}" for label, rows in leading.groupby("label"))
