"""Puts the cells of a list item into the order in which an order is read: the drug, its dose, its schedule."""

from collections.abc import Sequence
from itertools import groupby

from casflow.annotators.shared.orders.text import OrderText
from casflow.pipeline import Cas
from casflow.pipeline.cas import Tokens
from casflow.typesystems import Cell, ListItem
from casflow.typesystems.values import Role

_ROLES = {role.value: role for role in Role}
_READ_FIRST = [Role.DRUG, Role.STRENGTH, Role.DOSE, Role.DIRECTIONS, Role.ROUTE, Role.FREQUENCY, Role.TIME_OF_DAY]
_READING_ORDER = {role: rank for rank, role in enumerate([*_READ_FIRST, None, Role.DURATION])}


def text_of(cas: Cas, tokens: Tokens, symbols: str, item: ListItem) -> OrderText:
    cells = [
        (tokens.touching(cell.begin, cell.end), cell.column or 0, _ROLES.get(cell.role or ""))
        for cell in cas.select_covered(Cell, item)
    ]
    return item_text(tokens, symbols, cells or [(tokens.touching(item.begin, item.end), 0, None)])


def item_text(tokens: Tokens, symbols: str, cells: Sequence[tuple[range, int, Role | None]]) -> OrderText:
    """Takes the pieces of an item's cells, each with its column and role, and reads each cell whole."""
    first, stop = cells[0][0].start, cells[-1][0].stop
    key, known = (first, symbols[first:stop], len({column for _, column, _ in cells})), tokens.derive(_item_texts)
    if key not in known:
        known[key] = OrderText(tokens, symbols, _reading_order(cells), is_item=True)
    return known[key]


def _item_texts(_: Tokens) -> dict[object, OrderText]:
    return {}


def _reading_order(cells: Sequence[tuple[range, int, Role | None]]) -> list[tuple[list[range], Role | None]]:
    has_header = any(role is Role.DRUG for _, _, role in cells)

    def place(cell: tuple[range, int, Role | None]) -> tuple[int, int]:
        return _READING_ORDER.get(cell[2], len(_READING_ORDER)) if has_header else 0, cell[1]

    columns = (list(pieces) for _, pieces in groupby(sorted(cells, key=place), place))
    return [([tokens for tokens, _, _ in pieces], pieces[0][2]) for pieces in columns]
