import codecs
import csv

import pytest

from casflow.pipeline.collection.export import export
from casflow.pipeline.tables import TABLE_NAMES, tables
from tests.pipeline.clinical.marked import discharge_summary, marked


def read(path):
    assert path.read_bytes().startswith(codecs.BOM_UTF8)
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, strict=True))


@pytest.mark.parametrize("name", TABLE_NAMES)
def test_the_files_hold_the_rows_of_the_python_call(tmp_path, name):
    cases = [discharge_summary('a,"b"', patient="007", remark="two\nlines")]
    export(cases, tmp_path, ["csv"])
    rows = getattr(tables(cases), name)
    assert rows
    assert read(tmp_path / f"{name}.csv") == [{k: "" if v is None else str(v) for k, v in row.items()} for row in rows]


def test_carried_columns_may_differ_between_notes(tmp_path):
    export([marked("{X|drug}", "a", ward="7"), marked("{Y|drug}", "b", drug="trial")], tmp_path, ["csv"])
    rows = read(tmp_path / "medications.csv")
    assert [(row["ward"], row["note_drug"], row["drug"]) for row in rows] == [("7", "", "X"), ("", "trial", "Y")]


@pytest.mark.parametrize("formula", ["=1+1", "+SUM(A1)", "-2+3", "@A1", "\t=1+1", "＝1"])
def test_no_cell_runs_as_a_formula(tmp_path, formula):
    export([marked(f"{{{formula}|drug}}", formula, **{formula: formula, "balance": "-5"})], tmp_path, ["csv"])
    (row,) = read(tmp_path / "medications.csv")
    assert row["document"] == row[f"'{formula}"] == f"'{formula}"
    assert row["drug"] == row["sentence"] == f"'{formula.strip()}"
    assert row["balance"] == "-5"


def test_a_run_without_findings_has_headers(tmp_path):
    export([marked("Well.")], tmp_path, ["csv"])
    assert (tmp_path / "adverse_events.csv").read_text("utf-8-sig").startswith("document,drug,")
    assert read(tmp_path / "adverse_events.csv") == []
