"""The tables as Parquet, with typed columns."""

from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from itertools import islice
from typing import BinaryIO

from msgspec import msgpack

from casflow.pipeline.cas import Cas
from casflow.pipeline.clinical.findings import Findings
from casflow.pipeline.errors import ConfigurationError
from casflow.pipeline.formats.writing import Writer
from casflow.pipeline.tables.rows import TABLE_NAMES, tables_for

ROWS_IN_A_GROUP = 20_000


class ParquetWriter(Writer):
    assembled = tuple(f"{name}.parquet" for name in TABLE_NAMES)

    def __init__(self) -> None:
        if find_spec("pyarrow") is None:
            raise ConfigurationError('the parquet format needs pyarrow; install it with pip install "casflow[parquet]"')

    def render(self, cas: Cas, name: str) -> dict[str, bytes]:
        findings, carried = self.shared(Findings, cas), cas.columns
        return {
            f"{table_name}.parquet": msgpack.encode((findings.document, carried, rows))
            for table_name, table in tables_for(self.typesystem).items()
            if (rows := table.rows(findings))
        }

    def assemble(self, path: str, pieces: Iterator[bytes], target: BinaryIO, columns: Sequence[str]) -> None:
        import pyarrow
        import pyarrow.parquet

        table = tables_for(self.typesystem)[path.removesuffix(".parquet")]
        arrow_types = {str: pyarrow.string(), int: pyarrow.int64(), float: pyarrow.float64(), bool: pyarrow.bool_()}
        kinds = [str] * (1 + len(columns)) + [column.kind for column in table.columns]
        schema = pyarrow.schema(zip(table.headings(columns), map(arrow_types.get, kinds), strict=True))
        rows = (
            (document, *map(carried.get, columns), *row)
            for document, carried, own_rows in map(msgpack.decode, pieces)
            for row in own_rows
        )
        with pyarrow.parquet.ParquetWriter(target, schema) as writer:
            while group := list(islice(rows, ROWS_IN_A_GROUP)):
                writer.write_table(pyarrow.table(list(zip(*group, strict=True)), schema=schema))
