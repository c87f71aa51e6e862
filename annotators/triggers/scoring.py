"""Weighs the trigger phrases around a list of drugs and a list of conditions."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from casflow.annotators.shared.layout import sentence_tokens
from casflow.annotators.shared.mention_lists import MentionList, MentionLists
from casflow.annotators.shared.phrases import Notation, PhraseFinder
from casflow.annotators.triggers.rules import TriggerRule

# What is left of a trigger's strength ...
_PER_SENTENCE = 0.7
_NEW_TOPIC = 0.5  # across the start of the next numbered problem
_PER_LIST = 0.75  # past each other list of mentions
_RIVALLED = 0.7  # where one of those could take the first list's place
_OVERSHOT = 0.55  # where one of those, or a full stop, follows the trigger

_PHRASES_BESIDE = 3
_PHRASES_BETWEEN = 16
_FAINTEST = 0.05
_TOO_FAR = 0.2  # lists in different sentences, between which less than this would be left of any trigger
_ORDERS_IF_DRUG_FIRST = ("trigger drug event", "drug trigger event", "drug event trigger")
_ORDERS_IF_EVENT_FIRST = ("trigger event drug", "event trigger drug", "event drug trigger")
_BETWEEN = ("drug trigger event", "event trigger drug")
_ORDERS_OF = {"between": _BETWEEN, "anywhere": (*_ORDERS_IF_DRUG_FIRST, *_ORDERS_IF_EVENT_FIRST, "drug event", "")}

RulesByOrder = dict[str, list[TriggerRule]]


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
        by_phrase: dict[tuple[str, ...], RulesByOrder] = defaultdict(dict)
        for rule in rules:
            for phrase in Notation.TRIGGERS.phrases(rule.phrases):
                for order in _ORDERS_OF.get(rule.direction, [rule.direction]):
                    by_phrase[phrase].setdefault(order, []).append(rule)
        self.phrases = PhraseFinder((" ".join(words), by_order) for words, by_order in by_phrase.items())
        needed = [
            (f" {' '.join(words)} ", rule.id) for rule in rules for words in Notation.TRIGGERS.phrases(rule.needs)
        ]
        # Only the longest phrase is found, so it also stands for those within it.
        self.companions = PhraseFinder(
            (phrase, rule) for phrase in dict(needed) for part, rule in needed if part in phrase
        )


class TriggerScorer:
    """Finds and scores the triggers of one document, in the sentences that hold a listed mention."""

    def __init__(self, table: TriggerTable, mentions: MentionLists) -> None:
        self._table, self._mentions = table, mentions
        tokens, sentences, norms = mentions.tokens, mentions.sentences, mentions.tokens.norms
        self._spans = {each.sentence: sentence_tokens(tokens, sentences, each.sentence) for each in mentions.lists}
        self._found = [
            match for span in self._spans.values() for match in table.phrases.find(norms, span.start, span.stop)
        ]
        self._firsts = [first for first, _, _ in self._found]
        self._companions: dict[int, set[str]] = {}

    def evidence(self, drugs: MentionList, events: MentionList) -> list[Evidence]:
        """Every rule whose phrase stands where its direction says, weakened by distance."""
        left, right = (drugs, events) if drugs.index < events.index else (events, drugs)
        apart, crowded = self._apart(left, right), self._crowded(left, right)
        if self._mentions.is_claimed(drugs, events) or (apart < 1 and apart * crowded < _TOO_FAR):
            return []
        # A trigger that starts before this token has something nearer to point to.
        approach = max(self._mentions.lists[right.index - 1].stop - 1, self._spans[right.sentence].start)
        found = []
        for first, stop, (rules,) in self._near(left, right):
            order, first_gap, second_gap = _placement(first, stop, left, right)
            for rule in rules.get(order, ()):
                if rule.direction == "anywhere":
                    strength = rule.strength * apart
                else:
                    halvings = (first_gap / rule.first_gap) ** 2 + (second_gap / rule.second_gap) ** 2
                    strength = rule.strength * 0.5**halvings
                    if rule.role == "suggests":
                        strength *= apart * crowded * (_OVERSHOT if first < approach and order in _BETWEEN else 1)
                if strength >= _FAINTEST and (not rule.needs or self._has_companion(rule, left, right)):
                    found.append(Evidence(strength, rule, first, stop))
        return found

    def _apart(self, left: MentionList, right: MentionList) -> float:
        return _PER_SENTENCE ** (right.sentence - left.sentence) * (
            _NEW_TOPIC if self._mentions.new_topic(left, right) else 1
        )

    def _crowded(self, left: MentionList, right: MentionList) -> float:
        nearest = self._mentions.lists[left.index + 1 : min(right.index, left.index + 4)]
        has_rival = any(each.is_drug is left.is_drug for each in nearest)
        return _PER_LIST ** (right.index - left.index - 1) * (_RIVALLED if has_rival else 1)

    def _near(self, left: MentionList, right: MentionList) -> list[tuple[int, int, list[RulesByOrder]]]:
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


def _placement(first: int, stop: int, left: MentionList, right: MentionList) -> tuple[str, int, int]:
    """The direction in which a phrase stands with two lists, and the two gaps between the three."""
    before, between, after = _ORDERS_IF_DRUG_FIRST if left.is_drug else _ORDERS_IF_EVENT_FIRST
    gap = max(right.first - left.stop, 0)
    if stop <= left.first:
        return before, left.first - stop, gap
    if first >= right.stop:
        return after, gap, first - right.stop
    if stop > left.stop and first < right.first:
        return between, max(first - left.stop, 0), max(right.first - stop, 0)
    return "drug event" if left.is_drug and first >= right.first else "", gap, 0


def weigh(evidence: Iterable[Evidence], facts: Container[str]) -> Verdict:
    """Picks the strongest trigger, less what speaks against it. `facts` are what a rule's `when` can ask."""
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
