"""How a table's row is written as text, whichever markup it was in."""

from collections.abc import Sequence

_LONGEST_DATA_CELL = 2  # in lines


def row_text(cells: Sequence[str]) -> str:
    """One line with a bar between the cells. Where a table only lays out the page, its cells follow each other."""
    lines = [cell.strip().splitlines() for cell in cells]
    if len(cells) == 1 or any(len(cell) > _LONGEST_DATA_CELL for cell in lines):
        return "\n".join(line for cell in lines for line in cell)
    words = [" ".join(cell) for cell in lines]
    is_label_and_value = len(words) == 2 and words[0].endswith(":")
    return (" " if is_label_and_value else " | ").join(words) if any(words) else ""


def in_symbol_font(text: str) -> str:
    """The µ of µg is often an m in the Symbol font. Left so, a dose would be a thousand times too high."""
    return text.translate({ord("m"): "µ", 0xF06D: "µ", 0xB3: "≥", 0xF0B3: "≥", 0xA3: "≤", 0xF0A3: "≤"})
