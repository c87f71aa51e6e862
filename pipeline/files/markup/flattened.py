"""Some record systems export each line break as two spaces."""

import re

_GAP = re.compile(r"(?<=\S) {2,}(?=\S)")
_TYPED_BEFORE = ".?!:;,"
"""Typists put two spaces after these, so there they show nothing."""
_OPENS_LINE = re.compile(r"[-*•·#] ?[^\W\d]|\d{1,2}[.)] |[A-Z][\w /&()-]{1,40}:")
_AFTER_BULLET = re.compile(r"(?:^|  |: )(?:\(?\d{1,2}[.)]|[-*•·])$")
_FEWEST_SIGNS = 2
_CHARACTERS_FOR_A_SIGN = 400
_SHORTEST_KEPT_LINE = 400


def restore_line_breaks(text: str) -> str | None:
    """Gaps become line breaks of the same length, so that offsets still fit the text as it came."""
    if "  " not in text or text.strip().count("\n") > len(text) // (2 * _SHORTEST_KEPT_LINE) or "\r" in text.strip():
        return None
    gaps = [gap for gap in _GAP.finditer(text) if not _AFTER_BULLET.search(text[max(gap.start() - 8, 0) : gap.start()])]
    signs = sum(_is_sign(text, gap) for gap in gaps)
    if signs < max(_FEWEST_SIGNS, len(text) / _CHARACTERS_FOR_A_SIGN):
        return None
    pieces, end = [], 0
    for gap in gaps:
        pieces += [text[end : gap.start()], _line_break(len(gap[0]))]
        end = gap.end()
    return "".join([*pieces, text[end:]])


def _is_sign(text: str, gap: re.Match[str]) -> bool:
    return text[gap.start() - 1] not in _TYPED_BEFORE or bool(_OPENS_LINE.match(text, gap.end()))


def _line_break(spaces: int) -> str:
    """Four spaces were an empty line. What is left over was an indent."""
    return " \n" * min(spaces // 2, 2) + " " * (spaces - 2 * min(spaces // 2, 2))
