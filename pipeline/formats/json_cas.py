"""Files in UIMA's JSON CAS format."""

from collections.abc import Iterator, Mapping
from functools import partial

from casflow.pipeline.cas import Cas, TypeSystem
from casflow.pipeline.cas.json import cas_from_json, cas_to_json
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
    return cas_from_json(text, parse_json(text, place), typesystem, place)


class JsonCasWriter(Writer):
    folder = "json"

    def render(self, cas: Cas, name: str) -> Mapping[str, bytes]:
        return {f"json/{name}.json": cas_to_json(cas)}
