"""Findings as rows: medication entries, drug-event pairs, and one row for each note and ingredient."""

from casflow.pipeline.tables.collect import Tables, tables
from casflow.pipeline.tables.rows import TABLES

__all__ = ["TABLES", "Tables", "tables"]
