"""Which note a document is, from one night to the next."""

import errno
import sqlite3
from collections.abc import Callable, Iterator
from hashlib import blake2b
from typing import Any, NamedTuple

from casflow.pipeline.collection.names import REPEAT, safe_name


class Note(NamedTuple):
    key: int
    """Stands for its id, and for which of the documents with that id it is."""
    first_key: int
    """The key of the first document with its id."""
    id: str
    has_id: bool
    digest: int | None
    """Of its content. None for a failure that is no document's."""
    name: str = ""
    """What its files are called."""


def number_for(*parts: bytes) -> int:
    """A hash that fits a database's 64-bit integer."""
    digest = blake2b(digest_size=8)
    for part in parts:
        digest.update(len(part).to_bytes(8))
        digest.update(part)
    return int.from_bytes(digest.digest(), signed=True)


def name_key(name: str) -> int:
    """The same for "a" and "A", as many disks do not tell the two apart."""
    return number_for(name.casefold().encode())


class Roll:
    """The notes that a run has met. It is a temporary database, so that memory stays flat however many there are."""

    def __init__(self) -> None:
        self._database = sqlite3.connect("", check_same_thread=False)
        self._execute("CREATE TABLE uses (digest INTEGER PRIMARY KEY, uses INTEGER)")
        self._execute("CREATE TABLE met (key INTEGER PRIMARY KEY, position INTEGER)")
        self.count = 0

    def enter(self, document_id: str, digest: int, *, has_id: bool = True) -> Note:
        identity = (b"id" if has_id else b"made up", document_id.encode(errors="surrogatepass"))
        first_key = number_for(*identity)
        uses = self._use(first_key)
        key = first_key if uses == 1 else number_for(*identity, b"%d" % uses)
        self.count += 1
        self._execute("INSERT INTO met VALUES (?, ?)", key, self.count)
        return Note(key, first_key, document_id, has_id, digest)

    def free_name(self, document_id: str, is_taken: Callable[[str], bool] = lambda _: False) -> str:
        """The second "a" is "a~2". `is_taken` knows the names that earlier runs gave out."""
        safe = safe_name(document_id)
        while True:
            uses = self._use(name_key(safe))
            if not is_taken(name := safe if uses == 1 else f"{safe}{REPEAT}{uses}"):
                return name

    def has_met(self, key: int) -> bool:
        return self._execute("SELECT 1 FROM met WHERE key = ?", key).fetchone() is not None

    def is_surplus(self, key: int, first_key: int) -> bool:
        """Whether a stored note's id came with fewer documents this time, which take the place of all."""
        return self.has_met(first_key) and not self.has_met(key)

    def positions(self) -> Iterator[tuple[int, int]]:
        """Each note's position in the input, with its key."""
        return iter(self._execute("SELECT position, key FROM met"))

    def close(self) -> None:
        self._database.close()

    def _use(self, digest: int) -> int:
        if self._execute("INSERT OR IGNORE INTO uses VALUES (?, 1)", digest).rowcount:
            return 1
        self._execute("UPDATE uses SET uses = uses + 1 WHERE digest = ?", digest)
        return int(self._execute("SELECT uses FROM uses WHERE digest = ?", digest).fetchone()[0])

    def _execute(self, statement: str, *values: Any) -> sqlite3.Cursor:
        try:
            return self._database.execute(statement, values)
        except sqlite3.OperationalError as error:
            raise OSError(errno.EIO, f"{error}; set TMPDIR to one with room", "the temporary folder") from None
