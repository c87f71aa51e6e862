"""Ids become file names that are safe on every system, and unique in their run."""

import re
import sqlite3
import sys
import unicodedata
from hashlib import blake2b

NAME_BYTES = 150
REPEAT = "~"
PART = "+"
"""Numbers the documents that a CAS multiplier makes of one. Like REPEAT, it is in no safe name."""

_UNSAFE = re.compile(r"[^\w .,()=@#-]|^[. ]|[. ]$")
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", re.IGNORECASE)


def safe_name(document_id: str) -> str:
    name = unicodedata.normalize("NFC", document_id).encode(errors="replace")[:NAME_BYTES].decode(errors="ignore")
    disk = sys.getfilesystemencoding()
    name = _UNSAFE.sub("_", name.encode(disk, errors="replace").decode(disk))
    return f"_{name}" if not name or _WINDOWS_DEVICE.match(name) else name


class Names:
    """Counts the names given out in a temporary database, so that memory stays flat however many there are."""

    def __init__(self) -> None:
        self._database = sqlite3.connect("", check_same_thread=False)
        self._database.execute("CREATE TABLE names (digest INTEGER PRIMARY KEY, uses INTEGER)")

    def unique(self, document_id: str) -> str:
        """The second "a" is "a~2", and so is "A", as many disks do not tell the two apart."""
        name = safe_name(document_id)
        digest = int.from_bytes(blake2b(name.casefold().encode(), digest_size=8).digest(), signed=True)
        execute = self._database.execute
        if execute("INSERT OR IGNORE INTO names VALUES (?, 1)", (digest,)).rowcount:
            return name
        execute("UPDATE names SET uses = uses + 1 WHERE digest = ?", (digest,))
        (uses,) = execute("SELECT uses FROM names WHERE digest = ?", (digest,)).fetchone()
        return f"{name}{REPEAT}{uses}"

    def close(self) -> None:
        self._database.close()
