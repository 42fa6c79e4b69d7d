"""Training a model of either kind, and writing it as a run."""

import platform
import shutil
import time
from importlib import metadata
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from indotweet.config import Settings
from indotweet.config.common import Hardware, Seeding
from indotweet.config.comparison import Baselines, Testing
from indotweet.config.data import Normalizing, Reading
from indotweet.config.discovery import Keywords
from indotweet.config.neural import Encoding, OtherFiles, Training
from indotweet.data import run_folder
from indotweet.data.corpus import Corpus
from indotweet.data.output.claims import Claim
from indotweet.model.baseline import Baseline
from indotweet.model.interface import Model
from indotweet.progress import is_first_process, note

RECIPE = (OtherFiles, Testing, Reading, Normalizing, Encoding, Training, Baselines, Keywords, Hardware, Seeding)
"""The settings that decide a run."""
PACKAGES = ("indotweet", "torch", "transformers", "tokenizers", "accelerate", "datasets", "scikit-learn", "numpy")


def fit_baseline(rows: Corpus, labels: list[str], groups: np.ndarray, settings: Settings) -> Model:
    """Fit `settings.baseline`. `groups` are the rows' `duplicate_groups`."""
    started = time.perf_counter()
    model = Baseline.fit(str(settings.baseline), rows.text.tolist(), labels, settings, rows.numeric, groups)
    origin = {"baseline": settings.baseline, "device": "cpu", "precision": "fp32", "encoder": None}
    return _recorded(model, rows, settings, origin, {"seconds": time.perf_counter() - started, "epochs": 1})


def fit_encoder(
    splits: dict[str, Corpus],
    labels: dict[str, list[str]],
    unlabelled: Corpus | None,
    settings: Settings,
    claim: Claim | None,
) -> Model:
    """Fine-tune `settings.model`, with checkpoints if there is a `claim`."""
    from indotweet.model.self_training import self_train
    from indotweet.model.transformer import Transformer
    from indotweet.neural.training.epochs import best_epoch
    from indotweet.neural.training.recipe import fine_tune

    texts = {split: rows.text.tolist() for split, rows in splits.items()}
    train, valid = ((texts[split], labels[split]) for split in ("train", "valid"))
    work = claim.work if claim else None
    if unlabelled is None:
        classifier = fine_tune(*train, *valid, settings, work)
    else:
        classifier = self_train(train, valid, unlabelled.text.tolist(), settings, work)
    if claim and is_first_process() and (claim.work / "runs").is_dir():  # Where Trainer puts TensorBoard's logs.
        shutil.copytree(claim.work / "runs", claim.results / run_folder.LOGS)
    model, width = Transformer(classifier), classifier.model.base_model.config.hidden_size
    truncated = {split: model.count_cut(rows) for split, rows in texts.items()}
    counts = ", ".join(f"{count:,} {split}" for split, count in truncated.items())
    note(f"Rows truncated to {classifier.tokens.max_length} tokens: {counts}.")
    # The values that were used, so that the recipe repeats this run whatever the defaults become.
    settings = settings.but(
        epochs=settings.epochs_for(len(texts["train"])),
        learning_rate=settings.learning_rate_for(width),
        max_length=classifier.tokens.max_length,
        normalize=model.normalizer.profile,
        language=model.normalizer.language,
        stem=model.normalizer.stem,
    )
    facts = {
        "seconds": classifier.seconds,
        "epochs": len(classifier.history),
        "best_epoch": best_epoch(classifier.history, len(texts["valid"]), settings.epoch_margin)["epoch"],
        "truncated": truncated,
        "history": classifier.history,
    }
    if unlabelled is not None:
        facts["unlabelled"] = {"rows": len(unlabelled), "losses": [epoch["train_loss"] for epoch in classifier.history]}
    return _recorded(model, splits["train"], settings, classifier.origin, facts)


def _recorded(model: Model, rows: Corpus, settings: Settings, origin: dict[str, Any], facts: dict[str, Any]) -> Model:
    manifest = {
        "format_version": run_folder.FORMAT_VERSION,
        "versions": {"python": platform.python_version(), **{name: metadata.version(name) for name in PACKAGES}},
        "seed": settings.seed,
        "labels": model.labels,
        **origin,
    }
    vocabulary = dict(sorted(model.count_words(rows.text).items()))
    model.record = run_folder.Record(
        settings.of(*RECIPE), manifest, {"train": {"rows": len(rows), **facts}}, vocabulary
    )
    return model


def write_run(model: Model, splits: dict[str, Corpus], folder: Path, lang: str = "en") -> None:
    """`splits` are those that came from the training file, whose rows `splits.csv` lists."""
    from indotweet.render.training import confusion_picture, learning_curve

    model.save(folder / run_folder.MODEL)
    rows = pd.concat(pd.DataFrame({"row": corpus.row, "split": split}) for split, corpus in splits.items())
    run_folder.write_record(model.record, rows.sort_values("row"), folder)
    for split, scores in (model.metrics or {}).items():
        if split in run_folder.CONFUSION:
            confusion_picture(scores, folder / run_folder.CONFUSION[split], lang)
        elif "history" in scores:
            learning_curve(scores["history"], scores["best_epoch"], folder / run_folder.LEARNING_CURVE, lang)
