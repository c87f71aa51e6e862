"""All that a worker needs to build the pipeline for itself."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from casflow.pipeline.cas import Cas
from casflow.pipeline.collection.checksum import files_checksum
from casflow.pipeline.engine.pipeline import Pipeline
from casflow.pipeline.engine.recipe import Changes, search_path
from casflow.pipeline.errors import ConfigurationError
from casflow.pipeline.files.xml import read_configuration, tag_of
from casflow.pipeline.formats.reading import Document
from casflow.pipeline.formats.writing import Writer, load_writers, writer_class
from casflow.pipeline.plugins import plugins

LEAST_PATIENCE = 30

Task = tuple[Document, str]
"""A document, with the name that its files get."""


@dataclass(frozen=True)
class Job:
    pipeline: str = "clinical"
    """A built-in name, or the path of a descriptor."""
    settings: Mapping[str, object] = field(default_factory=dict)
    data_path: tuple[Path, ...] = ()
    formats: tuple[str, ...] = ()
    timeout: float = 120
    """The seconds that one document may take."""
    directory: Path = field(default_factory=Path.cwd)
    """Where relative paths start from."""
    checksum: int | None = None
    """The `files_checksum` that a worker on another machine must find."""
    run_paths: frozenset[Path] = frozenset()
    """The resolved inputs and output folder, which that checksum passes over."""
    changes: Changes = field(default_factory=Changes)
    is_printed: bool = False
    """Whether the one format goes to standard output."""
    with_rows: bool = False
    """Whether the tables go to a database too."""
    verdicts: bytes = field(default=b"", repr=False)
    """The content of the output folder's file of verdicts."""

    @property
    def patience(self) -> float:
        """The seconds that components may take to start or to end, and a cluster may be without a worker."""
        return max(5 * self.timeout, LEAST_PATIENCE)

    def load(self) -> Pipeline:
        """Checked, but with no model loaded yet."""
        pipeline = Pipeline.load(self.pipeline, self.settings, self.data_path, **vars(self.changes), initialize=False)
        if self.checksum is not None and self.checksum != self.files_checksum(pipeline):
            raise ConfigurationError("a worker has other code, rules, vocabularies or models; install the same on all")
        return pipeline

    def writers(self, pipeline: Pipeline) -> list[Writer]:
        rows = [plugins("casflow.rows")["tables"].value] if self.with_rows else []
        writers = load_writers([*self.formats, *rows], pipeline.typesystem, self._folders(pipeline))
        for writer in writers:
            writer.is_printed = self.is_printed
        return writers

    def finisher(self, pipeline: Pipeline) -> Callable[[Cas], Cas]:
        """Gives the view of a finished CAS that is written, with what reviewers decided about it."""
        if not self.verdicts:
            return pipeline.result_view
        apply = plugins("casflow.verdicts")["clinical"].load()(self.verdicts)
        return lambda cas: apply(pipeline.result_view(cas))

    def files_checksum(self, pipeline: Pipeline) -> int:
        writers = [writer_class(name, self._folders(pipeline)) for name in self.formats]
        return files_checksum(pipeline, writers, self.run_paths)

    def _folders(self, pipeline: Pipeline) -> list[Path]:
        """Where a writer's module may lie, as an annotator's may."""
        return [*search_path(self.data_path), pipeline.descriptor.folder.resolve()]


def is_collection_engine(name: str) -> bool:
    """Whether an input is a CPE descriptor."""
    if not name.lower().endswith(".xml"):
        return False
    try:
        return tag_of(read_configuration(Path(name))) == "cpeDescription"
    except ConfigurationError:
        return False
