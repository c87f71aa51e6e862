"""The index of one view: plain lists by type, and dense layers that are still columns."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

import cassis
from cassis.cas import _sort_func
from sortedcontainers import SortedKeyList

from casflow.pipeline.cas.columns import Spans
from casflow.pipeline.cas.typesystem import TypeSystem


class PendingLayer(NamedTuple):
    spans: Spans
    first_id: int


def _uima_order(annotation: Any) -> tuple[int, int, int]:
    return annotation.begin, -annotation.end, annotation.xmiID


class View(cassis.View):
    def __init__(self, sofa: cassis.Sofa, typesystem: TypeSystem, type_ranks: dict[str, int]) -> None:
        self.sofa = sofa
        self.structures: dict[str, list[Any]] = defaultdict(list)
        self.pending: dict[str, PendingLayer] = {}
        self.columns: dict[str, Spans] = {}
        self._typesystem = typesystem
        self._type_ranks = type_ranks
        self._ordered: dict[str, list[Any]] = {}

    def add_fs_to_indexes(self, fs: Any) -> None:
        self.structures[fs.type.name].append(fs)
        if self._ordered:
            self._forget_order(fs.type)

    def remove_fs_from_indexes(self, fs: Any) -> None:
        structures = self.structures[fs.type.name]
        # By identity: cassis structures of one span can compare equal.
        index = next((index for index, other in enumerate(structures) if other is fs), None)
        if index is None:
            raise ValueError(f"this {fs.type.short_name} is not in the view")
        del structures[index]
        self._forget_order(fs.type)

    def remove_types(self, names: Iterable[str]) -> None:
        for name in names:
            self.structures.pop(name, None)
            self.pending.pop(name, None)
        self._ordered.clear()

    def add_layer(self, name: str, layer: PendingLayer) -> None:
        self._materialise(name)
        self.pending[name] = layer
        self._ordered.clear()

    def select(self, name: str) -> list[Any]:
        """A new list of a type and its subtypes: annotations in UIMA's order, then others as they were added."""
        found: list[Any] = []
        for subtype in self._typesystem.subtypes(name):
            if subtype in self.pending:
                self._materialise(subtype)
            found += self.structures.get(subtype, ())
        if len(found) > 1:
            is_plain = name in self._typesystem.annotation_types and not self._type_ranks
            found.sort(key=_uima_order if is_plain else self._ranked_order)
        return found

    def ordered(self, name: str) -> list[Any]:
        """Like `select`, but kept until the type changes, so that a loop of range queries sorts once."""
        if name not in self._ordered:
            self._ordered[name] = self.select(name)
        return self._ordered[name]

    def get_all_fs(self) -> list[Any]:
        return self.select("uima.cas.TOP")

    @property
    def type_index(self) -> dict[str, SortedKeyList]:
        """A snapshot in cassis's own shape, for code that reads it."""
        index: dict[str, SortedKeyList] = defaultdict(lambda: SortedKeyList(key=_sort_func))
        for fs in self.get_all_fs():
            index[fs.type.name].add(fs)
        return index

    def _ranked_order(self, fs: Any) -> tuple[int, ...]:
        if not cassis.is_annotation(fs):
            return 1, fs.xmiID
        return 0, fs.begin, -fs.end, self._type_ranks.get(fs.type.name, len(self._type_ranks)), fs.xmiID

    def _materialise(self, name: str) -> None:
        if layer := self.pending.pop(name, None):
            build = self._typesystem.constructor(name)
            offsets = enumerate(zip(layer.spans.begins, layer.spans.ends, strict=True), layer.first_id)
            self.structures[name] += [build(xmiID=i, sofa=self.sofa, begin=b, end=e) for i, (b, e) in offsets]

    def _forget_order(self, uima_type: Any) -> None:
        while uima_type is not None:
            self._ordered.pop(uima_type.name, None)
            uima_type = uima_type.supertype
