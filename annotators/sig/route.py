"""Parses routes into a closed list."""

from collections.abc import Iterable

import msgspec

from casflow.annotators.shared.phrases import PhraseFinder
from casflow.annotators.shared.words import split_norms


class RouteRule(msgspec.Struct):
    phrase: str
    route: str
    implied: bool = False
    """A form that suggests the route gives way to a stated one: "cream" is topical, but not in "vaginal cream"."""


class RouteParser:
    def __init__(self, rules: Iterable[RouteRule]) -> None:
        self._finder = PhraseFinder((rule.phrase.replace(".", ""), rule) for rule in rules)

    def parse(self, text: str) -> str | None:
        """Reads a route; None where the text names two, as in "IV/PO"."""
        found = [rules[-1] for _, _, rules in self._finder.find(split_norms(text.replace(".", "")))]
        routes = {rule.route for rule in found if not rule.implied} or {rule.route for rule in found}
        return routes.pop() if len(routes) == 1 else None
