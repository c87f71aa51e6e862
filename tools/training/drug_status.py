"""Cross-validate and train the status classifier that ships: python -m tools.training.drug_status CORPORA"""

import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from casflow.annotators.drug_status import StatusClassifier
from casflow.annotators.drug_status.training import StatusTrainer
from casflow.pipeline import Pipeline
from casflow.pipeline.clinical.records import Record, from_record
from casflow.pipeline.training.protocol import Example
from casflow.typesystems import Drug
from tools.training.corpora import fold_of, note_of, read_corpus
from tools.training.labelled_passages import labelled_passages
from tools.training.written_notes import read_written_notes

TRAINER = StatusTrainer(StatusClassifier(), from_scratch=True, min_documents=3)
FOLDS = 5


def examples_of(records: Sequence[Record]) -> list[Example]:
    """The labelled drugs, with the status that the rules give them."""
    rules = Pipeline.load("negation")
    return [Example(from_record(each), rules(from_record(each)), frozenset(), note_of(each)) for each in records]


def f_score(examples: Sequence[Example]) -> float:
    """Of the statuses other than given."""
    pairs = [
        (gold.status, found.status)
        for example in examples
        for gold, found in zip(example.gold.select(Drug), example.cas.select(Drug), strict=True)
    ]
    right = sum(gold == found != "given" for gold, found in pairs)
    return 200 * right / sum((gold != "given") + (found != "given") for gold, found in pairs)


def classify_by_folds(examples: Sequence[Example]) -> None:
    with TemporaryDirectory() as folder:
        for fold in range(FOLDS):
            others = [example for example in examples if fold_of(example.document, FOLDS) != fold]
            classifier = StatusClassifier(**TRAINER.train(others, Path(folder, "model")))
            classifier.initialize()
            for example in examples:
                if fold_of(example.document, FOLDS) == fold:
                    classifier.process(example.cas)


def main(corpora: Path) -> None:
    sets = {name: examples_of(read_corpus(corpora, name)) for name in ("notes.train", "styles.train")}
    sets["passages"] = examples_of(list(labelled_passages(corpora, "medications")))
    sets["written notes"] = examples_of(list(read_written_notes()))
    everything = [example for examples in sets.values() for example in examples]
    TRAINER.train(everything, StatusClassifier.model.with_suffix(""))
    by_rules = {name: f_score(examples) for name, examples in sets.items()}
    classify_by_folds(everything)
    for name, examples in sets.items():
        print(f"{name}: F {by_rules[name]:.1f} by rules, {f_score(examples):.1f} with the classifier")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
