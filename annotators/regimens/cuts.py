"""Finds the doses and schedules of which a tagger's field holds only a piece: the "½ mg" of "2½ mg"."""

from collections.abc import Iterator, Sequence

from casflow.annotators.shared.orders import DOSES, Kind, Order, order_grammar
from casflow.typesystems import MedicationField
from casflow.typesystems.values import FieldKind

_FIELD_KINDS = dict.fromkeys(DOSES, FieldKind.DOSAGE) | {Kind.FREQUENCY: FieldKind.FREQUENCY}


def cut_kinds(order: Order, fields: Sequence[MedicationField]) -> Iterator[Kind]:
    """The kinds of the parts on which fields lie, though no one field has all of the part's numbers."""
    tagged = [field for field in fields if not field.parsed]
    if not tagged:
        return
    tokens, is_number = order.text.tokens, order_grammar().pattern("any_number").match
    for part in order.parts:
        if kind := _FIELD_KINDS.get(part.kind):
            positions = order.text.positions[part.first : part.stop]
            spans = (tokens.touching(field.begin, field.end) for field in tagged if field.kind == kind)
            lying = [span for span in spans if any(at in span for at in positions)]
            numbers = [at for n, at in enumerate(positions, part.first) if is_number(order.text.symbols, n)]
            if lying and not any(all(at in span for at in numbers) for span in lying):
                yield part.kind
