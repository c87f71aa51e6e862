from pathlib import Path
from typing import Annotated

from casflow.annotators.conditions.features import TASK, passage_of
from casflow.annotators.maxent.tagger import Tagger
from casflow.pipeline import Annotator, Cas, Param
from casflow.typesystems import Condition, Heading, Section, Term, Token


class ConditionTagger(Annotator):
    """Finds diseases, symptoms, signs and abnormal findings with a MaxEnt tagger over words and vocabulary terms.

    A condition takes the code and name of the longest term that it overlaps; wording in no vocabulary has none.
    """

    reads = (Token, Section, Heading, Term)
    writes = (Condition,)
    trainer = "casflow.annotators.conditions.training:ConditionTrainer"

    model: Annotated[Path, Param("The tagger's weights.")] = Path(__file__).with_name("model.npz")
    eagerness: Annotated[float, Param("Above 0 it finds more conditions, below 0 only surer ones.")] = 0.3

    def initialize(self) -> None:
        self._tagger = Tagger.load(self.model, TASK)

    def process(self, cas: Cas) -> None:
        tokens, terms = cas.tokens, cas.select(Term)
        term_at = {
            index: term
            for term in terms
            if term.category == "condition"
            for index in tokens.touching(term.begin, term.end)
        }
        taken = {index for known in cas.select(Condition) for index in tokens.touching(known.begin, known.end)}
        for first, stop, _, confidence in self._tagger.tag(passage_of(cas, terms), eagerness=self.eagerness):
            if taken.isdisjoint(range(first, stop)):
                overlapped = [term_at[index] for index in range(first, stop) if index in term_at]
                term = max(overlapped, key=lambda term: term.end - term.begin, default=None)
                cas.create(
                    Condition,
                    begin=tokens.begins[first],
                    end=tokens.ends[stop - 1],
                    code=term.code if term else None,
                    name=term.name if term else None,
                    source="model",
                    confidence=confidence,
                )
