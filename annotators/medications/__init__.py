"""The cascade of Halgrim et al. 2011, and the classifiers that their paper left for later."""

from casflow.annotators.medications.context import ContextClassifier
from casflow.annotators.medications.durations import DurationFinder
from casflow.annotators.medications.fields import FieldFinder
from casflow.annotators.medications.linking import Linker, NearestNameLinker
from casflow.annotators.medications.names import NameFinder
from casflow.annotators.medications.reasons import ReasonFinder

__all__ = [
    "ContextClassifier",
    "DurationFinder",
    "FieldFinder",
    "Linker",
    "NameFinder",
    "NearestNameLinker",
    "ReasonFinder",
]
