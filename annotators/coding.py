from casflow.annotators.shared.coding import Terms, coding_of, combined_ingredient
from casflow.pipeline import Annotator, Cas
from casflow.typesystems import Condition, Drug, Term
from casflow.typesystems.values import Category


class Coder(Annotator):
    """Gives each uncoded drug and condition the code and name of the vocabulary term in its span.

    A span over several terms gets no code. If it is a drug, it is taken for their combination.
    """

    reads = (Term,)
    writes = (
        *(Drug.code, Drug.otherCodes, Drug.name, Drug.ingredient, Drug.classes),
        *(Condition.code, Condition.otherCodes, Condition.name, Condition.classes),
    )

    def process(self, cas: Cas) -> None:
        mentions: list[Drug | Condition] = [*cas.select(Drug), *cas.select(Condition)]
        uncoded = [mention for mention in mentions if not (mention.code or mention.name)]
        if not uncoded:
            return
        drugs, conditions = Terms(cas, Category.DRUG), Terms(cas, Category.CONDITION)
        for mention in uncoded:
            terms = (drugs if isinstance(mention, Drug) else conditions).overlapping(mention.begin, mention.end)
            if len(terms) == 1:
                for feature, value in coding_of(terms[0]).items():
                    if feature not in ("ingredient", "isClass"):
                        setattr(mention, feature, value)
            if isinstance(mention, Drug) and not mention.ingredient and all(term.ingredient for term in terms):
                mention.ingredient = combined_ingredient(terms) or None
