"""Reads the corpora, and makes the altered copies of notes that help a model to generalise."""

import json
import re
from pathlib import Path

from casflow.pipeline.formats.records import Record


def read_corpus(corpora: Path, name: str) -> list[Record]:
    with (corpora / f"{name}.jsonl").open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def note_of(record: Record) -> str:
    """Passages of one note, and sentences of one article, count as one document."""
    name: str = record["id"]
    return name.split("_")[0] if name.startswith("phee:") else name.split(":")[0] if name.startswith("mts") else name


def in_capitals(record: Record) -> Record:
    return _with_text(record, record["text"].upper())


def in_lower_case(record: Record) -> Record:
    return _with_text(record, record["text"].lower())


def hard_wrapped(record: Record, width: int = 72) -> Record:
    return _with_text(
        record, re.sub(rf"(?m)(?:^|(?<= ))(?=.{{{width + 1}}})(.{{1,{width}}}) ", "\\1\n", record["text"])
    )


def _with_text(record: Record, text: str) -> Record:
    """The labels hold only while every character keeps its offset."""
    return record | {"text": text} if len(text) == len(record["text"]) else record
