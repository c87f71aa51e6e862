"""Train the condition tagger that ships: python -m tools.training.conditions CORPORA"""

import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from casflow.annotators.conditions import ConditionTagger
from casflow.annotators.conditions.features import passage_of
from casflow.annotators.conditions.training import DESIGN, ConditionTrainer, as_spans, tagged_passages
from casflow.annotators.maxent.tagger import Mask
from casflow.annotators.maxent.training import TaggedPassage, train_tagger
from casflow.annotators.shared.words import split_norms
from casflow.pipeline import Pipeline
from casflow.pipeline.clinical.records import Record, from_record
from casflow.pipeline.training.protocol import Example
from casflow.typesystems import Condition, Drug, MedicationField, Term
from tools.training.condition_fragments import fragments
from tools.training.corpora import note_of, read_corpus
from tools.training.labelled_passages import labelled_passages
from tools.training.written_notes import read_written_notes

TRAINER = ConditionTrainer(ConditionTagger(), from_scratch=True, min_documents=2)
# A long effect in PHEE is a clause, and one with these words is more than the name of one condition.
LONGEST_EFFECT = 4
LONGEST_UNLISTED_EFFECT = 6
NOT_IN_A_NAME = frozenset(split_norms("and or , ( with a an the mild severe serious fatal"))


def training_passages(corpora: Path) -> list[TaggedPassage]:
    front = Pipeline.compose({"segmentation": "segmentation", "gazetteer": "gazetteer"})
    held_out = {record["id"] for record in read_corpus(corpora, "conditions.dev")}

    def examples(records: Iterable[Record]) -> Iterator[Example]:
        for record in records:
            if note_of(record) not in held_out:
                yield Example(from_record(record), front(record["text"]), frozenset(), note_of(record))

    complete = [*read_corpus(corpora, "conditions.train"), *labelled_passages(corpora, "conditions")]
    complete += read_written_notes()
    with_events = read_corpus(corpora, "notes.train") + read_corpus(corpora, "styles.train")
    return [
        *tagged_passages(list(examples(complete)), TRAINER.fit.tables),
        *(_passage(each, _ranges(each, Condition), None) for each in examples(fragments(complete))),
        *map(_widened_to_terms, examples(read_corpus(corpora, "maccrobat.train"))),
        *map(_events_only, examples(with_events)),
        *map(_case_report_sentence, examples(read_corpus(corpora, "phee.train"))),
    ]


def _ranges(example: Example, kind: type[Condition | Drug | MedicationField]) -> list[range]:
    return [example.cas.tokens.touching(each.begin, each.end) for each in example.gold.select(kind)]


def _condition_terms(example: Example) -> dict[int, range]:
    terms = [term for term in example.cas.select(Term) if term.category == "condition"]
    return {
        index: span for term in terms for span in [example.cas.tokens.touching(term.begin, term.end)] for index in span
    }


def _widened_to_terms(example: Example) -> TaggedPassage:
    """MACCROBAT labels "pain" where we label "chest pain", so its edges and the terms it skips teach nothing."""
    term_at, spans = _condition_terms(example), []
    within = np.ones(len(example.cas.tokens), bool)
    within[list(term_at)] = False
    for span in _ranges(example, Condition):
        if term := next((term_at[index] for index in span if index in term_at), None):
            span = range(min(span.start, term.start), max(span.stop, term.stop))
        else:
            within[max(span.start - 1, 0) : span.start] = False
        spans.append(span)
    return _passage(example, spans, within)


def _events_only(example: Example) -> TaggedPassage:
    """Where only adverse events are labelled, learn from them, their neighbours and the drugs."""
    spans = _ranges(example, Condition)
    within = np.zeros(len(example.cas.tokens), bool)
    for span in spans:
        within[max(span.start - 1, 0) : span.stop + 1] = True
    within[list(_condition_terms(example))] = False
    return _passage(example, spans, within, known=_ranges(example, Drug))


def _case_report_sentence(example: Example) -> TaggedPassage:
    """Learn from the effects that are plain names, and that the words outside effects and terms are no conditions."""
    norms, term_at = example.cas.tokens.norms, _condition_terms(example)
    within = np.ones(len(norms), bool)
    for index in term_at:
        within[max(index - 1, 0) : index + 2] = False
    spans = []
    for span in _ranges(example, Condition) + _ranges(example, MedicationField):
        within[span.start : span.stop] = False
    for span in _ranges(example, Condition):
        first = next((index for index in span if norms[index] not in NOT_IN_A_NAME), span.stop)
        longest = LONGEST_EFFECT if any(index in term_at for index in span) else LONGEST_UNLISTED_EFFECT
        if 0 < span.stop - first <= longest and NOT_IN_A_NAME.isdisjoint(norms[first : span.stop]):
            spans.append(range(first, span.stop))
    return _passage(example, spans, within)


def _passage(example: Example, spans: list[range], within: Mask | None, known: Sequence[range] = ()) -> TaggedPassage:
    """Only the tokens `within`, in `spans` or `known` are learnt from."""
    if within is not None:
        for span in (*spans, *known):
            within[span.start : span.stop] = True
    passage = passage_of(example.cas, example.cas.select(Term), TRAINER.fit.tables)
    return TaggedPassage(replace(passage, within=within), as_spans(spans), example.document)


def fit_conditions(passages: Sequence[TaggedPassage], path: Path) -> None:
    train_tagger(passages, DESIGN, TRAINER.fit).model.save(path, ConditionTagger.task)


def main(corpora: Path) -> None:
    fit_conditions(training_passages(corpora), ConditionTagger.model)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
