"""Defines concepts and entries, and reads and writes the tables in which they are stored."""

import gzip
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from casflow.typesystems.values import Category

# Plain names, because the search compares them for every hit.
DRUG, CONDITION, BLOCKED = Category.DRUG, Category.CONDITION, Category.BLOCKED
MEASURE = "measure"
"""Makes a condition together with a direction."""
HEAD = "head"
"""Makes a condition together with a site."""

TABLE_HEADER = "casflow term table 1\n"


class Concept(NamedTuple):
    category: str
    code: str = ""
    name: str = ""
    ingredient: str = ""
    source: str = ""
    other_codes: str = ""
    classes: str = ""
    columns: tuple[tuple[str, str], ...] = ()
    """The other cells of its row in a user's table, by feature name. A term table stores none of the last three."""


Entry = tuple[Concept, list[str]]
"""A concept and its terms, each in the form that `spelling.spaced` gives."""


def join_ingredients(ingredients: Iterable[str]) -> str:
    return " / ".join(sorted({ingredient.strip().lower() for ingredient in ingredients} - {""}))


def write_table(path: Path, entries: Iterable[Entry]) -> None:
    """Writes one concept a line, then its terms, between tabs. The same entries give the same bytes."""
    lines = (
        "\t".join([*(" ".join(field.split()) for field in concept[:5]), *terms]) + "\n" for concept, terms in entries
    )
    write_compressed(path, TABLE_HEADER + "".join(lines))


def read_table(path: Path) -> Iterator[Entry]:
    """Reads a term table. A damaged one raises OSError, EOFError, ValueError or zlib.error at once."""
    text = read_compressed(path)
    if not text.startswith(TABLE_HEADER):
        raise ValueError(f"{path}: not a term table of this version")
    rows = (line.split("\t") for line in text.split("\n")[1:-1])
    return ((Concept(row[0], row[1], row[2], row[3], row[4]), row[5:]) for row in rows)


def write_compressed(path: Path, text: str) -> None:
    path.write_bytes(gzip.compress(text.encode(), compresslevel=6, mtime=0))


def read_compressed(path: Path) -> str:
    return gzip.decompress(path.read_bytes()).decode()
