from bisect import bisect_left, bisect_right

from casflow.pipeline import Annotator, Cas
from casflow.typesystems import Condition, Drug, Term


class Coder(Annotator):
    """Gives drugs and conditions that a person marked the code and name of the vocabulary term in their span.

    A span over several terms gets no code. If it is a drug, it is taken for their combination.
    """

    reads = (Term,)
    writes = (Drug.code, Drug.name, Drug.ingredient, Condition.code, Condition.name)

    def process(self, cas: Cas) -> None:
        mentions: list[Drug | Condition] = [*cas.select(Drug), *cas.select(Condition)]
        uncoded = [mention for mention in mentions if not (mention.source or mention.code or mention.name)]
        if not uncoded:
            return
        terms = cas.select(Term)
        begins, ends = [term.begin for term in terms], [term.end for term in terms]
        for mention in uncoded:
            category = "drug" if isinstance(mention, Drug) else "condition"
            overlapped = terms[bisect_right(ends, mention.begin) : bisect_left(begins, mention.end)]
            fitting = [term for term in overlapped if term.category == category]
            if len(fitting) == 1:
                mention.code, mention.name = fitting[0].code, fitting[0].name
            if isinstance(mention, Drug) and not mention.ingredient and all(term.ingredient for term in fitting):
                parts = {part for term in fitting for part in (term.ingredient or "").split(" / ")}
                mention.ingredient = " / ".join(sorted(parts)) or None
