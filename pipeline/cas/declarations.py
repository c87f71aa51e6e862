"""Type declarations as UIMA XML states them: parsing with imports, merging and writing."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import msgspec
from lxml import etree
from lxml.builder import E

from casflow.pipeline.errors import ConfigurationError
from casflow.pipeline.files.schema import check_elements
from casflow.pipeline.files.xml import (
    UIMA_NAMESPACE,
    Element,
    find_all,
    place_of,
    read_configuration,
    resolve_import,
    tag_of,
    text_of,
)

INFERRED = "Inferred from an XMI file that came without its type system."
_GENERAL_SUPERTYPES = ("uima.cas.TOP", "uima.cas.AnnotationBase", "uima.tcas.Annotation")


@dataclass(frozen=True)
class FeatureDeclaration:
    name: str
    range: str
    element_type: str = ""
    multiple_references: bool = False
    description: str = ""
    place: str = field(default="", compare=False)


@dataclass(frozen=True)
class TypeDeclaration:
    name: str
    supertype: str
    features: tuple[FeatureDeclaration, ...] = ()
    allowed_values: tuple[str, ...] = ()
    description: str = ""
    place: str = field(default="", compare=False)


def parse_declarations(
    root: Element, data_path: Sequence[Path] = (), seen: set[Path] | None = None
) -> Iterator[TypeDeclaration]:
    """The types of a <typeSystemDescription> and its imports. Imports may form a cycle, as in UIMA."""
    if tag_of(root) != "typeSystemDescription":
        raise ConfigurationError(f"{place_of(root)}: expected a <typeSystemDescription>, found <{tag_of(root)}>")
    check_elements(root)
    seen = set() if seen is None else seen
    for element in find_all(root, "imports/import"):
        if (path := resolve_import(element, data_path)) not in seen:
            seen.add(path)
            yield from parse_declarations(read_configuration(path), data_path, seen)
    for element in find_all(root, "types/typeDescription"):
        values = _child_texts(element)
        name = values.get("name", "")
        yield TypeDeclaration(
            name,
            values.get("supertypeName", ""),
            _merge_features(name, map(_parse_feature, find_all(element, "features/featureDescription"))),
            tuple(text_of(value, "string") for value in find_all(element, "allowedValues/value")),
            values.get("description", ""),
            place_of(element),
        )


def _parse_feature(element: Element) -> FeatureDeclaration:
    values = _child_texts(element)
    return FeatureDeclaration(
        values.get("name", ""),
        values.get("rangeTypeName", ""),
        values.get("elementType", ""),
        values.get("multipleReferencesAllowed") == "true",
        values.get("description", ""),
        place_of(element),
    )


def _child_texts(element: Element) -> dict[str, str]:
    return {tag_of(child): (child.text or "").strip() for child in element}


def merge_declarations(declarations: Iterable[TypeDeclaration]) -> dict[str, TypeDeclaration]:
    """Join declarations of one name by UIMA's rules: all their features, and the most specific supertype."""
    by_name: dict[str, list[TypeDeclaration]] = {}
    for declaration in declarations:
        by_name.setdefault(declaration.name, []).append(declaration)

    def ancestors(name: str) -> set[str]:
        found, waiting = set(), [name]
        while waiting:
            if (current := waiting.pop()) not in found:
                found.add(current)
                waiting += [declaration.supertype for declaration in by_name.get(current, ())]
                if current == "uima.tcas.DocumentAnnotation":
                    waiting.append("uima.tcas.Annotation")
                elif current in _GENERAL_SUPERTYPES:
                    waiting += _GENERAL_SUPERTYPES[: _GENERAL_SUPERTYPES.index(current)]
        return found

    merged = {}
    for name, (result, *others) in by_name.items():
        for other in others:
            if result.supertype in ancestors(other.supertype):
                result = replace(result, supertype=other.supertype)
            elif other.supertype not in ancestors(result.supertype):
                raise ConfigurationError(
                    f"{other.place}: {name} extends {other.supertype} here, but {result.supertype} at {result.place}"
                )
            result = replace(
                result,
                features=_merge_features(name, result.features + other.features),
                description=other.description if result.description == INFERRED else result.description,
            )
        merged[name] = result
    return merged


def _merge_features(type_name: str, features: Iterable[FeatureDeclaration]) -> tuple[FeatureDeclaration, ...]:
    merged: dict[str, FeatureDeclaration] = {}
    for feature in features:
        first = merged.setdefault(feature.name, feature)
        if first.description == INFERRED:
            # A guess gives way to a declaration, and a guessed string to an array whose elements were seen.
            if feature.description != INFERRED or first.range == "uima.cas.String":
                merged[feature.name] = feature
        elif feature.description != INFERRED and feature.range != first.range:
            raise ConfigurationError(
                f"{feature.place}: {type_name}:{feature.name} is a {feature.range} here, "
                f"but a {first.range} at {first.place}"
            )
    return tuple(merged.values())


def declarations_to_lines(declarations: Iterable[TypeDeclaration]) -> bytes:
    """JSON lines without their places, so that equal declarations from different files are equal lines."""
    return msgspec.json.Encoder().encode_lines(
        replace(declaration, place="", features=tuple(replace(feature, place="") for feature in declaration.features))
        for declaration in declarations
    )


def declarations_in(lines: bytes) -> list[TypeDeclaration]:
    return msgspec.json.Decoder(TypeDeclaration).decode_lines(lines)


def declarations_to_xml(declarations: Iterable[TypeDeclaration]) -> bytes:
    """One file without imports. It starts with "<?xml", which INCEpTION demands."""
    root = E.typeSystemDescription(declarations_element(declarations), xmlns=UIMA_NAMESPACE)
    return etree.tostring(root, xml_declaration=True, encoding="UTF-8", pretty_print=True)


def declarations_element(declarations: Iterable[TypeDeclaration]) -> Element:
    types: Element = E.types()
    for declared in sorted(declarations, key=lambda declaration: declaration.name):
        element = E.typeDescription(
            E.name(declared.name), E.description(declared.description), E.supertypeName(declared.supertype)
        )
        if declared.features:
            element.append(E.features(*map(_feature_element, declared.features)))
        if declared.allowed_values:
            element.append(E.allowedValues(*(E.value(E.string(value)) for value in declared.allowed_values)))
        types.append(element)
    return types


def _feature_element(feature: FeatureDeclaration) -> Element:
    element: Element = E.featureDescription(
        E.name(feature.name), E.description(feature.description), E.rangeTypeName(feature.range)
    )
    if feature.element_type:
        element.append(E.elementType(feature.element_type))
    if feature.multiple_references:
        element.append(E.multipleReferencesAllowed("true"))
    return element
