"""Reads the corpora, and splits them into folds."""

import json
from pathlib import Path
from zlib import crc32

from casflow.pipeline.clinical.records import Record

OWN_CORPORA = Path(__file__).parents[2] / "tests" / "corpora"


def read_corpus(folder: Path, name: str) -> list[Record]:
    """A corpus that ships with the project, or else one in `folder`."""
    own = OWN_CORPORA / f"{name}.jsonl"
    with (own if own.exists() else folder / own.name).open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def note_of(record: Record) -> str:
    """Passages of one note, sentences of one article and copies of one pattern count as one document."""
    name: str = record["id"]
    if name.startswith("pattern-"):
        return name.rpartition("-")[0]
    return name.split("_")[0] if name.startswith("phee:") else name.split(":")[0] if name.startswith("mts") else name


def fold_of(document: str, folds: int) -> int:
    return crc32(document.encode()) % folds
