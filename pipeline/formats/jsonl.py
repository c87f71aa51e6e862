"""Notes as JSON records, one a line or in a list."""

import io
import json
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from casflow.pipeline.errors import InputError
from casflow.pipeline.files.text import LongLine
from casflow.pipeline.formats.limits import FILE_BYTES, RECORD_BYTES
from casflow.pipeline.formats.note_columns import check_named_columns, is_text_column, layout_of, no_text_column
from casflow.pipeline.formats.note_dates import with_dates_read
from casflow.pipeline.formats.note_rows import cell_text, row_document
from casflow.pipeline.formats.reading import ColumnError, Document, ReadOptions, unreadable
from casflow.pipeline.formats.sources import Source, printable, too_large

Record = dict[str, Any]
Labeller = Callable[[Document, Record], Document]

OPENING_RECORDS = 20
"""If none of so many records has a text, the file holds something else, or needs --text-column."""
_NO_OBJECT = "a record must be a JSON object"
_OPENS_LIST = re.compile(r"\[\s*\{")
_OPENS_LINES = re.compile(r"\{.*\}\n\{")
# Unlike msgspec, this takes the NaN that data frames write, and raw tabs in strings.
_decode = json.JSONDecoder(strict=False).decode


def parse_json(text: str, place: str, *, one_line: bool = False) -> Any:
    try:
        return _decode(text)
    except json.JSONDecodeError as error:
        where = place if one_line else f"{place}:{error.lineno}"
        cause = error.msg.lower().removesuffix(" at").removesuffix(" starting")
        raise InputError(f"{where}: not valid JSON ({cause}, column {error.colno}); is it whole?") from None
    except (RecursionError, ValueError):
        raise InputError(f"{place}: the JSON is nested too deeply, or holds an endless number") from None


def read_json(source: Source, options: ReadOptions, labelled: Labeller | None = None) -> Iterator[Document]:
    """`labelled` may add to each readable note from its record."""
    return with_dates_read(_documents(source, options, labelled), options.date_order, source.remarks)


def _parsed(source: Source, options: ReadOptions) -> Iterator[tuple[str, object]]:
    """Programs write JSONL to .json files and lists to .jsonl files, so the opening lines overrule the name."""
    lines = source.lines(options.encoding)
    opening = list(islice(lines, 3))
    start = "\n".join(filter(None, map(str.strip, opening)))
    if _OPENS_LIST.match(start) or (source.ending.lower() == ".json" and not _OPENS_LINES.match(start)):
        content = parse_json(_joined(chain(opening, lines), source.place), source.place)
        for number, record in enumerate(content if isinstance(content, list) else [content], 1):
            yield f"{source.place}[{number}]", record
        return
    for number, line in enumerate(chain(opening, lines), 1):
        place = f"{source.place}:{number}"
        if isinstance(line, LongLine):
            yield place, too_large(place, RECORD_BYTES)
        elif line.strip():
            try:
                yield place, parse_json(line, place, one_line=True)
            except InputError as error:
                yield place, error


def _joined(lines: Iterable[str], place: str) -> str:
    text = io.StringIO()
    for line in lines:
        if isinstance(line, LongLine):
            raise too_large(place, RECORD_BYTES)
        text.write(line)
        if text.tell() > FILE_BYTES:
            raise too_large(place, FILE_BYTES)
    return text.getvalue()


def _documents(source: Source, options: ReadOptions, labelled: Labeller | None) -> Iterator[Document]:
    records = _until_damaged(_parsed(source, options), source.place)
    opening = list(islice(records, OPENING_RECORDS))
    if opening and not any(_may_be_note(record, options) for _, record in opening):
        raise no_text_column(source.place, options)
    if objects := [record for _, record in opening if isinstance(record, dict)]:
        keys = [key for record in objects for key in record]
        check_named_columns(keys, replace(options, carry=None), source.place)
        with suppress(ColumnError):  # That record fails alone, but an unclear choice of column refuses the file.
            layout_of(list(_cells(objects[0])), options, source.place, sparse=True)
    stem = source.stem
    for number, (place, record) in enumerate(chain(opening, records), 1):
        try:
            if not isinstance(record, dict):
                raise record if isinstance(record, InputError) else InputError(f"{place}: {_NO_OBJECT}")
            document = _document(record, f"{stem}-{number}", place, source, options)
            yield labelled(document, record) if labelled else document
        except InputError as error:
            given_id = cell_text(record.get("id")) if isinstance(record, dict) else None
            yield replace(unreadable(printable(given_id or f"{stem}-{number}"), place, error), has_id=bool(given_id))


def _until_damaged(records: Iterator[tuple[str, object]], place: str) -> Iterator[tuple[str, object]]:
    """An error that ends the file comes as its last record, so that those read ahead of it are not lost."""
    yield from islice(records, 1)
    try:
        yield from records
    except InputError as error:
        yield place, InputError(f"{error}. The rest of the file is not read")


def _may_be_note(record: object, options: ReadOptions) -> bool:
    if isinstance(record, dict):
        return any(is_text_column(key, options) for key in record)
    return isinstance(record, InputError)


def _document(record: Record, default_id: str, place: str, source: Source, options: ReadOptions) -> Document:
    cells = _cells(record)
    layout = layout_of(list(cells), options, place, sparse=True)
    source.remarks.chose_columns(source.place, layout.description)
    own = {} if options.carry == () else _own_columns(record)
    if own:
        positions = range(len(cells), len(cells) + len(own))
        layout = replace(layout, carried=(*layout.carried, *zip(own, positions, strict=True)))
    return row_document(layout, [*cells.values(), *own.values()], default_id, place)


def _cells(record: Record) -> Record:
    """Lists and objects, such as labels, are no columns, unless one stands where the note should."""
    return {key: value for key, value in record.items() if key == "text" or not isinstance(value, list | dict)}


def _own_columns(record: Record) -> Record:
    """Our own records keep the columns that were carried apart, where none can be taken for the id or the text."""
    return columns if isinstance(columns := record.get("columns"), dict) else {}
