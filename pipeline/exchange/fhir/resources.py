"""One note's MedicationStatement, AdverseEvent and AllergyIntolerance resources."""

import hashlib
import re
from collections.abc import Iterator

from casflow.pipeline.cas import Cas
from casflow.pipeline.clinical.findings import Findings, Ingredient, are_successive, status_of
from casflow.pipeline.clinical.patients import date_of, patient_of
from casflow.pipeline.exchange.fhir.elements import Element, concept, dosage, hl7_concept, pruned
from casflow.typesystems import Condition, Drug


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
        self._reactions = [
            (drug, condition)
            for drug, condition, _ in self._findings.pairs
            if condition and not (condition.negated or condition.hypothetical or condition.family)
        ]

    def medication_statements(self) -> Iterator[Element]:
        """One for each ingredient, so that an early mention does not keep a stopped drug active."""
        findings = self._findings
        for ingredient in findings.ingredients.values():
            if ingredient.status != "given":
                continue
            given = [drug for drug in ingredient.mentions if status_of(drug) == "given"]
            steps = ingredient.entries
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
                dosage=[dosage(entry, step if are_successive(steps) else None) for step, entry in enumerate(steps, 1)],
            )

    def adverse_events(self) -> Iterator[Element]:
        """One for each event, with all its suspects. The reaction in an allergy entry belongs to the allergy."""
        findings = self._findings
        events: dict[str, tuple[Condition, dict[str, Drug]]] = {}
        for drug, condition in self._reactions:
            if drug.status != "allergy":
                _, suspects = events.setdefault(findings.event_name(condition), (condition, {}))
                suspects.setdefault(findings.ingredient_of(drug).name, drug)
        for name, (condition, suspects) in events.items():
            unstated = {key: drug for key, drug in suspects.items() if findings.ingredients[key].status != "given"}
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
        reactions: dict[str, dict[str, Condition]] = {}
        for drug, condition in self._reactions:
            reactions.setdefault(findings.ingredient_of(drug).name, {})[findings.event_name(condition)] = condition
        for ingredient in findings.ingredients.values():
            if mentions := [drug for drug in ingredient.mentions if drug.status == "allergy"]:
                manifestations = map(self._event_concept, reactions.get(ingredient.name, {}).values())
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
                    reaction=[{"manifestation": list(manifestations)}],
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
        return concept(self._findings.evidence.words(drug) or "unnamed", drug.code)

    def _event_concept(self, condition: Condition) -> Element:
        return concept(self._findings.evidence.words(condition), condition.code)

    @staticmethod
    def _notes(sentences: list[str]) -> list[Element]:
        """Annotations are Markdown, in which a note's own signs must not become links or images."""
        return [{"text": re.sub(r"([\\`*_\[\]<>#])", r"\\\1", sentence)} for sentence in dict.fromkeys(sentences)]


def _statement_status(ingredient: Ingredient) -> str:
    if ingredient.current is None:
        return "unknown"
    return "active" if ingredient.current else "on-hold" if ingredient.action == "held" else "stopped"
