"""The rules that leave a term out because of the words beside it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from casflow.annotators.shared.phrases import Notation
from casflow.pipeline.files.delimited import read_rules
from casflow.typesystems.values import Category

RULES = Path(__file__).with_name("rules.tsv")


class Rule(msgspec.Struct):
    id: str
    action: Literal["drop", "keep"]
    category: Literal["drug", "condition"]
    side: Literal["before", "after", "any", "drug"]
    phrases: str = ""
    terms: str = ""


class _Cue(NamedTuple):
    words: list[str]
    """Nearest to the term first."""
    drops: bool
    terms: frozenset[str]
    rule: str


class Neighbours:
    """Judges the terms of one category by the words beside them."""

    def __init__(self, rules: Iterable[Rule]) -> None:
        self.doubtful: set[str] = set()
        """Terms that need a reason to be kept."""
        self.forms: set[str] = set()
        """Terms that only describe a drug that stands beside them."""
        self._before: dict[str, list[_Cue]] = defaultdict(list)
        self._after: dict[str, list[_Cue]] = defaultdict(list)
        for rule in rules:
            terms = frozenset(" ".join(words) for words in Notation.MENTIONS.phrases(rule.terms))
            if rule.side in ("any", "drug"):
                listed = self.doubtful if rule.side == "any" else self.forms
                terms |= {term + "s" for term in terms}
                if rule.action == "drop":
                    listed |= terms
                else:
                    listed -= terms
                continue
            for phrase in Notation.MENTIONS.phrases(rule.phrases):
                for words in ([*phrase], [*phrase[:-1], phrase[-1] + "s"]):
                    cues, outwards = (self._after, words) if rule.side == "after" else (self._before, words[::-1])
                    cues[outwards[0]].append(_Cue(outwards, rule.action == "drop", terms, rule.id))

    def deciding(self, names: Sequence[str], before: list[str], after: list[str]) -> _Cue | None:
        """A cue that drops the term, or else one that keeps it. `before` runs outwards."""
        keeping = None
        for cues, words in ((self._before, before), (self._after, after)):
            for cue in cues[words[0]] if words and words[0] in cues else ():
                if words[: len(cue.words)] == cue.words and (not cue.terms or not cue.terms.isdisjoint(names)):
                    if cue.drops:
                        return cue
                    keeping = cue
        return keeping


def read_neighbours(extra_tables: Sequence[Path]) -> dict[str, Neighbours]:
    rules = read_rules([RULES, *extra_tables], Rule)
    return {each: Neighbours(r for r in rules if r.category == each) for each in (Category.DRUG, Category.CONDITION)}
