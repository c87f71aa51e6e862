"""Trains taggers and classifiers from the very features that they predict with."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from casflow.annotators.maxent.classifier import Classifier, candidate_keys
from casflow.annotators.maxent.decoding import Span, tag_set, tags_of
from casflow.annotators.maxent.fitting import Fit as Fit
from casflow.annotators.maxent.fitting import Rows, count_documents, fit_model
from casflow.annotators.maxent.model import Model
from casflow.annotators.maxent.tagger import JOINER, NEVER, OPEN, Passage, Screen, Tagger, history_keys
from casflow.annotators.maxent.templates import Templates
from casflow.annotators.shared.model_stage import ModelStage
from casflow.annotators.shared.tables import present_tables
from casflow.pipeline.training import Example, Trainer

Stage = TypeVar("Stage", bound=ModelStage)
_JOINER_TOLERANCE = 20
ANSWERS = ("no", "yes")


class Candidate(NamedTuple):
    features: Sequence[str]
    label: str
    document: str
    """Copies and parts of one note share this name."""


class TaggedPassage(NamedTuple):
    passage: Passage
    spans: Sequence[Span]
    document: str
    """Copies and parts of one note share this name."""


@dataclass(frozen=True)
class TaggerDesign:
    """The labels and features of a new tagger. One that goes on from a model keeps that model's design."""

    labels: Sequence[str]
    templates: Sequence[str]
    scheme: str = "BILU"
    history: bool = False
    """Whether the previous tag is a feature."""
    common_from: int = 8
    """A word in this many documents is common, and the screen may skip it."""
    rarely: float = 0.01
    """A common word is skipped if less than this share of it lies in spans."""
    plain_words: Collection[int] = ()
    """The keys of a vocabulary's words that are taken for joiners, unless training shows them often in spans."""


class ModelTrainer(Trainer[Stage]):
    """Trains a stage's model, from scratch or going on from the one that it has."""

    fresh_fit: ClassVar[Fit]
    epochs_from_a_model: ClassVar[int] = 6

    def fit_for(self, model: Path, task: str, fresh: Fit) -> Fit:
        """Starts from scratch with the present tables, or from a model with its own and any that it lacks."""
        fit, wanted = replace(fresh, min_documents=self.min_documents), self.component.word_tables
        if self.from_scratch:
            return replace(fit, tables=present_tables(*wanted))
        start = Model.load(model, task)
        tables = {name: start.tables.get(name, text) for name, text in present_tables(*wanted).items()}
        return replace(fit, start=start, tables=tables, epochs=self.epochs_from_a_model)

    @cached_property
    def fit(self) -> Fit:
        return self.fit_for(self.component.model, self.component.task, self.fresh_fit)

    def save(self, model: Model, stem: Path, task: str = "", suffix: str = ".npz") -> Path:
        path = stem.with_name(stem.name + suffix)
        model.save(path, task or self.component.task)
        return path


class ClassifierTrainer(ModelTrainer[Stage]):
    classes: ClassVar[Sequence[str]] = ANSWERS
    fewest_classes: ClassVar[int] = 1
    """Nothing is learnt from examples with fewer classes than this."""

    def candidates(self, example: Example) -> Iterator[tuple[list[str], str]]:
        """Gives each candidate's features and class."""
        raise NotImplementedError

    def train(self, examples: Sequence[Example], stem: Path) -> dict[str, Any]:
        candidates = [Candidate(*found, example.document) for example in examples for found in self.candidates(example)]
        if len({candidate.label for candidate in candidates}) < self.fewest_classes:
            return {}
        return {"model": self.save(train_classifier(candidates, self.classes, self.fit).model, stem)}


def train_classifier(candidates: Sequence[Candidate], classes: Sequence[str], fit: Fit) -> Classifier:
    classes = fit.start.classes if fit.start else list(classes)
    return Classifier(fit_model(candidate_rows(candidates, classes), classes, fit))


def candidate_rows(candidates: Sequence[Candidate], classes: Sequence[str]) -> Rows:
    keys, bounds = candidate_keys([candidate.features for candidate in candidates])
    targets = np.array([classes.index(candidate.label) for candidate in candidates], np.intp)
    return Rows(keys, np.array(bounds), targets, _numbered(candidate.document for candidate in candidates))


def train_tagger(examples: Sequence[TaggedPassage], design: TaggerDesign, fit: Fit) -> Tagger:
    facts: dict[str, Any] = {"templates": list(design.templates), "scheme": design.scheme, "history": design.history}
    facts, tags = (fit.start.facts, fit.start.classes) if fit.start else (facts, tag_set(design.labels, design.scheme))
    targets = [_targets(example, tags, facts["scheme"]) for example in examples]
    documents = _numbered(example.document for example in examples)
    screen = _learn_screen(examples, targets, documents, tags, design, fit)
    templates, after = Templates(facts["templates"]), history_keys(tags)
    blocks, wanted = [], []
    for (passage, _, _), tagged in zip(examples, targets, strict=True):
        positions = screen.positions(passage)
        keys = templates.keys(templates.table(passage.columns), positions)
        if facts["history"]:
            keys = np.vstack([keys, after[np.append(0, tagged)[positions]]])
        blocks.append(keys.T)
        wanted.append(tagged[positions])
    table = np.concatenate(blocks)
    bounds = np.arange(len(table) + 1) * table.shape[1]
    rows = Rows(table.ravel(), bounds, np.concatenate(wanted), np.repeat(documents, list(map(len, wanted))))
    model = fit_model(rows, tags, fit)
    model.facts = dict(facts)
    model.arrays = {"common_words": screen.words.keys, "roles": screen.roles[:-1]}
    return Tagger(model)


def _numbered(names: Iterable[str]) -> NDArray[np.intp]:
    numbers: dict[str, int] = {}
    return np.array([numbers.setdefault(name, len(numbers)) for name in names], np.intp)


def _targets(example: TaggedPassage, tags: list[str], scheme: str) -> NDArray[np.intp]:
    """The number of each token's tag. Of spans that overlap, the first given counts."""
    targets = np.zeros(len(example.passage.columns["word"]), np.intp)
    for span in example.spans:
        if span.stop > span.first and f"B-{span.label}" in tags and not targets[span.first : span.stop].any():
            targets[span.first : span.stop] = [tags.index(tag) for tag in tags_of(span, scheme)]
    return targets


def _learn_screen(
    examples: Sequence[TaggedPassage],
    targets: Sequence[NDArray[np.intp]],
    documents: NDArray[np.intp],
    tags: list[str],
    design: TaggerDesign,
    fit: Fit,
) -> Screen:
    passages = [example.passage for example in examples]
    within = np.concatenate([np.ones(len(p.columns["word"]), bool) if p.within is None else p.within for p in passages])
    words = np.concatenate([passage.columns["word"] for passage in passages])[within]
    tagged = np.concatenate(targets)[within]
    known, spread = count_documents(words, np.repeat(documents, list(map(len, targets)))[within])
    word_numbers = known.searchsorted(words)
    continues = np.array([tag[0] in "IL" for tag in tags])[tagged]
    total, inside, joining = (np.bincount(word_numbers, of, len(known)) for of in (None, tagged > 0, continues))
    is_open = (inside - joining >= design.rarely * total) | (joining >= _JOINER_TOLERANCE * design.rarely * total)
    roles = np.where(is_open, OPEN, np.where(joining > 0, JOINER, NEVER)).astype(np.uint8)
    if fit.start:
        # A few notes can show that a word matters, but not that it never does.
        before = Tagger(fit.start).screen
        seen = np.append(roles, np.uint8(NEVER))[Screen(known, roles).words.rows(before.words.keys)]
        return Screen(before.words.keys, np.maximum(before.roles[:-1], seen))
    listed = (spread >= max(design.common_from, fit.min_documents)) & ~is_open
    is_shown = is_open & (spread >= fit.min_documents)
    plain = np.setdiff1d(np.fromiter(design.plain_words, np.uint32), known[listed | is_shown])
    words, roles = np.append(known[listed], plain), np.append(roles[listed], np.full(len(plain), JOINER, np.uint8))
    return Screen(np.sort(words), roles[np.argsort(words)])
