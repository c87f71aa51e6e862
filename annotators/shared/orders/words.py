"""The words of an order as the grammar sees them."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from casflow.annotators.shared.grammar import Grammar
from casflow.annotators.shared.layout import LINE_BREAK
from casflow.annotators.shared.orders.parts import Kind, Part
from casflow.annotators.shared.typos import TYPOS
from casflow.pipeline.cas import Tokens
from casflow.typesystems.values import Role

BORDER = -1
"""In place of a token's position: the edge of a cell."""

_KINDS = {kind.value: kind for kind in Kind} | {
    "plain": Kind.WORD,
    "omission": Kind.IRREGULAR,
    "multiple": Kind.COUNT,
    "dosed_slots": Kind.FREQUENCY,
}


@cache
def order_grammar() -> Grammar:
    return Grammar(Path(__file__).with_name("grammar.txt"))


def symbols_of(tokens: Tokens, drugs: Iterable[range]) -> str:
    """A note as the grammar sees it, with the tokens of these drug names masked."""
    known, spans = tokens.derive(_maskings), tuple(drugs)
    if spans not in known:
        known[spans] = _masked(tokens, spans)
    return known[spans]


def _maskings(_: Tokens) -> dict[tuple[range, ...], str]:
    return {}


def _masked(tokens: Tokens, drugs: Iterable[range]) -> str:
    symbols, mask = tokens.derive(_symbols).copy(), order_grammar().symbol("DRUG")
    measured = order_grammar().pattern("measured")
    for drug in drugs:
        # Some brands end in a number, which is their strength if a unit follows: "Pan 40 mg".
        is_dosed = len(drug) > 1 and measured.match("".join(symbols[drug.stop - 1 : drug.stop + 1]))
        symbols[drug.start : drug.stop - bool(is_dosed)] = mask * (len(drug) - bool(is_dosed))
    return "".join(symbols)


def _symbols(tokens: Tokens) -> list[str]:
    return list(map(order_grammar().symbol, map(TYPOS.get, tokens.norms, tokens.norms)))


class Words:
    """Some tokens in the order in which they are read. In a table that is cell by cell, however the cells wrap."""

    def __init__(
        self,
        tokens: Tokens,
        symbols: str,
        cells: Iterable[tuple[Sequence[range], Role | None]],
        *,
        is_item: bool = False,
    ) -> None:
        self.tokens = tokens
        self.positions: list[int] = []
        self.roles: dict[int, Role] = {}
        """By the index of a cell's first word."""
        self._cells: list[int] = []
        pieces: list[str] = []
        border = order_grammar().symbol("BORDER")
        for ranges, role in cells:
            if pieces:
                pieces.append(border)
                self.positions.append(BORDER)
            self._cells.append(len(self.positions))
            if role:
                self.roles[len(self.positions)] = role
            for each in ranges:
                pieces.append(symbols[each.start : each.stop])
                self.positions += each
        self.symbols = "".join(pieces)
        if is_item and (number := order_grammar().pattern("row_number").match(self.symbols)):
            self.symbols = order_grammar().symbol("•") * number.end() + self.symbols[number.end() :]
        self.found = [Part(_KINDS[name], first, stop) for name, first, stop in order_grammar().find(self.symbols)]
        """The parts by their wording alone."""

    def words(self, part: Part) -> list[str]:
        return [self.tokens.norms[at] for at in self.positions[part.first : part.stop] if at != BORDER]

    def spans(self, part: Part) -> list[tuple[int, int]]:
        """A part's offsets in the note. It has several if other cells stand between its lines."""
        spans: list[tuple[int, int]] = []
        last = BORDER - 1
        for at in self.positions[part.first : part.stop]:
            if at != BORDER:
                spans.append((spans.pop()[0] if at == last + 1 else self.tokens.begins[at], self.tokens.ends[at]))
                last = at
        return spans

    def starts_line(self, index: int) -> bool:
        """Whether the word at this index is the first of its line or cell. So is the end of the text."""
        if not 0 < index < len(self.positions) or BORDER in (pair := self.positions[index - 1 : index + 1]):
            return True
        return bool(LINE_BREAK.search(self.tokens.text, self.tokens.ends[pair[0]], self.tokens.begins[pair[1]]))

    def role_of(self, part: Part) -> Role | None:
        return self.roles.get(self.cell_of(part))

    def cell_of(self, part: Part) -> int:
        return self._cells[bisect_right(self._cells, part.first) - 1]
