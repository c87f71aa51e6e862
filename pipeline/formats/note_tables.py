"""CSV, TSV and Parquet files with a note in each row."""

import io
from collections.abc import Iterator
from typing import Any

from casflow.pipeline.errors import ConfigurationError, InputError
from casflow.pipeline.files.delimited import split_table
from casflow.pipeline.formats.note_rows import layout_of, no_text_column, text_keys
from casflow.pipeline.formats.reading import Document, ReadOptions, unreadable
from casflow.pipeline.formats.sources import Source

TITLES = {"dischargesummary", "clinicalnote", "report", "notes", "summary"}
"""Alone on a line, these are a title above the header."""
PARQUET_ROWS = 256


def read_delimited(source: Source, options: ReadOptions) -> Iterator[Document]:
    def is_header(keys: list[str]) -> bool:
        filled = [key.replace("_", "") for key in keys if key]
        is_title = len(filled) == 1 and filled[0] in TITLES and not options.text_column
        return not is_title and any(key in filled for key in text_keys(options))

    table = split_table(source.lines(options.encoding), is_header, source.place)
    if table is None:
        raise no_text_column(source.place, options)
    headings, rows = table
    layout = layout_of(headings, options, source.place)
    stem, width = source.stem, len(headings)
    for number, (line, cells) in enumerate(rows, 1):
        place = f"{source.place}:{line}"
        document = layout.document(cells + [""] * (width - len(cells)), f"{stem}-{number}", place)
        if len(cells) <= layout.text or any(map(str.strip, cells[width:])):
            # The cells have slipped, so what stands in the id column may be a piece of a note.
            problem = f"has {len(cells)} cells under {width} headings; quote cells that hold a separator or line break"
            document = unreadable(f"{stem}-{number}", place, InputError(f"{place}: {problem}"))
        yield document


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
