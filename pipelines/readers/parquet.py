"""Parquet, read a batch of rows at a time."""

from collections.abc import Iterator

import orjson
import pyarrow as pa
from pyarrow import parquet

from trickbook.pipelines.readers.cells import cell_text
from trickbook.pipelines.readers.limits import (
    LONGEST_LINE,
    check_columns,
    damaged,
    line_too_long,
    too_much_unpacked,
)
from trickbook.pipelines.readers.log import Place, Upload, Written
from trickbook.pipelines.readers.reading import Findings

_ROWS_AT_A_TIME = 512


def parquet_rows(upload: Upload, findings: Findings) -> Iterator[Written]:
    try:
        with upload.open() as file, parquet.ParquetFile(file) as source:
            _check_limits(source, upload)
            row, size = 1, upload.size
            yield Place(row), source.schema_arrow.names
            for batch in source.iter_batches(_ROWS_AT_A_TIME, use_threads=False):
                if batch.nbytes > len(batch) * LONGEST_LINE:
                    raise line_too_long(row + 1)
                for cells in zip(*map(_texts, batch.columns), strict=True):
                    row += 1
                    yield Place(row), cells
                findings.position = size * row // (source.metadata.num_rows + 1)
    except (pa.ArrowException, OSError, OverflowError, UnicodeError):
        raise damaged() from None


def _check_limits(source: parquet.ParquetFile, upload: Upload) -> None:
    check_columns(len(source.schema_arrow))
    sizes = [source.metadata.row_group(index).total_byte_size for index in range(source.num_row_groups)]
    if (sum(sizes) if isinstance(upload.content, bytes) else max(sizes, default=0)) > upload.largest_unpacked:
        raise too_much_unpacked(upload.largest_unpacked)


def _texts(column: pa.Array) -> list[str]:
    if pa.types.is_nested(column.type):
        return [
            "" if each is None else orjson.dumps(each, default=str).decode() for each in column.to_pylist()
        ]
    if pa.types.is_floating(column.type) or pa.types.is_timestamp(column.type):
        return list(map(cell_text, column.to_pylist()))
    return list(column.cast(pa.string()).fill_null("").to_pylist())
