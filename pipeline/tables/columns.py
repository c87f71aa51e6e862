"""What a table is: its columns, each with a name, a type and a getter, and what its rows are about."""

from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter
from typing import Any, Generic, NamedTuple, TypeVar

from casflow.pipeline.clinical.features import Cell, exported
from casflow.pipeline.clinical.findings import Findings
from casflow.typesystems import Feature

Row = tuple[Cell, ...]
Subject = TypeVar("Subject")


class Column(NamedTuple, Generic[Subject]):
    name: str
    kind: type
    value: Callable[[Findings, Subject], Cell]


class Table(NamedTuple, Generic[Subject]):
    """In a file it opens with the document and its carried columns, which `columns` and `rows` leave out."""

    subjects: Callable[[Findings], Iterable[Subject]]
    columns: Sequence[Column[Subject]]

    def rows(self, findings: Findings) -> list[Row]:
        getters = [column.value for column in self.columns]
        return [tuple([get(findings, subject) for get in getters]) for subject in self.subjects(findings)]

    def headings(self, carried: Sequence[str]) -> list[str]:
        """A carried column that is named like one of ours gets a prefix."""
        own = [column.name for column in self.columns]
        taken = {"document", *own, *carried}
        renamed = []
        for name in carried:
            if name == "document" or name in own:
                while name in taken:
                    name = f"note_{name}"
                taken.add(name)
            renamed.append(name)
        return ["document", *renamed, *own]


def copied(part: str, *features: Feature[Any], prefix: str = "") -> list[Column[Any]]:
    """A column for each feature of the annotation that a row's subject has under the name `part`."""
    holder = attrgetter(part)
    return [
        Column(prefix + each.key, each.kind, lambda _, subject, of=each.of: of(holder(subject)))  # type: ignore[misc]
        for each in map(exported, features)
    ]
