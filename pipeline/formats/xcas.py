"""XCAS files, with the type system that lies beside them."""

import re
from collections.abc import Iterator

from casflow.pipeline.cas.xmi.xcas import read_xcas
from casflow.pipeline.formats.reading import Document, ReadOptions
from casflow.pipeline.formats.sources import Source
from casflow.pipeline.formats.xmi import cas_document

_XCAS_ROOT = re.compile(rb"[^<]{0,8}(?:<\?[^>]*>\s*)?<CAS[\s>]")


def read_xcas_file(source: Source, options: ReadOptions) -> Iterator[Document] | None:
    return cas_document(source, options, read_xcas) if _XCAS_ROOT.match(source.opening()) else None
