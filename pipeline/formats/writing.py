"""What a writer is, and the output formats by name."""

from collections.abc import Iterator, Mapping, Sequence
from typing import BinaryIO, ClassVar

from casflow.pipeline.cas import Cas
from casflow.pipeline.errors import ConfigurationError, suggest
from casflow.pipeline.plugins import plugins


class Writer:
    """Turns a CAS into bytes, in a worker. It opens no file and keeps no state: the run stores, orders and resumes.

    Paths are relative to the output folder, with "/". A writer that needs an extra raises ConfigurationError when
    it is made.
    """

    folder: ClassVar[str | None] = None
    """Where its files go that hold one document each."""
    appended: ClassVar[tuple[str, ...]] = ()
    """Files that are the documents' pieces end to end, in input order."""
    assembled: ClassVar[tuple[str, ...]] = ()
    """Files that `assemble` makes of the documents' pieces when the last is done."""

    def render(self, cas: Cas, name: str) -> Mapping[str, bytes]:
        """This document's bytes by path: pieces of the files above, and whole files in `folder`.

        `name` is safe in a file name, and unique in the run even where ids repeat.
        """
        raise NotImplementedError

    def sift(self, path: str, piece: bytes) -> bytes:
        """What to keep of a piece of an `assembled` file. An InputError fails its document.

        Unlike `render`, this runs in the main process and in input order, so it may remember what it has kept.
        When a run resumes, it is first given the pieces that it kept before.
        """
        return piece

    def assemble(self, path: str, pieces: Iterator[bytes], target: BinaryIO, columns: Sequence[str]) -> None:
        """Write one of the `assembled` files, even of no pieces. They come in input order, and may not fit in memory.

        `columns` are the names in any document's `cas.columns`, in order of first appearance.
        """
        raise NotImplementedError

    def counts(self, cas: Cas) -> Mapping[str, int]:
        """Figures to add up for the summary and run.json."""
        return {}


def format_names() -> list[str]:
    return list(plugins("casflow.writers"))


def load_writer(name: str) -> Writer:
    if name not in format_names():
        raise ConfigurationError(f'unknown format "{name}"; {suggest(name, format_names())}')
    writer: Writer = plugins("casflow.writers")[name].load()()
    return writer
