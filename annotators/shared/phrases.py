"""Finds the phrases of a small rule table among a note's tokens."""

from collections.abc import Iterable
from itertools import compress
from typing import Generic, TypeVar

from casflow.annotators.shared.words import split_norms

Rule = TypeVar("Rule")


class PhraseFinder(Generic[Rule]):
    """Longest match first, without overlaps, whatever the case. A phrase can carry several rules."""

    def __init__(self, phrases: Iterable[tuple[str, Rule]]) -> None:
        rules: dict[tuple[str, ...], list[Rule]] = {}
        for phrase, rule in phrases:
            rules.setdefault(tuple(split_norms(phrase)), []).append(rule)
        self._by_first_word: dict[str, list[tuple[list[str], list[Rule]]]] = {}
        for words in sorted(filter(None, rules), key=len, reverse=True):
            self._by_first_word.setdefault(words[0], []).append((list(words), rules[words]))

    def find(self, norms: list[str], first: int = 0, stop: int | None = None) -> list[tuple[int, int, list[Rule]]]:
        """Each match in norms[first:stop], as its first token, the token after it and its rules."""
        stop = len(norms) if stop is None else stop
        found, free_from = [], first
        for position in compress(range(first, stop), map(self._by_first_word.__contains__, norms[first:stop])):
            if position >= free_from:
                for words, rules in self._by_first_word[norms[position]]:
                    after = position + len(words)
                    if after <= stop and norms[position:after] == words:
                        found.append((position, after, rules))
                        free_from = after
                        break
        return found
