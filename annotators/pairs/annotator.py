from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from casflow.annotators.pairs.features import CAUSES, PairFeatures
from casflow.annotators.pairs.genre import as_literature, is_literature
from casflow.annotators.pairs.wording import WORD_CLASSES, Words
from casflow.annotators.shared.candidates import is_possible
from casflow.annotators.shared.model_stage import ClassifyingStage
from casflow.annotators.shared.pharmacology import Pharmacology
from casflow.annotators.shared.word_classes import SIG_WORDS
from casflow.pipeline import Cas, Param
from casflow.typesystems import CandidatePair, Section, Sentence, Token


class PairClassifier(ClassifyingStage):
    """Gives each candidate pair the probability that its drug caused its condition, by a MaxEnt model.

    It tells a reaction from an indication, another cause, counselling and a denied effect.
    """

    task = "pairs"
    word_tables = (WORD_CLASSES, SIG_WORDS)
    reads = (Token, Sentence, Section, CandidatePair.triggerStrength)
    writes = (CandidatePair.confidence, CandidatePair.source)
    trainer = "casflow.annotators.pairs.training:PairTrainer"

    model: Annotated[Path, Param("The classifier's weights.")] = Path(__file__).with_name("model.npz")
    extra_pharmacology: Annotated[tuple[Path, ...], Param("More tables of what drugs cause and treat.")] = ()

    def initialize(self) -> None:
        super().initialize()
        self._pharmacology, self._words = Pharmacology(self.extra_pharmacology), Words(self._tables)

    def process(self, cas: Cas) -> None:
        pairs = cas.select(CandidatePair)
        if not pairs:
            return
        for pair in pairs:
            pair.confidence, pair.source = 0.0, "model"
        described = describe_pairs(cas, self._pharmacology, self._words, is_literature(cas))
        for pair, probability in self._classifier.judge(CAUSES, described):
            pair.confidence = round(probability, 3)


def describe_pairs(
    cas: Cas, pharmacology: Pharmacology, words: Words, literature: bool
) -> Iterator[tuple[CandidatePair, list[str]]]:
    """The pairs that can be events, each with its features."""
    pairs = cas.select(CandidatePair)
    if possible := list(filter(is_possible, pairs)):
        features = PairFeatures(cas, pairs, pharmacology, words)
        for pair in possible:
            yield pair, as_literature(features.of(pair)) if literature else features.of(pair)
