"""Expands terms with words that mean the same: with "gastrointestinal: GI", "GI upset" is found too."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import permutations
from pathlib import Path

from casflow.annotators.gazetteer.concepts import Entry
from casflow.annotators.gazetteer.spelling import spaced
from casflow.pipeline.files.text import read_text


class Synonyms:
    """Adds variants of terms, from lists whose lines hold wordings that can replace one another."""

    def __init__(self, paths: Iterable[Path]) -> None:
        self._by_first_word: dict[str, list[tuple[list[str], list[str]]]] = defaultdict(list)
        for line in (line for path in paths for line in read_text(path).splitlines() if not line.startswith("#")):
            wordings = [words for cell in re.split(r"[:,;|=\t]", line) if (words := spaced(cell.strip('" ')).split())]
            for old, new in permutations(wordings, 2):
                self._by_first_word[old[0]].append((old, new))

    def expand(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        """Gives the entries and then their variants, so that no variant displaces a listed term."""
        added = []
        for concept, terms in entries:
            yield concept, terms
            if self._by_first_word and (variants := [new for term in terms for new in self._variants(term.split())]):
                added.append((concept, variants))
        yield from added

    def _variants(self, words: list[str]) -> Iterator[str]:
        """Gives a term with one wording replaced at a time, so that the number of terms cannot explode."""
        for position, word in enumerate(words):
            for old, new in self._by_first_word.get(word, ()):
                if words[position : position + len(old)] == old:
                    yield " ".join(words[:position] + new + words[position + len(old) :])
