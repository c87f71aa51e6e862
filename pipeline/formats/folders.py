"""Which files on disk the user's names, globs and folders stand for."""

import glob
import os
from collections.abc import Callable, Iterator, Set
from itertools import takewhile
from pathlib import Path
from stat import S_ISDIR, S_ISREG

from casflow.pipeline.errors import ConfigurationError, InputError
from casflow.pipeline.formats.sources import Source, on_disk, printable

RUN_MARK = ".casflow-files"
"""The list of what a run wrote. A folder that has one is a run's output."""
RUN_RECORD = "run.json"
ERRORS = "errors.jsonl"
REVIEW_FOLDER = "review"
REVIEW_ASSETS = "casflow-page"
OUTPUT_MARKS = (RUN_MARK, f"{REVIEW_ASSETS}/app.js")
"""A folder with one of these holds our output, and no notes."""


def children(folder: Source, exclude: Set[Path], skip: Callable[[str], None]) -> Iterator[Source]:
    """A folder's files and folders, by name. `exclude` holds resolved paths, and `skip` hears what is neither."""
    assert folder.path
    real = folder.path.resolve()
    excluded = {path.name for path in exclude if path.parent == real}
    prefix = folder.name.removeprefix("./")
    try:
        names = sorted(name for name in os.listdir(folder.path) if name not in excluded)  # noqa: PTH208
    except OSError as error:
        raise InputError(f"{folder.place}: {error.strerror}") from None
    for name in names:
        path = folder.path / name
        try:
            status = path.stat()
        except OSError:
            yield on_disk(path, prefix + name, 0)  # Opening it will say what is wrong.
            continue
        if S_ISREG(status.st_mode):
            yield on_disk(path, prefix + name, status.st_size)
        elif not S_ISDIR(status.st_mode) or _leads_back(path):
            skip(f"{printable(str(path))}: neither a file nor a folder of its own")
        elif path.resolve() / RUN_MARK not in exclude:
            yield on_disk(path, f"{prefix}{name}/", 0)


def strangers(run: Source) -> list[str]:
    """The places of what lies at the top of a run's output folder, and is not the run's."""
    assert run.path
    with (run.path / RUN_MARK).open(encoding="utf_8", errors="replace") as listed:
        own = {line.rstrip("\n").partition("/")[0] for line in listed} | {RUN_RECORD}
    if (run.path / REVIEW_FOLDER / "index.html").exists():
        own.add(REVIEW_FOLDER)
    inside = children(run, frozenset(), lambda _: None)
    return [child.place for child in inside if child.name.rstrip("/") not in own and not is_hidden(child)]


def _leads_back(folder: Path) -> bool:
    """Whether a link points at a folder that it lies in."""
    if not folder.is_symlink():
        return False
    target = folder.resolve()
    return any(parent.resolve().is_relative_to(target) for parent in folder.absolute().parents)


def is_hidden(source: Source) -> bool:
    if source.named:
        return False
    parts = source.name.split("/")
    return any((part.startswith((".", "~$")) and part not in (".", "..")) or part == "__MACOSX" for part in parts)


def expand(name: str) -> list[Source]:
    if Path(name).exists():
        return [root_source(Path(name), named=True)]
    matches = [Path(match) for match in sorted(glob.glob(name, recursive=True))]  # noqa: PTH207
    if not matches:
        raise ConfigurationError(f"{name}: no such file or folder")
    # A match inside a folder that matched too is read with that folder.
    folders = {match for match in matches if match.is_dir()}
    base = Path(*takewhile(lambda part: not glob.has_magic(part), Path(name).parts))
    return [root_source(match, base=base) for match in matches if folders.isdisjoint(match.parents) and match.exists()]


def root_source(path: Path, *, named: bool = False, base: Path | None = None) -> Source:
    """A named folder's files are known by their paths below it; a glob's, by theirs below its fixed part."""
    name = path.name if base is None else path.relative_to(base).as_posix()
    if path.is_dir():
        return on_disk(path, "./" if base is None else f"{name}/", 0, named=named)
    return on_disk(path, name, path.stat().st_size, named=named)
