"""A table for each of the user's own types."""

from collections.abc import Collection
from typing import Any

from casflow.pipeline.cas import TypeSystem
from casflow.pipeline.cas.own_types import snake_case
from casflow.pipeline.clinical.evidence import words_of
from casflow.pipeline.clinical.exported import Exported
from casflow.pipeline.clinical.findings import Findings
from casflow.pipeline.clinical.own import OwnType, own_types_of
from casflow.pipeline.tables.columns import Column, Table
from casflow.typesystems import CONDITION_FLAGS, Annotation, Section


def own_tables(typesystem: TypeSystem, taken: Collection[str]) -> dict[str, Table[Any]]:
    """By name: ejection_fraction for EjectionFraction. A name that is taken gets "own_" before it."""
    named = ((snake_case(own.label), own) for own in own_types_of(typesystem))
    return {f"own_{name}" if name in taken else name: _table(own) for name, own in named}


def _table(own: OwnType) -> Table[Any]:
    flags = {each.key: _column(each) for each in own.flags}
    return Table(
        lambda findings: own.select(findings.cas),
        [
            Column("text", str, lambda _, annotation: words_of(annotation)),
            Column("begin", int, lambda _, annotation: annotation.begin),
            Column("end", int, lambda _, annotation: annotation.end),
            Column("section", str, _section),
            # Of a type without flags nothing is known, so they are blank and not false.
            *(flags.get(flag) or Column(flag.value, bool, lambda *_: None) for flag in CONDITION_FLAGS),
            *map(_column, own.stated),
        ],
    )


def _column(feature: Exported) -> Column[Any]:
    return Column(feature.key, feature.kind, lambda _, annotation: feature.of(annotation))


def _section(findings: Findings, annotation: Annotation) -> str | None:
    sections = findings.cas.select_covering(Section, annotation)
    return sections[-1].category if sections else None
