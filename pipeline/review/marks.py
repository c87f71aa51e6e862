"""Which stretches of a note are coloured, and what each says when pointed at."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from casflow.pipeline.clinical.evidence import event_name
from casflow.pipeline.clinical.findings import Findings
from casflow.pipeline.clinical.own import own_annotations
from casflow.typesystems import CONDITION_FLAGS, Condition, Cue, Heading, MedicationField, Status, Trigger, status_of
from casflow.typesystems.values import ENDING_ACTIONS

# Bounds the work where annotations are piled on one another.
MOST_LAYERS = 6
_DRUG_STYLES: dict[str, str] = {Status.GIVEN: "drug", Status.ALLERGY: "drug allergy"}


class Mark(NamedTuple):
    begin: int
    end: int
    styles: str
    """Classes of marks.css. Nothing from the document goes here."""
    title: str


def marks_of(findings: Findings) -> list[Mark]:
    """In text order and without overlap: where annotations overlap, the shared stretch has the styles of all."""
    waiting = sorted(_annotations(findings), reverse=True)
    edges = sorted({edge for mark in waiting for edge in mark[:2]})
    marks: list[Mark] = []
    covering: list[Mark] = []
    for begin, end in pairwise(edges):
        while waiting and waiting[-1].begin <= begin:
            covering.append(waiting.pop())
        if covering := [mark for mark in covering if mark.end > begin][-MOST_LAYERS:]:
            styles, titles = " ".join([m.styles for m in covering]), "\n".join([m.title for m in covering if m.title])
            marks.append(Mark(begin, end, styles, titles))
    return marks


def _annotations(findings: Findings) -> Iterator[Mark]:
    cas = findings.cas
    for drug in findings.drugs:
        status = status_of(drug)
        style = _DRUG_STYLES.get(status, "drug absent")
        title = _title(findings.ingredient_of(drug).name, status.replace("_", " "), drug.action, drug.code)
        yield Mark(drug.begin, drug.end, f"{style} ended" if drug.action in ENDING_ACTIONS else style, title)
    for field in cas.select(MedicationField):
        yield Mark(field.begin, field.end, "field", field.kind or "")
    caused = {id(pair.condition) for pair in findings.pairs}
    for condition in cas.select(Condition):
        style = "event" if id(condition) in caused else "condition"
        flags = [flag for flag in CONDITION_FLAGS if getattr(condition, flag)]
        if condition.negated or condition.hypothetical or condition.family:
            style += " absent" if condition.negated else " remote"
        yield Mark(condition.begin, condition.end, style, _title(event_name(condition), *flags, condition.code))
    for own, found in own_annotations(cas):
        values = own.values(found)
        style = "own absent" if values.get("negated") else "own"
        details = (key if value is True else f"{key}: {value}" for key, value in values.items())
        yield Mark(found.begin, found.end, style, _title(own.label, *details))
    yield from (Mark(cue.begin, cue.end, "cue", _title("cue", cue.role, cue.rule)) for cue in cas.select(Cue))
    yield from (Mark(span.begin, span.end, "trigger", _title("trigger", span.rule)) for span in cas.select(Trigger))
    yield from (Mark(heading.begin, heading.end, "heading", "") for heading in cas.select(Heading))


def _title(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))
