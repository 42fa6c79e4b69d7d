"""The run folder: what `train` writes, and every later command reads."""

import hashlib
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from indotweet.data.duplicates import copy_keys
from indotweet.data.output.claims import fingerprint
from indotweet.errors import UserError

FORMAT_VERSION = 1
SEEN = "seen.json"


def model_location(name: str | Path) -> str:
    """The model folder inside a run. A model folder or a Hub name stands as it is."""
    folder = Path(name).expanduser()
    if (folder / "model").is_dir():
        read_record(folder, "manifest.json")
        return str(folder / "model")
    if (folder / "unfinished").is_dir():
        raise UserError(f"The training of {name} has not finished. Repeat its `indotweet train` with --resume.")
    if folder.is_file():
        raise UserError(f"Expected a run or a model folder, but {name} is a file. The run comes before the tweets.")
    return str(folder if folder.exists() else name)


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


def read_record(run: str | Path, name: str) -> Any:
    """One of a run's JSON files, or None if there is none. A run's `model` folder finds the run around it."""
    folder = Path(run).expanduser()
    path = (folder.parent if folder.name == "model" and not (folder / "model").is_dir() else folder) / name
    if not path.is_file():
        return None
    try:
        record = dict(json.loads(path.read_bytes()))
    except (ValueError, TypeError) as error:
        raise UserError(f"{path} is damaged ({error}). Copy the run again, or train again.") from None
    if name == "manifest.json":
        check_format(record, run)
    return record


def text_keys(texts: Sequence[str]) -> list[str]:
    """Short hashes that copies of a text share. A run keeps these, never its tweets."""
    return [hashlib.blake2b(key.encode(errors="replace"), digest_size=8).hexdigest() for key in copy_keys(texts)]


def training_keys(name: str | Path) -> set[str]:
    """The `text_keys` of every row that a model was fine-tuned or validated on. Empty for a pretrained encoder."""
    path = Path(model_location(name)) / SEEN
    return set(json.loads(path.read_bytes())) if path.is_file() else set()


def record_training_keys(keys: set[str], model_folder: Path) -> None:
    (model_folder / SEEN).write_text(json.dumps(sorted(keys)))
