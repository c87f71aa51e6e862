"""Finds the stretch of a note that is each drug's order: its list item, or the words around it in prose."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from itertools import starmap
from typing import NamedTuple

from casflow.annotators.shared.orders.accounting import accounted
from casflow.annotators.shared.orders.cells import text_of
from casflow.annotators.shared.orders.parts import DOSES, GLUE, TAGS, Kind, Part
from casflow.annotators.shared.orders.tags import status_of_item, tags_of
from casflow.annotators.shared.orders.text import OrderText
from casflow.annotators.shared.orders.words import symbols_of
from casflow.annotators.shared.words import tokenize
from casflow.pipeline import Cas
from casflow.pipeline.cas import Tokens
from casflow.typesystems import Drug, ListItem
from casflow.typesystems.values import ItemKind, ItemStatus

_WORDS_BEFORE, _WORDS_AFTER = 8, 70
_PARTS_TO_DOSE = 5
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


def orders_in(cas: Cas) -> "Orders":
    """The orders of a note. They are read once for all steps that see the same drugs and lists."""
    tokens, drugs = cas.tokens or tokenize(cas.text), cas.select(Drug)
    items = [item for item in cas.select(ListItem) if item.kind == ItemKind.ORDER] if drugs else []
    key = [(id(each), each.begin, each.end, each.ingredient) for each in drugs]
    key += [(id(each), each.begin, each.end, each.status) for each in items]
    last = tokens.derive(_last_read)
    if not last or last[0][0] != key:
        last[:] = [(key, Orders(cas, tokens, drugs, items))]
    return last[0][1]


def _last_read(_: Tokens) -> list[tuple[object, "Orders"]]:
    return []


class Orders:
    """The orders of one note."""

    def __init__(self, cas: Cas, tokens: Tokens, drugs: list[Drug], items: list[ListItem]) -> None:
        self.tokens, self._sentences = tokens, cas.sentences
        self._drugs = [drug for drug in drugs if tokens.touching(drug.begin, drug.end)]
        self._spans = [tokens.touching(drug.begin, drug.end) for drug in self._drugs]
        self._firsts = [span.start for span in self._spans]
        self._symbols = symbols_of(tokens, self._spans)
        self.listed = [
            order for item in items for order in self._listed(item, text_of(cas, tokens, self._symbols, item))
        ]

    def all(self, linked: Mapping[int, tuple[int, int]] | None = None) -> Iterator[Order]:
        """One for each drug that is no alias: first those of list items, then those in prose.

        `linked` has, by the `id` of a drug, the offsets between which its fields lie. Its order covers those, and
        a drug in prose without any is passed over.
        """
        yield from self.listed
        done = {id(drug) for order in self.listed for drug in (order.drug, *order.aliases)}
        claimed = 0
        for index, drug in enumerate(self._drugs):
            names = [] if id(drug) in done else [drug, *self._bracketed_aliases(index)]
            done.update(map(id, names))
            fields = [linked[id(name)] for name in names if id(name) in linked] if linked else []
            if names and (linked is None or fields):
                order = self._in_prose(index, names[1:], fields, claimed)
                claimed = order.text.positions[order.parts[-1].stop - 1] + 1 if order.parts else claimed
                yield order

    def _listed(self, item: ListItem, text: OrderText) -> Iterator[Order]:
        orders = list(self._of_item(item, text))
        is_run_in = not all(_same_ingredient(order.drug, orders[0].drug) for order in orders[1:])
        for order in orders:
            if order is not orders[-1] and not is_run_in and _is_change(item, text):
                order.parts.append(Part(Kind.DIFFERENTLY, *[order.parts[-1].stop] * 2))  # before | after
            yield order._replace(
                status=order.status or (_own_status(order) if is_run_in and item.status else item.status)
            )

    def _of_item(self, item: ListItem, text: OrderText) -> Iterator[Order]:
        """The order of the item's drug, of others in a run-in list, and of a mention that says it all again."""
        order: Order | None = None
        leading: list[Part] = []
        lead = Kind.DRUG
        for index, part in enumerate(text.parts):
            drugs = self._named_in(text, part) if part.kind in (Kind.DRUG, Kind.ALIAS) else []
            if order is None:
                leading.append(part)
                order = Order(drugs[0], text, leading, drugs[1:], item, True) if drugs else None
            elif drugs and part.kind is Kind.DRUG:
                is_same = _same_ingredient(order.drug, drugs[0])
                is_scheduled = any(each.kind is Kind.FREQUENCY for each in order.parts)
                following = [each.kind for each in text.parts[index + 1 : index + _PARTS_TO_DOSE]]
                is_dosed = lead is Kind.COMMA and not DOSES.isdisjoint(following[:1])
                is_said_again = is_same and is_scheduled and (is_dosed or lead not in _INTRODUCE_ANOTHER - _NEUTRAL)
                is_subject = lead is Kind.STOP and following[:1] == [Kind.WORD] and DOSES.isdisjoint(following)
                own = None if is_subject else _parts_of_next(order, has_dose=not DOSES.isdisjoint(following[:1]))
                if is_said_again or (not is_same and own is not None):
                    leading = [] if is_said_again else own or []
                    yield order._replace(parts=order.parts[: len(order.parts) - len(leading)])
                    order = Order(drugs[0], text, [*leading, part], drugs[1:], item, True)
                elif is_same or not (is_scheduled or (lead in _INTRODUCE_ANOTHER and not _is_in_brackets(order, lead))):
                    order.aliases.extend(drugs)
                    order.parts.append(part)
                else:
                    is_replaced = lead is Kind.STEP and text.words(order.parts[-1])[-1] in ">→"
                    order = order._replace(is_whole=False, status=ItemStatus.STOPPED if is_replaced else None)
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

    def _in_prose(self, index: int, aliases: list[Drug], fields: list[tuple[int, int]], claimed: int) -> Order:
        """`claimed` is the first token that no earlier order has taken."""
        drug = self._drugs[index]
        last = index + len(aliases)
        core = range(self._firsts[index], self._spans[last].stop)
        for span in starmap(self.tokens.touching, fields):
            core = range(min(core.start, span.start), max(core.stop, span.stop))
        window = self._window(core, claimed)
        text = OrderText(self.tokens, self._symbols, [([window], None)])
        found = text.found
        start = name = next((n for n, part in enumerate(found) if part.stop > core.start - window.start), 0)
        while start and found[start - 1].kind in _LEADING:
            start -= 1
        parts, known = accounted(text, found[start:]), core.stop - window.start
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
        tokens, sentences = self.tokens, self._sentences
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


def _is_in_brackets(order: Order, lead: Kind) -> bool:
    """Whether a name goes on with the ingredients of a product: "(amoxicillin + [clavulanate])"."""
    return lead is Kind.AND and [part.kind for part in order.parts[-3:-1]] in (
        [Kind.OPEN, Kind.DRUG],
        [Kind.AND, Kind.DRUG],
    )


def _is_change(item: ListItem, text: OrderText) -> bool:
    return item.status == ItemStatus.CHANGED or text.words(text.found[0]) == ["from"]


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
