"""Train the pair classifier that ships, after the other models: python -m tools.training.pairs CORPORA"""

import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from casflow.annotators.maxent.model import Model
from casflow.annotators.maxent.training import Candidate, Fit, train_classifier
from casflow.annotators.pairs import PairClassifier
from casflow.annotators.pairs.genre import GENRE_MODEL, GENRE_TASK, GENRES, genre_features
from casflow.annotators.pairs.training import PairTrainer
from casflow.pipeline import Pipeline
from casflow.pipeline.clinical.records import Record, from_record
from casflow.pipeline.training.protocol import Example
from casflow.typesystems import Drug
from tools.training.corpora import note_of, read_corpus
from tools.training.event_patterns import pattern_records
from tools.training.labelled_passages import labelled_passages
from tools.training.medications import all_records

TRAINER = PairTrainer(PairClassifier(), from_scratch=True, min_documents=2)
EARLIER_STAGES = {"medications": "medications", "proximity": "proximity_finder", "triggers": "trigger_classifier"}


def note_records(corpora: Path) -> list[Record]:
    records = all_records(corpora)
    return [*records, *labelled_passages(corpora, "events"), *pattern_records(records)]


def examples_of(records: Iterable[Record], settings: Mapping[str, Any] | None = None) -> list[Example]:
    earlier = Pipeline.compose(EARLIER_STAGES, settings or {})
    return [Example(from_record(each), earlier(each["text"]), frozenset(), note_of(each)) for each in records]


def fit_pairs(notes: Sequence[Example], literature: Sequence[Example]) -> Model:
    """Plain wording means the same in both genres, so the patterns among the notes count as literature too."""
    literature = [*literature, *[note for note in notes if note.document.startswith("pattern")][::2]]
    candidates = [
        Candidate(*found, example.document)
        for examples in (notes, literature)
        for example in examples
        for found in TRAINER.candidates(example, literature=examples is literature)
    ]
    return train_classifier(candidates, TRAINER.classes, TRAINER.fit).model


def fit_genre(notes: Sequence[Example], literature: Sequence[Example]) -> Model:
    """Sets the literature against the sentences of notes that name a drug, each cut out to stand alone."""
    tokenize = Pipeline.load("tokenizer")
    candidates = [Candidate(genre_features(each.cas), GENRES[1], each.document) for each in literature]
    for note in notes:
        sentences = note.cas.sentences
        for index in dict.fromkeys(sentences.index_at(drug.begin) for drug in note.cas.select(Drug)):
            alone = tokenize(note.cas.text[sentences.begins[index] : sentences.ends[index]])
            candidates.append(Candidate(genre_features(alone), GENRES[0], note.document))
    return train_classifier(candidates, GENRES, Fit(c=0.3)).model


def main(corpora: Path) -> None:
    notes, literature = examples_of(note_records(corpora)), examples_of(read_corpus(corpora, "phee.train"))
    fit_genre(notes, literature).save(GENRE_MODEL, GENRE_TASK)
    fit_pairs(notes, literature).save(PairClassifier.model, PairClassifier.task)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
