"""UIMA's JSON CAS, read and written by cassis."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

import cassis
from cassis.typesystem import array_type_name_for_type, is_predefined

from casflow.pipeline.cas import Cas, TypeSystem, adopt
from casflow.pipeline.cas.declarations import FeatureDeclaration, TypeDeclaration
from casflow.pipeline.errors import CasflowError, InputError
from casflow.pipeline.files.text import decode
from casflow.pipeline.formats.jsonl import parse_json
from casflow.pipeline.formats.reading import Document, ReadOptions
from casflow.pipeline.formats.sources import Source
from casflow.pipeline.formats.writing import Writer
from casflow.pipeline.formats.xmi import identified, typesystem_source, with_types

_TOP_KEYS = (b'"%TYPES"', b'"%FEATURE_STRUCTURES"', b'"%HEADER"', b'"%VIEWS"')


def read_json_cas(source: Source, options: ReadOptions) -> Iterator[Document] | None:
    with source.open() as stream:
        opening = stream.read(4096).replace(b"\0", b"")
    if not any(key in opening for key in _TOP_KEYS):
        return None
    types = typesystem_source(source, options)
    build, companions = partial(_build, types.place if types else ""), (types.read_bytes(),) if types else ()
    return iter([Document(source.stem, source.place, build, source.read_bytes(), companions)])


def _build(typesystem_place: str, document: Document, typesystem: TypeSystem) -> Cas:
    if document.companions:
        typesystem = with_types(typesystem, document.companions[0], typesystem_place)
    return identified(read_json(document.data, typesystem, document.place), document)


def read_json(data: bytes, typesystem: TypeSystem, place: str) -> Cas:
    """The CAS has the given types and those that the file declares."""
    text = decode(data, place)
    content = parse_json(text, place)
    try:
        # cassis would build and merge a new type system for every file; ours are built once and shared.
        typesystem = typesystem.merged(_declarations(content.get("%TYPES") or {}, place))
        _check_offsets(content["%FEATURE_STRUCTURES"], typesystem, place)
        loaded = cassis.load_cas_from_json(text, typesystem, merge_typesystem=False)
        return adopt(loaded, typesystem)
    except (CasflowError, MemoryError):
        raise
    except Exception as error:  # cassis validates nothing, and its messages can quote the note.
        problem = f"not a JSON CAS that fits its type system ({type(error).__name__})"
        raise InputError(f"{place}: {problem}; if it declares no types, give --typesystem") from None


def _check_offsets(structures: Any, typesystem: TypeSystem, place: str) -> None:
    by_id = structures if isinstance(structures, dict) else {structure["%ID"]: structure for structure in structures}
    lengths = {
        str(sofa_id): len(sofa["sofaString"].encode("utf-16-le", "surrogatepass")) // 2
        for sofa_id, sofa in by_id.items()
        if sofa.get("%TYPE") == "uima.cas.Sofa" and sofa.get("sofaString") is not None
    }
    for structure_id, structure in by_id.items():
        length = lengths.get(str(structure.get("@sofa")))
        is_span = structure.get("%TYPE") in typesystem.annotation_types
        if is_span and length is not None and not 0 <= structure.get("begin", 0) <= structure.get("end", 0) <= length:
            raise InputError(f"{place}: annotation {structure_id} lies outside the text; was the text edited?")


def _declarations(types: dict[str, Any], place: str) -> Iterator[TypeDeclaration]:
    for name, members in types.items():
        if not is_predefined(name) and not name.endswith("[]"):
            features = tuple(_feature(key, value, place) for key, value in members.items() if not key.startswith("%"))
            description = members.get("%DESCRIPTION") or ""
            yield TypeDeclaration(name, members["%SUPER_TYPE"], features, (), description, place=place)


def _feature(name: str, feature: dict[str, Any], place: str) -> FeatureDeclaration:
    range_name, element = feature["%RANGE"], feature.get("%ELEMENT_TYPE") or ""
    if range_name.endswith("[]"):
        element = range_name.removesuffix("[]")
        range_name = array_type_name_for_type(element)
        element = element if range_name == "uima.cas.FSArray" else ""
    shared = bool(feature.get("%MULTIPLE_REFERENCES_ALLOWED"))
    return FeatureDeclaration(name, range_name, element, shared, feature.get("%DESCRIPTION") or "", place=place)


class JsonCasWriter(Writer):
    folder = "json"

    def render(self, cas: Cas, name: str) -> Mapping[str, bytes]:
        return {f"json/{name}.json": cas.to_json().encode()}
