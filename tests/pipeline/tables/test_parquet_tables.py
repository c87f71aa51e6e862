import pyarrow.parquet
import pytest

from casflow.pipeline.collection.export import export
from casflow.pipeline.errors import ConfigurationError
from casflow.pipeline.tables import TABLE_NAMES, parquet_tables, tables
from tests.pipeline.clinical.marked import discharge_summary, marked


@pytest.mark.parametrize("name", TABLE_NAMES)
def test_the_files_hold_the_rows_of_the_python_call(tmp_path, monkeypatch, name):
    monkeypatch.setattr(parquet_tables, "ROWS_IN_A_GROUP", 3)
    cases = [discharge_summary("a", patient="007"), discharge_summary("b", patient="=1")]
    export(cases, tmp_path, ["parquet"])
    assert pyarrow.parquet.read_table(tmp_path / f"{name}.parquet").to_pylist() == getattr(tables(cases), name)


def test_an_empty_table_keeps_its_types(tmp_path):
    export([marked("Well.")], tmp_path, ["parquet"])
    schema = pyarrow.parquet.read_schema(tmp_path / "medications.parquet")
    kinds = [str(schema.field(name).type) for name in ("drug", "begin", "days", "as_needed")]
    assert kinds == ["string", "int64", "double", "bool"]


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setattr(parquet_tables, "find_spec", lambda name: None)
    with pytest.raises(ConfigurationError, match=r"casflow\[parquet\]"):
        parquet_tables.ParquetWriter()
