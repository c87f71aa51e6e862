"""Train the medication models that ship: python -m tools.training.medications CORPORA"""

import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from casflow.annotators.medications.tagging import MODELS
from casflow.pipeline import Pipeline
from casflow.pipeline.formats.records import Record, from_record
from casflow.pipeline.training import labels_in
from casflow.pipeline.training.flow import LabelledNote, Training
from tools.training.corpora import excerpt, hard_wrapped, in_capitals, in_lower_case, note_of, read_corpus
from tools.training.event_patterns import pattern_records
from tools.training.labelled_passages import labelled_passages
from tools.training.written_notes import read_written_notes

STAGES = ("find_name", "context_type", "find_others", "find_duration", "linker", "find_reason")
ALTERATIONS = (in_capitals, hard_wrapped, in_lower_case, hard_wrapped)


def labelled(records: Iterable[Record]) -> list[LabelledNote]:
    notes = [(from_record(record), note_of(record)) for record in records if record["text"]]
    labels = labels_in(gold for gold, _ in notes)
    return [LabelledNote(gold, labels, document) for gold, document in notes]


def with_altered_copies(records: Iterable[Record]) -> Iterator[Record]:
    for number, record in enumerate(records):
        yield record
        yield excerpt(record)
        if number % 2:
            yield ALTERATIONS[number // 2 % len(ALTERATIONS)](record)


def core_records(corpora: Path) -> list[Record]:
    return read_corpus(corpora, "notes.train") + read_corpus(corpora, "styles.train")


def all_records(corpora: Path) -> list[Record]:
    return [*core_records(corpora), *labelled_passages(corpora, "medications"), *read_written_notes()]


def from_patterns(records: Sequence[Record]) -> Iterator[LabelledNote]:
    """One-line texts that label their drugs. Where their only conditions are adverse events, none is a reason."""
    for record in islice(pattern_records(records), 0, None, 2):
        has_no_reason = record["relations"] and all(entity["label"] != "problem" for entity in record["entities"])
        labels = frozenset({"drug", "reason", "attribute"} if has_no_reason else {"drug"})
        yield LabelledNote(from_record(record), labels, record["id"].rpartition("-")[0])


def training_notes(records: Sequence[Record]) -> list[LabelledNote]:
    return [*labelled(with_altered_copies(records)), *from_patterns(records)]


def train_medications(records: Sequence[Record], folder: Path) -> Pipeline:
    pipeline = Pipeline.load("medications", initialize=False)
    Training(from_scratch=True, stages=STAGES).run(pipeline, training_notes(records), folder)
    return pipeline


def main(corpora: Path) -> None:
    train_medications(all_records(corpora), MODELS)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
