"""The names and constants of the cTAKES types that casflow converts. ctakes.xml declares them."""

from pathlib import Path

CTAKES_TYPES = Path(__file__).with_name("ctakes.xml")

PROJECT = "org.apache.ctakes."
CORE = f"{PROJECT}typesystem.type."

DOCUMENT_ID = f"{CORE}structured.DocumentID"
SEGMENT = f"{CORE}textspan.Segment"
SENTENCE = f"{CORE}textspan.Sentence"
TOKEN = f"{CORE}syntax.BaseToken"
NEWLINE = f"{CORE}syntax.NewlineToken"

CONCEPT = f"{CORE}refsem.UmlsConcept"
EVENT = f"{CORE}textsem.EventMention"
MEDICATION = f"{CORE}textsem.MedicationMention"
FINDING = f"{CORE}textsem.SignSymptomMention"
DISORDER = f"{CORE}textsem.DiseaseDisorderMention"

ARGUMENT = f"{CORE}relation.RelationArgument"
CAUSES = f"{CORE}relation.CausesBringsAboutTextRelation"
TREATS = f"{CORE}relation.ManagesTreatsTextRelation"
INDICATED_FOR = f"{CORE}relation.IsIndicatedForTextRelation"
SIDE_EFFECT = f"{PROJECT}sideeffect.type.SideEffectAnnotation"

FIELD_SLOTS = {
    "medicationStrength": "dosage",
    "medicationDosage": "dosage",
    "medicationRoute": "mode",
    "medicationFrequency": "frequency",
    "medicationDuration": "duration",
    "dose": "dosage",
    "dosageCount": "dosage",
    "route": "mode",
    "frequency": "frequency",
    "duration": "duration",
}
"""The features of a medication mention that hold modifiers, with our kind of field for each."""

UNHEADED_SEGMENT = "SIMPLE_SEGMENT"
NEGATED, AFFIRMED = -1, 1
PATIENT = "patient"
SOURCE = "ctakes"
"""The `source` of what was converted from cTAKES."""
