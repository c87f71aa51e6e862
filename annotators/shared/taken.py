"""Keeps new annotations from overlapping those that are there already."""

from collections.abc import Iterable


class Taken:
    """Which positions, of characters or of tokens, the spans so far cover."""

    def __init__(self, length: int, spans: Iterable[tuple[int, int]]) -> None:
        self._marks = bytearray(length)
        for first, stop in spans:
            self._marks[first:stop] = b"\1" * (stop - first)

    def is_free(self, first: int, stop: int) -> bool:
        return self._marks.find(1, first, stop) < 0

    def take(self, first: int, stop: int) -> bool:
        """Take a span unless it is empty or partly taken, and say whether that was done."""
        is_open = first < stop and self.is_free(first, stop)
        if is_open:
            self._marks[first:stop] = b"\1" * (stop - first)
        return is_open
