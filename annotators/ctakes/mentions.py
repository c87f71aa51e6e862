import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import Any

from casflow.annotators.ctakes.concepts import coding
from casflow.annotators.ctakes.links import Entries, Fields, add_adverse_events, add_reasons, confidence_of
from casflow.annotators.ctakes.spans import Span, by_span, taken_by
from casflow.pipeline import Annotator, Cas
from casflow.typesystems import AdverseEvent, Condition, Drug, FieldLink, MedicationField, Term, ctakes

_STRENGTH = re.compile(r"\d\s*(?:%|(?:mc?g|g|ml|meq|unt|units?)\b)", re.I)
_COMBINATION = re.compile(r"[-/+&]\s*[a-z]{4}|\b(?:and|with|plus)\b", re.I)


class CtakesMentions(Annotator):
    """Converts cTAKES's medications with their modifiers, its signs and disorders, and the relations between them.

    Of mentions that overlap the longest stands, but "aspirin" wins over "aspirin 81 mg", which would hide the dose.
    A vocabulary term in the same place gives the ingredient. Mentions that came with the document stay.
    """

    typesystems = (ctakes.CTAKES_TYPES,)
    reads = (ctakes.MEDICATION, ctakes.FINDING, ctakes.DISORDER)
    writes = (Drug, Condition, MedicationField, FieldLink, AdverseEvent)

    def process(self, cas: Cas) -> None:
        fields = Fields(cas)
        entries: Entries = {}
        for drug, own, nested in _converted(cas, Drug, "drug", by_span(cas, ctakes.MEDICATION)):
            # cTAKES repeats a mention for each regimen.
            entries |= {id(mention): (drug, 1) for mention in [*own, *nested]}
            regimens = list(filter(_has_modifiers, own)) or list(filter(_has_modifiers, nested))[:1]
            for entry, mention in enumerate(regimens, 1):
                entries[id(mention)] = drug, entry
                fields.add_modifiers(mention, drug, entry)
        findings = _converted(cas, Condition, "condition", by_span(cas, ctakes.DISORDER, ctakes.FINDING))
        conditions = {id(mention): condition for condition, own, nested in findings for mention in [*own, *nested]}
        add_reasons(cas, fields, entries)
        add_adverse_events(cas, entries, conditions)


def _has_modifiers(mention: Any) -> bool:
    return any(getattr(mention, slot) for slot in ctakes.FIELD_SLOTS)


def _converted(
    cas: Cas, kind: Any, category: str, mentions: dict[Span, list[Any]]
) -> Iterator[tuple[Any, list[Any], list[Any]]]:
    """Each new annotation, with cTAKES's mentions of its span and those that gave way to it."""

    def rank(span: Span) -> tuple[bool, int, Span]:
        return kind is Drug and bool(_STRENGTH.search(cas.text, *span)), span[0] - span[1], span

    taken = taken_by(cas, kind)
    chosen = sorted(span for span in sorted(mentions, key=rank) if taken.take(*span))
    nested: dict[Span, list[Any]] = {span: [] for span in chosen}
    for span in sorted(mentions.keys() - nested.keys()):
        if winner := _first_overlapping(chosen, span):
            nested[winner] += mentions[span]
    terms = {term.begin: term for term in cas.select(Term) if term.category == category}
    for span in chosen:
        own = mentions[span]
        values: dict[str, Any] = {"source": ctakes.SOURCE, "confidence": confidence_of(own[0])}
        values["code"], values["name"] = coding(own, "RXNORM" if kind is Drug else None)
        if (term := terms.get(span[0])) and (term.end == span[1] or (kind is Drug and _is_product(cas, term, span))):
            values["code"], values["name"] = values["code"] or term.code, values["name"] or term.name
            values |= {"ingredient": term.ingredient} if kind is Drug else {}
        yield cas.create(kind, begin=span[0], end=span[1], **values), own, nested[span]


def _first_overlapping(ordered: list[Span], span: Span) -> Span | None:
    index = bisect_right(ordered, span[0], key=lambda other: other[1])
    return ordered[index] if index < len(ordered) and ordered[index][0] < span[1] else None


def _is_product(cas: Cas, term: Term, span: Span) -> bool:
    """Whether the two differ only by a salt, strength or form, and not by a second drug."""
    return not _COMBINATION.search(cas.text, min(term.end, span[1]), max(term.end, span[1]))
