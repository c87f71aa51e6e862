"""Keeps new annotations from overlapping those that are there already."""

from collections.abc import Iterable
from typing import Self

from casflow.pipeline import Cas
from casflow.pipeline.cas import Spans
from casflow.pipeline.engine.step import capability_name
from casflow.typesystems import Annotation


class Taken:
    """Which positions, of characters or of tokens, the spans so far cover."""

    def __init__(self, length: int, spans: Iterable[tuple[int, int]]) -> None:
        self.marks = bytearray(length)
        for first, stop in spans:
            self.cover(first, stop)

    @classmethod
    def by(cls, cas: Cas, kind: type[Annotation] | str) -> Self:
        """The characters that the annotations of a type cover."""
        return cls(
            len(cas.text), [(annotation.begin, annotation.end) for annotation in cas.select(capability_name(kind))]
        )

    def is_free(self, first: int, stop: int) -> bool:
        return self.marks.find(1, first, stop) < 0

    def cover(self, first: int, stop: int) -> None:
        self.marks[first:stop] = b"\1" * (stop - first)

    def take(self, first: int, stop: int) -> bool:
        """Take a span unless it is empty or partly taken, and say whether that was done."""
        is_open = first < stop and self.is_free(first, stop)
        if is_open:
            self.cover(first, stop)
        return is_open


def add_where_free(cas: Cas, kind: type[Annotation], spans: Spans) -> None:
    """Add a dense layer, without the spans that would overlap an annotation of its type."""
    if not cas.has(kind):
        cas.add_spans(kind, spans)
        return
    taken = Taken.by(cas, kind)
    for begin, end in zip(spans.begins, spans.ends, strict=True):
        if taken.is_free(begin, end):
            cas.create(kind.type_name, begin=begin, end=end)
