"""Some record systems export each line break as two spaces."""

import re

_GAP = re.compile(r"(?<=\S) {2,}(?=\S)")
_TYPED_BEFORE = ".?!:;,"
"""Typists put two spaces after these, so there they show nothing."""
_OPENS_LINE = re.compile(r"[-*•·#] ?[^\W\d]|\d{1,2}[.)] |[A-Z][\w /&()-]{1,40}:")
_AFTER_BULLET = re.compile(r"(?:^|  |: )(?:\(?\d{1,2}[.)]|[-*•·])$")
_FEWEST_SIGNS, _MOST_FIELDS = 2, 4
_EMPTY_LINE = 4  # in spaces
_CHARACTERS_FOR_A_SIGN = 400
_CHARACTERS_FOR_A_STRAY_BREAK = 800


def restore_line_breaks(text: str) -> str | None:
    """Gaps become line breaks of the same length, so that offsets still fit the text as it came."""
    if (
        "  " not in text
        or text.strip().count("\n") > len(text) // _CHARACTERS_FOR_A_STRAY_BREAK
        or "\r" in text.strip()
    ):
        return None
    gaps = [gap for gap in _GAP.finditer(text) if not _AFTER_BULLET.search(text[max(gap.start() - 8, 0) : gap.start()])]
    opened = sum(bool(_OPENS_LINE.match(text, gap.end())) for gap in gaps)
    untyped = sum(text[gap.start() - 1] not in _TYPED_BEFORE and not text[gap.end()].islower() for gap in gaps)
    # One order with spaces between its fields has gaps too, but neither headings nor empty lines.
    has_layout = opened or ":  " in text or any(len(gap[0]) == _EMPTY_LINE for gap in gaps) or untyped > _MOST_FIELDS
    if not has_layout or opened + untyped < max(_FEWEST_SIGNS, len(text) / _CHARACTERS_FOR_A_SIGN):
        return None
    pieces, end = [], 0
    for gap in gaps:
        pieces += [text[end : gap.start()], _line_break(len(gap[0]))]
        end = gap.end()
    return "".join([*pieces, text[end:]])


def _line_break(spaces: int) -> str:
    """Four spaces were an empty line. What is left over was an indent."""
    return (" \n" * (min(spaces, _EMPTY_LINE) // 2)).ljust(spaces)
