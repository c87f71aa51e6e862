"""Lets an annotator say why it decided as it did. Outside `casflow explain` nobody listens, and it costs nothing."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from casflow.pipeline.cas import Cas
from casflow.typesystems import Annotation

Span = tuple[int, int]


@dataclass
class Trace:
    """What one step has said of one document."""

    cas: Cas
    asked: Sequence[Span]
    """The words for which the user wants to know why they gave nothing."""
    reasons: list[tuple[list[Any], str]] = field(default_factory=list)
    """Each with the annotations or spans that it is about."""

    def asked_tokens(self) -> list[int]:
        """Those that are words or numbers."""
        tokens = self.cas.tokens
        return sorted({at for span in self.asked for at in tokens.touching(*span) if tokens.norms[at][:1].isalnum()})

    def tell_of_tokens(self, first: int, stop: int, why: str) -> None:
        self.reasons.append(([self._offsets(first, stop)], why))

    def parts_of(self, subject: Any) -> list[Any]:
        if isinstance(subject, Annotation):
            return [subject]
        if hasattr(subject, "first"):
            return [self._offsets(subject.first, subject.stop)]
        if hasattr(subject, "begin"):
            return [(subject.begin, subject.end)]
        return [part for each in subject for part in self.parts_of(each)] if isinstance(subject, tuple | list) else []

    def _offsets(self, first: int, stop: int) -> Span:
        return self.cas.tokens.begins[first], self.cas.tokens.ends[stop - 1]


def runs(positions: Iterable[int]) -> Iterator[range]:
    """Rising positions, joined where they follow one another."""
    for _, run in groupby(enumerate(positions), lambda item: item[1] - item[0]):
        members = [position for _, position in run]
        yield range(members[0], members[-1] + 1)


_TRACE: ContextVar[Trace | None] = ContextVar("trace", default=None)
current_trace = _TRACE.get
"""The trace that is being recorded, if any. Ask before you work out a costly reason."""


def tell(subject: Any, why: str) -> None:
    """Give a reason. Its subject is an annotation, anything with `begin` and `end`, or a tuple of those.

    Something with `first` and `stop` counts as those tokens.
    """
    if (trace := current_trace()) and (parts := trace.parts_of(subject)):
        trace.reasons.append((parts, why))


@contextmanager
def tracing(cas: Cas, asked: Sequence[Span]) -> Iterator[Trace]:
    token = _TRACE.set(trace := Trace(cas, asked))
    try:
        yield trace
    finally:
        _TRACE.reset(token)
