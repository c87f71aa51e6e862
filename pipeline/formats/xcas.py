"""XCAS files, with the type system that lies beside them."""

import re
from collections.abc import Iterator
from functools import partial

from casflow.pipeline.cas import Cas, TypeSystem
from casflow.pipeline.cas.xmi.xcas import read_xcas
from casflow.pipeline.formats.reading import Document, ReadOptions
from casflow.pipeline.formats.sources import Source
from casflow.pipeline.formats.xmi import identified, typesystem_source, with_types

_XCAS_ROOT = re.compile(rb"[^<]{0,8}(?:<\?[^>]*>\s*)?<CAS[\s>]")


def read_xcas_file(source: Source, options: ReadOptions) -> Iterator[Document] | None:
    with source.open() as stream:
        if not _XCAS_ROOT.match(stream.read(4096).replace(b"\0", b"")):
            return None
    types = typesystem_source(source, options)
    build, companions = partial(_build, types.place if types else ""), (types.read_bytes(),) if types else ()
    return iter([Document(source.stem, source.place, build, source.read_bytes(), companions)])


def _build(typesystem_place: str, document: Document, typesystem: TypeSystem) -> Cas:
    if document.companions:
        typesystem = with_types(typesystem, document.companions[0], typesystem_place)
    return identified(read_xcas(document.data, typesystem, document.place), document)
