"""Weighs the trigger phrases around a list of drugs and a list of conditions."""

from bisect import bisect_left
from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from casflow.annotators.shared.mention_lists import MentionList, MentionLists
from casflow.annotators.shared.phrases import PhraseFinder
from casflow.annotators.triggers.rules import PHRASE_SEPARATOR, TriggerRule

# What is left of a trigger's strength across a sentence boundary, and past each other list of mentions.
_PER_SENTENCE = 0.8
_PER_LIST = 0.75
# And where a nearer list, or the end of the sentence, comes between the trigger and what it points forward to.
_OVERSHOT = 0.55
_NEW_TOPIC = 0.5
_PHRASES_BESIDE = 3
_PHRASES_BETWEEN = 16
_FAINTEST = 0.05
_ORDERS_IF_DRUG_FIRST = ("trigger drug event", "drug trigger event", "drug event trigger")
_ORDERS_IF_EVENT_FIRST = ("trigger event drug", "event trigger drug", "event drug trigger")


class Evidence(NamedTuple):
    strength: float
    rule: TriggerRule
    first: int
    stop: int


class Verdict(NamedTuple):
    trigger: Evidence | None
    strength: float
    denial: float


class TriggerTable:
    def __init__(self, rules: Sequence[TriggerRule]) -> None:
        self.phrases = PhraseFinder((phrase, rule) for rule in rules for phrase in rule.phrases.split(PHRASE_SEPARATOR))
        self.companions = PhraseFinder(
            (phrase, rule.id) for rule in rules for phrase in rule.needs.split(PHRASE_SEPARATOR)
        )


class TriggerScorer:
    """The triggers of one document, in the sentences that hold a listed mention."""

    def __init__(self, table: TriggerTable, mentions: MentionLists) -> None:
        self._table, self._mentions = table, mentions
        self._spans = {each.sentence: mentions.sentence_tokens(each.sentence) for each in mentions.lists}
        norms = mentions.tokens.norms
        self._found = [
            match for span in self._spans.values() for match in table.phrases.find(norms, span.start, span.stop)
        ]
        self._firsts = [first for first, _, _ in self._found]
        self._companions: dict[int, set[str]] = {}

    def evidence(self, drugs: MentionList, events: MentionList) -> list[Evidence]:
        """Every rule whose phrase stands where its direction says, weakened by distance."""
        left, right = (drugs, events) if drugs.index < events.index else (events, drugs)
        apart = _PER_SENTENCE ** (right.sentence - left.sentence)
        if self._mentions.new_topic(left, right):
            apart *= _NEW_TOPIC
        crowded = _PER_LIST ** (right.index - left.index - 1)
        before, between, after = _ORDERS_IF_DRUG_FIRST if left is drugs else _ORDERS_IF_EVENT_FIRST
        gap = max(right.first - left.stop, 0)
        found = []
        # A trigger that starts before this token has something else to point to.
        approach = max(self._mentions.lists[right.index - 1].stop - 1, self._spans[right.sentence].start)
        for first, stop, rules in self._near(left, right):
            if stop <= left.first:
                order, gaps = before, (left.first - stop, gap)
            elif first >= right.stop:
                order, gaps = after, (gap, first - right.stop)
            elif stop > left.stop and first < right.first:
                order, gaps = between, (max(first - left.stop, 0), max(right.first - stop, 0))
            else:
                order, gaps = "drug event" if left is drugs and first >= right.first else "", (gap, 0)
            for rule in rules:
                if rule.direction == "anywhere":
                    strength = rule.strength * apart
                elif rule.direction == order or (rule.direction == "between" and order is between):
                    strength = rule.strength * 0.5 ** (
                        (gaps[0] / rule.first_gap) ** 2 + (gaps[1] / rule.second_gap) ** 2
                    )
                    if rule.role == "suggests":
                        strength *= apart * crowded * (_OVERSHOT if order is between and first < approach else 1)
                else:
                    continue
                if strength >= _FAINTEST and (not rule.needs or self._has_companion(rule, left, right)):
                    found.append(Evidence(strength, rule, first, stop))
        return found

    def _near(self, left: MentionList, right: MentionList) -> list[tuple[int, int, list[TriggerRule]]]:
        firsts = self._firsts
        start, end = bisect_left(firsts, left.first), bisect_left(firsts, right.stop)
        low = max(bisect_left(firsts, self._spans[left.sentence].start), start - _PHRASES_BESIDE)
        high = min(bisect_left(firsts, self._spans[right.sentence].stop), end + _PHRASES_BESIDE)
        if end - start <= _PHRASES_BETWEEN:
            return self._found[low:high]
        return self._found[low : start + _PHRASES_BETWEEN // 2] + self._found[end - _PHRASES_BETWEEN // 2 : high]

    def _has_companion(self, rule: TriggerRule, left: MentionList, right: MentionList) -> bool:
        for sentence in (left.sentence, right.sentence):
            if sentence not in self._companions:
                span = self._spans[sentence]
                matches = self._table.companions.find(self._mentions.tokens.norms, span.start, span.stop)
                self._companions[sentence] = {rule_id for _, _, ids in matches for rule_id in ids}
            if rule.id in self._companions[sentence]:
                return True
        return False


def weigh(evidence: Iterable[Evidence], facts: Container[str]) -> Verdict:
    """The strongest trigger, less what speaks against it. `facts` are what a rule's `when` can ask of the pair."""
    best, left_over, denial = None, 1.0, 0.0
    for each in evidence:
        if each.rule.when and each.rule.when not in facts:
            continue
        if each.rule.role == "opposes":
            left_over *= 1 - each.strength
        elif each.rule.role == "denies":
            denial = max(denial, each.strength)
        elif best is None or each.strength > best.strength:
            best = each
    strength = best.strength * left_over if best else 0.0
    return Verdict(best, strength, denial) if strength >= _FAINTEST else Verdict(None, 0.0, denial)
