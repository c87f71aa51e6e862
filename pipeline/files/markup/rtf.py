"""Rich Text Format, through striprtf."""

import re

from striprtf.striprtf import rtf_to_text

from casflow.pipeline.files.markup.cells import in_symbol_font, row_text
from casflow.pipeline.files.text import whole_characters

_OPENING = re.compile(r"\s*\{\\rtf")
_CELL_END = "\x1f"
_CELL = re.compile(r"(?<!\\)\\(?:nest)?cell(?![a-z]) ?")
_BULLET = re.compile(r"\{\\pntext[^{}]*?(?: (\w{1,3}[.)])\\tab ?)?\}")
_REMOVED = re.compile(r"\{(?:\\[a-z]+-?\d* ?)*?\\(?:deleted|strike|v)1?(?![a-z\d])[^{}]*\}")
_SYMBOL_FONT = re.compile(r"\\f(\d+)[^;]{0,200}?[ }]Symbol\b")


def from_rtf(text: str) -> str | None:
    if not _OPENING.match(text):
        return None
    # striprtf keeps deleted and hidden words, drops the bullets of WordPad, and knows nothing of the Symbol font.
    source = _BULLET.sub(lambda bullet: f"{{{bullet[1] or '-'} }}", _REMOVED.sub("", text))
    for font in set(_SYMBOL_FONT.findall(source.partition(";}}")[0])):
        lone_letter = rf"(\\f{font}(?!\d)(?:\\[a-z]+-?\d*)* )(m)(?![a-z])"
        source = re.sub(lone_letter, lambda run: run[1] + in_symbol_font(run[2]), source)
    plain = whole_characters(rtf_to_text(_CELL.sub(f"{{{_CELL_END}}}", source), errors="replace"))  # type: ignore[no-untyped-call]
    lines = plain.replace("\uf06d", "µ").replace("\xad", "").strip().split("\n")
    return "\n".join(
        row_text(line.removesuffix(_CELL_END).split(_CELL_END)) if _CELL_END in line else line for line in lines
    )
