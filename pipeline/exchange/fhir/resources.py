"""One note's MedicationStatement, AdverseEvent and AllergyIntolerance resources."""

import hashlib
import re
from collections.abc import Iterator

from casflow.pipeline.cas import Cas
from casflow.pipeline.clinical.evidence import words_of
from casflow.pipeline.clinical.findings import Findings, Ingredient, Pair
from casflow.pipeline.clinical.patients import date_of, patient_of
from casflow.pipeline.exchange.fhir.elements import Element, concept, dosage, hl7_concept, pruned
from casflow.typesystems import Condition, Drug, Status
from casflow.typesystems.values import Action


class NoteResources:
    def __init__(self, cas: Cas, name: str) -> None:
        self._findings = Findings(cas)
        self._document = cas.document_id or name
        patient = patient_of(cas)
        # We know no Patient resource's id, and a guess could name somebody else.
        self._patient = (
            {"type": "Patient", "identifier": {"value": patient}}
            if patient
            else {"type": "Patient", "display": f"The patient of note {self._document}"}
        )
        self._date = date_of(cas)
        self._note_key = hashlib.sha256(f"{name}\0{patient}\0{cas.text}".encode(errors="replace")).hexdigest()

    def medication_statements(self) -> Iterator[Element]:
        """One for each ingredient, so that an early mention does not keep a stopped drug active."""
        findings = self._findings
        for ingredient in findings.ingredients.values():
            if not ingredient.was_given:
                continue
            given, steps = ingredient.mentions_that_are(Status.GIVEN) or ingredient.mentions, ingredient.steps
            yield self._resource(
                "MedicationStatement",
                ingredient.name,
                status=_statement_status(ingredient),
                medicationCodeableConcept=self._drug_concept(steps[0].drug if steps else given[-1]),
                subject=self._patient,
                dateAsserted=self._date,
                derivedFrom=[self._note_reference()],
                reasonCode=[concept(reason) for reason in findings.reasons_for(ingredient)],
                note=self._notes([findings.evidence.sentence(drug) for drug in given]),
                dosage=[
                    dosage(step, step.regimen, number if step.regimen.successive and len(steps) > 1 else None)
                    for number, step in enumerate(steps, 1)
                    if step.regimen
                ],
            )

    def adverse_events(self) -> Iterator[Element]:
        """One for each event, with all its suspects. The reaction in an allergy entry belongs to the allergy."""
        findings = self._findings
        events: dict[str, tuple[Condition, dict[str, Drug]]] = {}
        for pair, condition in _reactions(findings.pairs):
            if pair.drug.status != Status.ALLERGY:
                _, suspects = events.setdefault(pair.harm or "", (condition, {}))
                suspects.setdefault(findings.ingredient_of(pair.drug).name, pair.drug)
        for name, (condition, suspects) in events.items():
            unstated = {key: drug for key, drug in suspects.items() if not findings.ingredients[key].was_given}
            references = [
                f"#{self._id('Medication', key)}"
                if key in unstated
                else f"MedicationStatement/{self._id('MedicationStatement', key)}"
                for key in suspects
            ]
            causality = [{"productRelatedness": "Uncertain in the note"}] if condition.uncertain else []
            yield self._resource(
                "AdverseEvent",
                name,
                contained=[
                    self._resource("Medication", key, code=self._drug_concept(drug)) for key, drug in unstated.items()
                ],
                actuality="actual",
                event=self._event_concept(condition),
                subject=self._patient,
                recordedDate=self._date,
                suspectEntity=[
                    {"instance": {"reference": reference}, "causality": causality} for reference in references
                ],
                referenceDocument=[self._note_reference()],
            )

    def allergies(self) -> Iterator[Element]:
        findings = self._findings
        for ingredient in findings.ingredients.values():
            if mentions := ingredient.mentions_that_are(Status.ALLERGY):
                reactions = {pair.harm: condition for pair, condition in _reactions(ingredient.pairs)}
                yield self._resource(
                    "AllergyIntolerance",
                    ingredient.name,
                    clinicalStatus=hl7_concept("allergyintolerance-clinical", "active"),
                    verificationStatus=hl7_concept("allergyintolerance-verification", "unconfirmed"),
                    category=["medication"],
                    code=self._drug_concept(mentions[0]),
                    patient=self._patient,
                    recordedDate=self._date,
                    note=self._notes(
                        [f"From note {self._document}: {findings.evidence.sentence(drug)}" for drug in mentions]
                    ),
                    reaction=[{"manifestation": list(map(self._event_concept, reactions.values()))}],
                )

    def _resource(self, resource_type: str, key: str, **elements: object) -> Element:
        resource: Element = pruned({"resourceType": resource_type, "id": self._id(resource_type, key), **elements})
        return resource

    def _id(self, resource_type: str, key: str) -> str:
        """The same on every run, so that loading a note twice updates its resources."""
        return hashlib.sha256(f"{self._note_key}{resource_type}{key}".encode(errors="replace")).hexdigest()[:32]

    def _note_reference(self) -> Element:
        return {"type": "DocumentReference", "identifier": {"value": self._document}}

    def _drug_concept(self, drug: Drug) -> Element:
        return concept(words_of(drug) or "unnamed", drug.code)

    def _event_concept(self, condition: Condition) -> Element:
        return concept(words_of(condition), condition.code)

    @staticmethod
    def _notes(sentences: list[str]) -> list[Element]:
        """Annotations are Markdown, in which a note's own signs must not become links or images."""
        return [{"text": re.sub(r"([\\`*_\[\]<>#])", r"\\\1", sentence)} for sentence in dict.fromkeys(sentences)]


def _reactions(pairs: list[Pair]) -> Iterator[tuple[Pair, Condition]]:
    """The pairs whose condition the patient had, or may have had."""
    for pair in pairs:
        if (condition := pair.condition) and not (condition.negated or condition.hypothetical or condition.family):
            yield pair, condition


def _statement_status(ingredient: Ingredient) -> str:
    if ingredient.current is None:
        return "unknown"
    return "active" if ingredient.current else "on-hold" if ingredient.action == Action.HELD else "stopped"
