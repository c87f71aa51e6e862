"""casflow's UIMA type system, typed handles for it, and its closed lists of values."""

# ruff: noqa: F405
from pathlib import Path
from typing import Any

from casflow.typesystems.generated import *  # noqa: F403
from casflow.typesystems.handle import Annotation as Annotation
from casflow.typesystems.handle import Feature as Feature
from casflow.typesystems.handle import FeatureStructure as FeatureStructure
from casflow.typesystems.values import FieldKind as FieldKind
from casflow.typesystems.values import Flag
from casflow.typesystems.values import Status as Status

CLINICAL_TYPES = Path(__file__).with_name("clinical.xml")

LAYERS = (Drug, MedicationField, FieldLink, Condition, AdverseEvent)
"""The types that people correct."""

JUDGED: tuple[type[FeatureStructure] | Feature[Any] | str, ...] = (
    *LAYERS,
    *(Drug.status, Drug.action, Drug.context, MedicationField.kind, FieldLink.entry, FieldLink.piece),
    *(f"{Condition.type_name}:{flag}" for flag in Flag),
)
"""What no step changes in a reviewed document, unless its `Reviewed` says what the person could edit."""

CONCLUSIONS = (Regimen, IngredientState, AdverseEventCase)
"""The types that are derived from the layers, afresh on every run."""

OWN_CODE_PREFIX = "casflow:"
"""Starts the `code` of a term that only our own lists have. No other system knows such a code."""

FIELD_KINDS = tuple(FieldKind)
CONDITION_FLAGS = tuple(Flag)


def status_of(drug: Drug) -> str:
    """A drug without a status was given."""
    return drug.status or Status.GIVEN
