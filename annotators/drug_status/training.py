"""Trains the status classifier."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from casflow.annotators.drug_status.classifier import StatusClassifier
from casflow.annotators.drug_status.features import TASK, open_questions
from casflow.annotators.maxent.model import Model
from casflow.annotators.maxent.training import Candidate, Fit, train_classifier
from casflow.pipeline.training.protocol import Example, Trainer
from casflow.typesystems import Drug

CLASSES = ("given", "not_given")


class StatusTrainer(Trainer[StatusClassifier]):
    needs = frozenset({"drug", "status"})

    def train(self, examples: Sequence[Example], stem: Path) -> dict[str, Any]:
        candidates = list(labelled_questions(examples))
        if len({candidate.label for candidate in candidates}) < len(CLASSES):
            return {}
        start = None if self.from_scratch else Model.load(self.component.model, TASK)
        path = stem.with_suffix(".npz")
        train_classifier(candidates, CLASSES, Fit(start, self.min_documents, c=0.3)).model.save(path, TASK)
        return {"model": path}


def labelled_questions(examples: Iterable[Example]) -> Iterator[Candidate]:
    """Each drug, with the status of the labelled drug that it overlaps."""
    for example in examples:
        tokens = example.cas.tokens
        status_at = {
            position: drug.status or "given"
            for drug in example.gold.select(Drug)
            for position in tokens.touching(drug.begin, drug.end)
        }
        for drug, features in open_questions(example.cas, and_settled=True):
            status = status_at.get(tokens.index_at(drug.end - 1))
            if status in CLASSES:
                yield Candidate(features, status, example.document)
