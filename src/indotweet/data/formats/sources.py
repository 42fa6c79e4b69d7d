"""Any source of tweets, as a table. This is the one place that knows the formats."""

import gzip
import io
import os
import re
import sys
import zlib
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import pandas as pd

from indotweet.config.data import Reading
from indotweet.data import limits
from indotweet.data.columns.cells import STRING, cell_text, column_text, unique_names
from indotweet.data.columns.finding import pick
from indotweet.data.formats import records
from indotweet.data.formats.delimited import read_delimited
from indotweet.data.formats.grid import Table
from indotweet.data.formats.workbooks import read_workbook
from indotweet.errors import UserError
from indotweet.text.decoding import as_utf8

_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
STANDARD_STREAM = "-"
FILE_SUFFIX = re.compile(r"\.(csv|tsv|txt|xls[xmb]?|ods|n?d?jsonl?|js|parquet|arff|gz|zip)$", re.IGNORECASE)


def load_table(source: Any, settings: Reading) -> tuple[str, Table]:
    """The source's name for messages, and its table."""
    if isinstance(source, str | os.PathLike):
        return str(source), _load_path(Path(source).expanduser(), settings)
    if type(source).__module__.startswith("datasets."):
        return "the dataset", _from_dataset(source, "the dataset", settings)
    if isinstance(source, pd.DataFrame):
        return "the DataFrame", _from_frame(source)
    if not isinstance(source, Iterable) or isinstance(source, bytes | Mapping):
        raise UserError(f"Expected a path, a DataFrame, a Dataset or a list of texts, but got {type(source).__name__}.")
    items = list(source)
    if items and all(isinstance(item, dict | tuple | list) for item in items):
        return "the list", _from_frame(pd.DataFrame(items, dtype=object))
    return "the list", Table(pd.DataFrame({"text": list(map(cell_text, items))}, dtype=STRING))


def _from_frame(frame: pd.DataFrame) -> Table:
    clash = any(name in frame.columns for name in frame.index.names)
    frame = frame.reset_index(drop=clash or not any(frame.index.names))
    frame.columns = pd.Index(unique_names([str(name) for name in frame.columns]))
    return Table(frame)


def _load_path(path: Path, settings: Reading) -> Table:
    if path.is_dir():
        return _load_folder(path, settings)
    if not path.exists() and str(path) != STANDARD_STREAM:
        if re.fullmatch(r"\w[\w.-]*/[\w.-]+", path.as_posix()) and not _looks_local(path):
            return _load_hub(path.as_posix(), settings)
        near = get_close_matches(path.name, [other.name for other in path.parent.glob("*")], n=1, cutoff=0.8)
        advice = f"Did you mean {path.with_name(near[0])}?" if near else "Check the path."
        raise UserError(f"There is no file at {path}. {advice}")
    name, data = str(path), _read_bytes(path)
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    asked = [*settings.text, *settings.numeric, *filter(None, [settings.label, settings.date, settings.group])]
    asked += getattr(settings, "raters", [])
    if not data or data.isspace():
        return Table(pd.DataFrame())
    if data.startswith(_WORKBOOK_STARTS):
        return read_workbook(data, name, settings.sheet, asked)
    if data.startswith(b"PAR1"):
        from indotweet.data.formats.parquet import read_parquet

        return _from_frame(read_parquet(data, name))
    if data.startswith((b"%PDF", b"\x89PNG", b"\xff\xd8\xff")) or suffix in (".xlsx", ".parquet", ".pkl", ".npz"):
        raise UserError(f"{name} is damaged, or is not a table of tweets. Save it again as .csv, .xlsx or .jsonl.")
    with as_utf8(data, name) as data:
        return _read_text(data, name, suffix, asked)


def _read_text(data: bytes, name: str, suffix: str, asked: list[str]) -> Table:
    if data.startswith(b"```"):  # The fence around what was copied from a chat.
        data = re.sub(rb"(?m)^```\w*(?=\s*$)", b"", data)
    start = data[:200].decode(errors="ignore")
    if start.count("\0") > len(start) / 4:
        raise UserError(f'{name} is not text, or is UTF-16 without a byte-order mark. Save it again as "CSV UTF-8".')
    if suffix == ".arff":
        from indotweet.data.arff import read_arff

        return _from_frame(read_arff(data.decode()))
    if suffix in _JSON_SUFFIXES or records.START.match(start):
        return records.read_json(data.decode(), name, asked)
    if re.match(r"\s*<(!doctype|html|\?xml)|version https://git-lfs", start, re.IGNORECASE):
        raise UserError(f"{name} is a web page or a pointer to a file, not the tweets. Download the raw file.")
    return read_delimited(data, name, asked, plain=suffix not in (".csv", ".tsv"))


def _looks_local(path: Path) -> bool:
    return path.parent.exists() or bool(FILE_SUFFIX.search(path.name))


def _read_bytes(path: Path) -> bytes:
    try:
        piped = str(path) == STANDARD_STREAM
        limits.check_size(0 if piped else path.stat().st_size, str(path))
        data = sys.stdin.buffer.read(limits.FILE_BYTES + 1) if piped else path.read_bytes()
        limits.check_size(len(data), str(path))
        if not data.startswith(b"\x1f\x8b"):
            return data
        with gzip.open(io.BytesIO(data)) as packed:
            # Seeking measures the contents without holding them.
            limits.check_size(packed.seek(limits.FILE_BYTES + 1), str(path))
        return gzip.decompress(data)
    except (OSError, EOFError, zlib.error) as error:
        raise UserError(f"Cannot read {path}: {error}. Check its permissions, and that it is complete.") from None


def _load_folder(path: Path, settings: Reading) -> Table:
    if not ((path / "state.json").exists() or (path / "dataset_dict.json").exists()):
        raise UserError(f"{path} is a folder, but not one saved by `datasets`. Name a file in it.")
    from datasets import load_from_disk

    try:
        return _from_dataset(load_from_disk(str(path)), str(path), settings)
    except (OSError, KeyError) as error:
        raise UserError(f"The dataset in {path} is incomplete: {error}. Save it again.") from None


def _load_hub(name: str, settings: Reading) -> Table:
    from datasets import load_dataset

    try:
        dataset = load_dataset(name)
    except Exception as error:  # The Hub's client, the network and each dataset's format raise their own kinds.
        raise UserError(
            f"There is no file at {name}, and it could not be loaded as a Hub dataset: {error} "
            "Check the name and the connection, or download the data and name the file."
        ) from None
    return _from_dataset(dataset, name, settings)


def _from_dataset(dataset: Any, name: str, settings: Reading) -> Table:
    from datasets import ClassLabel, Dataset

    from indotweet.data.formats.parquet import arrow_frame

    if isinstance(dataset, Mapping):
        splits = [str(split) for split in dataset]
        if settings.sheet is None and len(splits) != 1:
            raise UserError(f"{name} has several splits: {', '.join(splits)}. Pass --sheet NAME.")
        dataset = dataset[pick(settings.sheet or "1", splits, "split", name)]
    if not isinstance(dataset, Dataset):
        return _from_frame(pd.DataFrame({"text": list(dataset)} if not hasattr(dataset, "features") else list(dataset)))
    table = _from_frame(arrow_frame(dataset.with_format("arrow")[:]))
    for column, feature in dataset.features.items():
        if isinstance(feature, ClassLabel):
            names = {str(code): label for code, label in enumerate(feature.names)}
            table.frame[column] = column_text(table.frame[column]).map(names).astype(STRING)
    return table
