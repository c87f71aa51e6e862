"""Base classes for the annotators that apply a MaxEnt model."""

from pathlib import Path
from typing import ClassVar

from casflow.annotators.shared.tables import Table
from casflow.pipeline import Annotator


class ModelStage(Annotator):
    task: ClassVar[str]
    """Names the stage in its model file."""
    word_tables: ClassVar[tuple[Table, ...]] = ()
    """The tables that its features read, and that its models therefore carry."""
    model: Path


class ClassifyingStage(ModelStage):
    def initialize(self) -> None:
        from casflow.annotators.maxent import Classifier  # pipelines with rules alone need no NumPy

        self._classifier = Classifier.load(self.model, self.task)
        self._tables = self._classifier.model.tables
