"""Parquet files, and the Arrow tables that datasets are."""

from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from indotweet.data import limits
from indotweet.errors import UserError


def read_parquet(data: bytes, name: str) -> pd.DataFrame:
    """The file's table, once its unpacked size is known to be within the limit."""
    try:
        file = pq.ParquetFile(pa.BufferReader(data))
        _check_unpacked_size(data, file.metadata, name)
        return arrow_frame(file.read())
    except (pa.ArrowException, OSError) as error:
        raise UserError(f"{name} cannot be read as Parquet: {error}. Save or download it again.") from None


def arrow_frame(table: pa.Table) -> pd.DataFrame:
    """One missing value would otherwise turn a column of ids into rounded floats."""
    return table.to_pandas(types_mapper={pa.int64(): pd.Int64Dtype(), pa.uint64(): pd.UInt64Dtype()}.get)


def _check_unpacked_size(data: bytes, metadata: Any, name: str) -> None:
    """The size that a file states counts a repeated value once, so its texts are measured while still coded."""
    groups = list(map(metadata.row_group, range(metadata.num_row_groups)))
    chunks = [group.column(index) for group in groups for index in range(group.num_columns)]
    limits.check_size(sum(max(chunk.total_uncompressed_size, 8 * chunk.num_values) for chunk in chunks), name)
    coded = {
        chunk.path_in_schema for chunk in chunks if chunk.has_dictionary_page and chunk.physical_type == "BYTE_ARRAY"
    }
    file, size = pq.ParquetFile(pa.BufferReader(data), read_dictionary=list(coded)), 0
    for index in range(len(groups)):
        size += sum(_bytes(part) for column in file.read_row_group(index).columns for part in column.chunks)
        limits.check_size(size, name)


def _bytes(array: pa.Array) -> int:
    if pa.types.is_dictionary(array.type) and not pa.types.is_primitive(array.type.value_type):
        return pc.sum(pc.binary_length(array.dictionary).take(array.indices)).as_py() or 0
    if pa.types.is_struct(array.type):
        return sum(map(_bytes, array.flatten()))
    return _bytes(array.values) if pa.types.is_nested(array.type) else array.nbytes
