"""Findings as rows: medication entries, drug-event pairs, a note's ingredients, and each of the user's own types."""

from casflow.pipeline.tables.collect import Tables, schema, spark_schema, tables
from casflow.pipeline.tables.rows import TABLE_NAMES, tables_for

__all__ = ["TABLE_NAMES", "Tables", "schema", "spark_schema", "tables", "tables_for"]
