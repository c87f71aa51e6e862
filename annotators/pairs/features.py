"""Builds the features of a candidate pair."""

from collections import defaultdict
from collections.abc import Sequence

from casflow.annotators.pairs.wording import Wording, Words
from casflow.annotators.shared.enumerations import Enumerations
from casflow.annotators.shared.items import Entries
from casflow.annotators.shared.mention_lists import MentionList, MentionLists
from casflow.annotators.shared.pharmacology import Expectation, name_of
from casflow.annotators.shared.sections import Sections
from casflow.annotators.shared.topics import Topics
from casflow.pipeline import Cas
from casflow.typesystems import CandidatePair, Condition, Drug, status_of
from casflow.typesystems.values import ENDING_ACTIONS, Action, Status

CAUSES = "causes"
CLASSES = ("unrelated", CAUSES)
_GRADES_PER_UNIT, _SURE = 3.4, 0.8
_LONGEST_CONDITION = 8
_HEADING_WITHIN = 12


def _grade(strength: float) -> int:
    """Grades a trigger's strength as none, weak, fair or strong, from 0 to 3."""
    return int(strength * _GRADES_PER_UNIT)


def _fate(drug: Drug) -> str:
    if (status := status_of(drug)) != Status.GIVEN:
        return status
    return Action.STOPPED if drug.action in ENDING_ACTIONS else drug.action or drug.context or ""


class PairFeatures:
    """The features of one document's pairs. What lists of mentions share is worked out once."""

    def __init__(self, cas: Cas, pairs: Sequence[CandidatePair], words: Words) -> None:
        self._words, self._topics, self._entries = words, cas.tokens.derive(Topics), Entries(cas)
        self._mentions = MentionLists(cas, pairs, words.regimen)
        self._wording, self._sections = Wording(cas, self._mentions, words), Sections(cas)
        self._enumerations = Enumerations(cas, self._mentions)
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

    def is_claimed(self, pair: CandidatePair, expectation: Expectation) -> bool:
        """Whether the condition belongs to another drug, or to another item of a list."""
        list_of = self._mentions.list_of
        if self._mentions.is_claimed(list_of[id(pair.drug)], list_of[id(pair.condition)]):
            return True
        return self._enumerations.separate(pair, expectation)

    def of(self, pair: CandidatePair, expectation: Expectation) -> list[str]:
        drug, condition, strength = pair.drug, pair.condition, pair.triggerStrength or 0.0
        reaction, known, indication = expectation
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
            *self._in_context(pair, drugs, conditions, "known" if known else "typical" if reaction else "other"),
            *[
                f"condition kind {kind}{fate}"
                for kind in self._words.outline(words)
                for fate in ("", f" {_fate(drug)}")
            ],
        ]

    def _in_context(self, pair: CandidatePair, drugs: MentionList, conditions: MentionList, kind: str) -> list[str]:
        """How the wording counts for this `kind` of condition, and for these members of the two lists."""
        drug, condition, wording = pair.drug, pair.condition, self._wording
        order, grade = self._of_lists(drugs, conditions)[0], _grade(pair.triggerStrength or 0.0)
        topics = min(abs(self._topics.at(drug.begin) - self._topics.at(condition.begin)), 2)
        place = next((at for at, each in enumerate(conditions.members[:2]) if each is condition), 2)
        is_value, is_allergy = condition.source == "values", drug.status == Status.ALLERGY
        crowding, named_back = wording.crowding(drugs, conditions), wording.is_named_back(drug, conditions)
        entries = self._entries.at(drug.begin), self._entries.at(condition.begin)
        is_alone = self._is_alone(drugs)
        kinds = " ".join(str(each and each.kind) for each in entries)
        return [
            f"entries {kinds} {entries[0] is entries[1]} {kind != 'other'}",
            f"{kind} topics {topics} {order}",
            f"{kind} distance {pair.distance} {topics}",
            f"{kind} trigger {pair.trigger}",
            f"{kind} member {place} {grade}",
            f"{kind} crowding {order} {crowding}",
            f"{kind} value {is_value} {grade}",
            f"{kind} fate {_fate(drug)} {order} {topics}",
            f"allergy {is_allergy} {order} {crowding}",
            f"{kind} {order} {topics} alone {is_alone} heading {self._is_heading(conditions)}",
            *[f"{order} {topics} alone near {each}" for each in wording.kinds_beside(drugs) if is_alone],
            *[f"named back {named_back} {each}" for each in (order, kind, grade, "") if named_back is not None],
            f"{order} blamed on {wording.blamed_on(conditions, drugs)}",
            *[f"{kind} {order[:2]} drug near {each}" for each in wording.kinds_beside(drugs)],
            *[f"{kind} {order[:2]} condition near {each}" for each in wording.kinds_beside(conditions)],
        ]

    def _is_alone(self, drugs: MentionList) -> bool:
        """Whether their sentence has no condition beside them, so that "due to" there looks back."""
        beside = self._mentions.lists[max(drugs.index - 1, 0) : drugs.index + 2]
        return all(each.is_drug or each.sentence != drugs.sentence for each in beside)

    def _is_heading(self, conditions: MentionList) -> bool:
        """Whether they open a topic, as the name of a problem does."""
        begin = conditions.members[0].begin
        return begin < _HEADING_WITHIN or self._topics.at(begin - _HEADING_WITHIN) != self._topics.at(begin)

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
