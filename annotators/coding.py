from casflow.annotators.shared.coding import Terms, combined_ingredient
from casflow.pipeline import Annotator, Cas
from casflow.typesystems import Condition, Drug, Term
from casflow.typesystems.values import Category


class Coder(Annotator):
    """Gives each uncoded drug and condition the code and name of the vocabulary term in its span.

    A span over several terms gets no code. If it is a drug, it is taken for their combination.
    """

    reads = (Term,)
    writes = (Drug.code, Drug.name, Drug.ingredient, Condition.code, Condition.name)

    def process(self, cas: Cas) -> None:
        mentions: list[Drug | Condition] = [*cas.select(Drug), *cas.select(Condition)]
        uncoded = [mention for mention in mentions if not (mention.code or mention.name)]
        if not uncoded:
            return
        drugs, conditions = Terms(cas, Category.DRUG), Terms(cas, Category.CONDITION)
        for mention in uncoded:
            terms = (drugs if isinstance(mention, Drug) else conditions).overlapping(mention.begin, mention.end)
            if len(terms) == 1:
                mention.code, mention.name = terms[0].code, terms[0].name
            if isinstance(mention, Drug) and not mention.ingredient and all(term.ingredient for term in terms):
                mention.ingredient = combined_ingredient(terms) or None
