"""Reads the review page's export: JSONL records with the decisions applied, and listed under "review"."""

from typing import Literal

import msgspec

from casflow.pipeline.cas import Cas
from casflow.pipeline.clinical.verdicts import REVIEW_SOURCE
from casflow.pipeline.errors import InputError
from casflow.typesystems import CandidatePair, Condition, Drug, Reviewed
from casflow.typesystems.values import Verdict

FORMAT, VERSION = "casflow decisions", 1


class Decision(msgspec.Struct):
    drug: tuple[int, int]
    event: tuple[int, int]
    verdict: Verdict


class Review(msgspec.Struct):
    version: Literal[1]
    decisions: list[Decision]


def add_decisions(cas: Cas, listed: object, place: str) -> None:
    """`Reviewed` keeps a pipeline from restoring a rejected pair. The candidates tell `evaluate` what was decided."""
    if not isinstance(listed, dict) or listed.get("format") != FORMAT:
        return
    try:
        review = msgspec.convert(listed, Review)
    except msgspec.ValidationError:
        raise InputError(f"{place}: not decisions of version {VERSION}; export them again") from None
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
                source=REVIEW_SOURCE,
                verdict=decision.verdict.value,
                confidence=float(decision.verdict == Verdict.ACCEPTED),
            )
