"""The whole product on the bundled sample."""

from pathlib import Path
from typing import Any

import pandas as pd

from indotweet.config import resolve
from indotweet.config.neural import Encoding
from indotweet.data.label_sheets.blank import write_sheet
from indotweet.data.output.claims import Job, claim_file
from indotweet.data.output.tables import write_table
from indotweet.data.sample import SAMPLE
from indotweet.progress import note
from indotweet.workflows.corpus.sample import sample
from indotweet.workflows.explain import explain
from indotweet.workflows.report import report
from indotweet.workflows.train import train

DEMO = {
    "model": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "epochs": 3,
    "batch_size": 16,
    "valid_share": 0.2,
    "sample": 100,
    "min_tweets": 2,
}
"""Small enough for a laptop's two cores. Most of the time goes to explaining, so only a sample is explained."""
_ROWS, _LEARNED = 320, 260
"""The model learns the top of the sheet, which leaves the rest to measure its accuracy."""


def demo(out: str | Path | None = None, **options: Any) -> Path:
    """Sample, label, train, explain and report. Without `out`, each demo takes a new folder under `runs/`."""
    settings = resolve(**options)
    options = {**DEMO, **settings.model_dump(exclude_unset=True)}
    out = Path(out) if out else _free_folder(settings.overwrite)
    note(
        f"The demo fine-tunes {options['model']} on {_LEARNED} model-written tweets from an unlabelled file.\n"
        "It fills in their sheet with the bundled, model-labelled answers. On your own file, you fill it in,\n"
        f"and the encoder is {Encoding().model}:\n"
        "    indotweet sample tweets.csv --out check.xlsx\n"
        "    indotweet train check.xlsx --unlabelled tweets.csv --out runs/mine\n"
        "    indotweet report runs/mine tweets.csv --checked check.xlsx --out report.html"
    )
    tweets = pd.read_csv(SAMPLE)
    answers = tweets.pop("label")
    sheet = sample(tweets, rows=_ROWS, labels=sorted(set(answers)), lang=settings.lang, seed=settings.seed)
    filled = sheet.table.assign(label=answers.to_numpy()[sheet.table["row"] - 1])
    model = train(filled[:_LEARNED], out, **options)
    assert model
    # Written after the run, whose folder must start empty.
    corpus, check = out / "tweets.csv", out / "check.xlsx"
    with claim_file(check, settings, Job("demo", writes=[corpus.name])) as claim:
        write_table(tweets, claim.results / corpus.name)
        write_sheet(filled, sheet.labels, settings.lang, claim.results / check.name)
    explain(model, corpus, out / "clouds", **options)
    report(model, corpus, out / "report.html", **{**options, "checked": [check]})
    return out


def _free_folder(overwrite: bool) -> Path:
    folder, number = Path("runs/demo"), 1
    while folder.exists() and not overwrite:
        number += 1
        folder = Path(f"runs/demo-{number}")
    return folder


def describe(out: Path) -> str:
    return f"The run is in {out}, its clouds are in {out / 'clouds'}, and the report is {out / 'report.html'}"
