"""Trains context_type, find_duration and the linker."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, ClassVar, TypeVar

from casflow.annotators.maxent.training import Candidate, Fit, train_classifier
from casflow.annotators.medications.context import CONTEXTS, ContextClassifier, context_features
from casflow.annotators.medications.durations import DurationFinder, duration_features, lengths_of_time
from casflow.annotators.medications.link_features import pairings
from casflow.annotators.medications.linking import LINKED_KINDS, Linker
from casflow.annotators.medications.note import Note
from casflow.annotators.medications.training.base import ANSWERS, fit_for, gold_links, gold_note, saved
from casflow.pipeline.training import Example, Trainer

Stage = TypeVar("Stage", ContextClassifier, DurationFinder, Linker)


class ClassifierTrainer(Trainer[Stage]):
    classes: ClassVar[Sequence[str]] = ANSWERS
    fit: ClassVar[Fit]

    def candidates(self, example: Example) -> Iterator[tuple[list[str], str]]:
        """Each candidate's features and class."""
        raise NotImplementedError

    def train(self, examples: Sequence[Example], stem: Path) -> dict[str, Any]:
        candidates = [Candidate(*found, example.document) for example in examples for found in self.candidates(example)]
        if not candidates:
            return {}
        fit = fit_for(self, self.component.model, self.component.task, self.fit)
        return {"model": saved(train_classifier(candidates, self.classes, fit).model, stem, self.component.task)}


class ContextTrainer(ClassifierTrainer[ContextClassifier]):
    needs = frozenset({"context"})
    classes = CONTEXTS
    fit = Fit(c=0.1)

    def candidates(self, example: Example) -> Iterator[tuple[list[str], str]]:
        note = gold_note(example)
        for drug, features in zip(note.drugs, context_features(note), strict=True):
            if drug.annotation.context in CONTEXTS:
                yield features, drug.annotation.context


class DurationTrainer(ClassifierTrainer[DurationFinder]):
    needs = frozenset({"drug", "duration"})
    fit = Fit(c=0.5)

    def candidates(self, example: Example) -> Iterator[tuple[list[str], str]]:
        note = gold_note(example)
        durations = note.taken_by([field for field in note.fields if field.kind == "duration"])
        phrases = list(lengths_of_time(note))
        for phrase, features in zip(phrases, duration_features(note, phrases), strict=True):
            yield features, ANSWERS[not durations.is_free(phrase.first, phrase.stop)]


class LinkTrainer(ClassifierTrainer[Linker]):
    needs = frozenset({"attribute"})
    fit = Fit(c=0.5)

    def candidates(self, example: Example) -> Iterator[tuple[list[str], str]]:
        note, links = gold_note(example), gold_links(example)
        taken = note.taken_by([*note.fields, *note.drugs])
        # What the earlier stages found wrongly teaches it to leave a field unlinked.
        fields = note.fields + [field for field in Note(example.cas).fields if taken.is_free(field.first, field.stop)]
        given = {drug.first for drug in note.given_drugs}
        fields = sorted((field for field in fields if field.kind in LINKED_KINDS), key=lambda field: field.first)
        for drug, field, features in pairings(note, fields):
            if drug.first in given:
                yield features, ANSWERS[(id(drug.annotation), id(field.annotation)) in links]
