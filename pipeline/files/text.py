"""Bytes become text."""

import codecs
import io
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO, cast

from casflow.pipeline.errors import InputError

UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_STRAY_BYTES = "casflow.windows-1252"


class LongLine(str):
    """Stands for a line that was too long to hold. It has a quote if that line had an odd number of them."""


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252"), error.end


codecs.register_error(_STRAY_BYTES, _as_windows_1252)


def decode(data: bytes, place: object, encoding: str | None = None) -> str:
    """Line ends stay as they are. `place` names the bytes in an error.

    Bytes that are not UTF-8 are Windows-1252, each on its own, so that a stray one does not change the others.
    """
    stated = _stated_encoding(data, encoding)
    try:
        return (data.decode(stated) if stated else data.decode("utf_8", _STRAY_BYTES)).removeprefix("\ufeff")
    except UnicodeError:
        raise InputError(f"{place}: not {encoding or 'UTF-8, UTF-16 or Windows-1252'} text; save it as UTF-8") from None


def whole_characters(text: str) -> str:
    """Joins the halves in which escapes spell a character such as an emoji."""
    return text.encode("utf_16", "surrogatepass").decode("utf_16", "replace")


def other_encoding(data: bytes) -> str | None:
    """What `decode` takes these bytes for, unless it is UTF-8."""
    if data.startswith(UTF16_MARKS):
        return "UTF-16"
    with suppress(UnicodeError):
        data.decode()
        return None
    return "Windows-1252" if data.decode(errors="ignore").isascii() else "UTF-8 with bytes of Windows-1252"


def decode_lines(
    stream: IO[bytes],
    place: object,
    encoding: str | None = None,
    longest: int = -1,
    tell_encoding: Callable[[str], None] | None = None,
    *,
    keep_bad: bool = False,
) -> Iterator[str]:
    """The lines of a file of any size, with their ends. One of `longest` characters or more comes as a LongLine.

    Each is decoded alone. With `keep_bad`, bytes that are no text become lone surrogates, and harm no other line.
    `tell_encoding` is called once if the file turns out not to be UTF-8.
    """
    stated = _stated_encoding(cast("io.BufferedReader", stream).peek(2), encoding)
    if tell_encoding and stated != encoding:
        tell_encoding("UTF-16")
    # Latin-1 maps bytes to characters one to one: it only splits the lines, at any kind of line end.
    text = io.TextIOWrapper(stream, stated or "latin_1", newline="")
    read_line = partial(text.readline, longest)
    try:
        for line in iter(read_line, ""):
            if len(line) == longest:
                yield _rest_of_long_line(line, read_line)
                continue
            if not stated and not line.isascii():
                data = line.encode("latin_1")
                if tell_encoding and other_encoding(data):
                    tell_encoding("Windows-1252, in all or part")
                    tell_encoding = None
                try:
                    line = decode(data, place)
                except InputError:
                    if not keep_bad:
                        raise
                    line = data.decode(errors="surrogateescape")
            yield line.removeprefix("\ufeff")
    except UnicodeError:
        raise InputError(f"{place}: not {stated} text, or cut off; save it as UTF-8") from None


def _rest_of_long_line(piece: str, read_line: Callable[[], str]) -> LongLine:
    quotes = piece.count('"')
    while piece and piece[-1] not in "\r\n":
        piece = read_line()
        quotes += piece.count('"')
    return LongLine('"' * (quotes % 2) + "\n")


def read_text(path: Path, encoding: str | None = None) -> str:
    return decode(path.read_bytes(), path, encoding)


def read_lines(path: Path) -> Iterator[str]:
    with path.open("rb") as stream:
        yield from decode_lines(stream, path)


def _stated_encoding(opening: bytes, encoding: str | None) -> str | None:
    return encoding or ("utf_16" if opening.startswith(UTF16_MARKS) else None)
