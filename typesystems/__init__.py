"""casflow's UIMA type system, typed handles for it, and its closed lists of values."""

from pathlib import Path

from casflow.typesystems.generated import *  # noqa: F403
from casflow.typesystems.generated import AdverseEvent as AdverseEvent
from casflow.typesystems.generated import Condition as Condition
from casflow.typesystems.generated import Drug as Drug
from casflow.typesystems.generated import FieldLink as FieldLink
from casflow.typesystems.generated import MedicationField as MedicationField
from casflow.typesystems.handle import Annotation as Annotation
from casflow.typesystems.handle import Feature as Feature
from casflow.typesystems.handle import FeatureStructure as FeatureStructure
from casflow.typesystems.values import FieldKind, Flag, Status

CLINICAL_TYPES = Path(__file__).with_name("clinical.xml")

LAYERS = (Drug, MedicationField, FieldLink, Condition, AdverseEvent)
"""The types that people correct. In a reviewed document no annotator changes them."""

OWN_CODE_PREFIX = "casflow:"
"""Starts the `code` of a term that only our own lists have. No other system knows such a code."""

FIELD_KINDS = tuple(FieldKind)
CONDITION_FLAGS = tuple(Flag)


def status_of(drug: Drug) -> str:
    """A drug without a status was given."""
    return drug.status or Status.GIVEN
