"""cTAKES's annotations nest, repeat and take in white space; ours do not."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from casflow.annotators.shared.taken import Taken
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


def taken_by(cas: Cas, kind: Any) -> Taken:
    return Taken(len(cas.text), [(annotation.begin, annotation.end) for annotation in cas.select(kind)])


def without_overlaps(text: str, annotations: Iterable[Any]) -> dict[Span, Any]:
    """Each annotation, in text order, keeps what those before it have left."""
    found, reached = {}, 0
    for annotation in annotations:
        begin, end = trimmed(text, max(annotation.begin, reached), annotation.end)
        if begin < end:
            found[begin, end], reached = annotation, end
    return found
