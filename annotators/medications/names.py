from pathlib import Path
from typing import Annotated, Any

import numpy as np

from casflow.annotators.maxent import Passage
from casflow.annotators.maxent.keys import KeyIndex
from casflow.annotators.medications.columns import NoteColumns
from casflow.annotators.medications.note import NO_ENTRY_SECTIONS, Mention, Note, starting_in
from casflow.annotators.medications.tagging import FEATURES, MODELS, WORD_LISTS, FeatureGroup, TaggingStage
from casflow.pipeline import Cas, Param
from casflow.typesystems import Drug, Section, Sentence, Token

_LONGEST_TERM = 12


class NameFinder(TaggingStage):
    """The cascade's find_name: tags the names of drugs. Drugs that came with the document stay.

    A drug takes its code, name and ingredient from the vocabulary term that it overlaps most.
    """

    task = "find_name"
    trainer = "casflow.annotators.medications.training.taggers:NameTrainer"
    reads = (Token, Sentence, Section)
    writes = (Drug,)

    model: Annotated[Path, Param("The tagger's weights.")] = MODELS / "find_name.npz"
    features: Annotated[tuple[FeatureGroup, ...], FEATURES] = ("F1", "F4b", "F5")
    eagerness: Annotated[float, Param("Above 0 it finds more names, and below 0 fewer, in log odds.")] = 0.0
    trust: Annotated[
        float, Param("The log odds added for a vocabulary term, or taken away if the rules doubt it.", minimum=0)
    ] = 1.5
    plain_words: Annotated[
        tuple[Path, ...],
        Param("For training: files of ordinary words, which start a name only as a vocabulary term or as in training."),
    ] = (WORD_LISTS / "ordinary-words.txt.gz", Path(__file__).with_name("training") / "not_drugs.txt")
    given_only: Annotated[
        bool, Param("Learn only the drugs that were given, and find none in family and allergy sections, as i2b2 asks.")
    ] = False

    def passage(self, note: Note, name_lists: dict[str, KeyIndex]) -> Passage:
        columns = NoteColumns(note, [range(len(note.tokens))], name_lists)
        allowed = columns.filled((phrase.first, phrase.stop, 1) for phrase in note.blocked) == 0
        return Passage(columns, within=allowed, always=columns["term"] > 0)

    def process(self, cas: Cas) -> None:
        note = Note(cas)
        taken = note.taken_by(note.drugs)
        eagerness = np.full(len(note.tokens), self.eagerness, np.float32)
        for term in note.terms:
            eagerness[term.first : term.stop] += -self.trust if term.annotation.doubted else self.trust
        for first, stop, _, confidence in self._tagger.tag(
            self.passage(note, self._name_lists), self.greedy, eagerness
        ):
            if taken.is_free(first, stop) and not (self.given_only and note.section_at(first) in NO_ENTRY_SECTIONS):
                coding = _coding(starting_in(note.terms, first - _LONGEST_TERM, stop), first, stop)
                cas.create(Drug, **note.offsets(first, stop), **coding, source=self.task, confidence=confidence)


def _coding(terms: list[Mention], first: int, stop: int) -> dict[str, Any]:
    overlapping = [term for term in terms if term.stop > first]
    if not overlapping:
        return {}
    term = max(overlapping, key=lambda term: min(term.stop, stop) - max(term.first, first)).annotation
    ingredients = [part for each in overlapping for part in (each.annotation.ingredient or "").split(" / ") if part]
    if len(parts := sorted(set(ingredients))) > len((term.ingredient or "").split(" / ")):
        # A combination that no vocabulary lists has no code.
        return {"name": " / ".join(parts), "ingredient": " / ".join(parts)}
    return {"code": term.code, "name": term.name, "ingredient": term.ingredient}
