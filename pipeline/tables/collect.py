"""The tables in memory, for a data frame."""

from collections.abc import Iterable
from typing import NamedTuple

from casflow.pipeline.cas import Cas
from casflow.pipeline.clinical.exported import Cell
from casflow.pipeline.clinical.findings import Findings
from casflow.pipeline.tables.rows import tables_for


class Tables(NamedTuple):
    """The rows of the `csv` and `parquet` formats, as pandas, Polars and Arrow take them."""

    medications: list[dict[str, Cell]]
    adverse_events: list[dict[str, Cell]]
    ingredients: list[dict[str, Cell]]


def tables(cases: Cas | Iterable[Cas]) -> Tables:
    """The findings of one CAS or of many: `pandas.DataFrame(tables(pipeline.stream(notes)).medications)`."""
    collected = Tables([], [], [])
    for cas in [cases] if isinstance(cases, Cas) else cases:
        findings, carried = Findings(cas), cas.columns
        for name, table in tables_for(cas.typesystem).items():
            headings, opening = table.headings(list(carried)), (findings.document, *carried.values())
            getattr(collected, name).extend(
                dict(zip(headings, opening + row, strict=True)) for row in table.rows(findings)
            )
    return collected
