"""Score adverse events by cross-validation: python -m tools.training.cross_validate_events CORPORA

Each fold trains the condition tagger, the medication cascade and the pair classifier anew without its notes.
"""

import sys
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from casflow.annotators.pairs import PairClassifier
from casflow.annotators.pairs.training import is_labelled
from casflow.pipeline import Pipeline
from casflow.pipeline.clinical.records import from_record
from casflow.pipeline.evaluation import Scores, score
from casflow.typesystems import AdverseEvent, CandidatePair
from tools.training import conditions, pairs
from tools.training.corpora import fold_of, note_of, read_corpus
from tools.training.medications import STAGES, all_records, train_medications

FOLDS = 5
SCORED = ("notes.train", "styles.train")
THRESHOLDS = (0.2, 0.3, 0.5, 0.7)
CONFIDENCE_BANDS = (0, 0.05, 0.2, 0.3, 0.5, 0.7, 0.9, 1)


def train_without(fold: int, corpora: Path, folder: Path) -> dict[str, Path]:
    """The settings that use models which never saw the fold."""
    models = {"conditions.model": folder / "conditions.npz"}
    passages = [each for each in conditions.training_passages(corpora) if fold_of(each.document, FOLDS) != fold]
    conditions.fit_conditions(passages, models["conditions.model"])
    cascade = train_medications(
        corpora, [each for each in all_records(corpora) if fold_of(note_of(each), FOLDS) != fold], folder
    )
    for step in cascade.steps:
        if step.keys[-1] in STAGES:
            models |= {f"{step.keys[-1]}.{name}": path for name, path in step.settings.items() if "model" in name}
    notes = [each for each in pairs.note_records(corpora) if fold_of(note_of(each), FOLDS) != fold]
    model = pairs.fit_pairs(
        pairs.examples_of(notes, models), pairs.examples_of(read_corpus(corpora, "phee.train"), models)
    )
    model.save(folder / "pairs.npz", PairClassifier.task)
    return models | {"pairs.model": folder / "pairs.npz"}


def main(corpora: Path) -> None:
    selectors = {each: Pipeline.load("relation_selector", {"relation_selector.threshold": each}) for each in THRESHOLDS}
    totals: dict[tuple[str, float], Scores] = defaultdict(Scores)
    judged = []
    for fold in range(FOLDS):
        with TemporaryDirectory() as folder:
            clinical = Pipeline.load("clinical", train_without(fold, corpora, Path(folder)))
        for name in SCORED:
            for record in (each for each in read_corpus(corpora, name) if fold_of(note_of(each), FOLDS) == fold):
                gold, cas = from_record(record), clinical(record["text"])
                judged += [(pair.confidence, is_labelled(pair, gold)) for pair in cas.select(CandidatePair)]
                for threshold, selector in selectors.items():
                    cas.remove_all(AdverseEvent)
                    totals[name, threshold] += score(gold, selector(cas))
    for (name, threshold), scores in sorted(totals.items()):
        rows = {row: scores[row] for row in ("causes overlap", "notes flagged")}
        print(
            name, threshold, *(f"| {row} P {n.precision:.1f} R {n.recall:.1f} F {n.f:.1f}" for row, n in rows.items())
        )
    confidences, right = np.array(judged).T
    counts, hits = (np.histogram(confidences, CONFIDENCE_BANDS, weights=each)[0] for each in (None, right))
    for low, count, hit in zip(CONFIDENCE_BANDS, counts, hits, strict=False):
        print(f"confidence from {low}: {count} pairs, {hit / count:.1%} of them events")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
