"""The whole product on the bundled sample."""

from pathlib import Path
from typing import Any

from indotweet.config import resolve
from indotweet.config.neural import Encoding
from indotweet.data.sample import SAMPLE
from indotweet.progress import note
from indotweet.workflows.explain import explain
from indotweet.workflows.report import report
from indotweet.workflows.train import train

DEMO = {
    "model": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "epochs": 5,
    "batch_size": 16,
    "valid_share": 0.2,
}


def demo(out: str | Path | None = None, **options: Any) -> Path:
    """Train, explain and report. Without `out`, each demo takes a new folder under `runs/`."""
    settings = resolve(**options)
    options = {**DEMO, **settings.model_dump(exclude_unset=True)}
    out = Path(out) if out else _free_folder(settings.overwrite)
    note(
        f"The demo fine-tunes {options['model']} on a few hundred model-written, model-labelled tweets.\n"
        f"To fine-tune the default encoder, {Encoding().model}, on your own file:\n"
        "    indotweet train tweets.csv --out runs/mine"
    )
    model = train(SAMPLE, out, **options)
    assert model
    explain(model, SAMPLE, out / "clouds", **options)
    report(model, SAMPLE, out / "report.html", **options)
    return out


def _free_folder(overwrite: bool) -> Path:
    folder, number = Path("runs/demo"), 1
    while folder.exists() and not overwrite:
        number += 1
        folder = Path(f"runs/demo-{number}")
    return folder


def describe(out: Path) -> str:
    return f"The run is in {out}, its clouds are in {out / 'clouds'}, and the report is {out / 'report.html'}"
