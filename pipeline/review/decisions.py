"""Reads the review page's export: JSONL records with the decisions applied, and listed under "review"."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from casflow.pipeline.cas import Cas, TypeSystem
from casflow.pipeline.errors import InputError
from casflow.pipeline.formats.jsonl import parse_json, read_jsonl
from casflow.pipeline.formats.reading import Document, ReadOptions
from casflow.pipeline.formats.sources import Source
from casflow.typesystems import Reviewed

FORMAT, VERSION = "casflow decisions", 1


def read_decisions(source: Source, options: ReadOptions) -> Iterator[Document] | None:
    """With their annotations the notes are marked as reviewed, so that no pipeline restores a rejected pair."""
    first_line = next(filter(str.strip, source.lines(options.encoding)), "")
    record = parse_json(first_line, f"{source.place}:1", one_line=True) if f'"{FORMAT}"' in first_line else None
    review = record.get("review") if isinstance(record, dict) else None
    if not isinstance(review, dict) or review.get("format") != FORMAT:
        return None
    if review.get("version") != VERSION:
        raise InputError(
            f"{source.place}: decisions in a version other than {VERSION}; use the casflow that wrote them"
        )
    documents = read_jsonl(source, options)
    if not options.with_annotations:
        return documents
    return (replace(document, build=partial(_reviewed, document.build)) for document in documents)


def _reviewed(build: Callable[[Document, TypeSystem], Cas], document: Document, typesystem: TypeSystem) -> Cas:
    cas = build(document, typesystem)
    cas.create(Reviewed)
    return cas
