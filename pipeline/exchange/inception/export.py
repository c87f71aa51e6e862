"""The layout of a project export: which copies each note has, and which of them count."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import NamedTuple
from urllib.parse import unquote

from casflow.pipeline.errors import ConfigurationError, InputError, suggest
from casflow.pipeline.exchange.inception.project import Project, parse_project
from casflow.pipeline.formats.archives import members
from casflow.pipeline.formats.reading import ReadOptions
from casflow.pipeline.formats.sources import Source

CURATOR = "CURATION_USER"
MACHINE = "INITIAL_CAS"
FOLDERS = ("source", "annotation", "curation", "annotation_ser", "curation_ser")
_PROJECT_FILE = re.compile(r"(.*/)?exportedproject\d*\.json")
_CURATED = re.compile(rf"(.*/)?curation/[^/]+/{CURATOR}\.\w+")
_NAMED_BY_CHANCE = re.compile(r"[a-z-]+\d+export")
# WebAnno kept the automatic side of a correction project under the second name.
_NOBODY = (MACHINE, "CORRECTION_USER")


class Copy(NamedTuple):
    user: str
    file: Source
    finished: bool


@dataclass
class Note:
    name: str
    source: Source | None = None
    source_format: str | None = None
    initial: Source | None = None
    """The note as it was imported, with its pre-annotations."""
    copies: dict[str, Copy] = field(default_factory=dict)
    """By user. The curator is one."""

    def chosen(self, options: ReadOptions) -> list[Copy]:
        """The curated copy, or else those of the annotators who have come furthest."""
        takes_unfinished = options.unfinished or options.copies == "best"
        copies = [copy for _, copy in sorted(self.copies.items()) if copy.finished or takes_unfinished]
        if options.annotators:
            return [copy for copy in copies if copy.user in options.annotators]
        people = [copy for copy in copies if copy.user != CURATOR]
        if options.copies == "annotators":
            return people
        return [copy for copy in copies if copy.user == CURATOR] or [copy for copy in people if copy.finished] or people


def export_root(names: Iterable[str]) -> str | None:
    """The folder in which an export lies among these files: "" for the top, None if there is none."""
    names = list(names)
    for name in sorted(names, key=len):
        if found := _PROJECT_FILE.fullmatch(name):
            return found[1] or ""
    # An export of the curated documents alone has no project file.
    if root := next(filter(None, map(_CURATED.fullmatch, names)), None):
        folders = tuple(f"{root[1] or ''}{folder}/" for folder in FOLDERS)
        return (root[1] or "") if all(name.startswith(folders) for name in names) else None
    return None


class Export:
    def __init__(self, files: dict[str, Source], place: str) -> None:
        """`files` are by their paths below the export's root."""
        self.place = place
        settings = next((file for name, file in files.items() if _PROJECT_FILE.fullmatch(name)), None)
        self.project = parse_project(settings.read_bytes(), settings.place) if settings else Project()
        self._sources = {_composed(document.name): document for document in self.project.source_documents}
        self._states = {(_composed(d.name), d.user): d.state for d in self.project.annotation_documents}
        self._notes: dict[str, Note] = {}
        self.damaged: list[tuple[Note, InputError]] = []
        """Copies of which not even the owner can be read."""
        # Java's serialised copies come first, so that the readable ones replace them.
        for name, file in sorted(files.items(), key=lambda item: not item[0].endswith(".ser")):
            self._add(_composed(name).split("/"), file)
        self.notes = [note for _, note in sorted(self._notes.items())]

    def check(self, options: ReadOptions) -> None:
        """Raise the errors that would otherwise come for every note."""
        copies = [copy for note in self.notes for copy in note.copies.values()]
        if copies and all(copy.file.ending == ".ser" for copy in copies) and options.copies != "text":
            raise InputError(
                f"{self.place}: its annotations are only in .ser files, which only INCEpTION reads; export the "
                "project again with UIMA CAS XMI as the secondary format, or use casflow inception pull"
            )
        users = {copy.user for copy in copies}
        for name in options.annotators or ():
            if name not in users:
                raise ConfigurationError(f'{self.place}: no annotator "{name}"; {suggest(name, users)}')

    def _add(self, parts: list[str], file: Source) -> None:
        if parts[0] not in FOLDERS or len(parts) != (2 if parts[0] == "source" else 3):
            return
        note = self._notes.setdefault(parts[1], Note(parts[1]))
        progress = self._sources.get(note.name)
        if parts[0] == "source":
            note.source, note.source_format = file, progress.format if progress else None
            return
        try:
            user = _owner(file)
        except InputError as error:
            self.damaged.append((note, error))
            return
        if user in _NOBODY:
            note.initial = file
        elif user and parts[0].startswith("curation"):
            note.copies[CURATOR] = Copy(CURATOR, file, not progress or progress.state != "CURATION_IN_PROGRESS")
        elif user:
            state = self._states.get((note.name, user)) if self._states else "FINISHED"
            if state not in ("NEW", "IGNORE"):
                note.copies[user] = Copy(user, file, state == "FINISHED")


def _owner(file: Source) -> str | None:
    """A copy is named after its user. Older versions gave the nested zip a random name, and the user's to its XMI."""
    stem = PurePosixPath(file.file_name).stem
    if file.ending == ".zip" and _NAMED_BY_CHANCE.fullmatch(stem):
        with members(file) as inner:
            return next((unquote(owner) for owner in map(_owner, inner) if owner), None)
    return None if stem.lower() == "typesystem" else _composed(stem)


def _composed(name: str) -> str:
    """macOS stores "ö" in a file name as two characters."""
    return unicodedata.normalize("NFC", name)
