"""Delimited tables, as spreadsheets save them."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Literal, TypeVar, get_args, get_origin

import msgspec

from casflow.pipeline.errors import ConfigurationError, InputError, suggest
from casflow.pipeline.files.text import read_text

Row = TypeVar("Row", bound=msgspec.Struct)

SEPARATORS = "\t,;|"
HEADER_WITHIN_LINES = 50

csv.field_size_limit(2**31 - 1)


def column_key(heading: str) -> str:
    """The form in which headings are compared: "Note ID" is note_id."""
    return re.sub(r"[\W_]+", "_", heading.lower()).strip("_")


def split_table(
    lines: Iterable[str], is_header: Callable[[list[str]], bool], place: object
) -> tuple[list[str], Iterator[tuple[int, list[str]]]] | None:
    """Find the header below any title, and with it the separator; None if no line is one.

    `is_header` gets a line's column keys. Returns the headings as written, and each non-empty row with its line.
    """
    lines = iter(lines)
    top = list(islice(lines, HEADER_WITHIN_LINES))
    for index, line in enumerate(top):
        separator = max(SEPARATORS, key=line.count)
        headings = [cell.strip() for cell in next(csv.reader([line.rstrip("\r\n")], delimiter=separator), [])]
        if not line.startswith("# ") and is_header([column_key(heading) for heading in headings]):
            return headings, _rows(chain(top[index + 1 :], lines), separator, index + 1, place)
    return None


def _rows(lines: Iterable[str], separator: str, skipped: int, place: object) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(lines, delimiter=separator, strict=True)
    line = skipped + 1
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                yield line, cells
            line = skipped + reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{place}:{line}: {error}; a quoted cell must close, and doubles its own quotes") from None


def read_rules(paths: Path | Sequence[Path], row_type: type[Row]) -> list[Row]:
    """Read rule tables into structs, one a row.

    The header names the struct's fields. An empty cell takes the default, and "# " starts a comment line.
    """
    return [row for path in ([paths] if isinstance(paths, Path) else paths) for row in _rules(path, row_type)]


def _rules(path: Path, row_type: type[Row]) -> Iterator[Row]:
    fields = row_type.__struct_fields__
    required = fields[: len(fields) - len(row_type.__struct_defaults__)]
    table = split_table(io.StringIO(read_text(path), newline=""), set(required).issubset, path)
    if table is None:
        raise ConfigurationError(f"{path}: no header row; it needs the columns {', '.join(required)}")
    keys = [column_key(heading) for heading in table[0]]
    for line, cells in table[1]:
        if cells[0].startswith("# "):
            continue
        values = {key: cell for key, cell in zip(keys, map(str.strip, cells), strict=False) if cell}
        if any(map(str.strip, cells[len(keys) :])):
            raise ConfigurationError(f"{path}:{line}: more cells than headings; quote a cell that holds a separator")
        if missing := [name for name in required if name not in values]:
            raise ConfigurationError(f"{path}:{line}: the {missing[0]} is empty; fill it in, or remove the row")
        try:
            yield msgspec.convert(values, row_type, strict=False)
        except msgspec.ValidationError as error:
            raise ConfigurationError(f"{path}:{line}: {_explained(error, row_type, values)}") from None


def _explained(error: msgspec.ValidationError, row_type: type[msgspec.Struct], values: dict[str, str]) -> str:
    column = str(error).rpartition("$.")[2].rstrip("`")
    kinds = {field.name: field.type for field in msgspec.structs.fields(row_type)}
    if get_origin(kinds.get(column)) is Literal:
        choices = map(str, get_args(kinds[column]))
        return f'the {column} cannot be "{values[column]}"; {suggest(values[column], choices)}'
    return str(error).replace("$.", "")
