"""The files of a run. Each appears whole or not at all, and is listed before it is written."""

import math
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from casflow.pipeline.errors import ConfigurationError
from casflow.pipeline.formats.folders import ERRORS, RUN_MARK
from casflow.pipeline.formats.writing import Writer

WORK = ".casflow-work"
MARK_HEADING = b"# Files that casflow wrote here, and that --overwrite may delete. Version 1.\n"
LENGTH_BYTES = 8


class Store:
    """Until `finish`, appended files and the pieces of assembled ones grow in the work folder.

    Their sizes are therefore a checkpoint: going back to it is cutting each file to its size.
    """

    def __init__(self, folder: Path, writers: Sequence[Writer]) -> None:
        self.folder, self.work = folder, folder / WORK
        self._appended = [ERRORS, *(path for writer in writers for path in writer.appended)]
        self._assembled = {path: writer for writer in writers for path in writer.assembled}
        self._folders = [writer.folder for writer in writers if writer.folder]
        self._streams: dict[str, BinaryIO] = {}
        self._prefix, self._temporary = f"{folder}{os.sep}", str(self.work / "next")

    @property
    def shared_files(self) -> list[str]:
        """The files that hold all documents."""
        return [*self._appended, *self._assembled]

    @property
    def top_names(self) -> set[str]:
        return {RUN_MARK, WORK, *self._folders, *(path.partition("/")[0] for path in self.shared_files)}

    def listed(self, start: int = 0, end: float = math.inf) -> Iterator[str]:
        """The files that are ours, or those between two sizes of their list."""
        real_folder = self.folder.resolve()
        inside: dict[str, bool] = {}
        with suppress(FileNotFoundError), (self.folder / RUN_MARK).open("rb") as stream:
            position = stream.seek(start)
            for line in stream:
                position += len(line)
                if position <= end and line.endswith(b"\n") and line != MARK_HEADING:
                    path = line[:-1].decode(errors="replace")
                    parent = os.path.dirname(path)  # noqa: PTH120
                    if parent not in inside:
                        # A top folder may be a link to another disk. Any other way out was not written by us.
                        inside[parent] = parent in self._folders or (
                            (self.folder / parent).resolve().is_relative_to(real_folder)
                        )
                    if inside[parent]:
                        yield path

    def check_free(self) -> None:
        """Refuse to take the place of anything that is not ours."""
        taken = {path for path in self.shared_files if os.path.lexists(self.folder / path)}
        # In a run's own folder the user's files may lie among ours. `add` stops if one is in the way.
        for folder in () if (self.folder / RUN_MARK).exists() else self._folders:
            taken.update(f"{folder}/{path.name}" for path in islice((self.folder / folder).glob(f"*.{folder}"), 1))
        if taken:
            taken.difference_update(self.listed())
        if taken:
            raise not_ours(self.folder / min(taken))

    def open(self, sizes: Mapping[str, int]) -> None:
        """Go back to a checkpoint. With no sizes, that deletes all that an earlier run wrote."""
        self._delete(self.listed(sizes.get(RUN_MARK, 0)))
        for leftover in () if sizes else self.work.glob("*.part"):
            leftover.unlink()
        for path in [RUN_MARK, *self.shared_files]:
            growing = self._growing(path)
            if sizes and path in self._appended and not growing.exists() and (self.folder / path).exists():
                (self.folder / path).replace(growing)  # The run was stopped while it finished.
            stream = self._streams[path] = growing.open("ab", buffering=2**18)
            if stream.tell() < sizes.get(path, 0):
                raise ConfigurationError(f"{growing}: has lost data since the run stopped; use --overwrite")
            stream.truncate(sizes.get(path, 0))
            stream.seek(0, os.SEEK_END)
        for path, writer in self._assembled.items():
            for piece in self._pieces(path):
                writer.sift(path, piece)
        if not sizes:
            self._streams[RUN_MARK].write(MARK_HEADING)
            self._list(path for path in self.shared_files if "{" not in path)
        for folder in {*self._folders, *(path.rpartition("/")[0] for path in self.shared_files)}:
            (self.folder / folder).mkdir(parents=True, exist_ok=True)

    def sift(self, pieces: Iterable[tuple[str, bytes]]) -> list[tuple[str, bytes]]:
        """What the writers keep of a document's pieces. Raises InputError if one refuses them."""
        writers = self._assembled
        return [(path, writers[path].sift(path, data) if path in writers else data) for path, data in pieces]

    def add(self, pieces: Iterable[tuple[str, bytes]]) -> None:
        whole_files = []
        for path, data in pieces:
            if path in self._assembled:
                if data:
                    self._streams[path].write(len(data).to_bytes(LENGTH_BYTES) + data)
            elif path in self._appended:
                self._streams[path].write(data)
            elif os.path.lexists(self._prefix + path):
                raise not_ours(self.folder / path)
            else:
                whole_files.append((path, data))
        if whole_files:
            self._list(path for path, _ in whole_files)
        for path, data in whole_files:
            with open(self._temporary, "wb") as stream:  # noqa: PTH123
                stream.write(data)
            os.replace(self._temporary, self._prefix + path)  # noqa: PTH105

    def checkpoint(self) -> dict[str, int]:
        for stream in self._streams.values():
            stream.flush()
        return {path: stream.tell() for path, stream in self._streams.items()}

    def finish(self, columns: Sequence[str]) -> None:
        """Safe to repeat after an interruption."""
        self.checkpoint()
        for path, writer in self._assembled.items():
            for file in writer.files_of(path, self._pieces(path)):
                if file != path:
                    if os.path.lexists(self.folder / file):
                        raise not_ours(self.folder / file)
                    self._list([file])
                with self.whole(file) as target:
                    writer.assemble(file, self._pieces(path), target, columns)
        self.close()
        for path in self._appended:
            self._growing(path).replace(self.folder / path)

    @contextmanager
    def whole(self, path: str) -> Iterator[BinaryIO]:
        temporary = Path(self._temporary)
        with temporary.open("wb") as stream:
            yield stream
        temporary.replace(self.folder / path)

    def close(self) -> None:
        while self._streams:
            with suppress(OSError):  # On a full disk. What comes after the checkpoint is dropped anyway.
                self._streams.popitem()[1].close()

    def _growing(self, path: str) -> Path:
        return self.folder / path if path == RUN_MARK else self.work / f"{path.replace('/', '-')}.part"

    def _list(self, paths: Iterable[str]) -> None:
        self._streams[RUN_MARK].write("".join(f"{path}\n" for path in paths).encode())
        self._streams[RUN_MARK].flush()

    def _delete(self, paths: Iterable[str]) -> None:
        parents = set()
        for path in paths:
            if not (self.folder / path).is_dir():
                (self.folder / path).unlink(missing_ok=True)
            parents.add(path.rpartition("/")[0])
        for parent in parents - {""}:
            with suppress(OSError):  # It holds files of the user's.
                (self.folder / parent).rmdir()

    def _pieces(self, path: str) -> Iterator[bytes]:
        with self._growing(path).open("rb", buffering=2**18) as stream:
            while length := stream.read(LENGTH_BYTES):
                yield stream.read(int.from_bytes(length))


def not_ours(path: Path) -> ConfigurationError:
    return ConfigurationError(
        f"{path}: casflow did not write this and will not replace it; move it, or use another folder"
    )
