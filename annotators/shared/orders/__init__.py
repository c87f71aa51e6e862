"""Cuts a medication order into its parts, and accounts for each number in it."""

from casflow.annotators.shared.orders.cells import item_text, text_of
from casflow.annotators.shared.orders.parts import DOSES, GLUE, REMARKS, TAGS, Kind, Part
from casflow.annotators.shared.orders.stretches import Order, orders_in
from casflow.annotators.shared.orders.text import OrderText
from casflow.annotators.shared.orders.words import order_grammar, symbols_of

__all__ = [
    "DOSES",
    "GLUE",
    "REMARKS",
    "TAGS",
    "Kind",
    "Order",
    "OrderText",
    "Part",
    "item_text",
    "order_grammar",
    "orders_in",
    "symbols_of",
    "text_of",
]
