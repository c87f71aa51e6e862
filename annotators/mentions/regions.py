from bisect import bisect_left
from collections.abc import Iterable
from itertools import accumulate


class Regions:
    """Stretches of text, given in the order of their beginnings."""

    def __init__(self, spans: Iterable[tuple[int, int]]) -> None:
        spans = list(spans)
        self._begins = [begin for begin, _ in spans]
        self._furthest = [0, *accumulate([end for _, end in spans], max)]

    def overlaps(self, begin: int, end: int) -> bool:
        return self._furthest[bisect_left(self._begins, end)] > begin
