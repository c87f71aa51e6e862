"""Which candidate pairs can be adverse events at all, whatever a classifier makes of their wording."""

from collections.abc import Iterable

from casflow.pipeline import Cas
from casflow.typesystems import CandidatePair, FieldLink


def possible_pairs(cas: Cas, pairs: Iterable[CandidatePair]) -> list[CandidatePair]:
    """The pairs whose condition happened to the patient and is not what the drug was given for."""
    reasons: dict[int, list[FieldLink]] = {}
    for link in cas.select(FieldLink):
        if link.Dependent.kind == "reason":
            reasons.setdefault(id(link.Governor), []).append(link)
    return [
        pair
        for pair in pairs
        if not ((condition := pair.condition).negated or condition.hypothetical or condition.family)
        and not (
            id(pair.drug) in reasons
            and any(link.begin < condition.end and condition.begin < link.end for link in reasons[id(pair.drug)])
        )
    ]
