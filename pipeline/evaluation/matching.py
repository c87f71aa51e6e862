"""Matches the labels of two copies of a note, one to one."""

from collections import deque
from collections.abc import Collection, Iterable
from typing import NamedTuple

Span = tuple[int, int]


class Item(NamedTuple):
    """A mention, with one span, or a relation, with the spans of its drug and its other end."""

    spans: tuple[Span, ...]
    kind: str

    def overlaps(self, other: "Item") -> bool:
        return self.kind == other.kind and all(
            begin < other_end and other_begin < end
            for (begin, end), (other_begin, other_end) in zip(self.spans, other.spans, strict=True)
        )


def match_exact(left: Collection[Item], right: Iterable[Item]) -> dict[Item, Item]:
    return {item: item for item in right if item in left}


def match_overlapping(left: Collection[Item], right: Collection[Item]) -> dict[Item, Item]:
    """Identical items first; then each of the left, in text order, takes the first free one that it overlaps."""
    partners = match_exact(left, right)
    free = deque(sorted(item for item in right if item not in partners))
    for item in sorted(item for item in left if item not in partners):
        begin, end = item.spans[0]
        passed = []
        while free and free[0].spans[0][0] < end:
            other = free.popleft()
            if item.overlaps(other):
                partners[item] = other
                break
            if other.spans[0][1] > begin:  # Else it ends before every item that is still to come.
                passed.append(other)
        free.extendleft(reversed(passed))
    return partners
