"""Parses the phrases of a rule table, and finds them among a note's tokens."""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum
from functools import lru_cache
from itertools import compress, product
from typing import Generic, TypeVar

from casflow.annotators.shared.words import split_norms

Rule = TypeVar("Rule")

Pattern = Sequence[Sequence[str]]
"""Slots in a row, each a choice of wordings. An empty wording lets its slot be left out."""

_Rest = tuple[tuple[str, ...], Pattern, Rule]  # the words left in one slot, the slots after it, and the rule

GROUP = re.compile(r"(\{[^{}<>]*\}|<[^{}<>]*>)")
_RANGE = re.compile(r"(\d{1,4})\.\.(\d{1,4})")
_WITH_GROUPS = re.compile(r"(?:[^|{<]|\{[^}]*\}|<[^>]*>)+")


class Notation(Enum):
    """Parses a table's cell of phrases. Each kind of table has its own separator."""

    CUES = "|"
    """Only these have groups: {a|b} needs one of its choices, <a|b> allows one, and {1..9} is a number."""
    TRIGGERS = " / "
    MENTIONS = ","

    def patterns(self, cell: str) -> list[Pattern]:
        if self is not Notation.CUES:
            return [[[phrase]] for phrase in cell.split(self.value)]
        return [[_slot(part) for part in GROUP.split(phrase) if part.strip()] for phrase in _WITH_GROUPS.findall(cell)]

    def phrases(self, cell: str) -> list[tuple[str, ...]]:
        """Spells out every phrase, as folded words."""
        return [words for slots in self.patterns(cell) for each in product(*slots) if (words := _words(" ".join(each)))]


def _slot(part: str) -> list[str]:
    if part[0] not in "{<":
        return [part]
    numbers = _RANGE.fullmatch(part[1:-1])
    choices = list(map(str, range(int(numbers[1]), int(numbers[2]) + 1))) if numbers else part[1:-1].split("|")
    return choices + [""] * (part[0] == "<")


@lru_cache(maxsize=4096)
def _words(wording: str) -> tuple[str, ...]:
    return tuple(split_norms(wording))


class _Node(Generic[Rule]):
    """A node of a trie that grows where it is visited, as patterns spell out far more phrases than notes hold."""

    __slots__ = ("_rests", "children", "rules")

    def __init__(self) -> None:
        self._rests: list[_Rest[Rule]] = []
        self.children: dict[str, _Node[Rule]] | None = None
        self.rules: list[Rule] = []

    def add(self, rest: _Rest[Rule]) -> None:
        self._rests.append(rest)

    def grow(self) -> "dict[str, _Node[Rule]]":
        children: dict[str, _Node[Rule]] = {}
        rules = {}
        for words, slots, rule in [spelt for rest in self._rests for spelt in _next_words(*rest)]:
            if words:
                (children.get(words[0]) or children.setdefault(words[0], _Node())).add((words[1:], slots, rule))
            else:
                rules[id(rule)] = rule
        self.rules, self.children = list(rules.values()), children
        return children


def _next_words(words: tuple[str, ...], slots: Pattern, rule: Rule) -> Iterator[_Rest[Rule]]:
    if words or not slots:
        yield words, slots, rule
    else:
        for wording in slots[0]:
            yield from _next_words(_words(wording), slots[1:], rule)


class PhraseFinder(Generic[Rule]):
    """Finds phrases, longest first, without overlaps and whatever the case. A phrase can carry several rules."""

    def __init__(self, phrases: Iterable[tuple[str | Pattern, Rule]]) -> None:
        root: _Node[Rule] = _Node()
        for phrase, rule in phrases:
            root.add(((), [[phrase]] if isinstance(phrase, str) else phrase, rule))
        self._by_first_word = root.grow()
        self.first_words = frozenset(self._by_first_word)

    def find(self, norms: list[str], first: int = 0, stop: int | None = None) -> list[tuple[int, int, list[Rule]]]:
        """Each match in norms[first:stop], as its first token, the token after it and its rules."""
        stop = len(norms) if stop is None else stop
        found, free_from = [], first
        for position in self.possible_starts(norms, first, stop):
            if position >= free_from and (match := self.match(norms, position, stop)):
                found.append(match)
                free_from = match[1]
        return found

    def possible_starts(self, norms: list[str], first: int, stop: int) -> list[int]:
        """Where a phrase may start, going by its first two words."""
        nodes = self._by_first_word
        return [
            at
            for at in compress(range(first, stop), map(self.first_words.__contains__, norms[first:stop]))
            if (node := nodes[norms[at]]).children is None
            or node.rules
            or (at + 1 < stop and norms[at + 1] in node.children)
        ]

    def match(self, norms: list[str], first: int, stop: int) -> tuple[int, int, list[Rule]] | None:
        """The longest phrase that starts at `first` and ends by `stop`."""
        children, longest, position = self._by_first_word, None, first
        while position < stop and (node := children.get(norms[position])):
            children = node.grow() if node.children is None else node.children
            position += 1
            if node.rules:
                longest = first, position, node.rules
        return longest
