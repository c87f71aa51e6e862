"""Notes as JSON records, one a line or in a list."""

import io
import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from casflow.pipeline.errors import InputError
from casflow.pipeline.formats.limits import FILE_BYTES
from casflow.pipeline.formats.note_rows import cell_text, layout_of, no_text_column, plain_key, text_keys
from casflow.pipeline.formats.reading import ColumnError, Document, ReadOptions, unreadable
from casflow.pipeline.formats.sources import Source, printable, too_large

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


def read_json(source: Source, options: ReadOptions) -> Iterator[Document]:
    return (document for document, _ in read_records(source, options))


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
        if line.strip():
            place = f"{source.place}:{number}"
            try:
                yield place, parse_json(line, place, one_line=True)
            except InputError as error:
                yield place, error


def _joined(lines: Iterable[str], place: str) -> str:
    text = io.StringIO()
    for line in lines:
        text.write(line)
        if text.tell() > FILE_BYTES:
            raise too_large(place, FILE_BYTES)
    return text.getvalue()


def read_records(source: Source, options: ReadOptions) -> Iterator[tuple[Document, dict[str, Any]]]:
    """Each note with its record, which is empty where the note is unreadable."""
    records = _until_damaged(_parsed(source, options), source.place)
    opening = list(islice(records, OPENING_RECORDS))
    if opening and not any(_may_be_note(record, options) for _, record in opening):
        raise no_text_column(source.place, options)
    keys = {plain_key(key) for _, record in opening if isinstance(record, dict) for key in record}
    if keys and options.id_column and plain_key(options.id_column) not in keys:
        raise ColumnError(f'{source.place}: no column "{options.id_column}"; check --id-column')
    stem = source.stem
    for number, (place, record) in enumerate(chain(opening, records), 1):
        try:
            if not isinstance(record, dict):
                raise record if isinstance(record, InputError) else InputError(f"{place}: {_NO_OBJECT}")
            yield _document(record, f"{stem}-{number}", place, options), record
        except InputError as error:
            given_id = record.get("id") if isinstance(record, dict) else None
            yield unreadable(printable(cell_text(given_id) or f"{stem}-{number}"), place, error), {}


def _until_damaged(records: Iterator[tuple[str, object]], place: str) -> Iterator[tuple[str, object]]:
    """An error that ends the file comes as its last record, so that those read ahead of it are not lost."""
    yield from islice(records, 1)
    try:
        yield from records
    except InputError as error:
        yield place, InputError(f"{error}. The rest of the file is not read")


def _may_be_note(record: object, options: ReadOptions) -> bool:
    if isinstance(record, dict):
        return any(plain_key(key) in text_keys(options) for key in record)
    return isinstance(record, InputError)


def _document(record: dict[str, Any], default_id: str, place: str, options: ReadOptions) -> Document:
    layout = layout_of(list(record), options, place, sparse=True)
    # Our own records keep their carried columns apart, where no name can be taken for the id or the text.
    if isinstance(columns := record.get("columns"), dict):
        layout = layout.carrying(list(columns), len(record), options)
    cells = [*record.values(), *(columns.values() if isinstance(columns, dict) else ())]
    return layout.document(cells, default_id, place)
