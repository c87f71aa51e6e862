"""Reads releases with a header row: tab-separated without quoting, or as a spreadsheet saved them again."""

import csv
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from casflow.annotators.gazetteer.formats.rows import lines
from casflow.pipeline.errors import ConfigurationError
from casflow.pipeline.files.delimited import HEADER_WITHIN_LINES, SEPARATORS, column_key


def has_columns(path: Path, columns: tuple[str, ...]) -> bool:
    return path.is_file() and _header(lines(path), columns) is not None


def records(path: Path, columns: tuple[str, ...]) -> Iterator[list[str]]:
    """The named columns of each row."""
    rest = lines(path)
    header = _header(rest, columns)
    if header is None:
        raise ConfigurationError(f"{path}: no header row; it needs the columns {', '.join(columns)}")
    header_line, separator, keys, quoted = header
    positions = [keys.index(column) for column in columns]
    reader = csv.reader(rest, delimiter=separator, quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE)
    for cells in reader:
        if len(cells) > max(positions) and not any(map(str.strip, cells[len(keys) :])):
            yield [cells[position].strip() for position in positions]
        elif any(map(str.strip, cells)):
            raise ConfigurationError(
                f"{path}:{header_line + reader.line_num}: {len(cells)} fields where the header has {len(keys)}; "
                "use the file as it was released, and check that the download is whole"
            )


def _header(rest: Iterator[str], columns: tuple[str, ...]) -> tuple[int, str, list[str], bool] | None:
    for number, line in enumerate(islice(rest, HEADER_WITHIN_LINES), 1):
        separator = max(SEPARATORS, key=line.count)
        keys = [column_key(heading) for heading in line.split(separator)]
        if set(columns) <= set(keys):
            return number, separator, keys, separator != "\t" or '"' in line
    return None
