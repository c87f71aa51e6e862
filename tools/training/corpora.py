"""Reads the corpora, and splits them into folds."""

import json
from pathlib import Path
from zlib import crc32

from casflow.pipeline.clinical.records import Record


def read_corpus(folder: Path, name: str) -> list[Record]:
    with (folder / f"{name}.jsonl").open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def note_of(record: Record) -> str:
    """Passages of one note, and sentences of one article, count as one document."""
    name: str = record["id"]
    return name.split("_")[0] if name.startswith("phee:") else name.split(":")[0] if name.startswith("mts") else name


def fold_of(document: str, folds: int) -> int:
    return crc32(document.encode()) % folds
