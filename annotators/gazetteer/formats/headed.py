"""Reads releases with a header row: tab-separated without quoting, or as a spreadsheet saved them again."""

from collections.abc import Iterator
from pathlib import Path

from casflow.pipeline.errors import ConfigurationError
from casflow.pipeline.files.delimited import Table, split_table
from casflow.pipeline.files.text import read_lines


def has_columns(path: Path, columns: tuple[str, ...]) -> bool:
    return path.is_file() and _table(path, columns) is not None


def records(path: Path, columns: tuple[str, ...], optional: tuple[str, ...] = ()) -> Iterator[list[str]]:
    """The named columns of each row, and then the optional ones, which are blank where the file lacks them."""
    table = _table(path, columns)
    if table is None:
        raise ConfigurationError(f"{path}: no header row; it needs the columns {', '.join(columns)}")
    positions, width = [table.keys.index(column) for column in columns], len(table.headings)
    others = [table.keys.index(column) if column in table.keys else width for column in optional]
    for line, cells in table.rows:
        if len(cells) <= max(positions) or any(map(str.strip, cells[width:])):
            raise ConfigurationError(
                f"{path}:{line}: {len(cells)} fields where the header has {width}; "
                "use the file as it was released, and check that the download is whole"
            )
        yield [cells[at].strip() if at < len(cells) else "" for at in (*positions, *others)]


def _table(path: Path, columns: tuple[str, ...]) -> Table | None:
    return split_table(read_lines(path), set(columns).issubset, path, bare_tabs=True)
