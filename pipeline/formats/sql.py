"""The rows of a query as notes. They come as a stream, in a transaction that is never committed."""

import io
from collections.abc import Iterator
from contextlib import closing

from casflow.pipeline.errors import ConfigurationError, InputError
from casflow.pipeline.files.databases import Database
from casflow.pipeline.files.text import decode
from casflow.pipeline.formats.note_rows import row_documents
from casflow.pipeline.formats.reading import Document, ReadOptions
from casflow.pipeline.formats.sources import Source

ROWS_AT_A_TIME = 200


def query_source(database: Database) -> Source:
    return Source("query", database.place, 0, io.BytesIO, lambda _: None, named=True, has_name=False, database=database)


def read_query(database: Database, source: Source, options: ReadOptions) -> Iterator[Document]:
    """An error of the database raises ConfigurationError: a run must not end as if it had every note."""
    if not options.query:
        raise ConfigurationError(f'{source.place}: say which notes to read, with --query "SELECT id, text FROM ..."')
    with closing(database.connect()) as connection:
        with database.errors(explained=True):
            if connection.dialect.name == "sqlite":
                connection.exec_driver_sql("PRAGMA query_only = ON")
                # The driver would refuse a stray byte, with the note in its message.
                connection.connection.driver_connection.text_factory = bytes  # type: ignore[union-attr]
            # Without parameters, a % or : in the query is left as it is.
            connection.execution_options(yield_per=ROWS_AT_A_TIME, no_parameters=True, postgresql_readonly=True)
            result = connection.exec_driver_sql(options.query)
        if not result.returns_rows:
            raise ConfigurationError(f"{source.place}: the query gives no table; write a SELECT")
        with database.errors(explained=False), result:
            rows = ([_as_text(value, options.encoding) for value in row] for row in result)
            yield from row_documents(list(result.keys()), enumerate(rows, 1), source, options)


def _as_text(value: object, encoding: str | None) -> object:
    if not isinstance(value, bytes | bytearray | memoryview):
        return value
    try:
        return decode(bytes(value), "", encoding)
    except InputError:
        return bytes(value)
