"""The codes and classes of a mention, which a CAS holds as lists in one string."""

from collections.abc import Iterable

from casflow.typesystems import Condition, Drug

OMOP_STANDARD = "OMOP_STANDARD:"
"""Opens the id of an OMOP standard concept: the term's own, or one that it maps to."""


def joined(values: Iterable[str | None]) -> str | None:
    """Each value once, in order. A value may be such a list itself."""
    return "; ".join(dict.fromkeys(part for value in values for part in split(value))) or None


def split(values: str | None) -> list[str]:
    return values.split("; ") if values else []


def codes_of(mention: Drug | Condition) -> list[str]:
    return [*split(mention.code), *split(mention.otherCodes)]
