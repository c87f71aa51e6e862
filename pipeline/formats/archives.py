"""Files inside zip archives and behind gzip, within the limits on size and nesting."""

import gzip
import io
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from casflow.pipeline.errors import InputError
from casflow.pipeline.formats.limits import ARCHIVE_DEPTH, MEGABYTE, UNPACKED_BYTES, UNPACKED_RATIO
from casflow.pipeline.formats.sources import Allowance, Source, name_beside

ENCRYPTED = 0x1
UTF8_NAME = 0x800
MEMBER_COST = 256
"""What a member counts for beyond its size, so that empty ones are bounded too."""


def _allowance(source: Source) -> Allowance:
    """What the files inside `source` may take. Nested archives draw on the allowance of the outermost."""
    if source.depth >= ARCHIVE_DEPTH:
        raise InputError(f"{source.place}: archives are nested more than {ARCHIVE_DEPTH} deep; unpack them first")
    return source.allowance or Allowance(UNPACKED_BYTES + UNPACKED_RATIO * source.size)


def _charge(allowance: Allowance, size: int, place: str) -> None:
    allowance.used += size
    if allowance.used > allowance.limit:
        raise InputError(
            f"{place}: unpacks to over {allowance.limit // MEGABYTE} MB, the limit for an archive of its size; "
            "if you trust it, unpack it first"
        )


@contextmanager
def members(source: Source) -> Iterator[list[Source]]:
    """The files of a zip archive, by name. They can be read until the block ends."""
    allowance = _allowance(source)
    with ExitStack() as stack:
        # Seeking in a packed stream means unpacking it again.
        stream = stack.enter_context(source.open()) if source.path else io.BytesIO(source.read_bytes())
        try:
            archive = stack.enter_context(ZipFile(stream))
        except Exception:  # Damage surfaces as one of half a dozen types.
            raise InputError(f"{source.place}: not a whole zip archive; copy or pack it again") from None
        entries = sorted((entry for entry in archive.infolist() if entry.filename[-1:] not in "/\\"), key=_name)
        # zipfile never returns more of a member than its declared size.
        _charge(allowance, sum(entry.file_size + MEMBER_COST for entry in entries), source.place)
        by_name: dict[str, Source] = {}

        def find_beside(name: str, relative: str) -> Source | None:
            return by_name.get(name_beside(name, relative))

        def member(entry: ZipInfo) -> Source:
            name = _name(entry)
            place = f"{source.place}/{name}"
            opener = partial(_open_member, archive, entry, place)
            beside = partial(find_beside, name)
            return Source(name, place, entry.file_size, opener, beside, depth=source.depth + 1, allowance=allowance)

        files = [member(entry) for entry in entries]
        by_name.update((file.name, file) for file in files)
        yield files


def _name(entry: ZipInfo) -> str:
    name = entry.filename
    if not entry.flag_bits & UTF8_NAME:
        with suppress(UnicodeError):  # macOS writes UTF-8 without saying so.
            name = name.encode("cp437").decode()
    return name.replace("\\", "/").removeprefix("./")


def _open_member(archive: ZipFile, entry: ZipInfo, place: str) -> IO[bytes]:
    if entry.flag_bits & ENCRYPTED:
        raise InputError(f"{place}: protected by a password; unpack the archive first")
    # With other methods zipfile unpacks a whole block at once, however large.
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise InputError(f"{place}: packed by another method than deflate; unpack the archive first")
    try:
        return archive.open(entry)
    except (NotImplementedError, ValueError):
        raise InputError(f"{place}: damaged; copy or pack the archive again") from None


def gunzipped(source: Source) -> Source:
    """The file inside a .gz file."""
    allowance = _allowance(source)

    def opener() -> IO[bytes]:
        return io.BufferedReader(_Gunzipped(source, allowance))

    name = source.name[: -len(".gz")]
    return replace(source, name=name, size=0, opener=opener, path=None, depth=source.depth + 1, allowance=allowance)


class _Gunzipped(io.RawIOBase):
    """gzip declares no size that can be trusted, so its bytes are charged as they come."""

    def __init__(self, source: Source, allowance: Allowance) -> None:
        self._place, self._allowance = source.place, allowance
        self._stack = ExitStack()
        self._stream = gzip.GzipFile(fileobj=self._stack.enter_context(source.opener()), mode="rb")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        size = self._stream.readinto1(buffer)
        _charge(self._allowance, size, self._place)
        return size

    def close(self) -> None:
        self._stack.close()
        super().close()
