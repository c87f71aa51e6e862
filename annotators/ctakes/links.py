"""Converts cTAKES's modifiers and relations to fields, reasons and adverse events."""

from collections.abc import Iterator
from typing import Any

from casflow.annotators.ctakes.spans import Span, trimmed
from casflow.annotators.shared.taken import Taken
from casflow.pipeline import Cas
from casflow.typesystems import AdverseEvent, Condition, Drug, FieldLink, MedicationField, ctakes
from casflow.typesystems.values import FieldKind

Entries = dict[int, tuple[Drug, int]]
"""By the id of a medication mention, the drug that it became and which entry of it."""


class Fields:
    def __init__(self, cas: Cas) -> None:
        self._cas = cas
        self._taken = Taken.by(cas, MedicationField)
        self._made: dict[tuple[Span, str], MedicationField] = {}
        self._linked: set[tuple[int, int, int]] = set()

    def add_modifiers(self, mention: Any, drug: Drug, entry: int) -> None:
        """Adds a linked field for each modifier of a mention that covers some text."""
        forms = [*_places(mention.medicationForm), *_places(mention.form)]
        for slot, kind in ctakes.FIELD_SLOTS.items():
            for begin, end in _places(getattr(mention, slot)):
                if slot in ("medicationDosage", "dosageCount"):  # "2" and "tabs" are one field
                    end = next((b for a, b in forms if end <= a and not self._cas.text[end:a].strip()), end)
                self.add(drug, entry, kind, begin, end)

    def add(self, drug: Drug, entry: int, kind: str, begin: int, end: int) -> None:
        begin, end = span = trimmed(self._cas.text, begin, end)
        common: dict[str, Any] = {"begin": begin, "end": end, "source": ctakes.SOURCE}
        if self._taken.take(begin, end):
            self._made[span, kind] = self._cas.create(MedicationField, kind=kind, **common)
        if (field := self._made.get((span, kind))) and (key := (id(drug), entry, id(field))) not in self._linked:
            self._linked.add(key)
            self._cas.create(FieldLink, Governor=drug, Dependent=field, entry=entry, **common)


def _places(modifier: Any) -> list[Span]:
    """The spans of a modifier, and of the other mentions of its value."""
    others = getattr(getattr(modifier, "normalizedForm", None), "mentions", None)
    places = [modifier, *((others and others.elements) or ())]
    return [(place.begin, place.end) for place in places if place and place.begin < place.end]


def add_reasons(cas: Cas, fields: Fields, entries: Entries) -> None:
    for mention, reason, _ in _related(cas, ctakes.TREATS, ctakes.INDICATED_FOR):
        if id(mention) in entries:
            fields.add(*entries[id(mention)], FieldKind.REASON, reason.begin, reason.end)


def add_adverse_events(cas: Cas, entries: Entries, conditions: dict[int, Condition]) -> None:
    side_effects = [(found.drug, found.sideEffect, None) for found in cas.select(ctakes.SIDE_EFFECT)]
    stated = set()
    for cause, effect, confidence in [*_related(cas, ctakes.CAUSES), *side_effects]:
        if id(cause) in entries and (condition := conditions.get(id(effect))):
            drug = entries[id(cause)][0]
            if (pair := (id(drug), id(condition))) not in stated:
                stated.add(pair)
                ends: dict[str, Any] = {"begin": condition.begin, "end": condition.end, "Dependent": condition}
                cas.create(AdverseEvent, Governor=drug, source=ctakes.SOURCE, confidence=confidence, **ends)


def _related(cas: Cas, *type_names: str) -> Iterator[tuple[Any, Any, float | None]]:
    for type_name in type_names:
        for relation in cas.select(type_name):
            first, second = (end and end.argument for end in (relation.arg1, relation.arg2))
            if first and second and relation.polarity != ctakes.NEGATED:
                yield first, second, confidence_of(relation)


def confidence_of(structure: Any) -> float | None:
    return round(structure.confidence, 3) if 0 < (structure.confidence or 0) <= 1 else None
