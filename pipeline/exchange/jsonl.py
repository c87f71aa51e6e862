"""Labelled JSONL: a record a note, with its entities and relations."""

import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial

import msgspec

from casflow.pipeline.cas import Cas, TypeSystem
from casflow.pipeline.clinical.findings import Findings
from casflow.pipeline.clinical.records import Record, annotated, with_conclusions
from casflow.pipeline.exchange.decisions import add_decisions
from casflow.pipeline.formats.jsonl import read_json
from casflow.pipeline.formats.reading import Document, ReadOptions
from casflow.pipeline.formats.sources import Source
from casflow.pipeline.formats.writing import Writer

FILE_NAME = "annotations.jsonl"


class JsonlWriter(Writer):
    appended = (FILE_NAME,)

    def render(self, cas: Cas, name: str) -> Mapping[str, bytes]:
        line = msgspec.json.encode(with_conclusions(self.shared(Findings, cas)))
        if not line.isascii():
            # Valid in JSON as they are, but many programs take them for line ends.
            for character in "\x85\u2028\u2029":
                line = line.replace(character.encode(), b"\\u%04x" % ord(character))
        return {FILE_NAME: line + b"\n"}


def read_labelled(source: Source, options: ReadOptions) -> Iterator[Document] | None:
    return read_json(source, options, _with_labels) if options.with_annotations else None


def _with_labels(document: Document, record: Record) -> Document:
    labels = json.dumps({key: record.get(key) for key in ("entities", "relations", "review")}).encode()
    build, companions = partial(_build, document.build), (*document.companions, labels)
    return replace(document, build=build, companions=companions, as_it_is="entities" in record)


def _build(build: Callable[[Document, TypeSystem], Cas], document: Document, typesystem: TypeSystem) -> Cas:
    cas, labels = build(document, typesystem), json.loads(document.companions[-1])
    cas = annotated(cas, labels, document.place)
    add_decisions(cas, labels["review"], document.place)
    return cas
