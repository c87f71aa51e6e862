"""Which mentions of one sentence each cue reaches."""

from collections.abc import Iterator
from typing import NamedTuple

from casflow.annotators.shared.cues.rules import CueRule, CueTable
from casflow.pipeline.cas import Tokens

MENTION = "\0"
"""Stands for each token of a mention, so that no cue is found inside one."""

_CONJUNCTIONS = frozenset(["and", "or", "nor", "&", "+", "/", "vs", "versus"])
_LINKS = _CONJUNCTIONS | {","}
_SINGULAR_VERBS = frozenset(["is", "was", "has"])
_VERBS = _SINGULAR_VERBS | {"are", "were", "have", "had", "will", "persists", "persisted", "remains", "remained"}
_VERBS |= {"developed", "occurred", "appeared", "began", "started", "continues", "continued", "resolved", "improved"}
_CLOSERS = frozenset(".,;)]|")
_CELL_OPENERS = frozenset("|-:(,[>=;")
_SHORT_REACH = 3
_DEEPEST_BRACKET = 2


class Claim(NamedTuple):
    """A rule that applies to a mention, with the tokens of its cue. A section's rule has no tokens."""

    rule: CueRule
    first: int = 0
    stop: int = 0
    rank: int = 0
    """0 for the mention nearest to the cue, 1 for the rest of its list, 2 from a list's lead-in, 3 from a section."""


class Passage:
    """One sentence, as tokens `first` to `stop` of a note whose mentions are masked in `words`."""

    def __init__(self, table: CueTable, tokens: Tokens, words: list[str], first: int, stop: int) -> None:
        self._table, self._tokens, self._words, self.first, self.stop = table, tokens, words, first, stop
        self._cues: dict[int, tuple[int, list[CueRule]]] = {}

    def claims(self, matches: list[tuple[int, int, list[CueRule]]]) -> dict[int, list[Claim]]:
        """The claims on each masked token, and under `self.stop` those still open at the end of the sentence."""
        self._cues = {first: (stop, self._applicable(first, stop, rules)) for first, stop, rules in matches}
        found: dict[int, list[Claim]] = {}
        everywhere: dict[str, Claim] = {}
        for first, (stop, rules) in self._cues.items():
            for rule in rules:
                if rule.scope == "sentence":
                    everywhere.setdefault(rule.role, Claim(rule, first, stop, 1))
                for position, rank in self._reached(rule, first, stop):
                    found.setdefault(position, []).append(Claim(rule, first, stop, rank))
        if everywhere:
            for position in range(self.first, self.stop):
                if self._words[position] is MENTION:
                    found.setdefault(position, []).extend(everywhere.values())
        return found

    def _applicable(self, first: int, stop: int, rules: list[CueRule]) -> list[CueRule]:
        """Rules whose `when` holds displace those that have none."""
        special = [rule for rule in rules if rule.when and self._holds(rule.when, first, stop)]
        return special or [rule for rule in rules if not rule.when]

    def _holds(self, when: str, first: int, stop: int) -> bool:
        words, tokens = self._words, self._tokens
        if when == "closing":
            return stop == self.stop or words[stop] in _CLOSERS or self._opens_next_question(first, stop)
        if first == self.first:
            return when == "opening"
        if when == "opening":
            return not words[first - 1].isalnum() and words[first - 1] is not MENTION
        gap = tokens.text[tokens.ends[first - 1] : tokens.begins[first]]
        is_cell = words[first - 1] in _CELL_OPENERS or gap.startswith(("  ", "\t"))
        return is_cell and not self._has_object(stop, 1)

    def _opens_next_question(self, first: int, stop: int) -> bool:
        """In "Rash: No Fever: Yes", the word after an answer belongs to the next question."""
        words = self._words
        if first == self.first or words[first - 1] not in (":", "?"):
            return False
        label = words[stop : min(stop + 4, self.stop)]
        return words[first - 1] in label and all(word is MENTION for word in label[: label.index(words[first - 1])])

    def _reached(self, rule: CueRule, first: int, stop: int) -> list[tuple[int, int]]:
        scope = rule.scope
        if scope == "either":
            scope = "forward" if self._has_object(stop, rule.reach, first) else "backward"
        if scope == "forward":
            return list(self._forward(rule, first, stop))
        if scope != "backward":
            return []
        reached = list(self.backward(rule, first))
        is_lead_in = self._words[self.stop - 1] == ":" and self.stop - stop <= 1 + _SHORT_REACH
        return reached or ([(self.stop, 0)] if is_lead_in else [])

    def _has_object(self, position: int, reach: int, cue: int | None = None) -> bool:
        """Whether a mention follows in the same phrase. A passive verb ("was held for ...") takes none."""
        words, fillers = self._words, self._table.fillers
        is_passive = cue is not None and cue > self.first and words[cue - 1] in ("was", "were", "been", "is", "be")
        if position == self.stop or (is_passive and words[position] not in ("on", MENTION)):
            return False
        if words[position] == ":":
            position += 1
        elif words[position] in "(-|":
            return False
        for at in range(position, min(position + 16, self.stop)):
            word = words[at]
            if word is MENTION:
                return True
            reach -= word.isalpha() and word not in fillers
            if reach < 0 or word in ("and", ",", ";", ")", "|") or self._barrier(at, None):
                return False
        return False

    def _barrier(self, position: int, role: str | None) -> str:
        """The kind of barrier to a role that starts here, if any. Without a role, only those to every role count."""
        barriers = self._table.barriers
        if self._words[position] in barriers.first_words and (
            match := barriers.match(self._words, position, self.stop)
        ):
            for rule in match[2]:
                if not rule.role or (role is not None and role in rule.role.split()):
                    return rule.scope
        return ""

    def _forward(self, rule: CueRule, first: int, start: int) -> Iterator[tuple[int, int]]:
        words, fillers, list_reach = self._words, self._table.fillers, self._table.list_reach
        left, rank, depth, is_paused, link, has_reached = rule.reach, 0, 0, False, "", False
        is_subject = words[first] in ("no", "neither") and _VERBS.isdisjoint(words[max(self.first, first - 3) : first])
        if start < self.stop - 1 and words[start] == ":":
            start += 1
        for position in range(start, self.stop):
            word = words[position]
            if word is MENTION:
                if link in (",", "and") and not is_subject and self._is_subject(position):
                    return
                if not is_paused:
                    yield position, rank
                    has_reached, link, left = True, "", rule.reach if list_reach is None else list_reach
            elif word in "([":
                depth += 1
                if depth > _DEEPEST_BRACKET:
                    return
            elif word in ")]":
                depth -= 1
                if depth < 0:
                    return
            elif not depth:
                if word == ":" and position == self.stop - 1:
                    if not is_paused:
                        yield self.stop, 0
                    return
                if position in self._cues and self._takes_over(position, rule, has_reached):
                    return
                barrier = self._barrier(position, rule.role)
                if barrier == "pause":
                    is_paused = True
                elif barrier:
                    return
                elif word in _LINKS:
                    if not has_reached and rule.reach <= _SHORT_REACH and word in (",", "and"):
                        return
                    is_paused, link, rank = is_paused and word in ("and", "/"), word, int(has_reached)
                    continue
                if word.isalpha() and word not in fillers:
                    left -= 1
                    if left < 0:
                        return

    def _takes_over(self, position: int, rule: CueRule, in_list: bool) -> bool:
        """A later cue ends this one's scope if it has the same role or, in a tight list, any role."""
        others = self._cues[position][1]
        if in_list and self._table.list_reach is not None:
            return any(other.scope != "pseudo" for other in others)
        return any(other.role == rule.role and other.scope != "pseudo" for other in others)

    def _is_subject(self, position: int) -> bool:
        """Whether the mention here has a verb of its own, as the cough in "denies fever and cough is better"."""
        while position < self.stop and self._words[position] is MENTION:
            position += 1
        return position < self.stop and self._words[position] in _VERBS

    def backward(self, rule: CueRule, start: int) -> Iterator[tuple[int, int]]:
        """The nearest mention before a cue, and the list that it closes."""
        words, fillers = self._words, self._table.fillers
        left, depth, rank, is_list, is_single = rule.reach, 0, -1, False, bool(rule.when)
        link = ""
        for position in range(start - 1, self.first - 1, -1):
            word = words[position]
            if word is MENTION:
                if rank < 0 or words[position + 1] is not MENTION:
                    if rank >= 0 and not link and not depth:
                        return
                    rank, link, left = int(rank >= 0 and link not in ("(", "/", "")), "", self._table.list_reach or 2
                yield position, rank
            elif word in ")]":
                depth += 1
                if depth > _DEEPEST_BRACKET:
                    return
            elif word in "([":
                link = "(" if depth else link
                depth = max(depth - 1, 0)
            elif not depth:
                if position in self._cues and (rank >= 0 or self._takes_over(position, rule, False)):
                    return
                if rank < 0:
                    is_single = is_single or word in _SINGULAR_VERBS
                    if (
                        word not in (":", "-", "|")
                        and word not in fillers
                        and self._barrier(position, rule.role) == "end"
                    ):
                        return
                elif word in _LINKS:
                    is_list = is_list or word != ","
                    if word != "/" and (is_single or not is_list):
                        return
                    link = word
                elif word in _VERBS or self._barrier(position, rule.role):
                    return
                if word.isalpha() and word not in fillers and word not in _LINKS:
                    left -= 1
                    if left < 0:
                        return

    def resets(self, role: str) -> int:
        """The token from which a section or a lead-in no longer gives this role."""
        starts = self._table.barriers.first_words
        positions = (at for at in range(self.first, self.stop) if self._words[at] in starts)
        return next((at for at in positions if self._barrier(at, role) == "reset"), self.stop)
