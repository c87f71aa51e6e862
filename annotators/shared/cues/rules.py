"""Cue tables: their rows, the notation of their phrases, and the indexes built from them."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import product
from math import prod
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from casflow.annotators.shared.phrases import PhraseFinder
from casflow.annotators.shared.words import split_norms
from casflow.pipeline.errors import ConfigurationError, suggest
from casflow.pipeline.files.delimited import read_rules

MOST_SPELLINGS = 5000
BARRIERS = ("end", "pause", "reset")

_GROUP = re.compile(r"(\{[^{}]*\}|<[^<>]*>)")
_TOP_LEVEL_BAR = re.compile(r"\|(?![^{<]*[}>])")

Scope = Literal[
    "forward", "backward", "either", "sentence", "previous", "section", "pseudo", "end", "pause", "reset", "filler"
]


class CueRule(msgspec.Struct, frozen=True):
    """A row of a cue table. docs/context.md explains the columns."""

    id: Annotated[str, msgspec.Meta(pattern=r"^\S+$")]
    scope: Scope
    phrase: str
    role: str = ""
    reach: Annotated[int, msgspec.Meta(ge=0)] = 30
    when: Literal["", "opening", "closing", "cell"] = ""
    strength: Annotated[float, msgspec.Meta(ge=0, le=1)] | None = None

    def spellings(self) -> Iterator[str]:
        """Every phrase of the row: "|" separates choices, {a|b} needs one of them and <a|b> allows one."""
        for pattern in _TOP_LEVEL_BAR.split(self.phrase):
            yield from map(" ".join, product(*_choices(pattern)))


def _choices(pattern: str) -> list[list[str]]:
    parts = _GROUP.split(pattern)
    return [
        part[1:-1].split("|") + [""] * (part[0] == "<") if is_group % 2 else [part]
        for is_group, part in enumerate(parts)
    ]


class CueTable:
    """The rules for one kind of mention. A later table takes over each phrase that it lists."""

    def __init__(
        self,
        paths: Sequence[Path],
        roles: Collection[str],
        disabled: Collection[str] = (),
        list_reach: int | None = None,
    ) -> None:
        self.list_reach = list_reach
        """Where set, lists are tight: at most this many words lie between their members, and no other cue."""
        tables = [_checked(path, roles) for path in paths]
        ids = {rule.id for table in tables for rule in table}
        for unknown in sorted(set(disabled) - ids):
            raise ConfigurationError(f'disabled_rules: no rule has the id "{unknown}"; {suggest(unknown, ids)}')
        tables = [[rule for rule in table if rule.id not in disabled] for table in tables]
        rules = [rule for table in tables for rule in table]
        cues: dict[str, list[CueRule]] = {}
        for table in tables:
            cues |= _by_phrase(
                [rule for rule in table if rule.scope not in (*BARRIERS, "section", "filler", "previous")]
            )
        self.cues = _finder(cues)
        self.barriers = _finder(_by_phrase([rule for rule in rules if rule.scope in BARRIERS]))
        self.afterthoughts = _finder(_by_phrase([rule for rule in rules if rule.scope == "previous"]))
        self.sections = _by_phrase([rule for rule in rules if rule.scope == "section"])
        fillers = _by_phrase([rule for rule in rules if rule.scope == "filler"])
        self.fillers = frozenset(split_norms(" ".join(fillers)))


def _by_phrase(rules: list[CueRule]) -> dict[str, list[CueRule]]:
    found: dict[str, list[CueRule]] = {}
    for rule in rules:
        for phrase in rule.spellings():
            found.setdefault(" ".join(phrase.lower().split()), []).append(rule)
    return found


def _finder(phrases: dict[str, list[CueRule]]) -> PhraseFinder[CueRule]:
    return PhraseFinder((phrase, rule) for phrase, rules in phrases.items() for rule in rules)


def _checked(path: Path, roles: Collection[str]) -> list[CueRule]:
    rules = read_rules(path, CueRule)
    problems = [f'{path}: rule "{rule.id}": {problem}' for rule in rules for problem in _problems(rule, roles)]
    if problems:
        raise ConfigurationError(*problems)
    return rules


def _problems(rule: CueRule, roles: Collection[str]) -> Iterator[str]:
    needs_one_role = rule.scope not in (*BARRIERS, "pseudo", "filler")
    for role in [rule.role] if needs_one_role else rule.role.split():
        if role not in roles:
            yield f'unknown role "{role}"; {suggest(role, roles)}'
    if re.search(r"[{}<>]", _GROUP.sub("", rule.phrase)):
        yield "a { } or < > group is left open or holds another; close each before the next"
    elif sum(prod(map(len, _choices(part))) for part in _TOP_LEVEL_BAR.split(rule.phrase)) > MOST_SPELLINGS:
        yield f"its phrase has more than {MOST_SPELLINGS} spellings; use fewer groups"
