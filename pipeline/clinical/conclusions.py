"""Makes sure that a note has its conclusions, and handles their arrays."""

from collections.abc import Iterable
from functools import cache
from typing import Any, TypeVar

from casflow.pipeline import Cas, Pipeline
from casflow.typesystems import CONCLUSIONS, Drug
from casflow.typesystems.handle import FSArray

Element = TypeVar("Element")


def concluded(cas: Cas) -> Cas:
    """The CAS itself, or a copy with conclusions if it has drugs and none. Looking at a note must not change it."""
    if not cas.has(Drug) or any(cas.has(kind.type_name) for kind in CONCLUSIONS):
        return cas
    return _conclusions()(cas.deep_copy())


@cache
def _conclusions() -> Pipeline:
    return Pipeline.load("conclusions")


def array_of(cas: Cas, structures: Iterable[Any]) -> Any:
    return cas.typesystem.constructor("uima.cas.FSArray")(elements=list(structures))


def elements_of(array: FSArray[Element] | None) -> list[Element]:
    return (array.elements or []) if array is not None else []
