"""The user's own types as files hold them, and their way back from a record."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

import msgspec

from casflow.pipeline.cas import Cas, TypeSystem, adopt
from casflow.pipeline.cas.declarations import INFERRED, FeatureDeclaration, TypeDeclaration
from casflow.pipeline.cas.own_types import (
    BOOLEAN,
    CUE_FEATURE,
    RANGES,
    RULE_FEATURE,
    is_feature_name,
    own_types,
    snake_case,
    span_type,
)
from casflow.pipeline.cas.provenance import short_name
from casflow.pipeline.clinical.exported import Cell, Exported, exported_features, per_typesystem
from casflow.pipeline.errors import InputError
from casflow.typesystems import CONDITION_FLAGS, Annotation
from casflow.typesystems.handle import OWN_NAMESPACE

_ENTITY_KEYS = ("id", "label", "type", "begin", "end", "text")
_TABLE_KEYS = ("document", "section")
_EVIDENCE = (RULE_FEATURE, CUE_FEATURE)
_TYPE_NAME = re.compile(r"[A-Za-z]\w*(\.[A-Za-z]\w*)+", re.ASCII)
_LABEL = re.compile(r"[A-Z]\w*", re.ASCII)


class OwnType(NamedTuple):
    name: str
    label: str
    """Its short name, unless another type has that too."""
    features: list[Exported]
    """All that are primitive, with those that it inherits."""

    @property
    def stated(self) -> list[Exported]:
        """The features that are neither flags nor the ids of our rules."""
        ours = {each.description for each in _EVIDENCE}
        return [each for each in self.features if each.key not in CONDITION_FLAGS and each.description not in ours]

    @property
    def flags(self) -> list[Exported]:
        return [each for each in self.features if each.key in CONDITION_FLAGS]

    @property
    def judged(self) -> list[Exported]:
        """What people correct, and what is scored."""
        evidence = (*(each.name for each in _EVIDENCE), "confidence", "source")
        return [each for each in [*self.stated, *self.flags] if each.key not in evidence]

    def select(self, cas: Cas) -> list[Any]:
        """Its annotations, without those of its subtypes, which are types of their own."""
        found = cas.select(self.name) if cas.typesystem.subtypes(self.name) else []
        return [annotation for annotation in found if annotation.type.name == self.name]

    def values(self, annotation: object) -> dict[str, Cell]:
        """By key, without blank and false values."""
        values = {each.key: each.of(annotation) for each in self.features}
        return {key: value for key, value in values.items() if value is not None and value is not False}


@per_typesystem
def own_types_of(typesystem: TypeSystem) -> list[OwnType]:
    names = own_types(typesystem)
    uses = Counter(snake_case(short_name(name)) for name in names)
    labels = {name: short_name(name) for name in names if uses[snake_case(short_name(name))] == 1}
    return [OwnType(name, labels.get(name, name.replace(".", "_")), _features(name, typesystem)) for name in names]


def _features(name: str, typesystem: TypeSystem) -> list[Exported]:
    # XMI that came without its type system has its flags as text.
    declared = [
        replace(each, range=BOOLEAN) if each.name in CONDITION_FLAGS and each.description == INFERRED else each
        for each in _inherited(name, typesystem)
    ]
    not_flags = [each.name for each in declared if each.name in CONDITION_FLAGS and each.range != BOOLEAN]
    return list(exported_features(_handle(name), declared, typesystem, [*_ENTITY_KEYS, *_TABLE_KEYS, *not_flags]))


def own_annotations(cas: Cas) -> Iterator[tuple[OwnType, Any]]:
    return ((own, annotation) for own in own_types_of(cas.typesystem) for annotation in own.select(cas))


@cache
def _handle(name: str) -> Any:
    return type(short_name(name), (Annotation,), {"type_name": name})


def _inherited(name: str, typesystem: TypeSystem) -> list[FeatureDeclaration]:
    if name not in typesystem.declarations:
        return []
    declaration = typesystem.declarations[name]
    features = {each.name: each for each in [*_inherited(declaration.supertype, typesystem), *declaration.features]}
    return [each for each in features.values() if each.name not in ("begin", "end")]


def own_type_name(entity: dict[str, Any]) -> str | None:
    """An entity of a record is of an own type if it names that in full, or its label starts with a capital."""
    name, label = str(entity.get("type")), str(entity.get("label"))
    return name if _TYPE_NAME.fullmatch(name) else f"{OWN_NAMESPACE}.{label}" if _LABEL.fullmatch(label) else None


def with_types_of(cas: Cas, entities: Iterable[dict[str, Any]]) -> Cas:
    """The CAS, or else a copy whose type system has the own types and features that these entities use."""
    known = {own.name: {each.key for each in own.features} for own in own_types_of(cas.typesystem)}
    lacking: dict[str, dict[str, type]] = {}
    for entity in entities:
        if (name := own_type_name(entity)) and (name in known or not cas.typesystem.subtypes(name)):
            kinds = lacking.setdefault(name, {})
            for key, value in entity.items():
                is_new = key not in _ENTITY_KEYS and key not in known.get(name, ())
                if is_new and type(value) in RANGES and is_feature_name(key):
                    both = {kinds.get(key, type(value)), type(value)}
                    kinds[key] = both.pop() if len(both) == 1 else float if both == {int, float} else str
    declarations = [_guessed(name, kinds) for name, kinds in lacking.items() if kinds or name not in known]
    return adopt(cas, cas.typesystem.merged(declarations)) if declarations else cas


def _guessed(name: str, kinds: dict[str, type]) -> TypeDeclaration:
    """A record leaves out a false flag, so one flag stands for all five."""
    kinds = kinds | (dict.fromkeys(map(str, CONDITION_FLAGS), bool) if kinds.keys() & set(CONDITION_FLAGS) else {})
    described = {each.name: each.description for each in _EVIDENCE}
    features = (FeatureDeclaration(key, RANGES[kinds[key]], description=described.get(key, INFERRED)) for key in kinds)
    return span_type(name, features)


def add_own_entity(cas: Cas, entity: dict[str, Any], place: str) -> None:
    """One whose type the CAS does not have is passed over."""
    name = own_type_name(entity)
    if own := next((own for own in own_types_of(cas.typesystem) if own.name == name), None):
        values = {each.name: _typed(entity[each.key], each, place) for each in own.features if each.key in entity}
        cas.create(own.name, begin=entity["begin"], end=entity["end"], **values)


def _typed(value: object, feature: Exported, place: str) -> object:
    if value is None or (feature.kind is str and type(value) in RANGES):
        return None if value is None else str(value)
    try:
        return msgspec.convert(value, feature.kind, strict=False)
    except msgspec.ValidationError:
        raise InputError(f'{place}: "{feature.key}" must be of type {short_name(RANGES[feature.kind])}') from None
