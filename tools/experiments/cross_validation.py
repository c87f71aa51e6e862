"""Cross-validate the medication stages on the training notes: python -m tools.experiments.cross_validation CORPORA

It also scores altered copies of the held-out notes, and shows what a few dozen notes add to a model.
"""

import sys
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from casflow.pipeline import Pipeline
from casflow.pipeline.clinical.records import Record
from casflow.pipeline.evaluation import Scores
from casflow.pipeline.training.flow import LabelledNote, Training
from casflow.typesystems import FIELD_KINDS
from tools.experiments.tables import print_table, scored, total
from tools.training.alterations import hard_wrapped, in_capitals, in_lower_case
from tools.training.corpora import fold_of, note_of, read_corpus
from tools.training.medications import STAGES, all_records, labelled, train_medications

FOLDS = 4
MEASURES = ("entries exact", "drug exact", *(f"{kind} exact" for kind in FIELD_KINDS), "context")
ALTERED = {"in capitals": in_capitals, "in lower case": in_lower_case, "hard-wrapped": hard_wrapped}


def fold_number(record: Record) -> int:
    return fold_of(note_of(record), FOLDS)


def cross_validate(corpora: Path, notes: Sequence[Record], styles: Sequence[Record]) -> None:
    sets = {"notes.train": notes, **{f"the same, {how}": list(map(alter, notes)) for how, alter in ALTERED.items()}}
    records = all_records(corpora)
    totals: dict[str, Scores] = defaultdict(Scores)
    for fold in range(FOLDS):
        with TemporaryDirectory() as folder:
            pipeline = train_medications(
                corpora, [record for record in records if fold_number(record) != fold], Path(folder)
            )
            for name, held in (sets | {"styles.train": styles}).items():
                totals[name] += total(scored(pipeline, (record for record in held if fold_number(record) == fold)))
    print_table(
        ["", *(measure.removesuffix(" exact") for measure in MEASURES)],
        ([name, *(f"{scores[measure].f:.1f}" for measure in MEASURES)] for name, scores in totals.items()),
    )


def adapt(notes: Sequence[Record], styles: Sequence[Record]) -> None:
    """A model that knows only transcribed notes meets a quarter of the styled ones."""
    few, others = labelled(styles[::FOLDS]), [record for index, record in enumerate(styles) if index % FOLDS]
    held = [record for record in notes if fold_number(record) == 0]

    def trained(start: str | Path, labelled_notes: Iterable[LabelledNote], folder: Path) -> Pipeline:
        folder.mkdir()
        pipeline = Pipeline.load(start, initialize=False)
        Training(start == "medications", stages=STAGES).run(pipeline, list(labelled_notes), folder)
        pipeline.save(folder / "pipeline.xml")
        return pipeline

    with TemporaryDirectory() as name:
        folder = Path(name)
        pipelines = {
            "Transcribed notes": trained("medications", labelled(r for r in notes if fold_number(r)), folder / "first"),
            f"The same, then {len(few)} styled notes": trained(folder / "first/pipeline.xml", few, folder / "both"),
            f"Those {len(few)} from scratch": trained("medications", few, folder / "few"),
        }
        print_table(
            ["Trained on", "Other styled notes", "Other transcribed notes"],
            (
                [how, *(f"{total(scored(pipeline, side))['entries exact'].f:.1f}" for side in (others, held))]
                for how, pipeline in pipelines.items()
            ),
        )


def main(corpora: Path) -> None:
    notes, styles = read_corpus(corpora, "notes.train"), read_corpus(corpora, "styles.train")
    cross_validate(corpora, notes, styles)
    adapt(notes, styles)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
