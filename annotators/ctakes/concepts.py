"""One code and name for a mention, which in cTAKES has many."""

from collections.abc import Iterable
from typing import Any


def coding(mentions: Iterable[Any], preferred_scheme: str | None = None) -> tuple[str | None, str | None]:
    """Those of the concept that scores best, or else comes first. If it has several codes, its CUI stands for them."""
    concepts = [c for m in mentions if m.ontologyConceptArr for c in m.ontologyConceptArr.elements or () if c]
    concepts = [concept for concept in concepts if concept.codingScheme == preferred_scheme] or concepts
    if not concepts:
        return None, None
    best = max(concepts, key=lambda concept: concept.score or 0)
    cui = getattr(best, "cui", None)
    same = [concept for concept in concepts if getattr(concept, "cui", None) == cui] if cui else [best]
    codes = {f"{concept.codingScheme}:{concept.code}" for concept in same if concept.codingScheme and concept.code}
    code = codes.pop() if len(codes) == 1 else f"UMLS:{cui}" if cui else None
    return code, getattr(best, "preferredText", None) or None
