"""Python counts code points; XMI and JSON CAS count UTF-16 units."""

import re
from bisect import bisect_left
from functools import cached_property

_ASTRAL = re.compile("[\U00010000-\U0010ffff]")


class Utf16Offsets:
    """Stands in for cassis's converter, which holds two dictionary entries for every character."""

    def __init__(self, text: str | None = None) -> None:
        self._text = text or ""

    def create_offset_mapping(self, text: str | None) -> None:
        vars(self).clear()
        self._text = text or ""

    @cached_property
    def astral(self) -> list[int]:
        """Where the characters that take two units stand. Mostly there are none, and offsets are equal."""
        return [] if self._text.isascii() else [match.start() for match in _ASTRAL.finditer(self._text)]

    @cached_property
    def _astral_units(self) -> list[int]:
        return [offset + before for before, offset in enumerate(self.astral)]

    def python_to_external(self, offset: int) -> int:
        return offset and offset + bisect_left(self.astral, offset)

    def external_to_python(self, offset: int) -> int:
        return offset and offset - bisect_left(self._astral_units, offset)
