"""Finds the stretch of a note that is each drug's order: its list item, or the words around it in prose."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from casflow.annotators.shared.orders.parts import DOSES, GLUE, TAGS, Kind, OrderText, Part, symbols_of
from casflow.annotators.shared.orders.tags import status_of_item, tags_of
from casflow.annotators.shared.words import tokenize
from casflow.pipeline import Cas
from casflow.typesystems import Cell, Drug, ListItem
from casflow.typesystems.values import ItemKind, ItemStatus, Role

_WORDS_BEFORE, _WORDS_AFTER = 8, 70
_IN_PROSE = (
    GLUE
    | DOSES
    | {Kind.FREQUENCY, Kind.DURATION, Kind.TOTAL, Kind.STEP, Kind.FORMER, Kind.AND, Kind.VERB, Kind.LABEL}
    | {Kind.SUPPLY, Kind.REFILL, Kind.LIMIT, Kind.PACK, Kind.DILUENT, Kind.STRAY}
    | {Kind.IRREGULAR, Kind.CYCLE, Kind.VARIABLE, Kind.TAPER, Kind.SPLIT}
)
_LEADING = DOSES | {Kind.FORM, Kind.ROUTE, Kind.FILLER, Kind.FREQUENCY, Kind.STRAY}
_SEPARATORS = (Kind.COMMA, Kind.AND, Kind.STEP)
_OPEN_QUESTIONS = DOSES | {Kind.FREQUENCY, Kind.STRAY, Kind.DURATION}
_INTRODUCE_ANOTHER = frozenset([Kind.WORD, Kind.REASON, Kind.AND, Kind.COMMA, Kind.STEP, Kind.STOP, *TAGS])
_NEUTRAL = {Kind.STOP, Kind.WORD}
_READ_FIRST = [Role.DRUG, Role.STRENGTH, Role.DOSE, Role.DIRECTIONS, Role.ROUTE, Role.FREQUENCY, Role.TIME_OF_DAY]
_READING_ORDER = {role: rank for rank, role in enumerate([*_READ_FIRST, None, Role.DURATION])}


class Order(NamedTuple):
    drug: Drug
    text: OrderText
    parts: list[Part]
    aliases: list[Drug]
    """The other names that it gives the same product."""
    item: ListItem | None
    """Set if the drug is what a list item orders."""
    is_whole: bool
    """Whether nothing after its parts could add to them."""
    status: str | None = None
    """What its tags say."""


def reading_order(cells: Sequence[tuple[range, int, Role | None]]) -> list[tuple[list[range], Role | None]]:
    """Takes the pieces of an item's cells, each with its column and role, and gives each cell whole."""

    has_header = any(role is Role.DRUG for _, _, role in cells)

    def place(cell: tuple[range, int, Role | None]) -> tuple[int, int]:
        return _READING_ORDER.get(cell[2], len(_READING_ORDER)) if has_header else 0, cell[1]

    columns = (list(pieces) for _, pieces in groupby(sorted(cells, key=place), place))
    return [([tokens for tokens, _, _ in pieces], pieces[0][2]) for pieces in columns]


class Orders:
    """The orders of one note."""

    def __init__(self, cas: Cas, linked: Mapping[int, tuple[int, int]] | None = None) -> None:
        """`linked` has, by the `id` of a drug, the offsets between which its fields lie. Its order covers those."""
        self._cas, self._linked = cas, linked or {}
        self.tokens = cas.tokens or tokenize(cas.text)
        self._drugs = [drug for drug in cas.select(Drug) if self.tokens.touching(drug.begin, drug.end)]
        self._spans = [self.tokens.touching(drug.begin, drug.end) for drug in self._drugs]
        self._firsts = [span.start for span in self._spans]
        self._symbols = symbols_of(self.tokens, self._spans)

    def __iter__(self) -> Iterator[Order]:
        """One for each drug that is no alias: first those of list items, then those in prose."""
        listed = list(self.listed())
        yield from listed
        done = {id(drug) for order in listed for drug in (order.drug, *order.aliases)}
        claimed = 0
        for index, drug in enumerate(self._drugs):
            if id(drug) not in done:
                order = self._in_prose(index, claimed)
                done.update(map(id, order.aliases))
                claimed = order.text.positions[order.parts[-1].stop - 1] + 1 if order.parts else claimed
                yield order

    def listed(self) -> Iterator[Order]:
        for item in self._cas.select(ListItem) if self._drugs else ():
            if item.kind == ItemKind.ORDER:
                orders = list(self._of_item(item))
                is_run_in = not all(_same_ingredient(order.drug, orders[0].drug) for order in orders)
                for order in orders:
                    if item.status == ItemStatus.CHANGED and not is_run_in and order is not orders[-1]:
                        order.parts.append(Part(Kind.DIFFERENTLY, *[order.parts[-1].stop] * 2))  # before | after
                    yield order._replace(status=_own_status(order) if is_run_in and item.status else item.status)

    def text_of(self, item: ListItem) -> OrderText:
        touching = self.tokens.touching
        cells = [
            (touching(cell.begin, cell.end), cell.column or 0, Role(cell.role) if cell.role in set(Role) else None)
            for cell in self._cas.select_covered(Cell, item)
        ]
        pieces = reading_order(cells or [(touching(item.begin, item.end), 0, None)])
        return OrderText(self.tokens, self._symbols, pieces, is_item=True)

    def _of_item(self, item: ListItem) -> Iterator[Order]:
        """The order of the item's drug, of others in a run-in list, and of a mention that says it all again."""
        text = self.text_of(item)
        order: Order | None = None
        leading: list[Part] = []
        lead = Kind.DRUG
        for part, following in zip(text.parts, [*text.parts[1:], None], strict=False):
            drugs = self._named_in(text, part) if part.kind in (Kind.DRUG, Kind.ALIAS) else []
            if order is None:
                leading.append(part)
                order = Order(drugs[0], text, leading, drugs[1:], item, True) if drugs else None
            elif drugs and part.kind is Kind.DRUG:
                is_same = _same_ingredient(order.drug, drugs[0])
                is_scheduled = any(each.kind is Kind.FREQUENCY for each in order.parts)
                is_dosed = following is not None and following.kind in DOSES and lead is Kind.COMMA
                is_said_again = is_same and is_scheduled and (is_dosed or lead not in _INTRODUCE_ANOTHER - _NEUTRAL)
                own = _parts_of_next(order, has_dose=following is not None and following.kind in DOSES)
                if is_said_again or (not is_same and own is not None):
                    leading = [] if is_said_again else own or []
                    yield order._replace(parts=order.parts[: len(order.parts) - len(leading)])
                    order = Order(drugs[0], text, [*leading, part], drugs[1:], item, True)
                elif is_same or not (is_scheduled or lead in _INTRODUCE_ANOTHER):
                    order.aliases.extend(drugs)
                    order.parts.append(part)
                else:
                    order = order._replace(is_whole=False)
                    break
            else:
                order.aliases.extend(drugs)
                order.parts.append(part)
            lead = Kind.DRUG if part.kind in (Kind.OPEN, Kind.BORDER) and text.parts[0] is not part else part.kind
        if order:
            yield order

    def _named_in(self, text: OrderText, part: Part) -> list[Drug]:
        positions = text.positions[part.first : part.stop]
        indexes = range(bisect_left(self._firsts, positions[0]), bisect_left(self._firsts, max(positions) + 1))
        return [self._drugs[index] for index in indexes if self._firsts[index] in positions]

    def _in_prose(self, index: int, claimed: int) -> Order:
        """`claimed` is the first token that no earlier order has taken."""
        drug, aliases = self._drugs[index], self._bracketed_aliases(index)
        last = index + len(aliases)
        core = range(self._firsts[index], self._spans[last].stop)
        for begin, end in filter(None, map(self._linked.get, map(id, [drug, *aliases]))):
            fields = self.tokens.touching(begin, end)
            core = range(min(core.start, fields.start), max(core.stop, fields.stop))
        window = self._window(core, claimed)
        text = OrderText(self.tokens, self._symbols, [([window], None)])
        found = text.found
        start = name = next((n for n, part in enumerate(found) if part.stop > core.start - window.start), 0)
        while start and found[start - 1].kind in _LEADING:
            start -= 1
        parts, known = text.accounted(found[start:]), core.stop - window.start
        end = next(
            (n for n, part in enumerate(parts) if part.first >= known and part.kind not in _IN_PROSE), len(parts)
        )
        is_whole = _OPEN_QUESTIONS.isdisjoint(part.kind for part in parts[end:])
        if end < len(parts) and parts[end].kind is Kind.DRUG:  # What follows the last comma is the next drug's.
            cuts = (
                n for n in range(end - 1, name - start, -1) if parts[n].kind in _SEPARATORS and parts[n].first >= known
            )
            cut = next(cuts, None)
            is_whole, end = is_whole and cut is not None, cut or end
        return Order(drug, text, parts[:end], aliases, None, is_whole)

    def _window(self, core: range, claimed: int) -> range:
        """The tokens around these, within their sentences, up to and with the first token of the next drug."""
        tokens, sentences = self.tokens, self._cas.sentences
        first, stop = max(core.start - _WORDS_BEFORE, claimed), min(core.stop + _WORDS_AFTER, len(tokens))
        if touched := sentences.touching(tokens.begins[core.start], tokens.ends[core[-1]]):
            bounds = tokens.touching(sentences.begins[touched[0]], sentences.ends[touched[-1]])
            first, stop = max(first, bounds.start), min(stop, bounds.stop)
        if (following := bisect_left(self._firsts, core.stop)) < len(self._firsts):
            stop = min(stop, self._firsts[following] + 1)
        return range(min(first, core.start), max(stop, core.stop))

    def _bracketed_aliases(self, index: int) -> list[Drug]:
        """The "tamsulosin" of "Flomax (tamsulosin)"."""
        stop, norms = self._spans[index].stop, self.tokens.norms
        if self._firsts[index + 1 : index + 2] != [stop + 1] or norms[stop] not in "([":
            return []
        closing = self._spans[index + 1].stop
        is_alone = norms[closing : closing + 1] in ([")"], ["]"])
        return [self._drugs[index + 1]] if is_alone or _same_ingredient(*self._drugs[index : index + 2]) else []


def _own_status(order: Order) -> str | None:
    first, stop = order.parts[0].first, order.parts[-1].stop
    return status_of_item(order.text, [tag for tag in tags_of(order.text) if first <= tag.first < stop])


def _parts_of_next(order: Order, *, has_dose: bool) -> list[Part] | None:
    """Where a drug follows an order as the next in a run-in list, the parts that lead up to it: ", IV [X]".

    Unless it has a dose after it, one can be among them: "and 9 mg of [X]".
    """
    parts, kinds = order.parts, [part.kind for part in order.parts]
    doses, last_words = sum(kind in DOSES for kind in kinds), order.text.words(parts[-1])
    leading = {Kind.FORM, Kind.ROUTE, Kind.FILLER, Kind.ASIDE, *TAGS}
    leading |= DOSES if not has_dose and (doses > 1 or last_words == ["of"]) else set()
    if kinds.count(Kind.OPEN) > kinds.count(Kind.CLOSE):
        return None
    if kinds[-1] is Kind.FREQUENCY:
        return []
    for index in range(len(parts) - 1, 0, -1):
        if kinds[index] in (Kind.COMMA, Kind.AND, Kind.STOP):
            return parts[index + 1 :]
        if kinds[index] not in leading:
            break
    is_closed = kinds[-1] is Kind.ROUTE or (has_dose and last_words == ["with"])
    return [] if is_closed and not DOSES.isdisjoint(kinds[-2:]) and order.drug.ingredient else None


def _same_ingredient(one: Drug, other: Drug) -> bool:
    names = [(drug.ingredient or drug.get_covered_text()).lower() for drug in (one, other)]
    return names[0] == names[1]
