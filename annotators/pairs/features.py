"""Builds the features of a candidate pair."""

from collections import defaultdict
from collections.abc import Sequence

from casflow.annotators.pairs.wording import Wording, Words
from casflow.annotators.shared.mention_lists import MentionList, MentionLists
from casflow.annotators.shared.pharmacology import Pharmacology, name_of
from casflow.annotators.shared.sections import Sections
from casflow.pipeline import Cas
from casflow.typesystems import CandidatePair, Condition, Drug, status_of
from casflow.typesystems.values import ENDING_ACTIONS, Action, Status

CAUSES = "causes"
CLASSES = ("unrelated", CAUSES)
# From this many sentences apart, a pair with no trigger and no known effect is hardly ever an event.
_REMOTE = 2
_GRADES_PER_UNIT, _SURE = 3.4, 0.8
_LONGEST_CONDITION = 8


def _grade(strength: float) -> int:
    """Grades a trigger's strength as none, weak, fair or strong, from 0 to 3."""
    return int(strength * _GRADES_PER_UNIT)


def _fate(drug: Drug) -> str:
    if (status := status_of(drug)) != Status.GIVEN:
        return status
    return Action.STOPPED if drug.action in ENDING_ACTIONS else drug.action or drug.context or ""


class PairFeatures:
    """The features of one document's pairs. What lists of mentions share is worked out once."""

    def __init__(self, cas: Cas, pairs: Sequence[CandidatePair], pharmacology: Pharmacology, words: Words) -> None:
        self._pharmacology = pharmacology
        self._mentions = MentionLists(cas, pairs, words.regimen)
        self._wording, self._sections = Wording(cas, self._mentions, words), Sections(cas)
        self._fates: dict[str, set[str]] = defaultdict(set)
        for drug in cas.select(Drug):
            self._fates[name_of(drug)].add(_fate(drug))
        # The strongest trigger of each mention, ingredient, and ingredient with condition.
        self._strongest: dict[object, float] = defaultdict(float)
        for pair in pairs:
            if strength := pair.triggerStrength:
                ingredient = name_of(pair.drug)
                for key in (id(pair.drug), id(pair.condition), ingredient, (ingredient, name_of(pair.condition))):
                    self._strongest[key] = max(self._strongest[key], strength)
        self._around: dict[MentionList, list[str]] = {}
        self._conditions: MentionList | None = None
        self._shared: dict[MentionList, tuple[str, list[str]]] = {}

    def of(self, pair: CandidatePair) -> list[str]:
        drug, condition, strength = pair.drug, pair.condition, pair.triggerStrength or 0.0
        reaction, known, indication = self._pharmacology.expect(drug, condition)
        if (pair.distance or 0) >= _REMOTE and not (strength or known):
            return ["remote", f"remote {reaction} {_fate(drug)}"]
        drugs, conditions = self._mentions.list_of[id(drug)], self._mentions.list_of[id(condition)]
        (order, shared), grade, strongest = self._of_lists(drugs, conditions), _grade(strength), self._strongest
        ingredient, name, expected = name_of(drug), name_of(condition), f"expected {known} {indication}"
        span = self._mentions.tokens_of[id(condition)][-_LONGEST_CONDITION:]
        words = self._mentions.tokens.norms[span.start : span.stop]
        return [
            *shared,
            f"trigger {pair.trigger}",
            f"trigger {order} {grade}",
            f"trigger {grade} {reaction}",
            *[f"trigger above {step}" for step in range(0, round(strength * 10), 2)],
            f"negation {pair.negationStrength}",
            f"{expected} {reaction}",
            f"{expected} {order}",
            f"{expected} trigger {grade}",
            f"{expected} {drug.action}",
            f"reaction {reaction} {order}",
            f"condition {name}",
            f"condition amid {self._neighbours(condition)}",
            f"drug amid {self._neighbours(drug)}",
            f"condition ends {''.join(words)[-4:]}",
            f"condition is {bool(condition.uncertain)} {bool(condition.historical)}",
            f"condition sure {bool(condition.name)} {(condition.confidence or 1) > _SURE}",
            *[f"condition word {word}" for word in words],
            f"drug {ingredient}",
            f"drug {_fate(drug)} {order}",
            *[f"drug elsewhere {fate} {reaction}" for fate in sorted(self._fates[ingredient])],
            f"pair {ingredient} {name}",
            f"place {order} {min(len(drugs.members), 4)} {drug is drugs.members[0]} {drug is drugs.members[-1]}",
            f"rival drug {_grade(strongest[id(condition)])} {grade} {strongest[id(condition)] > strength}",
            f"other event {_grade(strongest[id(drug)])} {grade} {bool(pair.distance)} {reaction}",
            f"ingredient elsewhere {_grade(strongest[ingredient])} {grade}",
            f"pair elsewhere {_grade(strongest[ingredient, name])} {grade}",
        ]

    def _neighbours(self, mention: Drug | Condition) -> str:
        span, norms = self._mentions.tokens_of[id(mention)], self._mentions.tokens.norms
        return " ".join([*norms[max(span.start - 1, 0) : span.start], "|", *norms[span.stop : span.stop + 1]])

    def _of_lists(self, drugs: MentionList, conditions: MentionList) -> tuple[str, list[str]]:
        """The arrangement of two lists, and the features that all pairs between them share."""
        if conditions is not self._conditions:  # pairs come in the order of their conditions
            self._conditions, self._shared = conditions, {}
        if drugs not in self._shared:
            order = self._wording.arrangement(drugs, conditions)
            around = self._of_list(drugs) + self._of_list(conditions)
            ordered = [order + feature for feature in around]
            self._shared[drugs] = order, self._wording.between(drugs, conditions) + around + ordered
        return self._shared[drugs]

    def _of_list(self, mentions: MentionList) -> list[str]:
        if mentions not in self._around:
            section = self._sections.at(mentions.members[0].begin)
            self._around[mentions] = [
                *self._wording.around(mentions),
                f"section {mentions.is_drug} {[section.category] if section else []}",
                f"members {mentions.is_drug} {min(len(mentions.members), 5)}",
            ]
        return self._around[mentions]
