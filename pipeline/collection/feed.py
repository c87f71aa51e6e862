"""The documents of a run, named, checksummed and cut into batches."""

import zlib
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice

from casflow.pipeline.cas import Cas, TypeSystem
from casflow.pipeline.cas.declarations import declarations_in
from casflow.pipeline.cas.xmi import read_xmi, write_xmi
from casflow.pipeline.collection.job import Task
from casflow.pipeline.collection.names import REPEAT, Names
from casflow.pipeline.collection.outcomes import failure_of
from casflow.pipeline.engine.pipeline import Pipeline
from casflow.pipeline.errors import InputError
from casflow.pipeline.formats.reading import Document

BATCH_BYTES = 200_000
BATCH_DOCUMENTS = 256


class Feed:
    def __init__(self, documents: Iterable[Document]) -> None:
        self._names = Names()
        self._tasks = map(self._task, documents)
        self.read = self.checksum = self.repeated = 0
        self.pending: deque[tuple[list[Task], int, int]] = deque()
        """Each batch that is not stored yet, with `read` and `checksum` as they were after it."""

    def skip(self, number: int | None) -> None:
        """Pass over documents that are done, or with None over all."""
        deque(islice(self._tasks, number), maxlen=0)

    def batches(self) -> Iterator[list[Task]]:
        """They start small and grow, so that a few slow documents still spread over the workers."""
        batch: list[Task] = []
        size = 0
        for number, task in enumerate(self._tasks):
            batch.append(task)
            size += len(task[0].data) + sum(map(len, task[0].companions))
            if size >= BATCH_BYTES or len(batch) >= min(BATCH_DOCUMENTS, number / 16):
                self.pending.append((batch, self.read, self.checksum))
                yield batch
                batch, size = [], 0
        if batch:
            self.pending.append((batch, self.read, self.checksum))
            yield batch

    def close(self) -> None:
        self._names.close()

    def _task(self, document: Document) -> Task:
        for part in (
            document.id.encode(errors="replace"),
            b"\0",
            document.data,
            *document.companions,
            document.carried,
        ):
            self.checksum = zlib.crc32(part, self.checksum)
        name = self._names.unique(document.id)
        self.read += 1
        self.repeated += REPEAT in name
        return document, name


def documents_of_reader(pipeline: Pipeline) -> Iterator[Document]:
    """The CASes of a user's collection reader. A CAS does not pickle, so it goes to its worker as XMI."""
    assert pipeline.reader
    own_types = pipeline.typesystem.declaration_lines
    try:
        for number, given in enumerate(pipeline.reader.read(pipeline.typesystem), 1):
            cas = pipeline.to_cas(given)
            types = b"" if cas.typesystem.declaration_lines is own_types else cas.typesystem.declaration_lines
            companions = (types, cas.text.encode(errors="surrogatepass"))
            place = f"document {number} of the collection reader"
            yield Document(cas.document_id or str(number), place, _rebuild, write_xmi(cas), companions)
    except Exception as error:
        raise InputError(f"the collection reader failed: {failure_of(error, '', '', pipeline.steps).cause}") from None


def _rebuild(document: Document, typesystem: TypeSystem) -> Cas:
    types, text = document.companions
    cas = read_xmi(document.data, typesystem.merged(declarations_in(types)), document.place)
    if text:
        cas.sofa_string = text.decode(errors="surrogatepass")  # With the characters that XML forbids.
    cas.document_id = document.id
    return cas
