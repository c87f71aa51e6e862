"""Tells where INCEpTION would end a suggested arrow.

It keeps only the offsets of the two ends. If the relation has no layer to attach to, it takes the first annotation
there, of whatever type. Java UIMA orders types as a HashMap holds their names, so that is worked out here.
"""

from collections import defaultdict
from functools import cached_property, lru_cache
from typing import Any

from casflow.pipeline.cas import Cas
from casflow.typesystems import Annotation

# The fewest and the most types that a request does not declare: UIMA's own, those of arrays, and INCEpTION's internal.
_UNDECLARED_TYPES = (36, 100)


class ArrowEnds:
    def __init__(self, document: Cas) -> None:
        self._document = document
        declared = len(document.typesystem.declarations)
        self._table_sizes = {_table_size(declared + more) for more in _UNDECLARED_TYPES}

    def can_reach(self, relation: str, end: Any) -> bool:
        """`end` is the annotator's own annotation, or None if there is none."""
        if end is None:
            return False
        if self._document.typesystem.get_type(relation).get_feature("Dependent").rangeType.name != Annotation.type_name:
            return True
        return all(
            _hash(end.type.name) % size < _hash(rival) % size
            for rival in self._types_at[end.begin, end.end] - {end.type.name}
            for size in self._table_sizes
        )

    @cached_property
    def _types_at(self) -> dict[tuple[int, int], set[str]]:
        found = defaultdict(set)
        for annotation in self._document.select(Annotation):
            found[annotation.begin, annotation.end].add(annotation.type.name)
        return found


def _table_size(entries: int) -> int:
    """A HashMap doubles when it is three quarters full."""
    return 1 << ((entries * 4 - 1) // 3).bit_length()


@lru_cache(maxsize=1024)
def _hash(name: str) -> int:
    """Java's String.hashCode, spread as HashMap does."""
    code = 0
    for character in name:
        code = (31 * code + ord(character)) % 2**32
    return code ^ code >> 16
