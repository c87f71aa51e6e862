"""What the review page knows of one note."""

from typing import Any, NamedTuple

from casflow.pipeline.clinical.findings import Findings
from casflow.pipeline.clinical.numbers import score_of
from casflow.pipeline.clinical.records import to_record
from casflow.pipeline.review.marks import marks_of
from casflow.pipeline.tables.summary import CASES, MEDICATIONS, lines_of
from casflow.typesystems import AdverseEvent, CandidatePair, Condition, Drug


class Position(NamedTuple):
    """A place in the plot. Strengths are in tenths, so that near neighbours share a dot."""

    distance: int
    trigger: int
    negation: int


class Candidate(NamedTuple):
    drug: Drug
    condition: Condition
    position: Position
    confidence: float | None
    found: bool
    """Whether the pipeline took it for an adverse drug event."""


def candidates_of(findings: Findings) -> list[Candidate]:
    """Every relation is among them, also one that a person drew or that came without its candidate."""
    cas = findings.cas
    mentions = set(map(id, [*findings.drugs, *cas.select(Condition)]))
    sources: list[tuple[Drug, Condition, CandidatePair | AdverseEvent, bool]] = [
        (pair.drug, pair.condition, pair, False)
        for pair in cas.select(CandidatePair)
        if id(pair.drug) in mentions and id(pair.condition) in mentions
    ]
    sources += [(drug, condition, link, True) for drug, condition, link, _ in findings.pairs if condition and link]
    candidates = {}
    for drug, condition, source, found in sources:
        distance = source.distance or findings.evidence.sentences_apart(drug, condition)
        position = Position(max(distance, 0), _tenths(source.triggerStrength), _tenths(source.negationStrength))
        candidates[id(drug), id(condition)] = Candidate(drug, condition, position, score_of(source.confidence), found)
    return list(candidates.values())


def note_data(findings: Findings, candidates: list[Candidate], pairs: list[tuple[int, int]]) -> dict[str, Any]:
    """`pairs` has the numbers of each candidate's ingredient and event. data.js names the cells of a candidate."""
    return {
        "record": to_record(findings.cas),
        "marks": marks_of(findings),
        "medications": lines_of(MEDICATIONS, findings),
        "cases": lines_of(CASES, findings),
        "candidates": [
            (*pair, drug.begin, drug.end, condition.begin, condition.end, *position, confidence, found)
            for pair, (drug, condition, position, confidence, found) in zip(pairs, candidates, strict=True)
        ],
    }


def _tenths(strength: float | None) -> int:
    return round(10 * (score_of(min(strength, 1)) or 0)) if strength and strength > 0 else 0
