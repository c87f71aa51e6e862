"""Numbers a run's ingredients or events, and gathers what each can be searched and filtered by."""

from collections.abc import Iterable
from typing import Any

from casflow.pipeline.clinical.codes import split
from casflow.pipeline.plugins import plugins
from casflow.typesystems.values import Category

# A name with more ways to write it is a long phrase that a model marked, and they would swell the overview.
MOST_WRITTEN_FORMS = 40


class Names:
    def __init__(self, category: Category) -> None:
        self._category = category
        self.numbers: dict[str, int] = {}
        self._written: dict[str, dict[str, None]] = {}
        self.groups: dict[int, dict[str, None]] = {}
        """The drug classes or event groups that the notes' own conclusions have."""

    def number(self, name: str, *, written: str = "", groups: str | None = None) -> int:
        number = self.numbers.setdefault(name, len(self.numbers))
        if written and len(forms := self._written.setdefault(name, {})) < MOST_WRITTEN_FORMS:
            forms[written.lower()] = None
        if groups:
            self.groups.setdefault(number, {}).update(dict.fromkeys(split(groups)))
        return number

    def for_page(self) -> dict[str, Any]:
        """The vocabularies belong to the annotators, so they are reached by entry point."""
        known = plugins("casflow.glossary")["clinical"].load()(self._category, self.numbers.keys())
        return {
            "names": list(self.numbers),
            "wordings": [_words([*self._written.get(name, ()), *known[name][0]], name) for name in self.numbers],
            "groups": [list(self.groups.get(number) or known[name][1]) for name, number in self.numbers.items()],
        }


def _words(wordings: Iterable[str], name: str) -> str:
    """Each word once, without those of the name."""
    own = set(name.split())
    return " ".join(word for word in dict.fromkeys(" ".join(wordings).lower().split()) if word not in own)
