from pathlib import Path
from typing import Annotated

import numpy as np

from casflow.annotators.conditions.features import TASK, passage_of
from casflow.annotators.maxent.tagger import Tagger
from casflow.pipeline import Annotator, Cas, Param
from casflow.pipeline.cas import Spans
from casflow.typesystems import Condition, Heading, Section, Sentence, Term, Token

# Added to the log odds of a vocabulary term, so that an unfamiliar neighbour alone does not lose it.
_TERM_BONUS = 1.0


class ConditionTagger(Annotator):
    """Finds diseases, symptoms, signs and abnormal findings with a MaxEnt tagger over words and vocabulary terms.

    A condition takes the code and name of the longest term that it overlaps; wording in no vocabulary has none.
    """

    reads = (Token, Sentence, Section, Heading, Term)
    writes = (Condition,)
    trainer = "casflow.annotators.conditions.training:ConditionTrainer"

    model: Annotated[Path, Param("The tagger's weights.")] = Path(__file__).with_name("model.npz")
    eagerness: Annotated[float, Param("Above 0 it finds more conditions, below 0 only surer ones.")] = 0.0

    def initialize(self) -> None:
        self._tagger = Tagger.load(self.model, TASK)

    def process(self, cas: Cas) -> None:
        tokens, terms = cas.tokens, cas.select(Term)
        passage = passage_of(cas, terms)
        eagerness = np.where(
            passage.columns["head"], np.float32(self.eagerness + _TERM_BONUS), np.float32(self.eagerness)
        )
        terms = [term for term in terms if term.category == "condition"]
        term_spans = Spans([term.begin for term in terms], [term.end for term in terms])
        taken = {index for known in cas.select(Condition) for index in tokens.touching(known.begin, known.end)}
        for first, stop, _, confidence in self._tagger.tag(passage, eagerness=eagerness):
            if taken and not taken.isdisjoint(range(first, stop)):
                continue
            begin, end = tokens.begins[first], tokens.ends[stop - 1]
            code, name, longest = None, None, 0
            for index in term_spans.touching(begin, end):
                if (term := terms[index]).end - term.begin > longest:
                    code, name, longest = term.code, term.name, term.end - term.begin
            cas.create(Condition, begin=begin, end=end, code=code, name=name, source="model", confidence=confidence)
