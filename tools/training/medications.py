"""Train the medication models that ship: python -m tools.training.medications CORPORA"""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from casflow.annotators.medications.tagging import MODELS
from casflow.pipeline import Cas, Pipeline
from casflow.pipeline.clinical.records import Record, from_record
from casflow.pipeline.training import labels_in
from casflow.pipeline.training.flow import LabelledNote, Training
from casflow.typesystems import Term
from tools.training.alterations import excerpt, hard_wrapped, in_capitals, in_lower_case, with_invented_words
from tools.training.corpora import note_of, read_corpus
from tools.training.event_patterns import pattern_records
from tools.training.labelled_passages import labelled_passages
from tools.training.written_notes import read_written_notes

STAGES = ("find_name", "context_type", "find_others", "find_duration", "linker", "find_reason")


def labelled(records: Iterable[Record]) -> list[LabelledNote]:
    notes = [(from_record(record), note_of(record)) for record in records if record["text"]]
    labels = labels_in(gold for gold, _ in notes)
    return [LabelledNote(gold, labels, document) for gold, document in notes]


def with_altered_copies(records: Iterable[Record]) -> Iterator[Record]:
    for number, record in enumerate(records):
        yield record
        yield excerpt(record)
        if (wrapped := hard_wrapped(record, 56 + number % 30)) != record and number % 3:
            yield wrapped
        if number % 2 == 0:
            yield (in_capitals if number % 4 else in_lower_case)(record)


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


def without_drugs(corpora: Path) -> list[LabelledNote]:
    """The sentences of case reports in which neither their annotators nor our vocabulary see a drug.

    They are full of technical words that no list holds, and that are no drugs.
    """
    look_up = Pipeline.compose({"segmentation": "segmentation", "gazetteer": "gazetteer"})
    notes = []
    for record in read_corpus(corpora, "maccrobat.train"):
        drugs = [entity["begin"] for entity in record["entities"] if entity["label"] == "drug"]
        drugs += [term.begin for term in look_up(record["text"]).select(Term) if term.category == "drug"]
        lines = [
            line for line in re.finditer(".+", record["text"]) if not any(at in range(*line.span()) for at in drugs)
        ]
        text = " ".join(line[0] for line in lines)
        notes.append(LabelledNote(Cas.from_text(text), frozenset({"drug"}), record["id"]))
    return notes


def training_notes(records: Sequence[Record]) -> list[LabelledNote]:
    invented = [note._replace(labels=frozenset({"drug"})) for note in labelled(map(with_invented_words, records))]
    return [*labelled(with_altered_copies(records)), *invented, *from_patterns(records)]


def train_medications(corpora: Path, records: Sequence[Record], folder: Path) -> Pipeline:
    pipeline = Pipeline.load("medications", initialize=False)
    notes = training_notes(records) + without_drugs(corpora)
    Training(from_scratch=True, stages=STAGES).run(pipeline, notes, folder)
    return pipeline


def main(corpora: Path) -> None:
    train_medications(corpora, all_records(corpora), MODELS)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
