"""Standard input has no name to tell its format by, so its first bytes do."""

import io
import re
import sys
from typing import IO, Any

from casflow.pipeline.files.delimited import find_header, plain_key
from casflow.pipeline.files.rows import header_cells
from casflow.pipeline.formats.limits import FILE_BYTES
from casflow.pipeline.formats.links import link_columns
from casflow.pipeline.formats.note_columns import ID_COLUMNS
from casflow.pipeline.formats.note_tables import is_header
from casflow.pipeline.formats.reading import ReadOptions
from casflow.pipeline.formats.sources import Source

OPENING_BYTES = 2**16
_ZIP = b"PK\x03\x04"
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"')


def standard_input(options: ReadOptions) -> Source:
    opening = sys.stdin.buffer.read(OPENING_BYTES)
    if opening.startswith(_ZIP):  # Its readers go through it more than once.
        opening += sys.stdin.buffer.read(FILE_BYTES)
    stream = _Rejoined(opening, sys.stdin.buffer)
    name = "stdin" + _ending(opening, options)
    return Source(name, "standard input", 0, stream.from_start, lambda _: None, named=True, has_name=False)


def _ending(opening: bytes, options: ReadOptions) -> str:
    if opening.startswith(b"PAR1"):
        return ".parquet"
    if opening.startswith(_ZIP):
        return ".xlsx" if b"xl/workbook" in opening else ".docx" if b"word/document" in opening else ".zip"
    text = opening.replace(b"\0", b"").decode(errors="ignore").removeprefix("\ufeff")
    if _JSON.match(text):
        return ".json"
    if options.text_column or options.id_column:
        return ".csv"
    found = find_header(iter(text.splitlines()), lambda keys: is_header(keys, options))
    return ".csv" if found and _is_no_prose(*found) else ""


def _is_no_prose(number: int, line: str) -> bool:
    """A note can have a line such as "Summary, plan"."""
    cells = header_cells(line)
    keys = set(map(plain_key, cells))
    has_id = not keys.isdisjoint(ID_COLUMNS)
    return has_id or (number == 1 and bool(link_columns(cells) or keys & {"text", "notetext"}))


class _Rejoined(io.RawIOBase):
    """The bytes that were looked at, and then the rest. Readers may look at the opening again and again."""

    def __init__(self, opening: bytes, rest: IO[bytes]) -> None:
        self._opening, self._rest = io.BytesIO(opening), rest

    def from_start(self) -> IO[bytes]:
        return io.BufferedReader(_Rejoined(self._opening.getvalue(), self._rest))

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._opening.read(len(buffer)) or self._rest.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)
