"""Tidies the spans of cTAKES's annotations, which nest, repeat and take in white space."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any

from casflow.pipeline import Cas
from casflow.pipeline.cas import Spans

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


def without_overlaps(text: str, annotations: Iterable[Any]) -> dict[Span, Any]:
    """Trims annotations, in text order, so that none overlaps one before it."""
    found, reached = {}, 0
    for annotation in annotations:
        begin, end = trimmed(text, max(annotation.begin, reached), annotation.end)
        if begin < end:
            found[begin, end], reached = annotation, end
    return found


def as_columns(spans: Collection[Span]) -> Spans:
    return Spans([begin for begin, _ in spans], [end for _, end in spans])
