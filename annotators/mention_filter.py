from collections.abc import Callable
from typing import Any

from casflow.pipeline import Annotator, Cas
from casflow.typesystems import AdverseEvent, Annotation, CandidatePair, Condition, Drug, FieldLink, Term


class MentionFilter(Annotator):
    """Drops what Ang et al. 2016 drop: drugs not given, negated conditions, and conditions that are near no drug.

    Mentions that a vocabulary did not make, or that a relation refers to, stay.
    """

    reads = (Term, Drug.status, Condition.negated, CandidatePair)
    writes = (Drug, Condition, CandidatePair)

    def process(self, cas: Cas) -> None:
        terms = {(term.begin, term.end, term.source) for term in cas.select(Term)}
        related = {
            id(end)
            for relation in (*cas.select(AdverseEvent), *cas.select(FieldLink))
            for end in (relation.Governor, relation.Dependent)
        }

        def is_ours(mention: Drug | Condition) -> bool:
            return (mention.begin, mention.end, mention.source) in terms and id(mention) not in related

        _drop(cas, CandidatePair, lambda pair: pair.drug.status == "not_given" or pair.condition.negated)
        paired = {id(pair.condition) for pair in cas.select(CandidatePair)}
        _drop(cas, Drug, lambda drug: drug.status == "not_given" and is_ours(drug))
        _drop(cas, Condition, lambda condition: id(condition) not in paired and is_ours(condition))


def _drop(cas: Cas, kind: type[Annotation], is_unwanted: Callable[[Any], object]) -> None:
    # Removing them one by one would search the index each time.
    kept = [annotation for annotation in cas.select(kind) if not is_unwanted(annotation)]
    cas.remove_all(kind)
    cas.add_all(kept)
