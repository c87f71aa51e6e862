"""One run over a collection: from the inputs, through a pool of workers, to the output."""

import os
import platform
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import asdict, dataclass, field, replace
from importlib.metadata import version
from itertools import chain
from pathlib import Path
from typing import Any

import msgspec

from casflow.pipeline.collection.components import FileReader, FileWriter
from casflow.pipeline.collection.export import DEFAULT_FORMATS
from casflow.pipeline.collection.feed import Feed, documents_of_reader
from casflow.pipeline.collection.job import Job
from casflow.pipeline.collection.outcomes import Failure, Outcome, failure_of
from casflow.pipeline.collection.output import OutputFolder, Printed, RunRecord
from casflow.pipeline.collection.pool import LocalPool, Pool
from casflow.pipeline.collection.report import Observer
from casflow.pipeline.errors import CasflowError, ConfigurationError, InputError
from casflow.pipeline.formats.inputs import Inputs, no_documents
from casflow.pipeline.formats.reading import Document, ReadOptions
from casflow.pipeline.formats.sources import printable

BYTES_PER_FIRST_WORKER = 500_000
LIBRARIES = ("casflow", "dkpro-cassis", "lxml", "numpy")
CHANGES = {
    "casflow": "another version of casflow",
    "input": "other input",
    "options": "other input options",
    "pipeline": "another pipeline or other settings",
    "pipeline_files": "other vocabularies, rules, models or code",
    "formats": "other formats",
}


class RunStoppedError(CasflowError):
    """A run began and could not go on, as on a full disk. What it has stored is kept."""


@dataclass
class Run:
    """Make one, then call `execute`. The fields are the options of `casflow run`."""

    inputs: Sequence[str | Path] = ()
    folder: Path | None = None
    job: Job = field(default_factory=Job)
    options: ReadOptions = field(default_factory=ReadOptions)
    workers: int | None = None
    scheduler: str | None = None
    overwrite: bool = False
    observer: Observer = field(default_factory=Observer)

    def execute(self) -> RunRecord:
        """Raises ConfigurationError or InputError if nothing was run, and RunStoppedError if it stopped halfway."""
        self._pipeline = self.job.load()
        if self._pipeline.refusals:
            raise ConfigurationError(*self._pipeline.refusals)
        self._take_in_consumer()
        formats = self.job.formats or (DEFAULT_FORMATS if self.folder else ("table",))
        self.job = replace(self.job, formats=tuple(dict.fromkeys(formats)))
        writers = self.job.writers(self._pipeline)
        self._output = OutputFolder(self.folder, writers) if self.folder else Printed(writers)
        with ExitStack() as stack:
            stack.callback(self._pipeline.close)
            stack.callback(self._output.close)
            try:
                self._output_paths = self._output.own_paths if isinstance(self._output, OutputFolder) else frozenset()
                feed = stack.enter_context(closing(Feed(self._documents())))
                self._set_aside_own_files()
                record = self._starting_point(feed)
            except OSError as error:
                raise ConfigurationError(_system_problem(error, self.folder)) from None
            if not record.finished:
                pool = stack.enter_context(closing(self._pool()))
                pool.start()
                try:
                    self._annotate(feed, pool, record)
                except BrokenPipeError:
                    raise
                except OSError as error:
                    raise RunStoppedError(_system_problem(error, self.folder)) from None
                except (ConfigurationError, InputError) as error:
                    raise RunStoppedError(str(error)) from None
                except Exception as error:  # A traceback would print its message, which can quote a note.
                    raise RunStoppedError(failure_of(error, "", "", self._pipeline.steps).cause) from None
        return record

    def _take_in_consumer(self) -> None:
        """A FileWriter at the end of the flow stands for -o, -f and --overwrite."""
        for step in self._pipeline.steps:
            if step.component_class is FileWriter:
                if step is not self._pipeline.steps[-1]:
                    raise ConfigurationError(f'{step.place}: "{step.key}" writes the output, so it must come last')
                self.folder = self.folder or step.values["folder"]
                self.job = replace(self.job, formats=self.job.formats or tuple(step.values["formats"]))
                self.overwrite |= step.values["overwrite"]

    def _documents(self) -> Iterator[Document]:
        self._files: Inputs | None = None
        self._total_bytes = self._input_checksum = 0
        reader = None if self.inputs else self._pipeline.reader
        if isinstance(reader, FileReader):
            given = {name: value for name, value in asdict(self.options).items() if value != getattr(ReadOptions, name)}
            self.inputs, self.options = reader.inputs, replace(reader.options, **given)
        elif reader:
            return documents_of_reader(self._pipeline)
        if not self.inputs:
            raise ConfigurationError("name the notes: files, folders or globs, or - for standard input")
        self._files = Inputs(self.inputs, self.options, self._output_paths)
        self._files.remarks.listener = self.observer.notice
        self._files.check()
        self._total_bytes, self._input_checksum = self._files.survey()
        documents = iter(self._files)
        if (first := next(documents, None)) is None:
            raise no_documents(self._files)
        return chain([first], documents)

    def _set_aside_own_files(self) -> None:
        """The notes and the output may lie beside a user's module, and are no part of its rules."""
        paths = [self.folder, *(root.path for root in (self._files.roots if self._files else ()))]
        self.job = replace(self.job, run_paths=self._output_paths.union(path.resolve() for path in paths if path))

    def _starting_point(self, feed: Feed) -> RunRecord:
        """A new record, or the one to go on from, with the feed at its place."""
        if not isinstance(self._output, OutputFolder):
            return RunRecord()
        fresh = RunRecord(inputs=[printable(str(name)) for name in self.inputs], setup=self._setup())
        fresh.versions = {"python": platform.python_version()} | {name: version(name) for name in LIBRARIES}
        earlier = self._output.earlier(overwrite=self.overwrite)
        if earlier is None:
            return fresh
        if changes := [change for key, change in CHANGES.items() if earlier.setup.get(key) != fresh.setup[key]]:
            raise self._output.refusal(f"holds a run with {' and '.join(changes[:2])}")
        if not earlier.finished and not self._pipeline.parallel:
            self.observer.notice("Starting again: a component that runs alone must see every document.")
            return fresh
        self._output.check_whole(earlier)
        feed.skip(None if earlier.finished else earlier.read)
        if (feed.read, feed.checksum) != (earlier.read, earlier.read_checksum):
            raise self._output.refusal(f"holds a run with {CHANGES['input']}")
        self.observer.notice(
            "This run is already done." if earlier.finished else f"Resuming after {earlier.read:,} documents."
        )
        return earlier

    def _setup(self) -> Any:
        options = asdict(self.options)
        # The type system is in each document's checksum, so it may move.
        options["typesystem"] = self.options.typesystem and self.options.typesystem.name
        setup = {
            "input": {"bytes": self._total_bytes, "checksum": self._input_checksum},
            "options": options,
            "pipeline": [
                {key: value for key, value in step.describe().items() if key not in ("reads", "writes")}
                for step in self._pipeline.steps
                if step.component_class not in (FileReader, FileWriter)
            ],
            "pipeline_files": self.job.files_checksum(self._pipeline),
            "formats": sorted(self.job.formats),
            "casflow": version("casflow"),
        }
        return msgspec.json.decode(msgspec.json.encode(setup))

    def _pool(self) -> Pool:
        if self.scheduler:
            if not self._pipeline.parallel:
                raise ConfigurationError("a component of this pipeline must run alone, so leave out --scheduler")
            from casflow.pipeline.collection.cluster import DaskPool

            return DaskPool(replace(self.job, checksum=self.job.files_checksum(self._pipeline)), self.scheduler)
        if not self._pipeline.parallel:
            if (self.workers or 1) > 1:
                self.observer.notice("Using one worker: a component of this pipeline must run alone.")
            return LocalPool(self.job, 1)
        if self.workers:
            return LocalPool(self.job, self.workers)
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        return LocalPool(self.job, cores, first=1 + self._total_bytes // BYTES_PER_FIRST_WORKER)

    def _annotate(self, feed: Feed, pool: Pool, record: RunRecord) -> None:
        self._output.begin(record)
        for outcomes in pool.map(feed.batches()):
            batch, record.read, record.read_checksum = feed.pending.popleft()
            self._store([self._sifted(outcome, task[0]) for outcome, task in zip(outcomes, batch, strict=True)], record)
            # The feed runs ahead of the output.
            fed = self._files.bytes_read / self._total_bytes if self._files and self._total_bytes else None
            self.observer.progress(record, fed and fed * record.read / feed.read)
        if pool.restarts and not self._pipeline.parallel:
            problem = "the worker was restarted, so a component that runs alone has not seen every document"
            self._store([Outcome(failure=Failure("", "collection", "WorkerDied", problem))], record)
        self._store([Outcome(failure=failure) for failure in pool.complete()[:1]], record)
        self._pipeline.complete()
        record.counts["repeated_ids"] = feed.repeated
        if self._files:
            record.skipped, record.counts["skipped_files"] = self._files.skipped, self._files.skipped_count
            record.take_remarks(self._files.remarks)
        self._output.finish()

    def _sifted(self, outcome: Outcome, document: Document) -> Outcome:
        try:
            self._output.sift(outcome)
        except InputError as error:
            return Outcome(failure=failure_of(error, document.id, document.place))
        return outcome

    def _store(self, outcomes: Sequence[Outcome], record: RunRecord) -> None:
        for outcome in outcomes:
            record.count(outcome)
            if outcome.failure:
                self.observer.failure(outcome.failure, recorded=self.folder is not None)
        self._output.add(outcomes)


def _system_problem(error: OSError, folder: Path | None) -> str:
    return f"{error.filename or folder or 'standard output'}: {error.strerror or type(error).__name__}"
