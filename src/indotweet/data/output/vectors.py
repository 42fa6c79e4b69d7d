"""Writing embeddings, a block of rows at a time, so that they never need to be in memory whole."""

import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from indotweet.data.arff import write_arff
from indotweet.errors import UserError

SUFFIXES = (".npz", ".npy", ".parquet", ".arff")
BLOCK = 4096


def check_vector_path(path: Path) -> None:
    if path.suffix.lower() not in SUFFIXES:
        raise UserError(
            f"Embeddings are written as {', '.join(SUFFIXES)}, but --out is {path.name}. Change its ending."
        )


def write_vectors(path: Path, vectors: Any, rows: np.ndarray, labels: list[str] | None, total: int) -> None:
    """`vectors` has a `shape` and can be sliced. They belong to `rows`, counted from 1, of a file with `total` rows."""
    blocks = [slice(start, start + BLOCK) for start in range(0, len(rows), BLOCK)]
    width, suffix = vectors.shape[1], path.suffix.lower()
    if suffix == ".npy":
        with path.open("wb") as file:
            _write_npy(file, (total, width), _aligned(vectors, rows, total))
    elif suffix == ".npz":
        with zipfile.ZipFile(path, "w") as archive:
            with archive.open("embeddings.npy", "w", force_zip64=True) as member:
                _write_npy(member, vectors.shape, (vectors[block] for block in blocks))
            for name, values in {"row": rows, "label": labels}.items():
                if values is not None:
                    with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                        np.save(member, np.asarray(values), allow_pickle=False)
    elif suffix == ".parquet":
        columns = {"row": rows} | (
            {} if labels is None else {"label": pa.array([x or None for x in labels], pa.utf8())}
        )
        table = pa.table(columns)
        field = pa.field("embeddings", pa.list_(pa.float32(), width))
        with pq.ParquetWriter(path, table.schema.append(field), use_dictionary=False) as writer:
            for block in blocks:
                column = pa.FixedSizeListArray.from_arrays(vectors[block].ravel(), width)
                writer.write_table(table[block].append_column(field, column))
    else:
        names = [f"dimension_{i + 1}" for i in range(width)]
        write_arff(path, vectors, names, None if labels is None else [label or None for label in labels])


def _write_npy(file: IO[bytes], shape: tuple[int, int], blocks: Iterator[np.ndarray]) -> None:
    np.lib.format.write_array_header_1_0(file, {"descr": "<f4", "fortran_order": False, "shape": shape})
    for block in blocks:
        file.write(block.astype("<f4", copy=False).tobytes())


def _aligned(vectors: Any, rows: np.ndarray, total: int) -> Iterator[np.ndarray]:
    """A bare array has no row numbers, so a row without text keeps its place, as NaN."""
    for start in range(0, total, BLOCK):
        block = np.full((min(BLOCK, total - start), vectors.shape[1]), np.nan, np.float32)
        held = slice(*rows.searchsorted([start + 1, start + 1 + BLOCK]))
        block[rows[held] - 1 - start] = vectors[held]
        yield block
