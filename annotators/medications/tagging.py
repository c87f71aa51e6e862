"""The base class and the feature groups of the stages that tag tokens."""

from pathlib import Path
from typing import Annotated, Literal

from casflow.annotators.maxent import Passage, Tagger
from casflow.annotators.maxent.clusters import WORD_CLUSTERS
from casflow.annotators.maxent.keys import KeyIndex
from casflow.annotators.maxent.model import Model
from casflow.annotators.medications.note import Note
from casflow.annotators.medications.sig_words import GRAMMAR_TABLES
from casflow.annotators.shared.model_stage import ModelStage
from casflow.annotators.shared.vocabulary_files import NDC_NAMES
from casflow.pipeline import Param

MODELS = Path(__file__).with_name("models")
TAGGER_TABLES = (*GRAMMAR_TABLES, WORD_CLUSTERS)

FeatureGroup = Literal["F1", "F2", "F3", "F4a", "F4b", "F5"]
FEATURES = Param(
    "The feature groups of a model trained from scratch. F1 to F4b are those of Halgrim et al.: words, their "
    "properties with parts of speech, the previous tag, names from training, and `name_lists`. F5 is ours."
)
NAME_LISTS = {"F4a": "trained_names", "F4b": "listed_names"}


def name_lists_of(model: Model) -> dict[str, KeyIndex]:
    return {name: KeyIndex(model.arrays[name]) for name in NAME_LISTS.values() if name in model.arrays}


class TaggingStage(ModelStage):
    """Tags tokens. Its `task` is also the source of its annotations."""

    word_tables = TAGGER_TABLES

    greedy: Annotated[bool, Param("Take the best tag token by token, instead of the best well-formed sequence.")] = (
        False
    )
    features: tuple[FeatureGroup, ...]
    name_lists: Annotated[tuple[Path, ...], Param("For training with F4b: files of drug names, one a line.")] = (
        NDC_NAMES,
    )

    def initialize(self) -> None:
        self._tagger = Tagger.load(self.model, self.task)
        self._name_lists, self._tables = name_lists_of(self._tagger.model), self._tagger.model.tables

    def passage(self, note: Note, name_lists: dict[str, KeyIndex]) -> Passage:
        """Builds the tagger's input for a note, in training too."""
        raise NotImplementedError
