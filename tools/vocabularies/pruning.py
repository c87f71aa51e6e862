"""Turns a source's concepts into table entries, leaving out what is wrong, ambiguous or already listed."""

from collections.abc import Iterable
from pathlib import Path

from casflow.annotators.gazetteer.concepts import BLOCKED, CONDITION, DRUG, MEASURE, Concept, Entry
from casflow.annotators.gazetteer.defaults import TERMS, own_entries
from casflow.annotators.gazetteer.spelling import OWN_CASE, plain_form, spaced
from casflow.annotators.gazetteer.word_lists import read_word_list

EXCLUDED = Path(__file__).with_name("excluded.txt")


def key(term: str) -> str:
    """Equal for terms that the gazetteer cannot tell apart."""
    return " ".join(map(plain_form, spaced(term.removeprefix(OWN_CASE)).split()))


def own_concepts(category: str) -> dict[str, Concept]:
    return {key(term): concept for concept, terms in reversed(list(own_entries(category))) for term in terms}


def listed_keys(path: Path, *labels: str) -> set[str]:
    return {key(word) for label, words in read_word_list(path) if not labels or label in labels for word in words}


def table(category: str, candidates: Iterable[tuple[Concept, list[str]]]) -> list[Entry]:
    """A term goes to the first concept that has it. Our own concepts lead, without terms, to record their codes."""
    candidates = list(candidates)
    taken = listed_keys(EXCLUDED) | listed_keys(TERMS / "composition.txt", "head", "trailing head")
    for own_category in (DRUG, CONDITION, MEASURE, BLOCKED):
        taken |= own_concepts(own_category).keys()
    excluded_concepts = listed_keys(EXCLUDED, "concepts")
    # An NDC code is one maker's product, too narrow for a concept of ours. A source's main term beats its synonyms.
    coded = [(concept, terms) for concept, terms in reversed(candidates) if concept.code and concept.source != "ndc"]
    codes = {key(term): concept.code for concept, terms in coded for term in terms}
    codes |= {key(terms[0]): concept.code for concept, terms in coded if terms}
    entries: list[Entry] = [
        (concept._replace(code=code), [])
        for concept, _ in own_entries(category)
        if (code := codes.get(key(concept.name)))
    ]
    for concept, terms in candidates:
        if key(concept.name) in excluded_concepts:
            continue
        kept = []
        for term in terms:
            if (term_key := key(term)) not in taken:
                taken.add(term_key)
                kept.append(spaced(term))
        if kept:
            entries.append((concept, kept))
    return entries
