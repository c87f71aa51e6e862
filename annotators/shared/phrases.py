"""Finds the phrases of a small rule table among a note's tokens."""

from collections.abc import Iterable
from itertools import compress
from typing import Any, Generic, TypeVar

from casflow.annotators.shared.words import split_norms

Rule = TypeVar("Rule")


class PhraseFinder(Generic[Rule]):
    """Longest match first, without overlaps, whatever the case. A phrase can carry several rules."""

    def __init__(self, phrases: Iterable[tuple[str, Rule]]) -> None:
        self._trie: dict[str | None, Any] = {}  # None leads to the rules of the phrase that ends at a node
        for phrase, rule in phrases:
            node = self._trie
            for word in split_norms(phrase):
                node = node.setdefault(word, {})
            node.setdefault(None, []).append(rule)
        self.first_words = frozenset(filter(None, self._trie))

    def find(self, norms: list[str], first: int = 0, stop: int | None = None) -> list[tuple[int, int, list[Rule]]]:
        """Each match in norms[first:stop], as its first token, the token after it and its rules."""
        stop = len(norms) if stop is None else stop
        found, free_from = [], first
        for position in compress(range(first, stop), map(self.first_words.__contains__, norms[first:stop])):
            if position >= free_from and (match := self.match(norms, position, stop)):
                found.append(match)
                free_from = match[1]
        return found

    def match(self, norms: list[str], first: int, stop: int) -> tuple[int, int, list[Rule]] | None:
        """The longest phrase that starts at `first` and ends by `stop`."""
        node, longest, position = self._trie, None, first
        while position < stop and norms[position] in node:
            node = node[norms[position]]
            position += 1
            if None in node:
                longest = first, position, node[None]
        return longest
