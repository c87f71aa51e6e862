"""The alternative that Halgrim et al. set against their cascade: one 13-way tagger for all six fields."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from casflow.annotators.maxent import Passage
from casflow.annotators.maxent.keys import KeyIndex
from casflow.annotators.medications.columns import NoteColumns
from casflow.annotators.medications.note import DRUG, NO_ENTRY_SECTIONS, Mention, Note
from casflow.annotators.medications.tagging import MODELS, FeatureGroup, TaggingStage
from casflow.annotators.medications.training.taggers import FieldTrainer, TaggingTrainer
from casflow.annotators.medications.training.templates import NAMES
from casflow.pipeline import Cas, Param
from casflow.typesystems import FIELD_KINDS, Drug, MedicationField


class FindAll(TaggingStage):
    """Tags names and the other fields in one pass."""

    task = "find_all"
    trainer = "tools.experiments.find_all:FindAllTrainer"
    writes = (Drug, MedicationField)

    model: Annotated[Path, Param("The tagger's weights. None ships.")] = MODELS / "find_all.npz"
    features: tuple[FeatureGroup, ...] = ("F1", "F2", "F3", "F4a", "F4b")

    def passage(self, note: Note, name_lists: dict[str, KeyIndex]) -> Passage:
        columns = NoteColumns(note, [range(len(note.tokens))], name_lists)
        return Passage(columns, always=columns["sig"] > 0)

    def process(self, cas: Cas) -> None:
        note = Note(cas, self._tables)
        for first, stop, kind, confidence in self._tagger.tag(self.passage(note, self._name_lists), greedy=True):
            if kind != DRUG:
                note.add_field(first, stop, kind, self.task, confidence)
            elif note.section_at(first) not in NO_ENTRY_SECTIONS:
                cas.create(Drug, **note.offsets(first, stop))


class FindAllTrainer(TaggingTrainer[FindAll]):
    # The features of find_others, without those that read find_name's output.
    groups = NAMES | {"F2": [*NAMES["F2"], "class[0]"]}
    fresh_fit = FieldTrainer.fresh_fit

    def labels(self) -> Sequence[str]:
        return [DRUG, *FIELD_KINDS]

    def mentions(self, note: Note) -> list[Mention]:
        return [*note.given_drugs, *note.fields]
