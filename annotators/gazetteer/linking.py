"""Joins the concepts of a user's vocabularies to ours and to each other, so that a code reaches every synonym."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from casflow.annotators.gazetteer import defaults
from casflow.annotators.gazetteer.concepts import DRUG, Concept, Entry, join_ingredients
from casflow.annotators.gazetteer.spelling import OWN_CASE, plain_form, spaced
from casflow.annotators.shared.event_groups import groups_of
from casflow.pipeline.clinical.codes import OMOP_STANDARD, joined, split
from casflow.typesystems import OWN_CODE_PREFIX

_plain_form = lru_cache(maxsize=2**16)(plain_form)
# Neither names a concept to another system: an NDC code is one maker's product.
_NOT_PASSED_ON = (OWN_CODE_PREFIX, "NDC:")


def _term_key(term: str) -> str:
    """Equal for "peripheral edema" and "Oedema, peripheral"."""
    return " ".join(sorted([_plain_form(word) for word in term.removeprefix(OWN_CASE).lower().split() if word != ","]))


def _key(name: str) -> str:
    return _term_key(spaced(name))


class Linker:
    """Two concepts are one if one has the other's preferred name. A close wording or a brand is not enough."""

    def __init__(self, category: str, vocabularies: Sequence[list[Entry]], shipped: list[Entry]) -> None:
        self._is_drug, self._vocabularies, self._shipped = category == DRUG, vocabularies, shipped
        self._own_by_term = {_term_key(term): concept for concept, terms in reversed(shipped) for term in terms}
        self._own = {self._own_sense(concept): concept for concept, _ in reversed(shipped)}
        generic_names = defaults.generic_names() if shipped and self._is_drug else ()
        self._generics = {_key(name): ingredient for name, ingredient in generic_names}
        self._by_name = [{_key(each.name): each for each, _ in reversed(entries)} for entries in vocabularies]
        self._by_sense = list(map(self._senses, vocabularies))

    def users_entries(self) -> Iterator[Entry]:
        for entries in self._vocabularies:
            for concept, terms in entries:
                name = _key(concept.name)
                own = self._own_by_term.get(name)
                if self._is_drug:
                    concept = concept._replace(ingredient=self._ingredient(concept))
                    sense = _key(concept.ingredient)
                else:
                    # Our name for a close wording is too loose for its code, but not for its groups.
                    concept = concept._replace(
                        classes=joined([concept.classes, *groups_of(own.name if own else "")]) or ""
                    )
                    sense = _key(own.name) if own and _key(own.name) in map(_term_key, terms) else name
                namesakes = [found[name] for found in self._by_name if name in found]
                yield self._merged([concept, *namesakes, *self._standing_for(sense)], self._own.get(sense)), terms

    def shipped_entries(self) -> Iterator[Entry]:
        for concept, terms in self._shipped:
            if users := self._standing_for(self._own_sense(concept)):
                groups = () if self._is_drug else groups_of(concept.name)
                merged = self._merged(users, concept)
                classes = joined([merged.classes, *groups]) or ""
                yield merged._replace(ingredient=concept.ingredient, source=concept.source, classes=classes), terms
            else:
                yield self._with_parts(concept), terms

    def _own_sense(self, concept: Concept) -> str:
        return _key(concept.ingredient if self._is_drug else concept.name)

    def _standing_for(self, sense: str) -> list[Concept]:
        return [found[sense] for found in self._by_sense if sense and sense in found]

    def _senses(self, entries: list[Entry]) -> dict[str, Concept]:
        """The concept that stands for each ingredient or condition. One with that very name comes first."""
        named: dict[str, Concept] = {}
        synonymous: dict[str, Concept] = {}
        for concept, terms in entries:
            name = _key(concept.name)
            if not self._is_drug:
                named.setdefault(name, concept)
                for sense in self._own.keys() & map(_term_key, terms):
                    synonymous.setdefault(sense, concept)
            elif (sense := _key(self._ingredient(concept)) or name) == name:
                named.setdefault(sense, concept)
            elif sense == _key(self._generic(concept.name)):
                synonymous.setdefault(sense, concept)
        return synonymous | named

    def _ingredient(self, concept: Concept) -> str:
        """By our name for it, so that paracetamol and Tylenol count together."""
        own = self._own_by_term.get(_key(concept.name))
        return self._generic(concept.ingredient) or (own.ingredient if own else "")

    def _generic(self, name: str) -> str:
        parts = (self._generics.get(_key(part), part) for part in name.split(" / "))
        return join_ingredients(each for part in parts for each in part.split(" / "))

    def _merged(self, concepts: list[Concept], own: Concept | None) -> Concept:
        """The first, with the codes, classes and columns of the others."""
        codes = [code for each in concepts for code in (each.code, *split(each.other_codes)) if code]
        if own and own.code and not own.code.startswith(_NOT_PASSED_ON):
            codes.append(own.code)
        code = codes[0] if codes else own.code if own else ""
        merged = concepts[0]._replace(
            code=code,
            other_codes=joined(other for other in codes if other != code) or "",
            classes=joined(each.classes for each in concepts) or "",
            columns=tuple(dict(cell for each in reversed(concepts) for cell in each.columns).items()),
        )
        return self._with_parts(merged)

    def _with_parts(self, concept: Concept) -> Concept:
        """OMOP maps a combination to its ingredients."""
        if " / " not in concept.ingredient or _standard([concept]):
            return concept
        parts = [_standard(self._standing_for(_key(part))) for part in concept.ingredient.split(" / ")]
        return concept._replace(other_codes=joined([concept.other_codes, *parts]) or "") if all(parts) else concept


def _standard(concepts: Iterable[Concept]) -> str | None:
    return joined(code for each in concepts for code in split(each.other_codes) if code.startswith(OMOP_STANDARD))
