"""What a CAS says of a note, in the form in which it is compared."""

from collections import defaultdict
from typing import Any

from casflow.pipeline.cas import Cas
from casflow.pipeline.evaluation.matching import Item, Span
from casflow.typesystems import (
    FIELD_KINDS,
    AdverseEvent,
    Annotation,
    Condition,
    Drug,
    FieldLink,
    MedicationField,
)

MEDICATION_KINDS = ("drug", *FIELD_KINDS)
_BARE_ALLERGY = frozenset({"allergy", "allergies", "allergic", "drug allergy", "drug allergies"})

Layer = dict[Item, Any]
"""Items, each with the annotation that it stands for."""


class Labels:
    """The layers of one note by name. Annotations of one kind and span count once."""

    def __init__(self, cas: Cas) -> None:
        self.id = cas.document_id or ""
        self.text = cas.text
        self.layers: dict[str, Layer] = defaultdict(dict)
        for drug in cas.select(Drug):
            self._add("drug", "drug", drug)
        for field in cas.select(MedicationField):
            if field.kind in FIELD_KINDS:
                self._add(field.kind, field.kind, field)
        for condition in cas.select(Condition):
            self._add("condition", "condition", condition)
        given = {item for item, drug in self.layers["drug"].items() if status_of(drug) == "given"}
        self.layers["entries"] = {item: self.layers["drug"][item] for item in given}
        for link in cas.select(FieldLink):
            if link.Governor and (kind := getattr(link.Dependent, "kind", None)) in FIELD_KINDS:
                item = Item((self.span(link.Governor), self.span(link.Dependent)), kind)
                self.layers["reason links" if kind == "reason" else "links"][item] = link
                if Item(item.spans[:1], "drug") in given:
                    self.layers["entries"][item] = link
        for event in cas.select(AdverseEvent):
            if event.Governor and event.Dependent and self._names_a_reaction(event.Dependent):
                self.layers["causes"][Item((self.span(event.Governor), self.span(event.Dependent)), "causes")] = event
                self._add("adverse_event", "adverse_event", event.Dependent)

    def span(self, annotation: Annotation) -> Span:
        """Without closing full stops, so that "b.i.d" and "b.i.d." are the same."""
        return annotation.begin, annotation.begin + len(self.text[annotation.begin : annotation.end].rstrip(". "))

    def _add(self, layer: str, kind: str, annotation: Annotation) -> None:
        self.layers[layer][Item((self.span(annotation),), kind)] = annotation

    def _names_a_reaction(self, condition: Annotation) -> bool:
        """Guidelines differ on whether the word "allergy" is itself an event. The drug's status scores it."""
        return self.text[slice(*self.span(condition))].lower() not in _BARE_ALLERGY


def status_of(drug: Drug) -> str:
    return drug.status or "given"
