"""Delimited tables, as spreadsheets save them."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Literal, NamedTuple, TypeVar, get_args, get_origin

import msgspec

from casflow.pipeline.errors import ConfigurationError, InputError, suggest
from casflow.pipeline.files.rows import Rows, header_cells, separator_of
from casflow.pipeline.files.text import read_lines

Row = TypeVar("Row", bound=msgspec.Struct)

HEADER_WITHIN_LINES = 50


def column_key(heading: str) -> str:
    """The form in which headings are compared: "Note ID" is note_id."""
    return re.sub(r"[\W_]+", "_", heading.lower()).strip("_")


def plain_key(heading: str) -> str:
    """A looser form, for the headings of other systems: "Note ID" and "NoteId" are noteid."""
    return column_key(heading).replace("_", "")


class Table(NamedTuple):
    headings: list[str]
    """As written."""
    rows: Iterator[tuple[int, list[str]]]
    """Each that is not empty, with the number of its first line."""

    @property
    def keys(self) -> list[str]:
        return [column_key(heading) for heading in self.headings]


def find_header(lines: Iterator[str], is_header: Callable[[list[str]], bool]) -> tuple[int, str] | None:
    """Read past any title up to the header, and give its number and line. `is_header` gets a line's column keys."""
    for number, line in enumerate(islice(lines, HEADER_WITHIN_LINES), 1):
        if not line.startswith("# ") and is_header([column_key(heading) for heading in header_cells(line)]):
            return number, line
    return None


def split_table(
    lines: Iterable[str], is_header: Callable[[list[str]], bool], place: object, *, bare_tabs: bool = False
) -> Table | None:
    """The table under the header, whose first bad row raises InputError; None if no line is a header.

    With `bare_tabs`, a tab-separated table has quoting only if its header has.
    """
    lines = iter(lines)
    if (found := find_header(lines, is_header)) is None:
        return None
    number, header = found
    is_bare = bare_tabs and separator_of(header) == "\t" and '"' not in header
    return _table(header, Rows(lines, header, number, place, quotes=False if is_bare else None))


def numbered_table(path: Path) -> Table:
    """A table without a header. Its columns are headed 1, 2 and so on."""
    separator, counts = _separators_in_opening(path)
    header = separator.join(str(n + 1) for n in range(max(counts, default=0) + 1))
    return _table(header, Rows(read_lines(path), header, 0, path))


def is_delimited(path: Path) -> bool:
    """Whether most of a file's first lines have a separator, as those of a plain list do not."""
    _, counts = _separators_in_opening(path)
    return 2 * sum(map(bool, counts)) > len(counts)


def checked_rows(table: Table, place: object) -> Iterator[tuple[int, list[str]]]:
    """The rows of a table that a person wrote, trimmed, and without the comments, which start with "# "."""
    for line, cells in table.rows:
        if not cells[0].startswith("# "):
            if any(map(str.strip, cells[len(table.headings) :])):
                problem = "more cells than headings; quote a cell that holds a separator"
                raise ConfigurationError(f"{place}:{line}: {problem}")
            yield line, [cell.strip() for cell in cells]


def _separators_in_opening(path: Path) -> tuple[str, list[int]]:
    top = [line for line in islice(read_lines(path), HEADER_WITHIN_LINES) if line.strip() and not line.startswith("#")]
    separator = separator_of("".join(top))
    return separator, [line.count(separator) for line in top]


def _table(header: str, rows: Rows) -> Table:
    def good_rows() -> Iterator[tuple[int, list[str]]]:
        for line, cells in rows:
            if isinstance(cells, InputError):
                raise cells
            yield line, cells

    return Table(header_cells(header), good_rows())


def read_rules(paths: Path | Sequence[Path], row_type: type[Row]) -> list[Row]:
    """Read rule tables into structs, one a row.

    The header names the struct's fields. An empty cell takes the default, and "# " starts a comment line.
    """
    return [row for path in ([paths] if isinstance(paths, Path) else paths) for row in _rules(path, row_type)]


def _rules(path: Path, row_type: type[Row]) -> Iterator[Row]:
    fields = row_type.__struct_fields__
    required = fields[: len(fields) - len(row_type.__struct_defaults__)]
    table = split_table(read_lines(path), set(required).issubset, path)
    if table is None:
        raise ConfigurationError(f"{path}: no header row; it needs the columns {', '.join(required)}")
    keys = table.keys
    for line, cells in checked_rows(table, path):
        values = {key: cell for key, cell in zip(keys, cells, strict=False) if cell}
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
