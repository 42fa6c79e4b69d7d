"""Fine-tune an encoder, or fit a baseline, and write the run."""

from pathlib import Path
from typing import Any

from indotweet.config import resolve
from indotweet.config.common import Hardware
from indotweet.data import run_folder
from indotweet.data.output.claims import Job, claim_folder, fingerprint
from indotweet.data.run_folder import model_location, training_keys
from indotweet.model import runs
from indotweet.model.interface import Model
from indotweet.model.loading import load
from indotweet.model.training import RECIPE
from indotweet.model.training_rows import other_files, read_rows
from indotweet.progress import is_first_process, note
from indotweet.workflows import evaluate


def train(
    source: Any,
    out: str | Path | None = None,
    *,
    valid: Any = None,
    test: Any = None,
    unlabelled: Any = None,
    **options: Any,
) -> Model | None:
    """Train on labelled tweets and return the model. `valid`, `test` and `unlabelled` take whatever `source` does.

    Only the first process of a distributed job gets the model.
    """
    settings, others = other_files(resolve(**options), valid=valid, test=test, unlabelled=unlabelled)
    settings = runs.checked(settings)
    rows = read_rows(source, others, training_keys(settings.model), settings)

    # An interrupted run may be finished on other hardware.
    work = fingerprint(settings.of(*(group for group in RECIPE if group is not Hardware)), rows.digests["splits"])
    job = Job("train", [source, model_location(settings.model)], run_folder.FILES, work)
    with claim_folder(out, settings, job) as claim:
        if claim.finished:
            return load(str(out), device=settings.device)
        note(f"Training on {len(rows.splits['train']):,} rows, with {len(rows.splits['valid']):,} for validation.")
        model = runs.fit(rows, settings, claim if out else None)
        if not is_first_process():
            return None
        runs.finish(model, rows, claim.results if out else None)
    model.name = str(out) if out else None
    return model


def describe(model: Model) -> str:
    metrics = model.metrics or {}
    scores = [f"{split}: {evaluate.scores_table(metrics[split])}\n" for split in ("valid", "test") if split in metrics]
    extras = [Path(model_location(str(model.name)), name) for name in ("rules.txt", "information_gain.csv")]
    return "\n".join([*scores, f"The run is in {model.name}", *(f"See {path}" for path in extras if path.exists())])
