"""The phrases that tell a detail of a case."""

from collections.abc import Sequence
from enum import StrEnum, auto
from pathlib import Path
from typing import NamedTuple

import msgspec

from casflow.annotators.shared.phrases import Notation, PhraseFinder
from casflow.pipeline.files.delimited import read_rules
from casflow.typesystems.values import ActionTaken, Certainty, Outcome, Seriousness, Severity

TABLE = Path(__file__).with_name("cues.tsv")


class Detail(StrEnum):
    CERTAINTY = auto()
    SEVERITY = auto()
    SERIOUS = auto()
    OUTCOME = auto()
    ACTION_TAKEN = auto()


_VALUES = dict(zip(Detail, (Certainty, Severity, Seriousness, Outcome, ActionTaken), strict=True))


class DetailRule(msgspec.Struct, frozen=True):
    id: str
    detail: Detail
    phrases: str
    value: str | None = None
    """Without one, the rule only keeps shorter phrases from matching."""
    needs_mention: bool = False
    """Whether the harm, or for an action the drug, must be named beside it."""

    def __post_init__(self) -> None:
        if self.value and self.value not in list(_VALUES[self.detail]):
            raise ValueError(f"the value of {self.detail} is one of {', '.join(_VALUES[self.detail])}")


class Found(NamedTuple):
    """A value, and the tokens first..stop that give it."""

    first: int
    stop: int
    value: str
    rule: str
    needs_mention: bool = False


class DetailCues:
    def __init__(self, tables: Sequence[Path]) -> None:
        rules = read_rules(tables, DetailRule)
        self._finders = {
            detail: PhraseFinder(
                (each, rule) for rule in rules if rule.detail == detail for each in Notation.CUES.patterns(rule.phrases)
            )
            for detail in Detail
        }

    def find(self, detail: Detail, norms: list[str], span: range) -> list[Found]:
        matches = self._finders[detail].find(norms, span.start, span.stop)
        return [
            Found(first, stop, rule.value, rule.id, rule.needs_mention)
            for first, stop, (*_, rule) in matches
            if rule.value
        ]
