"""Findings as rows: medication entries, drug-event pairs, and one row for each note and ingredient."""

from casflow.pipeline.tables.collect import Tables, tables
from casflow.pipeline.tables.rows import TABLE_NAMES, tables_for

__all__ = ["TABLE_NAMES", "Tables", "tables", "tables_for"]
