"""What a table is: its columns, each with a name, a type and a getter, and what its rows are about."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from casflow.pipeline.cas import TypeSystem
from casflow.pipeline.clinical.exported import Cell, Exported, Kind, exported, further_features
from casflow.pipeline.clinical.findings import Findings
from casflow.typesystems import Feature

Row = tuple[Cell, ...]
Subject = TypeVar("Subject")


class Column(NamedTuple, Generic[Subject]):
    name: str
    kind: type
    value: Callable[[Findings, Subject], Cell]
    feature: Feature[Any] | None = None
    """The feature that it shows, which then gets no further column."""


class Table(NamedTuple, Generic[Subject]):
    """In a file it opens with the document and its carried columns, which `columns` and `rows` leave out."""

    subjects: Callable[[Findings], Iterable[Subject]]
    columns: Sequence[Column[Subject]]
    sources: Mapping[Kind, Callable[[Subject], Iterable[object]]] = {}
    """The types whose features are columns, each with a row's annotations of that type."""
    placed: Sequence[Feature[Any]] = ()
    """Features that the output shows outside this table."""

    def completed(self, name: str, typesystem: TypeSystem) -> "Table[Subject]":
        """This table with a column at its end for each feature of its sources that has none, and is not left out."""
        placed = {*self.placed, *(column.feature for column in self.columns)}
        further = further_features(self.sources, name, typesystem, placed, [column.name for column in self.columns])
        return self._replace(columns=[*self.columns, *(_gathered(each, self.sources[each.owner]) for each in further)])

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


def copied(part: str, *handles: Feature[Any], prefix: str = "") -> list[Column[Any]]:
    """A column for each feature of the annotation that a row's subject has under the name `part`."""

    def column(feature: Exported) -> Column[Any]:
        value_of = feature.of
        return Column(prefix + feature.key, feature.kind, lambda _, row: value_of(getattr(row, part)), feature.handle)

    return [column(exported(handle)) for handle in handles]


def _gathered(feature: Exported, source: Callable[[Subject], Iterable[object]]) -> Column[Subject]:
    return Column(feature.key, feature.kind, lambda _, subject: feature.among(source(subject)), feature.handle)
