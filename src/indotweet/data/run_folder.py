"""The run folder's one owner: where its parts are, and how its records are read and written."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd
import yaml
from pydantic import BaseModel, TypeAdapter

from indotweet.data.duplicates import copy_keys
from indotweet.data.output.claims import fingerprint, is_unfinished
from indotweet.data.output.tables import write_json, write_table
from indotweet.errors import UserError

FORMAT_VERSION = 2
MODEL, LOGS, LEARNING_CURVE = "model", "tensorboard", "learning_curve.png"
CONFUSION = {"valid": "confusion_matrix.png", "test": "confusion_matrix_test.png"}
_RECIPE, _SPLITS, _SEEN = "config.yaml", "splits.csv", "seen.json"
TRIALS, SEARCH = "trials.csv", "search.json"
_MANIFEST, _METRICS, _VOCABULARY = "manifest.json", "metrics.json", "vocabulary.json"
FILES = [_RECIPE, _SPLITS, _MANIFEST, _METRICS, _VOCABULARY, LEARNING_CURVE, *CONFUSION.values()]
FILES += [f"{MODEL}/{name}" for name in ("README.md", "config.json", "model.safetensors", _SEEN)]


class _Scores(BaseModel):
    accuracy: float
    f1_macro: float
    labels: list[str]
    confusion: list[list[int]]
    per_class: dict[str, dict[str, float]]


class _Metrics(BaseModel):
    train: dict[str, Any]
    valid: _Scores
    test: _Scores | None = None


class _Search(BaseModel):
    best: dict[str, Any]
    trials: int
    chosen_on: list[str]


@dataclass
class Record:
    """What is known of a model's training. Someone else's model has none of it."""

    recipe: dict[str, Any] | None = None
    manifest: dict[str, Any] | None = None
    metrics: dict[str, Any] | None = None
    vocabulary: dict[str, int] | None = None
    seen: set[str] = field(default_factory=set)
    """The `text_keys` of every row that it was trained or validated on."""


def model_location(name: str | Path) -> str:
    """The model folder inside a run. A model folder or a Hub name stands as it is."""
    folder = Path(name).expanduser()
    if folder.is_file():
        raise UserError(f"Expected a run or a model folder, but {name} is a file. The run comes before the tweets.")
    if is_unfinished(folder, MODEL):
        raise UserError(f"The training of {name} has not finished. Repeat its command with --resume.")
    return str(folder / MODEL if (folder / MODEL).is_dir() else folder if folder.exists() else name)


def model_digest(name: str | Path) -> str:
    """Changes whenever a model's files do."""
    files = sorted(Path(model_location(name)).glob("*"))
    return fingerprint([(path.name, path.stat().st_size, path.stat().st_mtime_ns) for path in files] or str(name))


def check_format(record: dict[str, Any], name: str | Path) -> None:
    version = record.get("format_version")
    if not isinstance(version, int):
        raise UserError(f"{name} is damaged: it records no format version. Copy it again, or train again.")
    if version > FORMAT_VERSION:
        raise UserError(
            f"{name} has format {version}, but this indotweet reads up to format {FORMAT_VERSION}. Upgrade indotweet."
        )


def read_record(name: str | Path) -> Record:
    """The record of a run, or of the run around a `model` folder."""
    model = Path(model_location(name))
    run = model.parent
    manifest = _read(run / _MANIFEST, dict[str, Any]) if model.name == MODEL else None
    if manifest is None:
        return Record(seen=training_keys(name))
    check_format(manifest, name)
    recipe, metrics = _read(run / _RECIPE, dict[str, Any]), _read(run / _METRICS, _Metrics)
    return Record(recipe, manifest, metrics, _read(run / _VOCABULARY, dict[str, int]), training_keys(name))


def read_search(run: str | Path) -> dict[str, Any] | None:
    """What `tune` adds to a run: the `best` values, and the `text_keys` it was `chosen_on`."""
    return _read(Path(model_location(run)).parent / SEARCH, _Search)


def write_record(record: Record, splits: pd.DataFrame, folder: Path) -> None:
    """Write everything but the model and the pictures. `splits` has the columns `row` and `split`."""
    write_recipe(record.recipe, folder)
    for name, value in {_MANIFEST: record.manifest, _METRICS: record.metrics, _VOCABULARY: record.vocabulary}.items():
        write_json(value, folder / name)
    (folder / MODEL / _SEEN).write_text(json.dumps(sorted(record.seen)))
    write_table(splits, folder / _SPLITS)


def write_recipe(values: Any, folder: Path) -> None:
    (folder / _RECIPE).write_text(yaml.safe_dump(values, sort_keys=False, allow_unicode=True), encoding="utf-8")


def text_keys(texts: Sequence[str]) -> list[str]:
    """Short hashes that copies of a text share. A run keeps these, never its tweets."""
    return [hashlib.blake2b(key.encode(errors="replace"), digest_size=8).hexdigest() for key in copy_keys(texts)]


def training_keys(name: str | Path) -> set[str]:
    """`Record.seen` alone. Empty for a pretrained encoder."""
    return set(_read(Path(model_location(name), _SEEN), list[str]) or ())


def _read(path: Path, shape: Any) -> Any:
    if not path.is_file():
        return None
    try:
        value = (yaml.safe_load if path.name == _RECIPE else json.loads)(path.read_bytes())
        TypeAdapter(shape).validate_python(value)
    except (ValueError, yaml.YAMLError):
        raise UserError(
            f"{path} is damaged: it is cut short, or is not what indotweet wrote. Copy the run again, or train again."
        ) from None
    return value
