"""Trains the pair classifier."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from casflow.annotators.maxent.model import Model
from casflow.annotators.maxent.training import Candidate, Fit, train_classifier
from casflow.annotators.pairs.annotator import PairClassifier, describe_pairs
from casflow.annotators.pairs.features import CLASSES, TASK
from casflow.annotators.pairs.genre import Genre
from casflow.annotators.shared.pharmacology import Pharmacology
from casflow.pipeline import Cas
from casflow.pipeline.training.protocol import Example, Trainer
from casflow.typesystems import AdverseEvent, Annotation, CandidatePair


class PairTrainer(Trainer[PairClassifier]):
    needs = frozenset({"causes"})

    def train(self, examples: Sequence[Example], stem: Path) -> dict[str, Any]:
        genre, pharmacology = Genre(), Pharmacology(self.component.extra_pharmacology)
        candidates = [
            candidate
            for example in examples
            for candidate in labelled_pairs(example, pharmacology, genre.is_literature(example.cas))
        ]
        if not candidates:
            return {}
        path = stem.with_suffix(".npz")
        self.fit(candidates).save(path, TASK)
        return {"model": path}

    def fit(self, candidates: Sequence[Candidate]) -> Model:
        start = None if self.from_scratch else Model.load(self.component.model, TASK)
        fit = Fit(start, self.min_documents, c=0.1, epochs=25, smallest_weight=0.01)
        return train_classifier(candidates, CLASSES, fit).model


def labelled_pairs(example: Example, pharmacology: Pharmacology, is_literature: bool) -> Iterator[Candidate]:
    for pair, features in describe_pairs(example.cas, pharmacology, is_literature):
        yield Candidate(features, CLASSES[is_labelled(pair, example.gold)], example.document)


def is_labelled(pair: CandidatePair, gold: Cas) -> bool:
    """Whether both its ends overlap those of a labelled event."""
    events = gold.select(AdverseEvent)
    return any(_overlap(event.Governor, pair.drug) and _overlap(event.Dependent, pair.condition) for event in events)


def _overlap(one: Annotation, other: Annotation) -> bool:
    return one.begin < other.end and other.begin < one.end
