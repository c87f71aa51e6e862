"""Defines the input and output of the vocabulary readers, and finds and reads their files."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from casflow.pipeline.errors import ConfigurationError
from casflow.pipeline.files.text import read_lines


@dataclass(frozen=True)
class Selection:
    """Which part of a vocabulary to read. The gazetteer's parameters of the same names explain the fields."""

    category: str
    sources: tuple[str, ...] = ()
    roots: tuple[str, ...] = ()
    excluded_organ_classes: tuple[str, ...] = ()
    columns: tuple[str, ...] = ()


class Row(NamedTuple):
    """One term. Rows with one code are one concept, which takes the first name and ingredient that they give."""

    code: str
    term: str
    name: str = ""
    ingredient: str = ""
    other_codes: str = ""
    classes: str = ""
    columns: tuple[tuple[str, str], ...] = ()


def fields(path: Path, separator: str, count: int) -> Iterator[list[str]]:
    """The rows of a file without quoting, each with at least `count` fields."""
    for number, line in enumerate(read_lines(path), 1):
        row = line.rstrip("\r\n").split(separator)
        if len(row) >= count:
            yield row
        elif line.strip("\x1a \t\r\n"):
            raise ConfigurationError(
                f'{path}:{number}: {len(row)} fields between "{separator}" where {count} are needed; '
                "use the file as it was released, and check that the download is whole"
            )


def find(path: Path, name: str) -> Path | None:
    """Finds a release's file, whatever its case, from a file beside it or a folder up to two levels above."""
    folder = path if path.is_dir() else path.parent
    for pattern in ("*", "*/*", "*/*/*") if path.is_dir() else ("*",):
        if found := [file for file in folder.glob(pattern) if file.name.lower() == name.lower()]:
            return min(found)
    return None


def require(path: Path, name: str) -> Path:
    if found := find(path, name):
        return found
    raise ConfigurationError(f"{path}: {name} is missing; keep the files of a release together")


def release_file(path: Path, stem: str, suffix: str) -> Path | None:
    """Finds a release's file in a folder, or accepts a file with a name like it, as RXNCONSO_2026.RRF."""
    if path.is_dir():
        return find(path, stem + suffix)
    return path if path.name.lower().startswith(stem.lower()) and path.suffix.lower() == suffix.lower() else None
