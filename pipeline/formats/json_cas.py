"""Files in UIMA's JSON CAS format."""

from collections.abc import Iterator, Mapping

from casflow.pipeline.cas import Cas, TypeSystem
from casflow.pipeline.cas.json import cas_from_json, cas_to_json
from casflow.pipeline.files.text import decode
from casflow.pipeline.formats.jsonl import parse_json
from casflow.pipeline.formats.reading import Document, ReadOptions
from casflow.pipeline.formats.sources import Source
from casflow.pipeline.formats.writing import Writer
from casflow.pipeline.formats.xmi import cas_document

_TOP_KEYS = (b'"%TYPES"', b'"%FEATURE_STRUCTURES"', b'"%HEADER"', b'"%VIEWS"')


def is_json_cas(source: Source) -> bool:
    opening = source.opening()
    return any(key in opening for key in _TOP_KEYS)


def read_json_cas(source: Source, options: ReadOptions) -> Iterator[Document] | None:
    return cas_document(source, options, read_json) if is_json_cas(source) else None


def read_json(data: bytes, typesystem: TypeSystem, place: str) -> Cas:
    """The CAS has the given types and those that the file declares."""
    text = decode(data, place)
    return cas_from_json(text, parse_json(text, place), typesystem, place)


class JsonCasWriter(Writer):
    folder = "json"

    def render(self, cas: Cas, name: str) -> Mapping[str, bytes]:
        return {f"json/{name}.json": cas_to_json(cas)}
