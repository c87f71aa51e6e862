"""What of a CAS cTAKES can read."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

from casflow.pipeline.cas import Cas, TypeSystem
from casflow.pipeline.cas.xmi import read_xmi, write_xmi
from casflow.typesystems import FeatureStructure, ctakes


@cache
def ctakes_typesystem() -> TypeSystem:
    return TypeSystem.load(ctakes.CTAKES_TYPES)


def is_foreign(structure: Any) -> bool:
    return not structure.type.name.startswith((ctakes.PROJECT, "uima."))


def structures(cas: Cas) -> Iterator[Any]:
    """All of a CAS that was read from a file."""
    for view in cas.views:
        yield from view.get_all_fs()
    yield from cas.unindexed


def typed_copy(cas: Cas) -> Cas:
    """A document that came without a type system holds numbers and references as text, until it is read again."""
    return read_xmi(write_xmi(cas), _with_ctakes_types(cas.typesystem), cas.document_id)


@lru_cache(maxsize=16)
def _with_ctakes_types(typesystem: TypeSystem) -> TypeSystem:
    return typesystem.merged(ctakes_typesystem().declarations.values())


def originals_of(cas: Cas) -> Cas:
    """A copy with the text, and the structures in cTAKES's and UIMA's own types."""
    names = cas.typesystem.subtypes("uima.cas.TOP")
    if not any(name.startswith(ctakes.PROJECT) and cas.has(name) for name in names):
        return Cas(ctakes_typesystem(), sofa_string=cas.text)
    copy = typed_copy(cas)
    for name in {structure.type.name for structure in structures(copy) if is_foreign(structure)}:
        for sofa in copy.sofas:
            copy.get_view(sofa.sofaID).remove_all(name)
    copy.unindexed[:] = [structure for structure in copy.unindexed if not is_foreign(structure)]
    for structure in structures(copy):
        _drop_foreign_references(structure)
    return copy


def _drop_foreign_references(structure: Any) -> None:
    holders = [structure]
    for feature in structure.type.all_features:
        if isinstance(value := getattr(structure, feature.name), FeatureStructure):
            holders.append(value)
            if is_foreign(value):
                setattr(structure, feature.name, None)
    for array in holders:
        if array.type.name == "uima.cas.FSArray":
            array.elements = [element for element in array.elements or () if not (element and is_foreign(element))]
