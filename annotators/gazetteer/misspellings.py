"""Finds the words that are one edit away, without comparing with them all."""

from bisect import bisect_left
from collections.abc import Iterable

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

_AFTER_EVERY_LETTER = "\U0010ffff"


class NearWords:
    """Finds the words one edit away. An edit leaves one half intact, so they start or end like the word."""

    def __init__(self, words: Iterable[str]) -> None:
        self._forwards = sorted(words)
        self._backwards = sorted([word[::-1] for word in self._forwards])

    def near(self, word: str) -> list[str]:
        half = len(word) // 2
        same_start = _within_one_edit(self._forwards, word, half)
        same_end = _within_one_edit(self._backwards, word[::-1], len(word) - half)
        return sorted({*same_start, *(other[::-1] for other in same_end)} - {word})


def _within_one_edit(ordered: list[str], word: str, shared: int) -> list[str]:
    start = word[:shared]
    candidates = ordered[bisect_left(ordered, start) : bisect_left(ordered, start + _AFTER_EVERY_LETTER)]
    matches = process.extract_iter(word, candidates, scorer=Levenshtein.distance, score_cutoff=1) if candidates else ()
    return [other for other, _, _ in matches]
