"""A row of a table, or a JSON object, as a note: which column is its text, which its id, and which travel along."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import msgspec

from casflow.pipeline.cas import Cas, TypeSystem
from casflow.pipeline.errors import InputError
from casflow.pipeline.files.delimited import column_key
from casflow.pipeline.formats.plain_text import note_cas
from casflow.pipeline.formats.reading import ColumnError, Document, ReadOptions, unreadable
from casflow.typesystems import Column

# The first of these that a file has is taken. They are compared without case, spaces and punctuation.
TEXT_COLUMNS = (
    *("text", "notetext", "documenttext", "doctext", "reporttext", "fulltext", "freetext", "note", "clinicalnote"),
    *("dischargesummary", "transcription", "body", "content", "narrative", "report", "notes", "summary"),
)
ID_COLUMNS = ("id", "noteid", "documentid", "docid", "reportid", "rowid", "recordid", "filename")


def plain_key(heading: str) -> str:
    return column_key(heading).replace("_", "")


def text_keys(options: ReadOptions) -> tuple[str, ...]:
    return (plain_key(options.text_column),) if options.text_column else TEXT_COLUMNS


def no_text_column(place: str, options: ReadOptions) -> ColumnError:
    # The headings are not listed: in a file without a header they would be a note.
    wanted = f'"{options.text_column}"' if options.text_column else 'such as "text" or "note_text"'
    return ColumnError(f"{place}: no column {wanted}; name the one that holds the notes with --text-column")


@dataclass(frozen=True)
class Layout:
    """Positions in a row."""

    text: int
    id: int | None
    carried: tuple[tuple[str, int], ...]

    def carrying(self, names: Sequence[str], first: int, options: ReadOptions) -> "Layout":
        """This layout with more carried columns, from the position `first` on."""
        more = [(name, index) for index, name in enumerate(names, first) if _is_carried(name, options)]
        return Layout(self.text, self.id, (*self.carried, *more))

    def document(self, cells: Sequence[object], default_id: str, place: str) -> Document:
        given_id = None if self.id is None else cell_text(cells[self.id])
        document_id = (given_id or "").strip() or default_id
        text = cells[self.text]
        columns = {
            name: value.strip() for name, index in self.carried if (value := cell_text(cells[index])) is not None
        }
        try:
            document_id.encode()
        except UnicodeEncodeError:
            return unreadable(default_id, place, _not_text(place))
        if not isinstance(text, str) and cell_text(text) != "":
            return unreadable(document_id, place, InputError(f"{place}: the note must be a string"))
        try:
            data = text.encode() if isinstance(text, str) else b""
            return Document(document_id, place, _build, data, (msgspec.msgpack.encode(columns),))
        except UnicodeEncodeError:
            return unreadable(document_id, place, _not_text(place))


def _not_text(place: str) -> InputError:
    return InputError(f"{place}: holds bytes or half characters that are no text; export it again as UTF-8")


def layout_of(headings: Sequence[str], options: ReadOptions, place: str, *, sparse: bool = False) -> Layout:
    """`sparse` is for JSON, where a record may leave out a column that others have."""
    layout = _layout(tuple(headings), options)
    if layout is None:
        raise no_text_column(place, options)
    if options.id_column and layout.id is None:
        raise ColumnError(f'{place}: no column "{options.id_column}"; check --id-column')
    for name in () if sparse else options.carry or ():
        if plain_key(name) not in map(plain_key, headings):
            raise ColumnError(f'{place}: no column "{name}"; check --carry')
    return layout


@lru_cache(maxsize=64)
def _layout(headings: tuple[str, ...], options: ReadOptions) -> Layout | None:
    keys = [plain_key(heading) for heading in headings]
    text = next((keys.index(key) for key in text_keys(options) if key in keys), None)
    if text is None:
        return None
    id_keys = (plain_key(options.id_column),) if options.id_column else ID_COLUMNS
    id_index = next((keys.index(key) for key in id_keys if key in keys), None)
    carried: dict[str, int] = {}
    for index, heading in enumerate(headings):
        if index not in (text, id_index) and _is_carried(heading, options):
            carried[f"{heading}_{index + 1}" if heading in carried else heading] = index
    return Layout(text, id_index, tuple(carried.items()))


def _is_carried(heading: str, options: ReadOptions) -> bool:
    return bool(heading) and (options.carry is None or plain_key(heading) in map(plain_key, options.carry))


def cell_text(value: object) -> str | None:
    """A value as it goes into a table; None for a list or object."""
    if isinstance(value, str):
        return value
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    # Data frames turn whole numbers into floats as soon as one is missing.
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return None if isinstance(value, list | dict | bytes) else str(value)


def _build(document: Document, typesystem: TypeSystem) -> Cas:
    cas = note_cas(document.data.decode(), document, typesystem)
    for name, value in msgspec.msgpack.decode(document.companions[0]).items():
        cas.create(Column, name=name, value=value)
    return cas
