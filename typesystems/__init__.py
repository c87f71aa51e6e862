"""casflow's UIMA type system, and typed handles for it."""

from pathlib import Path

from casflow.typesystems.generated import (
    POS,
    AdverseEvent,
    CandidatePair,
    Column,
    Condition,
    Cue,
    DocumentMetaData,
    Drug,
    FieldLink,
    Heading,
    MedicationField,
    Reviewed,
    Section,
    Sentence,
    Term,
    Token,
    Trigger,
)
from casflow.typesystems.handle import Annotation, Feature, FeatureStructure

CLINICAL_TYPES = Path(__file__).with_name("clinical.xml")

LAYERS = (Drug, MedicationField, FieldLink, Condition, AdverseEvent)
"""The types that people correct. In a reviewed document no annotator changes them."""

OWN_CODE_PREFIX = "casflow:"
"""Starts the `code` of a term that only our own lists have. No other system knows such a code."""

FIELD_KINDS = ("dosage", "mode", "frequency", "duration", "reason")
CONDITION_FLAGS = ("negated", "uncertain", "historical", "hypothetical", "family")

__all__ = [
    "CLINICAL_TYPES",
    "CONDITION_FLAGS",
    "FIELD_KINDS",
    "LAYERS",
    "OWN_CODE_PREFIX",
    "POS",
    "AdverseEvent",
    "Annotation",
    "CandidatePair",
    "Column",
    "Condition",
    "Cue",
    "DocumentMetaData",
    "Drug",
    "Feature",
    "FeatureStructure",
    "FieldLink",
    "Heading",
    "MedicationField",
    "Reviewed",
    "Section",
    "Sentence",
    "Term",
    "Token",
    "Trigger",
]
