"""Looks up the order or allergy entry that a place in a note belongs to."""

from bisect import bisect_right

from casflow.pipeline import Cas
from casflow.typesystems import ListItem
from casflow.typesystems.values import ItemKind


class Entries:
    """Finds the list items that are orders or allergies by character offset."""

    def __init__(self, cas: Cas) -> None:
        self._items = [item for item in cas.select(ListItem) if item.kind != ItemKind.TEXT]
        self._begins = [item.begin for item in self._items]

    def at(self, offset: int) -> ListItem | None:
        index = bisect_right(self._begins, offset) - 1
        return self._items[index] if index >= 0 and offset < self._items[index].end else None
