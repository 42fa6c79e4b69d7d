"""A run from start to end: fit on the training rows, score on the held-out ones, and write it all."""

from pathlib import Path
from typing import Any

import numpy as np

from indotweet.config import Settings
from indotweet.data.output.claims import Claim
from indotweet.data.run_folder import text_keys, training_keys
from indotweet.estimators.catalogue import build
from indotweet.estimators.finetuned import head_settings
from indotweet.estimators.params_check import check_params
from indotweet.model.interface import Model
from indotweet.model.training import fit_baseline, fit_encoder, write_run
from indotweet.model.training_rows import TrainingRows
from indotweet.progress import is_first_process, note
from indotweet.statistics.metrics import score


def checked(settings: Settings) -> Settings:
    """Refuse a model that cannot be built. A head's `params` become its settings."""
    if settings.baseline:
        build(settings.baseline, settings)
    elif settings.params:
        check_params([head := f"finetune:{settings.activation}"], settings, [], [])
        return head_settings(head, settings)
    return settings


def fit(rows: TrainingRows, settings: Settings, claim: Claim | None = None) -> Model:
    """The model, scored on the validation rows alone. With a `claim`, fine-tuning keeps checkpoints."""
    names = {split: np.array(rows.labels, object)[indices].tolist() for split, indices in rows.truth.items()}
    if settings.baseline:
        model = fit_baseline(rows.splits["train"], names["train"], rows.training_groups(), settings)
    else:
        model = fit_encoder(rows.splits, names, rows.unlabelled, settings, claim)
    if is_first_process():
        assert model.manifest
        model.manifest["data"] = rows.digests
        texts = [*rows.splits["train"].text, *rows.splits["valid"].text]
        model.record.seen = {*training_keys(settings.model), *text_keys(texts)}
        _score(model, rows, "valid")
    return model


def finish(model: Model, rows: TrainingRows, folder: Path | None, lang: str = "en") -> None:
    """Score the test rows, now that everything is decided, and write the run if there is a `folder`."""
    assert model.metrics
    if "test" in rows.splits:
        _score(model, rows, "test")
    _warn_of_collapse(model.metrics["valid"])
    if folder:
        own = {split: part for split, part in rows.splits.items() if split not in rows.left_out}
        write_run(model, own, folder, lang)


def _score(model: Model, rows: TrainingRows, split: str) -> None:
    assert model.metrics
    model.metrics[split] = score(rows.truth[split], model.score_corpus(rows.splits[split]), rows.labels)
    model.metrics[split] |= {"held_out": True, "also_in_training": rows.left_out.get(split, 0)}


def _warn_of_collapse(metrics: dict[str, Any]) -> None:
    predicted = np.flatnonzero(np.sum(metrics["confusion"], axis=0))
    if len(predicted) == 1:
        note(
            f"Warning: this model is of no use. It predicts {metrics['labels'][predicted[0]]!r} for every validation "
            "row. Train with more --epochs or more labelled rows, or with another --learning-rate."
        )
