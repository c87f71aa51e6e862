"""Gives a model of format version 1, which carries no tables, those that it was trained with."""

import gzip
import json
from functools import cache
from pathlib import Path

from casflow.annotators.shared.tables import Tables

FROZEN_TABLES = Path(__file__).with_name("version1_tables.json.gz")


@cache
def version1_tables() -> Tables:
    tables: Tables = json.loads(gzip.decompress(FROZEN_TABLES.read_bytes()))
    return tables
