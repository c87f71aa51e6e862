"""CSV, TSV and Parquet files with a note in each row."""

import io
from collections.abc import Iterator, Sequence
from typing import Any

from casflow.pipeline.errors import ConfigurationError, InputError
from casflow.pipeline.files.delimited import find_header, plain_key
from casflow.pipeline.files.rows import Rows, header_cells
from casflow.pipeline.formats.limits import RECORD_BYTES
from casflow.pipeline.formats.note_columns import is_text_column, no_text_column
from casflow.pipeline.formats.note_rows import row_documents
from casflow.pipeline.formats.reading import Document, ReadOptions
from casflow.pipeline.formats.sources import Source

TITLES = {"dischargesummary", "clinicalnote", "clinicalnotes", "report", "notes", "summary"}
"""Alone on a line, these are a title above the header."""
PARQUET_ROWS = 256


def is_header(cells: Sequence[str], options: ReadOptions) -> bool:
    filled = list(filter(None, map(plain_key, cells)))
    is_title = len(filled) == 1 and filled[0] in TITLES and not options.text_column
    return not is_title and any(is_text_column(key, options) for key in filled)


def read_delimited(source: Source, options: ReadOptions) -> Iterator[Document]:
    lines = source.lines(options.encoding)
    if (found := find_header(lines, lambda keys: is_header(keys, options))) is None:
        raise no_text_column(source.place, options)
    number, header = found
    rows = Rows(lines, header, number, source.place, options.quotes, RECORD_BYTES)
    documents = row_documents(header_cells(header), rows, source, options)
    try:
        yield from documents
    except InputError as error:
        raise InputError(f"{error}. The rest of the file is not read") from None


def read_parquet(source: Source, options: ReadOptions) -> Iterator[Document]:
    try:
        import pyarrow
        from pyarrow.parquet import ParquetFile
    except ImportError:
        raise ConfigurationError(f"{source.place}: Parquet needs an extra: pip install 'casflow[parquet]'") from None

    with source.open() as stream:
        try:
            # Without a buffer, a row group is read whole, and one group can be the whole file.
            seekable = stream if source.path else io.BytesIO(source.read_bytes())
            table = ParquetFile(seekable, buffer_size=2**20, pre_buffer=False)
            batches = table.iter_batches(PARQUET_ROWS, use_threads=False)
            rows = (cells for batch in batches for cells in zip(*map(_values, batch.columns), strict=True))
            yield from row_documents(table.schema_arrow.names, enumerate(rows, 1), source, options)
        except (pyarrow.ArrowException, UnicodeError):
            raise InputError(f"{source.place}: not a whole Parquet file; copy or write it again") from None


def _values(column: Any) -> list[object]:
    import pyarrow

    # Python's own times end at microseconds, and some databases export text as bytes.
    as_text = pyarrow.types.is_temporal(column.type) or pyarrow.types.is_binary(column.type)
    try:
        values: list[object] = (column.cast(pyarrow.string()) if as_text else column).to_pylist()
    except pyarrow.ArrowInvalid:
        return [b""] * len(column)
    return values
