"""Reads the lists that people edit. A line is `name` or `name: other, other`, and "#" opens a comment line."""

from collections.abc import Iterator
from pathlib import Path

from casflow.pipeline.files.text import read_text


def read_word_list(path: Path) -> Iterator[tuple[str, list[str]]]:
    for line in read_text(path).splitlines():
        name, _, others = line.strip().partition(":")
        if name and not name.startswith("#"):
            yield name.strip(), [other for other in map(str.strip, others.split(",")) if other]
