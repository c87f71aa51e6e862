"""Read the training notes in notes/, whose inline markup notes/README.md describes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from casflow.pipeline.clinical.records import Record

NOTES_FOLDER = Path(__file__).with_name("notes")

_HEADER = re.compile(r"^=== (\S+)\n", re.MULTILINE)
_MARK = re.compile(r"\\(?P<bracket>[][])|\[(?P<words>[^][|\\]+)(?:\|(?P<tags>[^][|]+))?\]|[][]")
_DRUG_TAG = re.compile(r"(?P<kind>NL|[DLNAG])(?P<number>\d?)")
_LINK_TAG = re.compile(r"(?P<kind>[dmftrue])(?P<targets>[<>\d]*)")
_DRUGS = {
    "D": {"status": "given", "context": "narrative"},
    "L": {"status": "given", "context": "list"},
    "N": {"status": "not_given", "context": "narrative"},
    "NL": {"status": "not_given", "context": "list"},
    "A": {"status": "allergy", "context": "narrative"},
}
_LINKED_LABELS = {
    "d": "dosage",
    "m": "mode",
    "f": "frequency",
    "t": "duration",
    "r": "reason",
    "u": "reason",
    "e": "adverse_event",
}


class MarkupError(ValueError):
    """A note's markup cannot be read."""


@dataclass
class _Link:
    entity: Record
    targets: str
    drugs_before: int


class _Note:
    """The labels of one note, gathered mark by mark."""

    def __init__(self, place: str) -> None:
        self.place = place
        self.text = ""
        self.entities: list[Record] = []
        self.drugs: list[Record] = []
        self.numbered: dict[str, Record] = {}
        self.links: list[_Link] = []

    def error(self, offset: int, cause: str) -> MarkupError:
        line = self.text.count("\n", 0, offset) + 1
        return MarkupError(f"{self.place}, line {line} of the note: {cause}")

    def add_mark(self, words: str, tags: list[str]) -> None:
        span = {"begin": len(self.text), "end": len(self.text) + len(words)}
        self.text += words
        kinds = {tag[0] for tag in tags}
        if not tags or (kinds & {"r", "-"} and "e" not in kinds):
            self._add("problem", span | {"negated": "-" in tags})
        for tag in tags:
            if drug := _DRUG_TAG.fullmatch(tag):
                self._add_drug(drug["kind"], drug["number"], span)
            elif link := _LINK_TAG.fullmatch(tag):
                entity = self._add(_LINKED_LABELS[link["kind"]], span)
                if link["kind"] == "e":
                    entity["negated"] = False
                self.links.append(_Link(entity, link["targets"] or "<", len(self.drugs)))
            elif tag != "-":
                raise self.error(span["begin"], f"unknown tag {tag!r}; see notes/README.md")

    def relations(self) -> Iterator[Record]:
        for link in self.links:
            label = "causes" if link.entity["label"] == "adverse_event" else "attribute"
            for target in link.targets:
                drug = self._drug_for(link, target)
                if label == "attribute" and drug["status"] != "given":
                    raise self.error(link.entity["begin"], "only a given drug takes fields")
                yield {"label": label, "head": drug["id"], "tail": link.entity["id"]}

    def _add(self, label: str, features: Record) -> Record:
        entity = {"id": f"T{len(self.entities) + 1}", "label": label, **features}
        self.entities.append(entity)
        return entity

    def _add_drug(self, kind: str, number: str, span: Record) -> None:
        if kind != "G":
            drug = self._add("drug", span | _DRUGS[kind])
            self.drugs.append(drug)
        elif self.drugs:
            drug = self._add("drug", span | {k: self.drugs[-1][k] for k in ("status", "context")})
        else:
            raise self.error(span["begin"], "a second name (G) needs a drug before it")
        if number in self.numbered:
            raise self.error(span["begin"], f"two drugs have the number {number}")
        if number:
            self.numbered[number] = drug

    def _drug_for(self, link: _Link, target: str) -> Record:
        if target in self.numbered:
            return self.numbered[target]
        if target == "<" and link.drugs_before:
            return self.drugs[link.drugs_before - 1]
        if target == ">" and link.drugs_before < len(self.drugs):
            return self.drugs[link.drugs_before]
        raise self.error(link.entity["begin"], f"the link {target!r} points to no drug")


def read_written_notes(folder: Path = NOTES_FOLDER) -> Iterator[Record]:
    """Yield each note of the folder's *.txt files with its id, text, entities and relations."""
    for path in sorted(folder.glob("*.txt")):
        preamble, *parts = _HEADER.split(path.read_text(encoding="utf-8"))
        if preamble.strip():
            raise MarkupError(f"{path.name}: the file must start with a line '=== NAME'")
        for name, markup in zip(parts[::2], parts[1::2], strict=True):
            note = _parse(markup.strip(), f"{path.name}, note {name}")
            yield {
                "id": f"written-{path.stem}-{name}",
                "text": note.text,
                "entities": note.entities,
                "relations": list(note.relations()),
            }


def _parse(markup: str, place: str) -> _Note:
    note = _Note(place)
    position = 0
    for mark in _MARK.finditer(markup):
        note.text += markup[position : mark.start()]
        if mark["bracket"]:
            note.text += mark["bracket"]
        elif mark["words"]:
            note.add_mark(mark["words"], (mark["tags"] or "").split())
        else:
            raise note.error(len(note.text), r"unpaired bracket; write [words], [words|tags], or \[ for a bracket")
        position = mark.end()
    note.text += markup[position:]
    return note
