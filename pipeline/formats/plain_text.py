"""A text file is one note."""

from collections.abc import Iterator
from functools import partial

from casflow.pipeline.cas import Cas, TypeSystem
from casflow.pipeline.errors import InputError
from casflow.pipeline.files.markup import plain_text
from casflow.pipeline.files.text import UTF16_MARKS, decode, other_encoding
from casflow.pipeline.formats.limits import NOTE_BYTES, RECORD_BYTES
from casflow.pipeline.formats.reading import Document, NoNotesError, ReadOptions
from casflow.pipeline.formats.sources import Source, too_large
from casflow.typesystems import Column

MARKUP_ENDINGS = (".rtf", ".html", ".htm")
TEXT_ENDINGS = (".txt", ".text", ".note", *MARKUP_ENDINGS)
SIGNATURES = {
    b"%PDF-": "a PDF",
    b"PK\x03\x04": "an Office file or zip archive",
    b"\xd0\xcf\x11\xe0": "an Office file",
    b"\x1f\x8b": "packed with gzip",
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
}
_SIGNED = tuple(SIGNATURES)


def read_plain_text(source: Source, options: ReadOptions) -> Iterator[Document] | None:
    """Takes text endings and names without an ending, and any file that the user named."""
    ending = source.ending.lower()
    called_text = ending in TEXT_ENDINGS
    if ending == ".zip" or not (called_text or source.named or not ending):
        return None
    data = source.read_bytes(RECORD_BYTES if ending in MARKUP_ENDINGS else NOTE_BYTES)
    if kind := _other_kind(data, options.encoding):
        raise (InputError if called_text else NoNotesError)(f"{source.place}: is {kind}; save it as plain UTF-8 text")
    if not options.encoding and (encoding := other_encoding(data)):
        source.remarks.found_other_encoding(source.place, encoding)
    return iter([Document(source.stem, source.place, partial(_build, options.encoding), data, has_id=source.has_name)])


def _other_kind(data: bytes, encoding: str | None) -> str | None:
    if data.startswith(_SIGNED):
        return next(kind for signature, kind in SIGNATURES.items() if data.startswith(signature))
    # A printed note can hold a stray NUL, but not one byte in ten.
    if not encoding and not data.startswith(UTF16_MARKS) and data.count(0, 0, 1000) > max(2, min(len(data), 1000) / 10):
        return "binary, or UTF-16 without a byte order mark"
    return None


def _build(encoding: str | None, document: Document, typesystem: TypeSystem) -> Cas:
    return note_cas(decode(document.data, document.place, encoding), document, typesystem)


def note_cas(text: str, document: Document, typesystem: TypeSystem) -> Cas:
    text, forms = (text, []) if document.as_it_is else plain_text(text)
    if len(text) > NOTE_BYTES:
        raise too_large(document.place, NOTE_BYTES)
    cas = Cas.from_text(text, document.id, typesystem)
    cas.converted_from = forms
    for name, value in document.columns.items():
        cas.create(Column, name=name, value=value)
    return cas
