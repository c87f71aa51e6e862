"""What the medication trainers share."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from casflow.annotators.maxent.model import Model
from casflow.annotators.maxent.training import Fit
from casflow.annotators.medications.note import Note
from casflow.pipeline.training import Example, Trainer
from casflow.typesystems import FieldLink

EPOCHS_FROM_A_MODEL = 6
ANSWERS = ("no", "yes")


def gold_note(example: Example) -> Note:
    """A stage learns from the labelled drugs and fields, and from what the pipeline made of all else."""
    return Note(example.cas, example.gold)


def gold_links(example: Example) -> set[tuple[int, int]]:
    """The `id` of each linked drug with that of its field."""
    return {(id(link.Governor), id(link.Dependent)) for link in example.gold.select(FieldLink)}


def fit_for(trainer: Trainer[Any], model: Path, task: str, fresh: Fit) -> Fit:
    fit = replace(fresh, min_documents=trainer.min_documents)
    return fit if trainer.from_scratch else replace(fit, start=Model.load(model, task), epochs=EPOCHS_FROM_A_MODEL)


def saved(model: Model, stem: Path, task: str, suffix: str = ".npz") -> Path:
    path = stem.with_name(stem.name + suffix)
    model.save(path, task)
    return path
