"""Reads and indexes cue tables."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from casflow.annotators.shared.phrases import GROUP, Notation, PhraseFinder
from casflow.annotators.shared.words import split_norms
from casflow.pipeline.errors import ConfigurationError, suggest
from casflow.pipeline.files.delimited import read_rules

Scope = Literal[
    "forward", "backward", "either", "sentence", "previous", "section", "pseudo", "end", "pause", "reset", "filler"
]
_CUES = ("forward", "backward", "either", "sentence", "previous", "pseudo")
_BARRIERS = ("end", "pause", "reset")


class CueRule(msgspec.Struct, frozen=True):
    """A row of a cue table. docs/context.md explains the columns."""

    id: Annotated[str, msgspec.Meta(pattern=r"^\S+$")]
    scope: Scope
    phrase: str
    role: str = ""
    reach: Annotated[int, msgspec.Meta(ge=0)] = 30
    when: Literal["", "opening", "closing", "cell", "after_not", "signed"] = ""
    strength: Annotated[float, msgspec.Meta(ge=0, le=1)] | None = None


class CueTable:
    """The rules for one kind of mention.

    With a `list_reach` lists are tight: at most that many words lie between their members, and no other cue.
    """

    def __init__(
        self, paths: Sequence[Path], roles: Collection[str], disabled: Collection[str], list_reach: int | None = None
    ) -> None:
        self.list_reach = list_reach
        self._table_of = {rule: number for number, path in enumerate(paths) for rule in _read(path, roles)}
        self._has_overrides = len(paths) > 1
        ids = {rule.id for rule in self._table_of}
        if unknown := sorted(set(disabled) - ids):
            raise ConfigurationError(f'disabled_rules: no rule has the id "{unknown[0]}"; {suggest(unknown[0], ids)}')
        rules = [rule for rule in self._table_of if rule.id not in disabled]
        self.cues = _finder(rule for rule in rules if rule.scope in _CUES)
        self.barriers = _finder(rule for rule in rules if rule.scope in _BARRIERS)
        self.resets = _finder(rule for rule in rules if rule.scope == "reset")
        self.looks_ahead = any(rule.scope == "previous" for rule in rules)
        self.sections: dict[str, list[CueRule]] = {}
        for rule in rules:
            for category in rule.phrase.split("|") if rule.scope == "section" else ():
                self.sections.setdefault(category.strip(), []).append(rule)
        self._fillers = frozenset(word for rule in rules if rule.scope == "filler" for word in split_norms(rule.phrase))

    def counts(self, word: str) -> bool:
        """Whether a word counts towards a reach. Numbers, marks and fillers do not."""
        return word not in self._fillers and word.isalpha()

    def latest(self, rules: list[CueRule]) -> list[CueRule]:
        """Keeps, of the rules for one phrase, those of the last table that lists it."""
        if not self._has_overrides:
            return rules
        last = max(map(self._table_of.__getitem__, rules))
        return [rule for rule in rules if self._table_of[rule] == last]


def _finder(rules: Iterable[CueRule]) -> PhraseFinder[CueRule]:
    return PhraseFinder((pattern, rule) for rule in rules for pattern in Notation.CUES.patterns(rule.phrase))


def _read(path: Path, roles: Collection[str]) -> list[CueRule]:
    rules = read_rules(path, CueRule)
    if problems := [f'{path}: rule "{rule.id}": {problem}' for rule in rules for problem in _problems(rule, roles)]:
        raise ConfigurationError(*problems)
    return rules


def _problems(rule: CueRule, roles: Collection[str]) -> Iterator[str]:
    takes_any_number = rule.scope in (*_BARRIERS, "pseudo", "filler")
    for role in rule.role.split() if takes_any_number else [rule.role]:
        if role not in roles:
            yield f'unknown role "{role}"; {suggest(role, roles)}'
    if re.search(r"[{}<>]", GROUP.sub("", rule.phrase)):
        yield "a { } or < > group is left open or holds another; close each group before the next"
