"""Whole notes as record systems print them. The rules were made with these in view, so it guards against a fall."""

import json

from tests.support import casflow
from tools.training.corpora import OWN_CORPORA


def test_current_drugs_allergies_and_doses_stay_right(tmp_path):
    facts = tmp_path / "facts.jsonl"
    facts.write_bytes(b"".join(path.read_bytes() for path in sorted(OWN_CORPORA.glob("ehr.[1-9].jsonl"))))
    casflow("run", facts, "-o", tmp_path / "out", "-f", "csv", "--workers", 1)
    found = json.loads(casflow("evaluate", facts, tmp_path / "out", "--json").stdout)
    assert found["scores"]["current"]["f"] >= 98
    assert found["scores"]["allergies"]["f"] >= 97
    regimens = sum(found["regimens"].values())
    assert found["regimens"]["right"] >= 0.97 * regimens
    assert found["regimens"]["wrong"] <= 0.002 * regimens
