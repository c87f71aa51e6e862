"""Small inputs of the kinds that give wrong tables, each with the values that its rows must have or lack."""

import re

import pytest

from casflow.pipeline.tables import tables
from tests.support import load
from tools.training.corpora import OWN_CORPORA, read_corpus

CASES = [case for name in ("table_cases", "more_table_cases", "event_cases") for case in read_corpus(OWN_CORPORA, name)]


def names(text, phrase):
    return re.search(rf"(?i)(?<![a-z0-9]){re.escape(phrase)}(?![a-z0-9])", text or "")


def rows_of(rows, drug):
    return [row for row in rows if any(names(row.get(key), drug) for key in ("drug", "written_as", "ingredient"))]


def fits(value, wanted):
    if isinstance(wanted, list):
        return any(fits(value, each) for each in wanted)
    if isinstance(wanted, str):
        return str(value).lower() == wanted.lower()
    return value is wanted if wanted is None or isinstance(wanted, bool) else value == pytest.approx(wanted, rel=0.01)


def has_row(rows, wanted):
    values = {key: value for key, value in wanted.items() if key != "drug"}
    return any(all(fits(row.get(key), values[key]) for key in values) for row in rows_of(rows, wanted["drug"]))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_the_tables_are_right(case):
    found = tables(load("clinical")(case["text"]))
    for name in ("ingredients", "medications"):
        assert [wanted for wanted in case.get(name, ()) if not has_row(getattr(found, name), wanted)] == []
    assert [each for each in case.get("never", ()) if has_row(found.ingredients + found.medications, each)] == []
    drugs = {name for row in found.ingredients for name in row["written_as"].lower().split("; ")}
    assert drugs.isdisjoint(map(str.lower, case.get("no_drugs", ())))
    for key, is_wanted in (("events", True), ("no_events", False)):
        for drug, event in case.get(key, ()):
            assert any(names(row["event"], event) for row in rows_of(found.adverse_events, drug)) is is_wanted
