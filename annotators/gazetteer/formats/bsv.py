"""Reads a cTAKES dictionary: rows of CUI|text, CUI|TUI|text or CUI|TUI|text|preferred term."""

from collections.abc import Iterator
from pathlib import Path

from casflow.annotators.gazetteer.concepts import CONDITION, DRUG
from casflow.annotators.gazetteer.formats.rows import Row, Selection
from casflow.annotators.gazetteer.formats.umls import SEMANTIC_TYPES
from casflow.pipeline.errors import ConfigurationError
from casflow.pipeline.files.text import read_lines

# A row has one type, which for a drug is often that of its chemistry, so cTAKES counts these as medications too.
_SUBSTANCES = (109, 110, 114, 115, 116, 118, 119, 122, 123, 124, 125, 126, 129, 130, 131, 196, 197, 203)
_TYPES: dict[str, frozenset[str]] = {
    DRUG: SEMANTIC_TYPES[DRUG] | {f"T{number}" for number in _SUBSTANCES},
    # Test result, cell dysfunction, model of disease.
    CONDITION: SEMANTIC_TYPES[CONDITION] | {"T034", "T049", "T050"},
}
_UNTYPED = ("", "T000")


def recognises(path: Path) -> bool:
    return path.suffix.lower() == ".bsv"


def read(path: Path, selection: Selection) -> Iterator[Row]:
    """Reads the rows of one category by semantic type, so that one file can serve both."""
    wanted = {*_TYPES[selection.category], *_UNTYPED}
    for number, line in enumerate(map(str.strip, read_lines(path)), 1):
        if not line or line.startswith(("//", "#")):
            continue
        cells = [cell.strip() for cell in line.split("|")]
        if len(cells) < 2:
            raise ConfigurationError(f'{path}:{number}: no "|"; write CUI|text or CUI|TUI|text')
        cui, tui, text, name = (cells[0], "", cells[1], "") if len(cells) == 2 else [*cells, ""][:4]
        if cui and text and _padded(tui, "T", 3) in wanted:
            yield Row(f"UMLS:{_padded(cui, 'C', 7)}", text, name)


def _padded(code: str, letter: str, digits: int) -> str:
    """Writes a code at its full length, since cTAKES takes C0000005, C5 and 5 for one concept."""
    number = code.upper().removeprefix(letter)
    return letter + number.lstrip("0").zfill(digits) if number.isdigit() else code
