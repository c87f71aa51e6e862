"""Cuts a medication order into its parts, and accounts for each number in it."""

from casflow.annotators.shared.orders.parts import DOSES, Kind, OrderText, Part, order_grammar, symbols_of
from casflow.annotators.shared.orders.stretches import Order, Orders, reading_order

__all__ = ["DOSES", "Kind", "Order", "OrderText", "Orders", "Part", "order_grammar", "reading_order", "symbols_of"]
