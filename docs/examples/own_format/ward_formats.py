from collections.abc import Iterator

from casflow.pipeline import Cas, Writer
from casflow.pipeline.cas import TypeSystem
from casflow.pipeline.formats.reading import Document, FileType, ReadOptions
from casflow.pipeline.formats.sources import Source
from casflow.typesystems import IngredientState


class CurrentDrugs(Writer):
    """Writes a line for each drug that a note leaves the patient on."""

    appended = ("current.tsv",)

    def render(self, cas: Cas, name: str) -> dict[str, bytes]:
        states = [state for state in cas.select(IngredientState) if state.state == "current"]
        return {"current.tsv": "".join(f"{name}\t{state.name}\n" for state in states).encode()}


def read_handover(source: Source, options: ReadOptions) -> Iterator[Document]:
    """Reads a file with one note a line."""
    for number, line in enumerate(source.lines(options.encoding), 1):
        yield Document(f"{source.stem}-{number}", f"{source.place}:{number}", to_cas, line.encode(errors="replace"))


def to_cas(document: Document, typesystem: TypeSystem) -> Cas:
    return Cas.from_text(document.data.decode(), document.id, typesystem)


FILE_TYPES = [FileType(("*.handover",), "ward_formats:read_handover")]
