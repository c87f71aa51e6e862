"""Tells the cTAKES mentions that casflow's own stages would never have made."""

from casflow.annotators.shared.coding import Terms
from casflow.annotators.shared.vocabulary_files import english_words
from casflow.pipeline import Cas
from casflow.typesystems.values import Category


class Screen:
    def __init__(self, cas: Cas, category: Category) -> None:
        self._tokens, self._terms, self._blocked = cas.tokens, Terms(cas, category), Terms(cas, Category.BLOCKED)

    def passes(self, begin: int, end: int) -> bool:
        """False for a blocked phrase, a doubted term ("potassium 4.1"), and plain words that are no term ("pack")."""
        if terms := self._terms.overlapping(begin, end):
            return not all(term.doubted for term in terms)
        span = self._tokens.touching(begin, end)
        is_plain = english_words().issuperset(self._tokens.norms[span.start : span.stop])
        return not (is_plain or self._blocked.overlapping(begin, end))
