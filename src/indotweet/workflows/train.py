"""Fine-tune an encoder, or fit a baseline, and write the run."""

import os
import shutil
import time
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from indotweet.config import Settings, resolve
from indotweet.data.corpus import Corpus, read_corpus
from indotweet.data.duplicates import duplicate_groups
from indotweet.data.output.claims import Claim, claim_folder, fingerprint
from indotweet.data.run_folder import text_keys, training_keys
from indotweet.data.splits import hold_out
from indotweet.errors import UserError
from indotweet.estimators.catalogue import build
from indotweet.model.baseline import Baseline
from indotweet.model.interface import Model, load
from indotweet.model.saving import RECIPE, STALE, write_run
from indotweet.progress import is_first_process, note
from indotweet.statistics.metrics import score
from indotweet.workflows import evaluate

TEXT_ALONE: dict[str, Any] = {"label": None, "label_names": {}, "group": None, "date": None, "numeric": []}
"""An unlabelled file need not have the training file's other columns."""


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
    settings = resolve(**options)
    held_out = {"valid": settings.valid if valid is None else valid, "test": settings.test if test is None else test}
    unlabelled = settings.unlabelled if unlabelled is None else unlabelled
    settings = settings.but(unlabelled=_location(unlabelled), **{name: _location(x) for name, x in held_out.items()})
    if settings.baseline:
        if unlabelled is not None:
            raise UserError("--unlabelled trains an encoder, which --baseline does not. Leave one of them out.")
        build(settings.baseline, settings)
    corpus = read_corpus(source, settings, labels="required").labelled()
    labels = _labels(corpus)
    splits = {"train": corpus}
    for split, rows in held_out.items():
        if rows is not None:
            splits[split] = read_corpus(rows, settings, labels="required").labelled()
    groups = None
    if "valid" not in splits:
        groups = duplicate_groups(corpus.text, corpus.group)
        kept, held = hold_out(corpus.label, groups, settings.valid_share, settings.seed)
        splits |= {"train": corpus.take(kept), "valid": corpus.take(held)}
        groups = groups[kept]
    truth = {split: evaluate.label_indices(rows, labels) for split, rows in splits.items()}

    digests = {split: rows.digest() for split, rows in splits.items()}
    extra = None
    if unlabelled is not None:
        extra = _apart_from_held_out(read_corpus(unlabelled, settings.but(**TEXT_ALONE), labels="ignore"), splits)
        digests["unlabelled"] = extra.digest()
    with claim_folder(out, settings, fingerprint(settings.of(*RECIPE), digests), STALE) as claim:
        if claim.finished:
            return load(str(out), device=settings.device)
        _refuse_seen_rows(splits, held_out, settings)
        note(f"Training on {len(splits['train']):,} rows, with {len(splits['valid']):,} for validation.")
        names = {split: np.array(labels, object)[indices].tolist() for split, indices in truth.items()}
        if settings.baseline:
            model, facts = _fit_baseline(splits["train"], names["train"], groups, settings)
        else:
            model, facts = _fine_tune(splits, names, extra, settings, claim if out else None)
        if not is_first_process():
            return None

        seen = {*text_keys(splits["train"].text.tolist()), *training_keys(settings.model)}
        metrics: dict[str, Any] = {"train": {"rows": len(splits["train"]), **facts}}
        for split in ("valid", "test"):
            if split in splits:
                metrics[split] = score(truth[split], model.score_corpus(splits[split]), labels)
                if held_out[split] is not None:
                    metrics[split]["also_in_training"] = evaluate.count_seen(splits[split], seen)
        _warn_of_collapse(metrics["valid"])
        if out:
            own = {split: rows for split, rows in splits.items() if held_out.get(split) is None}
            data = {"sha256": corpus.digest(), "splits": digests}
            write_run(claim.results, model, splits, own, metrics, settings, data)
    model = Model(model.engine, str(out) if out else None, model.settings)
    model.metrics = metrics
    return model


def _location(rows: Any) -> str | None:
    """What `config.yaml` records of a held-out set, so that it can repeat the run from any folder."""
    if not isinstance(rows, str | os.PathLike):
        return None
    return str(Path(rows).resolve() if Path(rows).exists() else rows)


def _apart_from_held_out(unlabelled: Corpus, splits: dict[str, Corpus]) -> Corpus:
    """The rows that are no copy or near copy of a validation or test row."""
    held = [text for split, rows in splits.items() if split != "train" for text in rows.text]
    groups = duplicate_groups([*held, *unlabelled.text])
    kept = np.flatnonzero(~np.isin(groups[len(held) :], groups[: len(held)]))
    note(f"Unlabelled: {len(kept):,} rows, after leaving out {len(unlabelled) - len(kept):,} copies of held-out rows.")
    return unlabelled.take(kept)


def _labels(corpus: Corpus) -> list[str]:
    assert corpus.label is not None
    labels = sorted(set(corpus.label))
    if len(labels) < 2:
        raise UserError(
            f"Training needs two or more labels, but every row of {corpus.name} is {labels[0]!r}. "
            "Add rows of another class, or name the right column with --label."
        )
    return labels


def _refuse_seen_rows(splits: dict[str, Corpus], held_out: dict[str, Any], settings: Settings) -> None:
    """An encoder that was fine-tuned before must not be scored on rows that it learned then."""
    seen = training_keys(settings.model)
    if seen and held_out["valid"] is None and not seen.isdisjoint(text_keys(splits["valid"].text.tolist())):
        raise UserError(
            f"{settings.model} was fine-tuned on rows of {splits['valid'].name}, so validation rows taken from there "
            "would flatter it. Pass the pretrained encoder as --model, or rows that it has not seen as --valid."
        )


def _fine_tune(
    splits: dict[str, Corpus],
    labels: dict[str, list[str]],
    unlabelled: Corpus | None,
    settings: Settings,
    claim: Claim | None,
) -> tuple[Model, dict[str, Any]]:
    from indotweet.neural.training.epochs import best_epoch
    from indotweet.neural.training.recipe import fine_tune

    texts = {split: rows.text.tolist() for split, rows in splits.items()}
    extra = None if unlabelled is None else unlabelled.text.tolist()
    classifier = fine_tune(
        texts["train"], labels["train"], texts["valid"], labels["valid"], settings, claim.work if claim else None, extra
    )
    if claim and is_first_process() and (claim.work / "runs").is_dir():  # Where Trainer puts TensorBoard's logs.
        shutil.copytree(claim.work / "runs", claim.results / "tensorboard")
    tokens = classifier.tokens
    truncated = {split: tokens.truncated(tokens.normalize(rows)) for split, rows in texts.items()}
    counts = ", ".join(f"{count:,} {split}" for split, count in truncated.items())
    note(f"Rows truncated to {tokens.max_length} tokens: {counts}.")
    return Model(classifier, None, classifier.settings), {
        "seconds": classifier.seconds,
        "epochs": len(classifier.history),
        "best_epoch": best_epoch(classifier.history, len(texts["valid"]), settings.epoch_margin)["epoch"],
        "truncated": truncated,
        "history": classifier.history,
        **({"unlabelled": {"rows": len(extra), "losses": classifier.unlabelled_losses}} if extra else {}),
    }


def _fit_baseline(
    rows: Corpus, labels: list[str], groups: np.ndarray | None, settings: Settings
) -> tuple[Model, dict[str, Any]]:
    started = time.perf_counter()
    groups = duplicate_groups(rows.text, rows.group) if groups is None else pd.factorize(groups)[0]
    baseline = Baseline.fit(str(settings.baseline), rows.text.tolist(), labels, settings, rows.numeric, groups)
    return Model(baseline, None, settings), {"seconds": time.perf_counter() - started, "epochs": 1}


def _warn_of_collapse(metrics: dict[str, Any]) -> None:
    predicted = np.flatnonzero(np.sum(metrics["confusion"], axis=0))
    if len(predicted) == 1:
        note(
            f"Warning: this model is of no use. It predicts {metrics['labels'][predicted[0]]!r} for every validation "
            "row. Train with more --epochs or more labelled rows, or with another --learning-rate."
        )


def describe(model: Model) -> str:
    metrics = model.metrics or {}
    scores = [f"{split}: {evaluate.describe(metrics[split])}\n" for split in ("valid", "test") if split in metrics]
    extras = [Path(str(model.name), "model", name) for name in ("rules.txt", "information_gain.csv")]
    return "\n".join([*scores, f"The run is in {model.name}", *(f"See {path}" for path in extras if path.exists())])
