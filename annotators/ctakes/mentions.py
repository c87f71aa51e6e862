import re
from collections.abc import Iterable, Iterator
from typing import Annotated, Any

from casflow.annotators.ctakes.links import Entries, Fields, add_adverse_events, add_reasons, confidence_of
from casflow.annotators.ctakes.screening import Screen
from casflow.annotators.ctakes.spans import Span, as_columns, by_span
from casflow.annotators.shared.coding import Terms, coding_of
from casflow.annotators.shared.taken import Taken
from casflow.annotators.shared.word_classes import any_of, sig_words
from casflow.pipeline import Annotator, Cas, Param
from casflow.typesystems import AdverseEvent, Condition, Drug, FieldLink, MedicationField, Term, ctakes
from casflow.typesystems.values import Category

_STRENGTH = re.compile(rf"\d\s*(?:%|(?:{any_of(sig_words('strength'))})\b)", re.I)
_COMBINATION = re.compile(r"[-/+&]\s*[a-z]{4}|\b(?:and|with|plus)\b", re.I)


class CtakesMentions(Annotator):
    """Converts cTAKES's medications with their modifiers, its signs and disorders, and the relations between them.

    Of mentions that overlap the longest stands, but "aspirin" wins over "aspirin 81 mg", which would hide the dose.
    A vocabulary term in the same place gives the ingredient. Mentions that came with the document stay.
    """

    typesystems = (ctakes.CTAKES_TYPES,)
    reads = (ctakes.MEDICATION, ctakes.FINDING, ctakes.DISORDER)
    writes = (Drug, Condition, MedicationField, FieldLink, AdverseEvent)

    screen: Annotated[
        bool, Param("Leave out what the gazetteer blocks or doubts, and ordinary words that it does not list.")
    ] = False

    def process(self, cas: Cas) -> None:
        fields = Fields(cas)
        entries: Entries = {}
        for drug, own, nested in _converted(
            cas, Drug, Category.DRUG, self._mentions(cas, Category.DRUG, ctakes.MEDICATION)
        ):
            # cTAKES repeats a mention for each regimen.
            entries |= {id(mention): (drug, 1) for mention in [*own, *nested]}
            regimens = list(filter(_has_modifiers, own)) or list(filter(_has_modifiers, nested))[:1]
            for entry, mention in enumerate(regimens, 1):
                entries[id(mention)] = drug, entry
                fields.add_modifiers(mention, drug, entry)
        theirs = self._mentions(cas, Category.CONDITION, ctakes.DISORDER, ctakes.FINDING)
        findings = _converted(cas, Condition, Category.CONDITION, theirs)
        conditions = {id(mention): condition for condition, own, nested in findings for mention in [*own, *nested]}
        add_reasons(cas, fields, entries)
        add_adverse_events(cas, entries, conditions)

    def _mentions(self, cas: Cas, category: Category, *type_names: str) -> dict[Span, list[Any]]:
        mentions = by_span(cas, *type_names)
        if not self.screen:
            return mentions
        screen = Screen(cas, category)
        return {span: own for span, own in mentions.items() if screen.passes(*span)}


def _has_modifiers(mention: Any) -> bool:
    return any(getattr(mention, slot) for slot in ctakes.FIELD_SLOTS)


def _converted(
    cas: Cas, kind: Any, category: Category, mentions: dict[Span, list[Any]]
) -> Iterator[tuple[Any, list[Any], list[Any]]]:
    """Creates the annotations. Each comes with cTAKES's mentions of its span, and those that gave way to it."""

    def rank(span: Span) -> tuple[bool, int, Span]:
        return kind is Drug and bool(_STRENGTH.search(cas.text, *span)), span[0] - span[1], span

    taken = Taken.by(cas, kind)
    chosen = sorted(span for span in sorted(mentions, key=rank) if taken.take(*span))
    nested: dict[Span, list[Any]] = {span: [] for span in chosen}
    chosen_spans, terms = as_columns(chosen), Terms(cas, category)
    for span in sorted(mentions.keys() - nested.keys()):
        if winners := chosen_spans.touching(*span):
            nested[chosen[winners[0]]] += mentions[span]
    for span in chosen:
        own = mentions[span]
        values: dict[str, Any] = {"source": ctakes.SOURCE, "confidence": confidence_of(own[0])}
        values["code"], values["name"] = _concept_coding(own, "RXNORM" if kind is Drug else None)
        for term in terms.overlapping(span[0], span[0] + 1):
            if term.begin == span[0] and (term.end == span[1] or (kind is Drug and _is_product(cas, term, span))):
                values |= {feature: values.get(feature) or value for feature, value in coding_of(term).items()}
        yield cas.create(kind, begin=span[0], end=span[1], **values), own, nested[span]


def _is_product(cas: Cas, term: Term, span: Span) -> bool:
    """Whether a term and a mention differ only by a salt, strength or form, and not by a second drug."""
    return not _COMBINATION.search(cas.text, min(term.end, span[1]), max(term.end, span[1]))


def _concept_coding(mentions: Iterable[Any], preferred_scheme: str | None = None) -> tuple[str | None, str | None]:
    """The code and name of the best-scoring concept. If it has several codes, its CUI stands for them."""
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
