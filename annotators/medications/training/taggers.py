"""Trains find_name and find_others."""

import gzip
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, TypeVar
from zlib import crc32

from casflow.annotators.maxent import Span, Tagger
from casflow.annotators.maxent.columns import word_form
from casflow.annotators.maxent.keys import KeyIndex
from casflow.annotators.maxent.training import Fit, ModelTrainer, TaggedPassage, TaggerDesign, train_tagger
from casflow.annotators.medications.fields import FieldFinder
from casflow.annotators.medications.name_lists import name_keys
from casflow.annotators.medications.names import NameFinder
from casflow.annotators.medications.note import DRUG, Mention, Note
from casflow.annotators.medications.tagging import NAME_LISTS, TaggingStage, name_lists_of
from casflow.annotators.medications.training import templates
from casflow.pipeline.files.text import decode
from casflow.pipeline.training import Example
from casflow.typesystems import Drug

Stage = TypeVar("Stage", bound=TaggingStage)

RARE = 3
HIDDEN_PERCENT = 30


class TaggingTrainer(ModelTrainer[Stage]):
    groups: ClassVar[Mapping[str, list[str]]]

    def labels(self) -> Sequence[str]:
        raise NotImplementedError

    def mentions(self, note: Note) -> list[Mention]:
        raise NotImplementedError

    def plain_words(self) -> Sequence[int]:
        return ()

    def notes(self, examples: Sequence[Example]) -> list[Note]:
        return [Note(example.cas, self.fit.tables, example.gold) for example in examples]

    def train(self, examples: Sequence[Example], stem: Path) -> dict[str, Any]:
        stage, fit = self.component, self.fit
        name_lists = name_lists_of(fit.start) if fit.start else self._name_lists(examples)
        start = Tagger(fit.start) if fit.start else None
        passages = []
        for example, note in zip(examples, self.notes(examples), strict=True):
            passage, spans = stage.passage(note, name_lists), [Span(*mention[:3]) for mention in self.mentions(note)]
            # A corpus that labels no modes, say, must not teach a model that there are none.
            spans += [span for span in start.tag(passage) if span.label not in example.labels] if start else []
            passages.append(TaggedPassage(passage, spans, example.document))
        design = TaggerDesign(
            self.labels(),
            list(dict.fromkeys(template for group in stage.features for template in self.groups.get(group, ()))),
            scheme="BILU" if "F5" in stage.features else "BI",
            history="F3" in stage.features,
            common_from=5,
            rarely=0.02,
            plain_words=self.plain_words() if "F5" in stage.features and not fit.start else (),
        )
        model = train_tagger(passages, design, fit).model
        model.arrays |= {name: index.keys for name, index in name_lists.items()}
        return {"model": self.save(model, stem)}

    def _name_lists(self, examples: Sequence[Example]) -> dict[str, KeyIndex]:
        groups = self.component.features
        names = {}
        if "F4a" in groups:
            seen = {(drug.get_covered_text().lower(), e.document) for e in examples for drug in e.gold.select(Drug)}
            spread = Counter(name for name, _ in seen)
            names["F4a"] = [name for name, documents in spread.items() if documents >= self.min_documents]
        if "F4b" in groups:
            names["F4b"] = [name for path in self.component.name_lists for name in _lines(path)]
        return {NAME_LISTS[group]: KeyIndex(name_keys(listed)) for group, listed in names.items()}


class NameTrainer(TaggingTrainer[NameFinder]):
    needs = frozenset({"drug"})
    groups = templates.NAMES
    fresh_fit = Fit(c=0.4, epochs=12)

    def labels(self) -> Sequence[str]:
        return [DRUG]

    def plain_words(self) -> Sequence[int]:
        lines = [line for path in self.component.plain_words for line in _lines(path)]
        return [crc32(word_form(word)) for line in lines for word in line.split()]

    def mentions(self, note: Note) -> list[Mention]:
        return note.given_drugs if self.component.given_only else note.drugs

    def notes(self, examples: Sequence[Example]) -> list[Note]:
        """Reads the notes with some rare terms hidden, since vocabularies cover new notes less well."""
        notes = super().notes(examples)
        seen = {(_wording(term), e.document) for e, note in zip(examples, notes, strict=True) for term in note.terms}
        spread = Counter(wording for wording, _ in seen)
        hidden = {w for w, documents in spread.items() if documents < RARE and crc32(w.encode()) % 100 < HIDDEN_PERCENT}
        for note in notes if self.from_scratch else ():
            note.terms = [term for term in note.terms if _wording(term) not in hidden]
        return notes


class FieldTrainer(TaggingTrainer[FieldFinder]):
    needs = frozenset({"drug", "dosage"})
    groups = templates.FIELDS
    fresh_fit = Fit(c=0.3, epochs=12)

    def labels(self) -> Sequence[str]:
        return self.component.kinds

    def mentions(self, note: Note) -> list[Mention]:
        return note.fields


def _wording(term: Mention) -> str:
    return str(term.annotation.get_covered_text().lower())


def _lines(path: Path) -> list[str]:
    data = path.read_bytes()
    text = decode(gzip.decompress(data) if path.suffix == ".gz" else data, path)
    return [line for line in text.splitlines() if not line.startswith("# ")]
