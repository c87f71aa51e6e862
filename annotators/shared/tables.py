"""The closed word tables that features are made from. A model keeps a copy of those that it was trained with."""

import csv
from collections.abc import Iterable, Mapping
from pathlib import Path
from sys import intern
from typing import NamedTuple, TypeVar

import msgspec

Row = TypeVar("Row", bound=msgspec.Struct)

Tables = Mapping[str, str]
"""The text of each table, by name. Parsers are cached by that text, so models with equal tables share their work."""


class Table(NamedTuple):
    name: str
    """Model files store this name, so it must stay when the file moves."""
    path: Path


def present_tables(*tables: Table) -> Tables:
    """Reads tables as they ship now, without their comments."""
    return {name: _without_comments(path.read_text(encoding="utf-8").split("\n")) for name, path in tables}


def table_rows(text: str, row_type: type[Row]) -> list[Row]:
    rows = csv.DictReader(text.split("\n"), delimiter="\t")
    return [msgspec.convert({key: cell.strip() for key, cell in row.items() if cell}, row_type) for row in rows]


def _without_comments(lines: Iterable[str]) -> str:
    return intern("\n".join(line for line in lines if line and not line.startswith("# ")))
