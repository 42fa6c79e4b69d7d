"""Writing a run folder: the model, its scores, and what it takes to repeat it."""

import platform
from collections import Counter
from importlib import metadata
from pathlib import Path
from typing import Any

import pandas as pd
import yaml

from indotweet.config import Settings
from indotweet.config.common import Hardware, Seeding
from indotweet.config.comparison import Baselines
from indotweet.config.data import Normalizing, Reading
from indotweet.config.discovery import Keywords
from indotweet.config.neural import Encoding, OtherFiles, Training
from indotweet.data.corpus import Corpus
from indotweet.data.output.tables import write_json, write_table
from indotweet.data.run_folder import FORMAT_VERSION, record_training_keys, text_keys, training_keys
from indotweet.model.baseline import Baseline
from indotweet.model.card import model_card
from indotweet.model.interface import Model
from indotweet.render.training import confusion_picture, learning_curve

RECIPE = (OtherFiles, Reading, Normalizing, Encoding, Training, Baselines, Keywords, Hardware, Seeding)
"""The settings that decide a run."""
STALE = ("learning_curve.png", "confusion_matrix.png", "confusion_matrix_test.png")
PACKAGES = ("indotweet", "torch", "transformers", "tokenizers", "accelerate", "datasets", "scikit-learn", "numpy")


def write_run(
    folder: Path,
    model: Model,
    splits: dict[str, Corpus],
    own: dict[str, Corpus],
    metrics: dict[str, Any],
    settings: Settings,
    data: dict[str, Any],
) -> None:
    """`own` are the splits that came from the training file, whose rows `splits.csv` lists."""
    recipe = settings.of(*RECIPE)
    manifest = {
        "format_version": FORMAT_VERSION,
        "versions": {"python": platform.python_version(), **{name: metadata.version(name) for name in PACKAGES}},
        "seed": settings.seed,
        "labels": model.labels,
        "data": data,
    }
    if isinstance(model.engine, Baseline):
        model.engine.save(folder / "model")
        manifest |= {"baseline": settings.baseline, "device": "cpu", "precision": "fp32", "encoder": None}
    else:
        from indotweet.neural.loading import save

        save(model.engine.checkpoint, folder / "model")
        reader = model.engine.tokens  # An encoder that is itself a run brings its own way of reading.
        recipe |= {"max_length": reader.max_length, "normalize": reader.normalizer.profile}
        recipe |= {"language": reader.normalizer.language, "stem": reader.normalizer.stem}
        manifest |= model.engine.origin
        texts = [*splits["train"].text, *splits["valid"].text]
        record_training_keys({*text_keys(texts), *training_keys(settings.model)}, folder / "model")
        (folder / "model" / "README.md").write_text(model_card(recipe, metrics), encoding="utf-8")
        learning_curve(metrics["train"]["history"], metrics["train"]["best_epoch"], folder / "learning_curve.png")

    (folder / "config.yaml").write_text(yaml.safe_dump(recipe, sort_keys=False, allow_unicode=True), encoding="utf-8")
    write_json(manifest, folder / "manifest.json")
    write_json(metrics, folder / "metrics.json")
    normalize = model.normalizer
    words = Counter(word for text in splits["train"].text for word in {w.normalized for w in normalize.words(text)})
    write_json(dict(sorted(words.items())), folder / "vocabulary.json")
    rows = pd.concat(pd.DataFrame({"row": corpus.row, "split": split}) for split, corpus in own.items())
    write_table(rows.sort_values("row"), folder / "splits.csv")
    confusion_picture(metrics["valid"], folder / "confusion_matrix.png")
    if "test" in metrics:
        confusion_picture(metrics["test"], folder / "confusion_matrix_test.png")
