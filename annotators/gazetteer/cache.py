"""Keeps what was read from a large vocabulary, so that the next start need not read it again."""

import hashlib
import os
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import msgspec

from casflow.annotators.gazetteer.concepts import Entry, read_compressed, write_compressed
from casflow.annotators.shared.word_classes import SIG_WORDS

SMALLEST_CACHED_BYTES = 200_000


def cached(folder: Path, files: list[Path], settings: object, read: Callable[[], list[Entry]]) -> list[Entry]:
    """Returns the entries that `read` makes, from the cache if these files and settings were read before."""
    if sum(file.stat().st_size for file in files) < SMALLEST_CACHED_BYTES:
        return read()
    # A change to this package's code or lists can change the entries as much as a change to the files.
    package = [file for file in sorted(Path(__file__).parent.rglob("*.*")) if file.suffix != ".pyc"]
    subject = _digest((files[0].resolve(), settings))
    state = _digest(
        [(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in [*files, *package, SIG_WORDS.path]]
    )
    table = folder / f"{subject}-{state}.json.gz"
    with suppress(OSError, EOFError, ValueError, msgspec.DecodeError, zlib.error):
        return msgspec.json.decode(read_compressed(table), type=list[Entry])
    entries = read()
    # The cache only saves time, so a folder that cannot be written is no error.
    with suppress(OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for outdated in folder.glob(f"{subject}-*.gz"):
            outdated.unlink()
        unfinished = table.with_suffix(f".{os.getpid()}")
        write_compressed(unfinished, msgspec.json.encode(entries).decode())
        unfinished.replace(table)
    return entries


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:16]
