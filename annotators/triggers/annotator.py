from itertools import compress
from pathlib import Path
from typing import Annotated

from casflow.annotators.shared.candidates import is_possible
from casflow.annotators.shared.enumerations import Enumerations
from casflow.annotators.shared.mention_lists import MentionList, MentionLists
from casflow.annotators.shared.pharmacology import Expectation, Pharmacology
from casflow.annotators.triggers.rules import TriggerRule
from casflow.annotators.triggers.scoring import Evidence, TriggerScorer, TriggerTable, weigh
from casflow.pipeline import Annotator, Cas, Param
from casflow.pipeline.files.delimited import read_rules
from casflow.typesystems import CandidatePair, Drug, Sentence, Token, Trigger
from casflow.typesystems.values import ENDING_ACTIONS, Status


class TriggerClassifier(Annotator):
    """Scores each candidate pair by the phrases around it, such as "due to", "held in view of" or "treated with".

    A trigger has a direction and a strength, which fades with distance, and speaks for every member of a list.
    """

    reads = (Token, Sentence, CandidatePair)
    writes = (
        Trigger,
        CandidatePair.trigger,
        CandidatePair.triggerStrength,
        CandidatePair.negationStrength,
        CandidatePair.confidence,
        CandidatePair.source,
    )

    table: Annotated[Path, Param("The trigger table.")] = Path(__file__).with_name("triggers.tsv")
    extra_tables: Annotated[tuple[Path, ...], Param("Trigger tables to use as well.")] = ()
    extra_pharmacology: Annotated[
        tuple[Path, ...], Param("More tables of what drugs cause and treat, for the triggers that ask.")
    ] = ()

    def initialize(self) -> None:
        self._table = TriggerTable(read_rules([self.table, *self.extra_tables], TriggerRule))
        self._pharmacology = Pharmacology(self.extra_pharmacology)

    def process(self, cas: Cas) -> None:
        pairs = cas.select(CandidatePair)
        if not pairs:
            return
        mentions = MentionLists(cas, pairs)
        scorer, enumerations = TriggerScorer(self._table, mentions), Enumerations(cas, mentions)
        evidence_for: dict[tuple[MentionList, MentionList], list[Evidence]] = {}
        deciding, expect = [], self._pharmacology.expectations()
        for pair in pairs:
            lists = mentions.list_of[id(pair.drug)], mentions.list_of[id(pair.condition)]
            # A reviewer wants to see the trigger of a denied event, but only in its own sentence.
            is_scored = not pair.distance or is_possible(pair)
            if is_scored and lists not in evidence_for:
                evidence_for[lists] = scorer.evidence(*lists)
            trigger, strength, denial = None, 0.0, 0.0
            if is_scored and (evidence := evidence_for[lists]):
                expectation = expect(pair.drug, pair.condition)
                if not enumerations.separate(pair, expectation):
                    trigger, strength, denial = weigh(evidence, _facts(pair.drug, expectation))
            if trigger:
                deciding.append(trigger)
            pair.trigger = trigger.rule.id if trigger else None
            pair.triggerStrength = round(strength, 1)
            pair.negationStrength = negation = max(pair.negationStrength or 0.0, round(denial, 1))
            pair.confidence = round(strength * (1 - negation**2), 3)
            pair.source = "triggers"
        self._annotate(cas, deciding)

    @staticmethod
    def _annotate(cas: Cas, triggers: list[Evidence]) -> None:
        tokens = cas.tokens
        marked = {trigger.begin for trigger in cas.select(Trigger)}
        for _, rule, first, stop in sorted(triggers, key=lambda trigger: -trigger.strength):
            if (begin := tokens.begins[first]) not in marked:
                marked.add(begin)
                end = tokens.ends[stop - 1]
                cas.create(
                    Trigger, begin=begin, end=end, rule=rule.id, direction=rule.direction, strength=rule.strength
                )


def _facts(drug: Drug, expectation: Expectation) -> list[str]:
    fate = "allergy" if drug.status == Status.ALLERGY else "stopped" if drug.action in ENDING_ACTIONS else "current"
    return [fate, *compress(expectation._fields, expectation)]
