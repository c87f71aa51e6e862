"""What the shipped vocabularies know of a name, for searching and filtering what a run found."""

from collections.abc import Set

from casflow.annotators.gazetteer.concepts import CONDITION
from casflow.annotators.gazetteer.defaults import default_entries
from casflow.annotators.shared.event_groups import groups_of
from casflow.annotators.shared.suspects import ranked_classes


def look_up(category: str, names: Set[str]) -> dict[str, tuple[list[str], tuple[str, ...]]]:
    """For each ingredient or condition, in lower case: its synonyms, and its classes or groups."""
    synonyms: dict[str, list[str]] = {name: [] for name in names}
    for concept, terms in default_entries(category):
        if (name := (concept.ingredient or concept.name).lower()) in synonyms:
            synonyms[name] += terms
    groups = groups_of if category == CONDITION else ranked_classes
    return {name: (terms, groups(name)) for name, terms in synonyms.items()}
