"""Reads a table with a header, a table whose columns are given by number, or a plain list of terms."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from casflow.annotators.gazetteer.concepts import CONDITION, DRUG
from casflow.annotators.gazetteer.formats.rows import Row, Selection, lines
from casflow.pipeline.errors import ConfigurationError, suggest
from casflow.pipeline.files.delimited import HEADER_WITHIN_LINES, SEPARATORS, column_key, split_table

# For each role, the headings that can have it, best first. A table of preferred names alone uses those as terms.
_NAME_HEADINGS = ("preferred_name", "preferred_term", "preferred", "pt_name", "pt", "name")
HEADINGS = {
    "term": (
        *("term", "terms", "included_term", "llt_name", "llt", "synonym", "text", "string"),
        *("brand", "brand_name", "product", "product_name", "drug", "drug_name", "medication", "condition", "event"),
        *_NAME_HEADINGS,
    ),
    "code": ("code", "id", "cui", "concept_id", "pt_code", "record_number"),
    "name": _NAME_HEADINGS,
    "ingredient": ("ingredient", "ingredients", "active_ingredient", "generic", "generic_name"),
    "synonyms": ("synonyms",),
    "category": ("category",),
}
_CATEGORIES = {"drug": DRUG, "medication": DRUG, "condition": CONDITION, "event": CONDITION}


def recognises(path: Path) -> bool:
    return path.is_file()


def read(path: Path, selection: Selection) -> Iterator[Row]:
    for record in _records(path, _chosen_columns(selection.columns)):
        if _CATEGORIES.get(record.get("category", "").lower(), selection.category) == selection.category:
            term, name = record.get("term", ""), record.get("name", "")
            code, ingredient = record.get("code", ""), record.get("ingredient", "")
            for text in filter(None, (term, name, *map(str.strip, re.split("[|;]", record.get("synonyms", ""))))):
                yield Row(code, text, name or term, ingredient)


def _chosen_columns(settings: tuple[str, ...]) -> dict[str, str]:
    chosen = {}
    for setting in settings:
        role, _, column = (part.strip() for part in setting.partition("="))
        if role not in HEADINGS or not column:
            raise ConfigurationError(f'columns: write ROLE=COLUMN, not "{setting}"; {suggest(role, HEADINGS)}')
        chosen[role] = column_key(column)
    return chosen


def _records(path: Path, chosen: dict[str, str]) -> Iterator[dict[str, str]]:
    top = [line for line in islice(lines(path), HEADER_WITHIN_LINES) if line.strip() and not line.startswith("#")]
    separator = max(SEPARATORS, key="".join(top).count)
    if chosen and all(column.isdigit() for column in chosen.values()):
        width = max(line.count(separator) for line in top or [""]) + 1
        numbers = separator.join(map(str, range(1, width + 1)))
        table = split_table(chain([numbers], lines(path)), lambda _: True, path)
    else:
        wanted = {chosen["term"]} if "term" in chosen else set(HEADINGS["term"])
        table = split_table(lines(path), lambda keys: not wanted.isdisjoint(keys), path)
    if table:
        positions = _positions(path, [column_key(heading) for heading in table[0]], chosen)
        for line, cells in table[1]:
            if len(table[0]) == 1:
                cells = [", ".join(map(str.strip, cells))]
            if cells[0].startswith("# "):
                continue
            if any(map(str.strip, cells[len(table[0]) :])):
                raise ConfigurationError(
                    f"{path}:{line}: more cells than headings; quote a cell that holds a separator"
                )
            yield {role: cells[at].strip() for role, at in positions.items() if at < len(cells)}
    elif chosen or 2 * sum(separator in line for line in top) > len(top):
        raise ConfigurationError(
            f'{path}: no header row with a column "{chosen.get("term", "term")}"; add one, or say which column '
            'holds the terms, as in columns="term=Reaction" or columns="term=2"'
        )
    else:
        yield from ({"term": line.strip().strip('"')} for line in lines(path) if not line.startswith("#"))


def _positions(path: Path, keys: list[str], chosen: dict[str, str]) -> dict[str, int]:
    for column in chosen.values():
        if column not in keys:
            raise ConfigurationError(f'{path}: no column "{column}"; {suggest(column, keys)}')
    usual = {role: next((heading for heading in HEADINGS[role] if heading in keys), "") for role in HEADINGS}
    positions = {role: keys.index(column) for role, column in (usual | chosen).items() if column}
    if "term" not in positions:
        raise ConfigurationError(f'{path}: no column holds the terms; add one to columns, as in "term=2"')
    return positions
