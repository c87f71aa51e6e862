from pathlib import Path
from typing import Annotated

import numpy as np

from casflow.annotators.conditions.features import passage_of
from casflow.annotators.maxent.clusters import WORD_CLUSTERS
from casflow.annotators.maxent.tagger import Tagger
from casflow.annotators.shared.coding import Terms, coding_of
from casflow.annotators.shared.model_stage import ModelStage
from casflow.annotators.shared.taken import Taken
from casflow.pipeline import Cas, Param
from casflow.typesystems import Condition, Heading, Section, Sentence, Term, Token
from casflow.typesystems.values import Category

# Added to the log odds of a vocabulary term, so that an unfamiliar neighbour alone does not lose it.
_TERM_BONUS = 1.0
# These say less than the term before them: "gout flare", "migraine headache".
_WEAK_HEADS = frozenset(
    "flare recurrence complication spell illness infection inflammation pain headache lesion mass tumor rash".split()  # noqa: SIM905
)


class ConditionTagger(ModelStage):
    """Finds diseases, symptoms, signs and abnormal findings with a MaxEnt tagger over words and vocabulary terms.

    A condition takes the code and name of the term that is its head; wording in no vocabulary has none.
    """

    task = "conditions"
    word_tables = (WORD_CLUSTERS,)
    reads = (Token, Sentence, Section, Heading, Term)
    writes = (Condition,)
    trainer = "casflow.annotators.conditions.training:ConditionTrainer"

    model: Annotated[Path, Param("The tagger's weights.")] = Path(__file__).with_name("model.npz")
    eagerness: Annotated[float, Param("Above 0 it finds more conditions, below 0 only surer ones.")] = 0.0

    def initialize(self) -> None:
        self._tagger = Tagger.load(self.model, self.task)

    def process(self, cas: Cas) -> None:
        tokens, terms, taken = cas.tokens, Terms(cas, Category.CONDITION), Taken.by(cas, Condition)
        passage = passage_of(cas, cas.select(Term), self._tagger.model.tables)
        eagerness = np.where(passage.columns["head"], self.eagerness + _TERM_BONUS, self.eagerness).astype(np.float32)
        for first, stop, _, confidence in self._tagger.tag(passage, eagerness=eagerness):
            begin, end = tokens.begins[first], tokens.ends[stop - 1]
            if taken.is_free(begin, end):
                head = _head(cas.text, terms.overlapping(begin, end))
                coding = coding_of(head) if head else {}
                cas.create(Condition, begin=begin, end=end, **coding, source="model", confidence=confidence)


def _head(text: str, terms: list[Term]) -> Term | None:
    """The last of the terms that stand side by side: "ulcer bleed" is a bleed, and "ulcer with bleeding" an ulcer."""
    head = None
    for term in sorted(terms, key=lambda term: (term.begin, -term.end)):
        if head is None or (
            term.begin >= head.end and not text[head.end : term.begin].strip() and term.name not in _WEAK_HEADS
        ):
            head = term
    return head
