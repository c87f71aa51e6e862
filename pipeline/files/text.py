"""Bytes become text."""

from pathlib import Path

from charset_normalizer import from_bytes

from casflow.pipeline.errors import InputError

# Without this limit, a Windows "50 µg" is taken for Chinese.
ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def decode(data: bytes, place: object, encoding: str | None = None) -> str:
    """Line ends stay as they are. `place` names the bytes in an error."""
    encodings = [encoding] if encoding else ENCODINGS
    # Clinical shorthand looks like noise to the library, so no reading is refused for that.
    readings = from_bytes(data, cp_isolation=encodings, threshold=100, preemptive_behaviour=False)
    if not readings:
        raise InputError(f"{place}: not {encoding or 'UTF-8, UTF-16 or Windows-1252'} text; save it as UTF-8")
    # Windows-1252 can read nearly any bytes, and the library's ranking prefers it for a short "5°" in UTF-8.
    return str(min(readings, key=lambda reading: reading.encoding == "cp1252"))


def read_text(path: Path, encoding: str | None = None) -> str:
    return decode(path.read_bytes(), path, encoding)
