"""The user's own annotation types: those from rules, a class or a foreign file."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from casflow.pipeline.cas.declarations import FeatureDeclaration, TypeDeclaration
from casflow.pipeline.cas.provenance import short_name
from casflow.pipeline.cas.typesystem import TypeSystem, clinical_typesystem
from casflow.pipeline.errors import ConfigurationError, suggest
from casflow.typesystems import Annotation, Feature, FeatureStructure
from casflow.typesystems.handle import OWN_NAMESPACE
from casflow.typesystems.values import Flag

STRING, BOOLEAN = "uima.cas.String", "uima.cas.Boolean"
RANGES = {str: STRING, int: "uima.cas.Integer", float: "uima.cas.Double", bool: BOOLEAN}
FLAG_FEATURES = tuple(FeatureDeclaration(flag.value, BOOLEAN, description="A context flag.") for flag in Flag)
RULE_FEATURE = FeatureDeclaration("rule", STRING, description="The id of the rule that found it.")
CUE_FEATURE = FeatureDeclaration("cue", STRING, description="The ids of the context rules that set its flags.")

# What tools add to say how a text is built. Of DKPro's types, only named entities are findings.
_MACHINERY = re.compile(
    r"uima\.|casflow\.type\.|org\.apache\.(ctakes|uima)\.|org\.dkpro\.|de\.tudarmstadt\.ukp\.(?!dkpro\.core\.api\.ner\.)"
)


def is_machinery(name: str) -> bool:
    return bool(_MACHINERY.match(name))


@lru_cache(maxsize=32)
def _own_types(typesystem: TypeSystem, names: frozenset[str]) -> tuple[str, ...]:
    def is_own(kind: Any) -> bool:
        is_link = kind.get_feature("Governor") or kind.name.endswith("Chain")
        # A subtype of ours, or of the document's own annotation, is read as what it extends.
        return not (is_link or is_machinery(kind.name)) and (
            kind.supertype.name == Annotation.type_name or is_own(kind.supertype)
        )

    return tuple(name for name in sorted(names) if is_own(typesystem.get_type(name)))


def own_types(typesystem: TypeSystem) -> tuple[str, ...]:
    """The names of the span types that are neither casflow's nor a tool's machinery."""
    return _own_types(typesystem, typesystem.annotation_types)


def is_feature_name(name: str) -> bool:
    return name.isidentifier() and name[0].isalpha() and name not in ("begin", "end", "sofa", "xmiID")


def snake_case(name: str) -> str:
    """EjectionFraction is ejection_fraction."""
    return re.sub(r"(?<=[a-z\d])(?=[A-Z])", "_", name).lower()


def full_name(name: str, typesystem: TypeSystem) -> str:
    """The annotation type that a user means. A short name that none has is a new type's, in our namespace for those."""
    if "." in name:
        return name
    ours = [each for each in clinical_typesystem().annotation_types if short_name(each) == name]
    found = ours or sorted(each for each in typesystem.annotation_types if short_name(each) == name)
    if len(found) > 1:
        raise ConfigurationError(f'the type "{name}" is ambiguous; write {" or ".join(found)}')
    return found[0] if found else f"{OWN_NAMESPACE}.{name}"


def known_name(name: str, typesystem: TypeSystem, others: Iterable[str] = ()) -> str:
    """Like `full_name`, for a type that must exist: here, among `others`, or under a full name in the documents."""
    found, known = full_name(name, typesystem), {*typesystem.annotation_types, *others}
    if "." not in name and found not in known:
        raise ConfigurationError(f'no type "{name}"; {suggest(name, map(short_name, known))}')
    return found


def span_type(name: str, features: Iterable[FeatureDeclaration], place: str = "") -> TypeDeclaration:
    """Declares an annotation type, or more features for one that is declared elsewhere."""
    return TypeDeclaration(name, Annotation.type_name, tuple(features), place=place)


def declarations_of(capabilities: Iterable[object]) -> list[TypeDeclaration]:
    """The types of the handles that a user wrote, with those that they extend or point to."""
    waiting = [each.owner if isinstance(each, Feature) else each for each in capabilities]
    found: dict[type, TypeDeclaration] = {}
    for handle in waiting:  # It grows as other handles are met.
        if isinstance(handle, type) and handle not in found and not handle.__module__.startswith("casflow."):
            assert issubclass(handle, FeatureStructure)
            parent = next(base for base in handle.__bases__ if issubclass(base, FeatureStructure))
            kinds = dict(_feature_kinds(handle))
            features = (FeatureDeclaration(name, RANGES.get(kind) or kind.type_name) for name, kind in kinds.items())
            description, place = " ".join((handle.__doc__ or "").split()), f"{handle.__module__}:{handle.__name__}"
            found[handle] = TypeDeclaration(handle.type_name, parent.type_name, tuple(features), (), description, place)
            waiting += [parent, *(kind for kind in kinds.values() if kind not in RANGES)]
    return list(found.values())


def _feature_kinds(handle: type) -> Iterator[tuple[str, Any]]:
    for name, hint in get_type_hints(handle).items():
        if isinstance(vars(handle).get(name), Feature):
            kind = get_args(hint)[0] if get_origin(hint) is Feature else hint
            if get_origin(kind) in (Union, UnionType) and len(options := set(get_args(kind)) - {NoneType}) == 1:
                [kind] = options
            if kind not in RANGES and not (isinstance(kind, type) and issubclass(kind, FeatureStructure)):
                problem = "must be a str, int, float or bool, or another type's handle"
                raise ConfigurationError(f'{handle.__module__}:{handle.__name__}: the feature "{name}" {problem}')
            yield name, kind
