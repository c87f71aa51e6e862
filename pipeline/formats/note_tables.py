"""CSV, TSV and Parquet files with a note in each row."""

import io
from collections.abc import Iterator
from typing import Any

from casflow.pipeline.errors import ConfigurationError, InputError
from casflow.pipeline.files.delimited import split_table
from casflow.pipeline.formats.limits import RECORD_BYTES
from casflow.pipeline.formats.note_rows import layout_of, no_text_column, text_keys
from casflow.pipeline.formats.reading import Document, ReadOptions, unreadable
from casflow.pipeline.formats.sources import Source, too_large

TITLES = {"dischargesummary", "clinicalnote", "report", "notes", "summary"}
"""Alone on a line, these are a title above the header."""
PARQUET_ROWS = 256


def read_delimited(source: Source, options: ReadOptions) -> Iterator[Document]:
    row_size = 0

    def is_header(keys: list[str]) -> bool:
        filled = [key.replace("_", "") for key in keys if key]
        is_title = len(filled) == 1 and filled[0] in TITLES and not options.text_column
        return not is_title and any(key in filled for key in text_keys(options))

    def lines() -> Iterator[str]:
        nonlocal row_size
        for line in source.lines(options.encoding):
            row_size += len(line)
            if row_size > RECORD_BYTES:  # A quote that never closes would take in the whole file.
                raise too_large(f"{source.place}: a row", RECORD_BYTES)
            yield line

    table = split_table(lines(), is_header, source.place)
    if table is None:
        raise no_text_column(source.place, options)
    headings, rows = table
    layout = layout_of(headings, options, source.place)
    stem, width = source.stem, len(headings)
    try:
        for number, (line, cells) in enumerate(rows, 1):
            place, default_id, row_size = f"{source.place}:{line}", f"{stem}-{number}", 0
            if len(cells) <= layout.text or any(map(str.strip, cells[width:])):
                # The cells have slipped, so what stands in the id column may be a piece of a note.
                problem = f"{len(cells)} cells under {width} headings; quote cells that hold a separator or line break"
                yield unreadable(default_id, place, InputError(f"{place}: {problem}"))
            else:
                yield layout.document(cells + [""] * (width - len(cells)), default_id, place)
    except InputError as error:
        raise InputError(f"{error}. The rest of the file is not read") from None


def read_parquet(source: Source, options: ReadOptions) -> Iterator[Document]:
    try:
        import pyarrow
        from pyarrow.parquet import ParquetFile
    except ImportError:
        raise ConfigurationError(f"{source.place}: Parquet needs an extra: pip install 'casflow[parquet]'") from None

    stem, number = source.stem, 0
    with source.open() as stream:
        try:
            # Without a buffer, a row group is read whole, and one group can be the whole file.
            seekable = stream if source.path else io.BytesIO(source.read_bytes())
            table = ParquetFile(seekable, buffer_size=2**20, pre_buffer=False)
            layout = layout_of(table.schema_arrow.names, options, source.place)
            for batch in table.iter_batches(PARQUET_ROWS, use_threads=False):
                for cells in zip(*(_values(column) for column in batch.columns), strict=True):
                    number += 1
                    yield layout.document(cells, f"{stem}-{number}", f"{source.place}:{number}")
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
