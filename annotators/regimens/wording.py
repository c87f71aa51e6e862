"""What the words of an order say about the fields that are linked to it."""

from collections.abc import Container, Iterable
from functools import cached_property, lru_cache

from casflow.annotators.regimens.amounts import Amount
from casflow.annotators.regimens.doses import Stated
from casflow.annotators.shared.orders import DOSES, GLUE, Kind, Order, Part, order_grammar
from casflow.pipeline.clinical.entries import Entry
from casflow.typesystems import MedicationField
from casflow.typesystems.values import FieldKind, Form, Measure, Role

_PASSED_OVER = (Kind.FILLER, Kind.ROUTE, Kind.RELEASE, Kind.CLOSE, Kind.DRUG, Kind.PACK)
_NAMING_ROLES = (Role.DRUG, Role.STRENGTH)


class Wording:
    """One order's parts, found by the fields that lie on them."""

    def __init__(self, order: Order) -> None:
        self._text, self.parts = order.text, order.parts
        self.is_listed = order.item is not None
        self._is_single = bool(order.drug.ingredient) and " / " not in (order.drug.ingredient or "")
        self._index_at = {
            at: n for n, part in enumerate(self.parts) for at in self._text.positions[part.first : part.stop]
        }
        self.kinds = [part.kind for part in self.parts]

    def index_of(self, field: MedicationField) -> int | None:
        return self._index_at.get(self._text.tokens.index_at(field.end - 1))

    def kind_of(self, field: MedicationField) -> Kind | None:
        return None if (index := self.index_of(field)) is None else self.kinds[index]

    def unlinked(self, linked: Container[int]) -> set[Kind]:
        """The kinds of the doses, schedules and stray numbers on which lie none of the `linked` tokens."""
        positions = self._text.positions
        return {
            part.kind
            for part in self.parts
            if (part.kind in DOSES or part.kind in (Kind.FREQUENCY, Kind.STRAY))
            and not any(at in linked for at in positions[part.first : part.stop])
        }

    def stated(self, field: MedicationField, amount: Amount) -> Stated:
        index = self.index_of(field)
        if field.measure == Measure.QUANTITY or index is None or self.kinds[index] is Kind.COUNT:
            return Stated(amount, field.measure == Measure.QUANTITY or index is not None)
        is_product = self._is_product(index)
        is_taken = self._is_taken(index) or (self._is_single and not is_product and self._ends_in_schedule(index))
        may_restate = self._is_itemised(index) or self._may_restate(index, self._neighbour(index, 1))
        per_container = self._numerator(self.parts[index], amount)
        return Stated(amount, False, is_product and not is_taken, is_taken, may_restate, per_container)

    @cached_property
    def form(self) -> Form | None:
        """The first that the order names, with a pen taking the place of the solution in it."""
        words = [
            word
            for part in self.parts
            if part.kind in (Kind.FORM, Kind.COUNT, Kind.ROUTE)
            for word in self._text.words(part)
        ]
        forms = [form for word in words for form in _forms_named_by(word)]
        is_injected = [
            form for form in forms if form in (Form.PEN, Form.INJECTION, Form.INHALER, Form.NEBULISER, Form.DROPS)
        ]
        return is_injected[0] if is_injected and forms[0] in (Form.LIQUID, Form.POWDER) else next(iter(forms), None)

    def is_superseded(self, fields: Iterable[MedicationField]) -> bool:
        """Whether an entry is the dose before a change: "(was 20 mg)", or all before "taking differently"."""
        indexes = [index for index in map(self.index_of, fields) if index is not None]
        if not indexes:
            return False
        return Kind.DIFFERENTLY in self.kinds[max(indexes) :] or any(
            self.kinds[n - 1 : n] == [Kind.FORMER] for n in indexes
        )

    def are_before_and_after(self, *entries: Entry) -> bool:
        """Whether whole orders stand in two columns of one row, as in "10 mg daily | 20 mg daily"."""
        schedules = [entry.fields(FieldKind.FREQUENCY) for entry in entries]
        indexes = [self.index_of(fields[0]) if fields else None for fields in schedules]
        cells = {self._text.cell_of(self.parts[index]) for index in indexes if index is not None}
        is_same_schedule = len({entry.wording(FieldKind.FREQUENCY).lower() for entry in entries}) == 1
        is_changed = is_same_schedule or Kind.CHANGED in self.kinds
        return len(cells) == len(entries) and is_changed and {Kind.STEP, Kind.DURATION}.isdisjoint(self.kinds)

    def follows_step(self, fields: Iterable[MedicationField]) -> bool:
        return any(index and Kind.STEP in self.kinds[:index] for index in map(self.index_of, fields))

    def is_limit(self, field: MedicationField) -> bool:
        """Whether an amount is a maximum or the size of a change: "up to 4 g", "increased by 20 mg"."""
        norms, at = self._text.tokens.norms, self._text.tokens.index_at(field.begin)
        return self.kind_of(field) in (Kind.LIMIT, Kind.TAPER) or norms[max(at - 1, 0) : at] in (
            ["by"],
            ["extra"],
            ["additional"],
        )

    def is_conditional(self, field: MedicationField) -> bool:
        """Whether a schedule is a limit, or has "if" or "when" after it, and so does not hold every day."""
        norms, at = self._text.tokens.norms, self._text.tokens.index_at(field.end)
        following = [word for word in norms[at : at + 3] if word not in (",", "only")]
        before = norms[max(self._text.tokens.index_at(field.begin) - 2, 0) : self._text.tokens.index_at(field.begin)]
        return (
            following[:1] in (["if"], ["when"]) or before == ["more", "than"] or before[-1:] in (["max"], ["maximum"])
        )

    def _is_product(self, index: int) -> bool:
        """Whether an amount is what one tablet holds: "500 mg tablet", "2 of the 500 mg", "tablet 500 mg"."""
        before, after = self._neighbour(index, -1), self._neighbour(index, 1)
        if after is Kind.FORM or self._words(index + 1) in (["each"], ["per"]):
            return True
        is_joined = self._words(index - 1) in (["of"], ["the"], ["x"], ["×"]) or self._words(index - 2) == ["of"]
        if before is Kind.COUNT and (is_joined or self.kinds[index - 1 : index + 2 : 2] == [Kind.COUNT, Kind.DRUG]):
            return True
        is_first = Kind.AMOUNT not in self.kinds[:index] and self.kinds[index - 1] is not Kind.ROUTE
        is_named = before is Kind.FORM and after is not Kind.FREQUENCY and self.is_listed
        return is_first and (is_named or self._text.role_of(self.parts[index]) in _NAMING_ROLES)

    def _is_taken(self, index: int) -> bool:
        """Whether an amount is the dose itself: "(25 mg total)", "take 25 mg", "dose: 25 mg", "10-0-10 units"."""
        before, words_after = self._neighbour(index, -1), self._words(index + 1)
        if before is Kind.TOTAL or words_after == ["total"] or (words_after == ["="] and self._is_counted_twice(index)):
            return True
        if self._follows_colon(self.parts[index]) and (
            self._is_itemised(index) or self._words(index + 2)[-1:] == ["ml"]
        ):
            return True
        is_ordered = before is Kind.VERB and not self._follows_name(index)
        return is_ordered or self._words(index - 1)[:1] == ["dose"] or self.kinds[index] is Kind.FREQUENCY

    def _is_itemised(self, index: int) -> bool:
        """Cerner prints the dose, and then what it takes: "gabapentin: 300 mg, 3 cap(s)"."""
        is_counted = self.kinds[index + 1 : index + 3] == [Kind.COMMA, Kind.COUNT]
        return is_counted and self._words(index + 2)[-2:] in (["s", ")"], ["es", ")"])

    def _ends_in_schedule(self, index: int) -> bool:
        """Whether an amount stands between the strength and the schedule: "500 mg, 1 g orally four times a day"."""
        passed = GLUE | {Kind.WORD} if self.kinds[index - 1] is Kind.BORDER else GLUE
        kinds = [kind for kind in self.kinds[:index] if kind not in passed][-1:]
        kinds += [kind for kind in self.kinds[index + 1 :] if kind not in GLUE][:1]
        is_bracketed = self.kinds[index - 1] is Kind.OPEN
        return self.is_listed and kinds == [Kind.AMOUNT, Kind.FREQUENCY] and not is_bracketed

    def _follows_name(self, index: int) -> bool:
        """Whether the name stands between a verb and an amount, which is then its strength: "takes X 500 mg"."""
        return next(kind for kind in self.kinds[:index][::-1] if kind in (Kind.DRUG, Kind.VERB)) is Kind.DRUG

    def _follows_colon(self, part: Part) -> bool:
        return part.first > 0 and self._text.symbols[part.first - 1] == order_grammar().symbol(":")

    def _words(self, index: int) -> list[str]:
        return self._text.words(self.parts[index]) if 0 <= index < len(self.parts) else []

    def _neighbour(self, index: int, step: int) -> Kind | None:
        kinds = self.kinds[index + 1 :] if step > 0 else self.kinds[:index][::-1]
        return next((kind for kind in kinds if kind not in _PASSED_OVER), None)

    def _is_counted_twice(self, index: int) -> bool:
        return self.kinds[index + 2 : index + 3] in ([Kind.COUNT], [Kind.AMOUNT])

    def _may_restate(self, index: int, after: Kind | None) -> bool:
        if after in (Kind.OPEN, Kind.TOTAL) or self._words(index + 1) in (["as"], ["or"], ["is"], ["i.e."], ["ie"]):
            return Kind.COUNT in self.kinds[index : index + 4] or Kind.AMOUNT in self.kinds[index + 1 : index + 4]
        is_volume_next = after is Kind.COMMA and self.kinds[index + 2 : index + 3] == [Kind.AMOUNT]
        return (
            is_volume_next or Kind.COUNT in self.kinds[:index] or Kind.AMOUNT in self.kinds[max(index - 2, 0) : index]
        )

    def _numerator(self, part: Part, amount: Amount) -> Amount | None:
        words = self._text.words(part)
        if not ((amount.unit or "").endswith("/mL") and len(words) == 5 and words[0].replace(".", "", 1).isdecimal()):
            return None
        return Amount(float(words[0]), float(words[0]), (amount.unit or "").partition("/")[0]).times(1, 1)


@lru_cache(maxsize=2**10)
def _forms_named_by(word: str) -> list[Form]:
    return [form for form in Form if word in order_grammar().classes[form]]
