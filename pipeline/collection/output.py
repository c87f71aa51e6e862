"""Where outcomes go: an output folder, whose run.json is both its record and its checkpoint, or standard output."""

import os
import shutil
import sqlite3
import sys
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import msgspec

from casflow.pipeline.collection.outcomes import Outcome, added_counts
from casflow.pipeline.collection.store import Store, not_ours
from casflow.pipeline.errors import ConfigurationError
from casflow.pipeline.formats.folders import ERRORS, RUN_MARK, RUN_RECORD
from casflow.pipeline.formats.remarks import Remarks
from casflow.pipeline.formats.writing import Writer

FORMAT = "casflow-run"
FORMAT_VERSION = 1
CHECKPOINT_SECONDS = 0.5


def _zero_counts() -> dict[str, int]:
    return dict.fromkeys(["documents", "failed", "characters", *(count.key for count in added_counts())], 0)


class RunRecord(msgspec.Struct, kw_only=True):
    """run.json."""

    format: str = FORMAT
    version: int = FORMAT_VERSION
    finished: bool = False
    started_at: str = msgspec.field(default_factory=lambda: datetime.now(UTC).isoformat(timespec="seconds"))
    seconds: float = 0
    counts: dict[str, int] = msgspec.field(default_factory=_zero_counts)
    columns: list[str] = []
    inputs: list[str] = []
    chosen_columns: list[str] = []
    skipped: list[str] = []
    not_utf8: list[str] = []
    versions: dict[str, str] = {}
    setup: dict[str, Any] = {}
    """All that decides the output, apart from the documents. A run resumes only if it is the same."""
    read: int = 0
    """How many documents of the input are done or failed."""
    read_checksum: int = 0
    sizes: dict[str, int] = {}

    def count(self, outcome: Outcome) -> None:
        counts = self.counts
        for key, count in ({"failed": 1} if outcome.failure else outcome.counts).items():
            counts[key] = counts.get(key, 0) + count
        if outcome.columns != self.columns:
            self.columns = list(dict.fromkeys([*self.columns, *outcome.columns]))

    def take_remarks(self, remarks: Remarks) -> None:
        self.chosen_columns = [f"{place}: {choice}" for choice, place in remarks.columns.items()]
        self.not_utf8 = remarks.not_utf8
        self.counts |= {"files_not_utf8": remarks.not_utf8_count, "unread_dates": remarks.unread_dates}


class Printed:
    """Prints the pieces of one appended file as they come."""

    def __init__(self, writers: Sequence[Writer]) -> None:
        if len(writers) != 1 or writers[0].folder or writers[0].assembled or len(writers[0].appended) != 1:
            raise ConfigurationError("this format writes files; name their folder with -o OUT")

    def begin(self, record: RunRecord) -> None:
        pass

    def sift(self, outcome: Outcome) -> None:
        pass

    def add(self, outcomes: Iterable[Outcome]) -> None:
        sys.stdout.flush()
        sys.stdout.buffer.writelines(data for outcome in outcomes for _, data in outcome.pieces)
        sys.stdout.buffer.flush()

    def finish(self) -> None:
        pass

    def close(self) -> None:
        pass


class OutputFolder:
    def __init__(self, folder: Path, writers: Sequence[Writer]) -> None:
        self.folder = folder
        self._store = Store(folder, writers)
        self._lock: sqlite3.Connection | None = None
        self._made_folder = self._finished = False
        self._record = RunRecord()
        self._saved_at = 0.0

    @property
    def own_paths(self) -> frozenset[Path]:
        """What this run writes or may delete, at the top of its folder."""
        names = {RUN_RECORD, *self._store.top_names, *(path.partition("/")[0] for path in self._store.listed())}
        return frozenset(map(self.folder.resolve().joinpath, names))

    def earlier(self, *, overwrite: bool) -> RunRecord | None:
        """Take the folder for this process, and return the run that it holds unless that is to be overwritten."""
        self._take_lock()
        path, marked = self.folder / RUN_RECORD, (self.folder / RUN_MARK).exists()
        record = None
        with suppress(FileNotFoundError, msgspec.MsgspecError):
            content = msgspec.json.decode(path.read_bytes(), type=dict)
            if (content.get("format"), content.get("version")) == (FORMAT, FORMAT_VERSION):
                record = msgspec.convert(content, RunRecord)
        if record is None and path.exists() and not marked:
            raise not_ours(path)
        if record is None and marked and not overwrite:
            raise self.refusal(f"holds a run whose {RUN_RECORD} is missing, damaged or of another version")
        if record is None or overwrite:
            self._store.check_free()
            return None
        self._finished = record.finished
        return record

    def check_whole(self, record: RunRecord) -> None:
        """Refuse to build on a run that has lost files."""
        pending = () if record.finished else self._store.shared_files
        if record.sizes and not (self.folder / RUN_MARK).exists():
            raise self.refusal(f"has lost its {RUN_MARK}")
        for path in self._store.listed(end=record.sizes.get(RUN_MARK, 0)):
            if path not in pending and not (self.folder / path).exists():
                raise self.refusal(f"has lost {path} since it was written")

    def refusal(self, problem: str) -> ConfigurationError:
        return ConfigurationError(f"{self.folder}: {problem}; choose another folder, or replace it with --overwrite")

    def begin(self, record: RunRecord) -> None:
        # The record comes first: a run that is killed while clearing the folder then goes on clearing it.
        self._record, self._saved_at = record, time.monotonic()
        self._write_record()
        self._store.open(record.sizes)

    def sift(self, outcome: Outcome) -> None:
        outcome.pieces = self._store.sift(outcome.pieces)

    def add(self, outcomes: Iterable[Outcome]) -> None:
        """The outcomes must be sifted, and the record must count them and no later ones."""
        self._store.add(piece for outcome in outcomes for piece in _pieces(outcome))
        if time.monotonic() - self._saved_at > CHECKPOINT_SECONDS:
            self._checkpoint()

    def finish(self) -> None:
        self._checkpoint()
        self._store.finish(self._record.columns)
        self._record.finished = True
        self._write_record()
        self._finished = True

    def close(self) -> None:
        self._store.close()
        if self._lock:
            work = self._store.work
            self._lock.close()
            if self._finished or [path.name for path in work.iterdir()] == ["lock"]:
                shutil.rmtree(work, ignore_errors=True)
            if self._made_folder:
                with suppress(OSError):
                    self.folder.rmdir()

    def _take_lock(self) -> None:
        self._made_folder = not self.folder.exists()
        self._store.work.mkdir(parents=True, exist_ok=True)
        if not os.access(self._store.work, os.W_OK):
            raise ConfigurationError(f"{self.folder}: cannot be written to; choose another folder")
        # SQLite's lock works on every system, ends with its process, and does not pass to forked workers.
        lock = sqlite3.connect(self._store.work / "lock", timeout=0, check_same_thread=False)
        try:
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:  # Other errors mean a disk without locks.
                lock.close()
                raise ConfigurationError(f"{self.folder}: another run is writing here; wait for it to end") from None
        self._lock = lock

    def _checkpoint(self) -> None:
        self._record.sizes = self._store.checkpoint()
        self._write_record()

    def _write_record(self) -> None:
        now = time.monotonic()
        self._record.seconds, self._saved_at = round(self._record.seconds + now - self._saved_at, 3), now
        with self._store.whole(RUN_RECORD) as stream:
            stream.write(msgspec.json.format(msgspec.json.encode(self._record)) + b"\n")


def _pieces(outcome: Outcome) -> list[tuple[str, bytes]]:
    return [(ERRORS, msgspec.json.encode(outcome.failure) + b"\n")] if outcome.failure else outcome.pieces
