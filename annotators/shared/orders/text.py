from functools import cached_property

from casflow.annotators.shared.orders.accounting import accounted
from casflow.annotators.shared.orders.columns import placed_parts
from casflow.annotators.shared.orders.parts import Part
from casflow.annotators.shared.orders.words import Words


class OrderText(Words):
    """The words of an order, with its parts."""

    @cached_property
    def parts(self) -> list[Part]:
        """The parts by their wording and their place."""
        return accounted(self, placed_parts(self))
