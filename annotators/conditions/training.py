"""Trains the condition tagger."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any
from zlib import crc32

from casflow.annotators.conditions.annotator import ConditionTagger
from casflow.annotators.conditions.features import LABEL, passage_of
from casflow.annotators.maxent.decoding import Span
from casflow.annotators.maxent.training import Fit, ModelTrainer, TaggedPassage, TaggerDesign, train_tagger
from casflow.annotators.shared.tables import Tables
from casflow.pipeline.training.protocol import Example
from casflow.typesystems import Condition, Term
from casflow.typesystems.values import Category

_WITH_TERM = "word[-1] word[1] head[0] section[0] heading[0] length[0] suffix3[0]"
DESIGN = TaggerDesign(
    [LABEL],
    [
        *("word[0]", "word[0] word[1]", "prefix5[0]", "suffix4[0]", "cluster[-1]", "cluster[0]", "next[0]"),
        *(f"term[0] {cell}" for cell in _WITH_TERM.split()),
        *(f"term[1] {cell}" for cell in ("word[0]", "family[0]", "suffix3[0]")),
        "term[-1] word[0]",
        "term[-1] term[0] term[1]",
        "term[0] gap[0] gap[1]",
        "term[-2] word[-1] term[0]",
        "term[0] word[1] term[2]",
    ],
    common_from=5,
    rarely=0.06,
)


class ConditionTrainer(ModelTrainer[ConditionTagger]):
    needs = frozenset({"problem"})
    fresh_fit, epochs_from_a_model = Fit(c=0.3, epochs=15, smallest_weight=0.06), 15

    def train(self, examples: Sequence[Example], stem: Path) -> dict[str, Any]:
        return {
            "model": self.save(train_tagger(tagged_passages(examples, self.fit.tables), DESIGN, self.fit).model, stem)
        }


def tagged_passages(examples: Sequence[Example], tables: Tables) -> list[TaggedPassage]:
    """Makes two passages of each example: as it is, and without half of its rarest terms.

    New notes hold wording that the vocabulary lacks, so the tagger must learn to do without it.
    """
    wordings = {(_wording(term), example.document) for example in examples for term in example.cas.select(Term)}
    documents = Counter(wording for wording, _ in wordings)
    passages = []
    for example in examples:
        terms = example.cas.select(Term)
        fewer = [
            term
            for term in terms
            if term.category != Category.CONDITION
            or documents[_wording(term)] > 1
            or crc32(_wording(term).encode()) % 2
        ]
        spans = as_spans(example.cas.tokens.touching(each.begin, each.end) for each in example.gold.select(Condition))
        for seen in (terms, fewer):
            passages.append(TaggedPassage(passage_of(example.cas, seen, tables), spans, example.document))
    return passages


def as_spans(ranges: Iterable[range]) -> list[Span]:
    return [Span(tokens.start, tokens.stop, LABEL) for tokens in ranges]


def _wording(term: Term) -> str:
    return term.get_covered_text().lower()
