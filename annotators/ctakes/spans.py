"""cTAKES's annotations nest, repeat and take in white space; ours do not."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from casflow.pipeline import Cas

Span = tuple[int, int]


def trimmed(text: str, begin: int, end: int) -> Span:
    covered = text[begin:end]
    begin += len(covered) - len(covered.lstrip())
    return begin, begin + len(covered.strip())


def by_span(cas: Cas, *type_names: str) -> dict[Span, list[Any]]:
    found = defaultdict(list)
    for type_name in type_names:
        for annotation in cas.select(type_name):
            found[trimmed(cas.text, annotation.begin, annotation.end)].append(annotation)
    return dict(found)


class Claims:
    """Gives each character to the first span that asks for it."""

    def __init__(self, text: str, annotations: Iterable[Any] = ()) -> None:
        self._marks = bytearray(len(text))
        for annotation in annotations:
            self._mark(annotation.begin, annotation.end)

    def take(self, span: Span) -> bool:
        begin, end = span
        is_free = begin < end and self._marks.find(1, begin, end) < 0
        if is_free:
            self._mark(begin, end)
        return is_free

    def _mark(self, begin: int, end: int) -> None:
        self._marks[begin:end] = b"\1" * (end - begin)


def without_overlaps(text: str, annotations: Iterable[Any]) -> dict[Span, Any]:
    """Each annotation, in text order, keeps what those before it have left."""
    found, reached = {}, 0
    for annotation in annotations:
        begin, end = trimmed(text, max(annotation.begin, reached), annotation.end)
        if begin < end:
            found[begin, end], reached = annotation, end
    return found
