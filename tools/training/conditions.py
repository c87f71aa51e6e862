"""Train the condition tagger that ships: python -m tools.training.conditions CORPORA"""

import json
import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from casflow.annotators.conditions import ConditionTagger
from casflow.annotators.conditions.features import TASK, passage_of
from casflow.annotators.conditions.training import ConditionTrainer, as_spans, tagged_passages
from casflow.annotators.maxent.training import TaggedPassage
from casflow.pipeline import Pipeline
from casflow.pipeline.formats.records import Record, from_record
from casflow.pipeline.training.protocol import Example
from casflow.typesystems import Condition, Drug, Term
from tools.training.labelled_passages import labelled_passages
from tools.training.written_notes import read_written_notes

TRAINER = ConditionTrainer(ConditionTagger(), from_scratch=True, min_documents=2)
# A long effect in PHEE is a clause, and one with these words is more than the name of one condition.
LONGEST_EFFECT = 3
NOT_IN_A_NAME = frozenset(["and", "or", ",", "(", "of", "mild", "severe"])


def read_corpus(corpora: Path, name: str) -> list[Record]:
    with (corpora / f"{name}.jsonl").open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def note_of(record: Record) -> str:
    """Passages of one note, and sentences of one article, count as one document."""
    name: str = record["id"]
    return name.split("_")[0] if name.startswith("phee:") else name.split(":")[0] if name.startswith("mts") else name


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
        *tagged_passages(list(examples([*complete, *map(_in_one_case, complete[::4])]))),
        *map(_widened_to_terms, examples(read_corpus(corpora, "maccrobat.train"))),
        *(_events_only(example, names_only=False) for example in examples(with_events)),
        *(_events_only(example, names_only=True) for example in examples(read_corpus(corpora, "phee.train"))),
    ]


def _in_one_case(record: dict[str, Any]) -> Record:
    text = record["text"]
    recased = text.upper() if len(text) % 2 else text.lower()
    return record | {"text": recased if len(recased) == len(text) else text}


def _ranges(example: Example, kind: type[Condition] | type[Drug]) -> list[range]:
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
    for span in spans:
        within[span.start : span.stop] = True
    return _passage(example, spans, within)


def _events_only(example: Example, names_only: bool) -> TaggedPassage:
    """Where only adverse events are labelled, learn from them, their neighbours and the drugs."""
    norms, spans = example.cas.tokens.norms, _ranges(example, Condition)
    if names_only:
        spans = [s for s in spans if len(s) <= LONGEST_EFFECT and NOT_IN_A_NAME.isdisjoint(norms[s.start : s.stop])]
    within = np.zeros(len(norms), bool)
    for span in spans:
        within[max(span.start - (not names_only), 0) : span.stop + 1] = True
    within[list(_condition_terms(example))] = False
    for span in spans + _ranges(example, Drug):
        within[span.start : span.stop] = True
    return _passage(example, spans, within)


def _passage(example: Example, spans: list[range], within: Any) -> TaggedPassage:
    passage = passage_of(example.cas, example.cas.select(Term))
    return TaggedPassage(replace(passage, within=within), as_spans(spans), example.document)


def main(corpora: Path) -> None:
    TRAINER.fit(training_passages(corpora)).save(ConditionTagger.model, TASK)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
