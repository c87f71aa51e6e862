"""All that a worker needs to build the pipeline for itself."""

import sys
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path

from casflow.pipeline.engine.components import Component
from casflow.pipeline.engine.pipeline import Pipeline
from casflow.pipeline.errors import ConfigurationError
from casflow.pipeline.files.xml import read_configuration, tag_of
from casflow.pipeline.formats.reading import Document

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

    def load(self) -> Pipeline:
        """Checked, but with no model loaded yet."""
        pipeline = Pipeline.load(self.pipeline, dict(self.settings), data_path=self.data_path, initialize=False)
        if self.checksum is not None and self.checksum != files_checksum(pipeline):
            raise ConfigurationError("a worker has other code, vocabularies or models; install the same on all")
        return pipeline


def is_collection_engine(name: str) -> bool:
    """Whether an input is a CPE descriptor."""
    if not name.lower().endswith(".xml"):
        return False
    try:
        return tag_of(read_configuration(Path(name))) == "cpeDescription"
    except ConfigurationError:
        return False


def files_checksum(pipeline: Pipeline) -> int:
    """Changes with casflow's version, a component's module, or a file that a setting names."""
    checksum = zlib.crc32(version("casflow").encode())
    for path in _files(pipeline):
        with path.open("rb") as stream:
            while block := stream.read(2**20):
                checksum = zlib.crc32(block, checksum)
    return checksum


def _files(pipeline: Pipeline) -> Iterator[Path]:
    for step in pipeline.steps:
        component = step.component_class or Component
        yield from filter(Path.is_file, (path for _, path in step.resources.values()))
        if module_file := getattr(sys.modules.get(component.__module__), "__file__", None):
            yield from filter(Path.is_file, [Path(module_file)])
        for name, parameter in step.parameters.items():
            if parameter.value_type is Path and parameter.param.must_exist and (value := step.values.get(name)):
                for path in map(Path, value if parameter.multi_valued else [value]):
                    yield from filter(Path.is_file, sorted(path.iterdir()) if path.is_dir() else [path])
