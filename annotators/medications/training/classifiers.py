"""Trains context_type, find_duration and the linker."""

from collections.abc import Iterator

from casflow.annotators.maxent.training import ANSWERS, ClassifierTrainer, Fit
from casflow.annotators.medications.context import CONTEXTS, ContextClassifier, context_features
from casflow.annotators.medications.durations import DurationFinder, duration_features, lengths_of_time
from casflow.annotators.medications.link_features import pairings
from casflow.annotators.medications.linking import Linker
from casflow.annotators.medications.note import LINKED_KINDS, Note
from casflow.pipeline.training import Example
from casflow.typesystems.values import FieldKind


class ContextTrainer(ClassifierTrainer[ContextClassifier]):
    needs = frozenset({"context"})
    classes = CONTEXTS
    fresh_fit = Fit(c=0.1)

    def candidates(self, example: Example) -> Iterator[tuple[list[str], str]]:
        note = Note(example.cas, self.fit.tables, example.gold)
        for drug, features in zip(note.drugs, context_features(note, note.drugs), strict=True):
            if drug.annotation.context in CONTEXTS:
                yield features, drug.annotation.context


class DurationTrainer(ClassifierTrainer[DurationFinder]):
    needs = frozenset({"drug", "duration"})
    fresh_fit = Fit(c=0.5)

    def candidates(self, example: Example) -> Iterator[tuple[list[str], str]]:
        note = Note(example.cas, self.fit.tables, example.gold)
        durations = note.taken_by(note.fields_of(FieldKind.DURATION))
        phrases = list(lengths_of_time(note))
        for phrase, features in zip(phrases, duration_features(note, phrases), strict=True):
            yield features, ANSWERS[not durations.is_free(phrase.first, phrase.stop)]


class LinkTrainer(ClassifierTrainer[Linker]):
    needs = frozenset({"attribute"})
    fresh_fit = Fit(c=0.5)

    def candidates(self, example: Example) -> Iterator[tuple[list[str], str]]:
        note = Note(example.cas, self.fit.tables, example.gold)
        taken = note.taken_by([*note.fields, *note.drugs])
        # What the earlier stages found wrongly teaches it to leave a field unlinked.
        fields = note.fields + [
            field for field in Note(example.cas, self.fit.tables).fields if taken.is_free(field.first, field.stop)
        ]
        given = {drug.first for drug in note.given_drugs}
        fields = sorted((field for field in fields if field.kind in LINKED_KINDS), key=lambda field: field.first)
        for (drug, field), features in pairings(note, fields):
            if drug.first in given:
                yield features, ANSWERS[(id(drug.annotation), id(field.annotation)) in note.links]
