"""Bytes become text."""

import codecs
import io
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO, cast

from casflow.pipeline.errors import InputError

UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def decode(data: bytes, place: object, encoding: str | None = None) -> str:
    """Line ends stay as they are. `place` names the bytes in an error."""
    stated = _stated_encoding(data, encoding)
    # Windows-1252 can read nearly any bytes, so it comes last.
    for attempt in [stated] if stated else ["utf_8", "cp1252"]:
        with suppress(UnicodeError):
            return data.decode(attempt).removeprefix("\ufeff")
    raise InputError(f"{place}: not {encoding or 'UTF-8, UTF-16 or Windows-1252'} text; save it as UTF-8")


def decode_lines(
    stream: IO[bytes], place: object, encoding: str | None = None, longest: int = -1, *, keep_bad: bool = False
) -> Iterator[str]:
    """The lines of a file of any size, with their ends. A line of more than `longest` characters comes in pieces.

    Each is decoded alone. With `keep_bad`, bytes that are no text become lone surrogates, and harm no other line.
    """
    encoding = _stated_encoding(cast("io.BufferedReader", stream).peek(2), encoding)
    # Latin-1 maps bytes to characters one to one: it only splits the lines, at any kind of line end.
    text = io.TextIOWrapper(stream, encoding or "latin_1", newline="")
    try:
        for line in iter(partial(text.readline, longest), ""):
            if not encoding and not line.isascii() and len(line) != longest:
                try:
                    line = decode(line.encode("latin_1"), place)
                except InputError:
                    if not keep_bad:
                        raise
                    line = line.encode("latin_1").decode(errors="surrogateescape")
            yield line.removeprefix("\ufeff")
    except UnicodeError:
        raise InputError(f"{place}: not {encoding} text, or cut off; save it as UTF-8") from None


def read_text(path: Path, encoding: str | None = None) -> str:
    return decode(path.read_bytes(), path, encoding)


def read_lines(path: Path) -> Iterator[str]:
    with path.open("rb") as stream:
        yield from decode_lines(stream, path)


def _stated_encoding(opening: bytes, encoding: str | None) -> str | None:
    return encoding or ("utf_16" if opening.startswith(UTF16_MARKS) else None)
