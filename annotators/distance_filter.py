from casflow.pipeline import Annotator, Cas
from casflow.typesystems import AdverseEvent, CandidatePair, Condition, Term


class DistanceFilter(Annotator):
    """Removes the conditions that are near no drug, as Ang et al. 2016 do.

    A condition that no vocabulary made, or that a relation refers to, stays.
    """

    reads = (Term, CandidatePair)
    writes = (Condition,)

    def process(self, cas: Cas) -> None:
        terms = {(term.begin, term.end) for term in cas.select(Term)}
        needed = {id(pair.condition) for pair in cas.select(CandidatePair)}
        needed.update(id(event.Dependent) for event in cas.select(AdverseEvent))
        found = (each for each in cas.select(Condition) if (each.begin, each.end) in terms and cas.step_of(each))
        cas.discard(condition for condition in found if id(condition) not in needed)
