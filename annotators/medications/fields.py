from pathlib import Path
from typing import Annotated, Literal

import numpy as np

from casflow.annotators.maxent import Passage
from casflow.annotators.maxent.keys import KeyIndex
from casflow.annotators.medications.columns import NoteColumns, near_drugs
from casflow.annotators.medications.note import LINKED_KINDS, Note
from casflow.annotators.medications.tagging import FEATURES, MODELS, FeatureGroup, TaggingStage
from casflow.pipeline import Cas, Param
from casflow.typesystems import Drug, MedicationField, Section, Sentence, Token
from casflow.typesystems.values import FieldKind

Kind = Literal[FieldKind.DOSAGE, FieldKind.MODE, FieldKind.FREQUENCY, FieldKind.DURATION, FieldKind.REASON]


class FieldFinder(TaggingStage):
    """The cascade's find_others: tags the fields around given drugs. Fields that came with the document stay."""

    task = "find_others"
    trainer = "casflow.annotators.medications.training.taggers:FieldTrainer"
    reads = (Token, Sentence, Section, Drug)
    writes = (MedicationField,)

    model: Annotated[Path, Param("The tagger's weights.")] = MODELS / "find_others.npz"
    features: Annotated[tuple[FeatureGroup, ...], FEATURES] = ("F1", "F5")
    eagerness: Annotated[float, Param("Above 0 it finds more fields, and below 0 fewer, in log odds.")] = 0.2
    reach: Annotated[int, Param("How many sentences from a drug a field can be.", minimum=0)] = 1
    kinds: Annotated[tuple[Kind, ...], Param("The fields that a model trained from scratch learns.")] = LINKED_KINDS

    def passage(self, note: Note, name_lists: dict[str, KeyIndex]) -> Passage:
        columns = NoteColumns(note, near_drugs(note, note.open_drugs, self.reach, self.reach), name_lists)
        is_open = np.frombuffer(note.closed.marks, np.uint8) == 0
        return Passage(columns, within=columns.mask() & is_open & (columns["drug"] == 0), always=columns["sig"] > 0)

    def process(self, cas: Cas) -> None:
        note = Note(cas, self._tables)
        if not note.open_drugs:
            return
        taken = note.taken_by(note.fields)
        passage = self.passage(note, self._name_lists)
        for first, stop, kind, confidence in self._tagger.tag(passage, self.greedy, self.eagerness):
            if taken.is_free(first, stop):
                note.add_field(first, stop, kind, self.task, confidence)
