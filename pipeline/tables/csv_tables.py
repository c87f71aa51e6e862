"""The tables as CSV that Excel opens rightly."""

import codecs
import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from types import SimpleNamespace
from typing import Any, BinaryIO

from casflow.pipeline.tables.columns import Row, Table
from casflow.pipeline.tables.writer import Piece, TableWriter

_FORMULA_SIGNS = frozenset("=+-@＝＋－＠")
_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?")


class CsvWriter(TableWriter):
    ending = ".csv"

    def pack(self, rows: list[Row]) -> list[bytes]:
        return csv_lines(rows)

    def write(self, table: Table[Any], pieces: Iterator[Piece], target: BinaryIO, carried: Sequence[str]) -> None:
        # Without the byte order mark, Excel reads UTF-8 in the machine's code page.
        target.write(codecs.BOM_UTF8 + csv_lines([tuple(table.headings(carried))])[0])
        for document, values, lines in pieces:
            opening = csv_opening((document, *map(values.get, carried)))
            target.write(opening + opening.join(lines))


def csv_lines(rows: Iterable[Row]) -> list[bytes]:
    """Each row with its line end. Text that a spreadsheet would run as a formula gets an apostrophe before it."""
    lines: list[str] = []
    csv.writer(SimpleNamespace(write=lines.append)).writerows(
        [_as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return [line.encode(errors="replace") for line in lines]


def csv_opening(cells: Row) -> bytes:
    """Cells to put before a line."""
    return csv_lines([(*cells, None)])[0].removesuffix(b"\r\n")


def _as_text(cell: str) -> str:
    cell = cell.replace("\0", " ")  # At a NUL, many programs stop reading or refuse the file.
    return f"'{cell}" if cell.lstrip()[:1] in _FORMULA_SIGNS and not _NUMBER.fullmatch(cell) else cell
