from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from casflow.annotators.pairs.claims import WEIGHTS, ClaimFeatures, claims_of, probability_of
from casflow.annotators.pairs.features import CAUSES, PairFeatures
from casflow.annotators.pairs.wording import WORD_CLASSES, Words
from casflow.annotators.shared.candidates import is_possible
from casflow.annotators.shared.model_stage import ClassifyingStage
from casflow.annotators.shared.pharmacology import Expectation, Pharmacology
from casflow.annotators.shared.topics import Topics
from casflow.annotators.shared.word_classes import SIG_WORDS
from casflow.pipeline import Cas, Param
from casflow.typesystems import CandidatePair, Section, Sentence, Token

_FAINT_TRIGGER = 0.2
_CLOSE, _BESIDE = 100, 12  # characters; the second for what the drug is known to treat


class PairClassifier(ClassifyingStage):
    """Gives each candidate pair the probability that its drug caused its condition, by a MaxEnt model.

    It tells a reaction from an indication, another cause, counselling and a denied effect. A second one then weighs all
    that the note says of each suspect and harm, against its rivals.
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
        self._claim_weights = self._classifier.model.facts.get(WEIGHTS)

    def process(self, cas: Cas) -> None:
        pairs = cas.select(CandidatePair)
        for pair in pairs:
            pair.confidence, pair.source = 0.0, "model"
        judged = list(self._classifier.judge(CAUSES, describe_pairs(cas, self._pharmacology, self._words)))
        for pair, probability in judged:
            pair.confidence = round(probability, 3)
        if self._claim_weights and (claims := claims_of(judged)):
            features = ClaimFeatures(cas, claims, self._pharmacology)
            for claim in claims:
                probability = probability_of(features.of(claim), self._claim_weights)
                for pair, own in claim.pairs:
                    pair.confidence = round(probability * own / claim.probability, 3)


def describe_pairs(cas: Cas, pharmacology: Pharmacology, words: Words) -> Iterator[tuple[CandidatePair, list[str]]]:
    """The pairs that can be events, each with its features."""
    pairs, features, expect = cas.select(CandidatePair), None, pharmacology.expectations()
    for pair in filter(is_possible, pairs):
        expectation = expect(pair.drug, pair.condition)
        if _can_win(cas, pair, expectation):
            features = features or PairFeatures(cas, pairs, words)
            if not features.is_claimed(pair, expectation):
                yield pair, features.of(pair, expectation)


def _can_win(cas: Cas, pair: CandidatePair, expectation: Expectation) -> bool:
    """A pair needs a trigger, a known effect, or else its two mentions close together."""
    if (pair.triggerStrength or 0) >= _FAINT_TRIGGER or expectation.known_effect:
        return True
    if (pair.distance or 0) > expectation.reaction:
        return False
    drug, topics = pair.drug, cas.tokens.derive(Topics)
    gap = max(drug.begin - pair.end, pair.begin - drug.end)
    return gap <= (_BESIDE if expectation.indication else _CLOSE) and topics.at(drug.begin) == topics.at(pair.begin)
