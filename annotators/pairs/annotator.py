from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Annotated

from casflow.annotators.maxent.classifier import Classifier
from casflow.annotators.pairs.features import CAUSES, TASK, PairFeatures
from casflow.annotators.pairs.genre import Genre, as_literature
from casflow.annotators.shared.candidates import is_possible
from casflow.annotators.shared.pharmacology import Pharmacology
from casflow.pipeline import Annotator, Cas, Param
from casflow.typesystems import CandidatePair, Section, Sentence, Token

# Scoring this many pairs at a time bounds the memory that a huge note takes.
_BATCH = 512


class PairClassifier(Annotator):
    """Gives each candidate pair the probability that its drug caused its condition, by a MaxEnt model.

    It tells a reaction from an indication, another cause, counselling and a denied effect.
    """

    reads = (Token, Sentence, Section, CandidatePair.triggerStrength)
    writes = (CandidatePair.confidence, CandidatePair.source)
    trainer = "casflow.annotators.pairs.training:PairTrainer"

    model: Annotated[Path, Param("The classifier's weights.")] = Path(__file__).with_name("model.npz")
    extra_pharmacology: Annotated[tuple[Path, ...], Param("More tables of what drugs cause and treat.")] = ()

    def initialize(self) -> None:
        self._classifier = Classifier.load(self.model, TASK)
        self._genre, self._pharmacology = Genre(), Pharmacology(self.extra_pharmacology)

    def process(self, cas: Cas) -> None:
        pairs = cas.select(CandidatePair)
        if not pairs:
            return
        for pair in pairs:
            pair.confidence, pair.source = 0.0, "model"
        described = describe_pairs(cas, self._pharmacology, self._genre.is_literature(cas))
        while batch := list(islice(described, _BATCH)):
            probabilities = self._classifier.probability_of(CAUSES, [features for _, features in batch])
            for (pair, _), probability in zip(batch, probabilities, strict=True):
                pair.confidence = round(probability, 3)


def describe_pairs(
    cas: Cas, pharmacology: Pharmacology, is_literature: bool
) -> Iterator[tuple[CandidatePair, list[str]]]:
    """The pairs that can be events, each with its features."""
    pairs = cas.select(CandidatePair)
    if possible := list(filter(is_possible, pairs)):
        features = PairFeatures(cas, pairs, pharmacology)
        for pair in possible:
            yield pair, as_literature(features.of(pair)) if is_literature else features.of(pair)
