"""Ids become file names that are safe on every system."""

import re
import sys
import unicodedata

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
