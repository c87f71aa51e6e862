"""Corpora in which each note has a file of labels beside it."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from casflow.pipeline.cas import Cas, TypeSystem
from casflow.pipeline.clinical.records import Record, annotated
from casflow.pipeline.errors import InputError
from casflow.pipeline.files.text import decode
from casflow.pipeline.formats.limits import NOTE_BYTES
from casflow.pipeline.formats.plain_text import note_cas, read_plain_text
from casflow.pipeline.formats.reading import Document, ReadOptions
from casflow.pipeline.formats.sources import Source

NOTE_ENDINGS = (".txt", "")


class PairFormat(NamedTuple):
    label_endings: Sequence[str]
    parse: Callable[[Cas, str, str], Record]
    """From the note, its labels and their place to entities and relations."""


def read_pair(pair_format: PairFormat, source: Source, options: ReadOptions) -> Iterator[Document] | None:
    """The note gives the document. Its labels do only where the user named that very file."""
    name = source.file_name
    if ending := next((ending for ending in pair_format.label_endings if name.endswith(ending)), None):
        note = source.first_beside(name.removesuffix(ending) + other for other in NOTE_ENDINGS)
        if note is None:
            raise InputError(
                f"{source.place}: labels without their note; put {name.removesuffix(ending)}.txt beside them"
            )
        return _documents(pair_format, note, source, options) if source.named else iter(())
    if options.with_annotations and source.ending in NOTE_ENDINGS:
        labels = source.first_beside(name.removesuffix(source.ending) + other for other in pair_format.label_endings)
        return _documents(pair_format, source, labels, options) if labels else None
    return None


def _documents(
    pair_format: PairFormat, note: Source, labels: Source, options: ReadOptions
) -> Iterator[Document] | None:
    if not options.with_annotations:
        return read_plain_text(note, options)
    build = partial(_build, pair_format, labels.place, options.encoding)
    return iter(
        [Document(note.stem, note.place, build, note.read_bytes(NOTE_BYTES), (labels.read_bytes(),), as_it_is=True)]
    )


def _build(
    pair_format: PairFormat, place: str, encoding: str | None, document: Document, typesystem: TypeSystem
) -> Cas:
    cas = note_cas(decode(document.data, document.place, encoding), document, typesystem)
    return annotated(cas, pair_format.parse(cas, decode(document.companions[0], place, encoding), place), place)


def numbered_lines(labels: str) -> Iterator[tuple[int, str]]:
    lines = labels.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    return ((number, line.strip()) for number, line in enumerate(lines, 1) if line.strip())
