"""What passes between `casflow train` and the trainer of one stage."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from casflow.pipeline.cas import Cas
from casflow.pipeline.engine.components import Component
from casflow.typesystems import AdverseEvent, Condition, Drug, FieldLink, MedicationField

Trained = TypeVar("Trained", bound=Component)

MIN_DOCUMENTS = 3


@dataclass(frozen=True)
class Example:
    """One labelled note."""

    gold: Cas
    """The text with its labels, and perhaps nothing else."""
    cas: Cas
    """The same text as the stage will meet it: what the earlier stages made of it, with no label in it."""
    labels: frozenset[str]
    """What its corpus labels (see `labels_in`). Only there does a missing annotation mean that there is none."""
    document: str
    """Copies and parts of one note share this name, and count as one document."""


@dataclass(frozen=True)
class Trainer(Generic[Trained]):
    """Learns one stage."""

    needs: ClassVar[frozenset[str]] = frozenset()
    """It gets the examples whose corpus has all of these labels. If there are none, the stage is left as it is."""

    component: Trained
    """The stage with the pipeline's settings, not initialised."""
    from_scratch: bool
    """Whether to ignore the model that the stage has now, instead of going on from it."""
    min_documents: int
    """In how many documents a word must occur to enter what is written."""

    def train(self, examples: Sequence[Example], stem: Path) -> dict[str, Any]:
        """Write files named `stem` plus a suffix. Return the settings that use them, or none if nothing was learnt."""
        raise NotImplementedError


def labels_in(corpus: Iterable[Cas]) -> frozenset[str]:
    """Which labels occur: drug, status, context, each kind of field, attribute, problem and causes."""
    labels: set[str] = set()
    for cas in corpus:
        drugs, events = cas.select(Drug), cas.select(AdverseEvent)
        caused = {id(event.Dependent) for event in events}
        found = {
            "drug": bool(drugs),
            "status": any(drug.status for drug in drugs),
            "context": any(drug.context for drug in drugs),
            "attribute": cas.has(FieldLink),
            "problem": any(id(condition) not in caused for condition in cas.select(Condition)),
            "causes": bool(events),
        }
        labels.update(label for label, is_there in found.items() if is_there)
        labels.update(field.kind for field in cas.select(MedicationField) if field.kind)
    return frozenset(labels)
