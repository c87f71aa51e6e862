"""Reads the review page's export: JSONL records with the decisions applied, and listed under "review"."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Literal

import msgspec

from casflow.pipeline.cas import Cas, TypeSystem
from casflow.pipeline.errors import InputError
from casflow.pipeline.exchange.jsonl import read_labelled
from casflow.pipeline.formats.reading import Document, ReadOptions
from casflow.pipeline.formats.sources import Source
from casflow.typesystems import CandidatePair, Condition, Drug, Reviewed

FORMAT, VERSION = "casflow decisions", 1


class Decision(msgspec.Struct):
    drug: tuple[int, int]
    event: tuple[int, int]
    verdict: Literal["accepted", "rejected"]


class Review(msgspec.Struct):
    version: Literal[1]
    decisions: list[Decision]


class _Record(msgspec.Struct):
    review: Review | None = None


def read_decisions(source: Source, options: ReadOptions) -> Iterator[Document] | None:
    """Without their annotations the notes are ordinary records, which are left to the JSONL reader."""
    if not options.with_annotations or f'"{FORMAT}"' not in next(_records(source, options), ""):
        return None
    return (
        replace(document, build=partial(_reviewed, document.build), companions=(*document.companions, line.encode()))
        for document, line in zip(read_labelled(source, options) or (), _records(source, options), strict=True)
    )


def _records(source: Source, options: ReadOptions) -> Iterator[str]:
    return filter(str.strip, source.lines(options.encoding))


def _reviewed(build: Callable[[Document, TypeSystem], Cas], document: Document, typesystem: TypeSystem) -> Cas:
    """`Reviewed` keeps a pipeline from restoring a rejected pair. The candidates tell `evaluate` what was decided."""
    cas = build(replace(document, companions=document.companions[:-1]), typesystem)
    try:
        review = msgspec.json.decode(document.companions[-1], type=_Record).review
    except msgspec.DecodeError:
        raise InputError(f"{document.place}: not decisions of version {VERSION}; export them again") from None
    if review is None:
        return cas
    cas.create(Reviewed)
    drugs = {(drug.begin, drug.end): drug for drug in cas.select(Drug)}
    conditions = {(condition.begin, condition.end): condition for condition in cas.select(Condition)}
    for decision in review.decisions:
        if decision.drug in drugs and decision.event in conditions:
            cas.create(
                CandidatePair,
                begin=decision.event[0],
                end=decision.event[1],
                drug=drugs[decision.drug],
                condition=conditions[decision.event],
                source="review",
                confidence=float(decision.verdict == "accepted"),
            )
    return cas
