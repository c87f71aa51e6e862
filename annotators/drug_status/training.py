"""Trains the status classifier."""

from collections.abc import Iterator

from casflow.annotators.drug_status.classifier import StatusClassifier
from casflow.annotators.drug_status.features import Words, open_questions
from casflow.annotators.maxent.training import ClassifierTrainer, Fit
from casflow.pipeline.training.protocol import Example
from casflow.typesystems import Drug, status_of
from casflow.typesystems.values import Status


class StatusTrainer(ClassifierTrainer[StatusClassifier]):
    needs = frozenset({"drug", "status"})
    classes, fewest_classes = (Status.GIVEN, Status.NOT_GIVEN), 2
    fresh_fit, epochs_from_a_model = Fit(c=0.3), 20

    def candidates(self, example: Example) -> Iterator[tuple[list[str], str]]:
        """Gives each drug the status of the labelled drug that it overlaps."""
        tokens, labelled = example.cas.tokens, example.gold.select(Drug)
        status_at = {at: status_of(drug) for drug in labelled for at in tokens.touching(drug.begin, drug.end)}
        for drug, features in open_questions(example.cas, Words(self.fit.tables), and_settled=True):
            if (status := status_at.get(tokens.index_at(drug.end - 1), "")) in self.classes:
                yield features, status
