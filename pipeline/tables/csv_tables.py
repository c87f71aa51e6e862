"""The tables as CSV that Excel opens rightly."""

import codecs
import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from types import SimpleNamespace
from typing import BinaryIO

from msgspec import msgpack

from casflow.pipeline.cas import Cas
from casflow.pipeline.clinical.findings import Findings
from casflow.pipeline.formats.writing import Writer
from casflow.pipeline.tables.columns import Row
from casflow.pipeline.tables.rows import TABLE_NAMES, tables_for

_FORMULA_SIGNS = frozenset("=+-@＝＋－＠")
_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?")


class CsvWriter(Writer):
    assembled = tuple(f"{name}.csv" for name in TABLE_NAMES)

    def render(self, cas: Cas, name: str) -> dict[str, bytes]:
        findings, carried = self.shared(Findings, cas), cas.columns
        return {
            f"{table_name}.csv": msgpack.encode((findings.document, carried, lines))
            for table_name, table in tables_for(self.typesystem).items()
            if (lines := csv_lines(table.rows(findings)))
        }

    def assemble(self, path: str, pieces: Iterator[bytes], target: BinaryIO, columns: Sequence[str]) -> None:
        # Without the byte order mark, Excel reads UTF-8 in the machine's code page.
        target.write(
            codecs.BOM_UTF8
            + csv_lines([tuple(tables_for(self.typesystem)[path.removesuffix(".csv")].headings(columns))])[0]
        )
        for document, carried, lines in map(msgpack.decode, pieces):
            opening = csv_opening((document, *map(carried.get, columns)))
            target.write(opening + opening.join(lines))


def csv_lines(rows: Iterable[Row]) -> list[bytes]:
    """Each row with its line end. Text that a spreadsheet would run as a formula gets an apostrophe before it."""
    lines: list[str] = []
    csv.writer(SimpleNamespace(write=lines.append)).writerows(
        [_as_text(cell) if isinstance(cell, str) and cell.lstrip()[:1] in _FORMULA_SIGNS else cell for cell in row]
        for row in rows
    )
    return [line.encode(errors="replace") for line in lines]


def csv_opening(cells: Row) -> bytes:
    """Cells to put before a line."""
    return csv_lines([(*cells, None)])[0].removesuffix(b"\r\n")


def _as_text(cell: str) -> str:
    return cell if _NUMBER.fullmatch(cell) else f"'{cell}"
