"""Small inputs of the kinds that break clinical tools, among them the 2016 paper's own errors."""

import json
from pathlib import Path

import pytest

from casflow.pipeline.clinical.records import CONDITION_LABELS, to_record
from tests.support import load

CASES = [json.loads(line) for line in Path(__file__).with_name("cases.jsonl").read_text(encoding="utf-8").splitlines()]
NO_FLAGS = dict.fromkeys(("family", "historical", "hypothetical", "uncertain"), False)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_case_holds(case):
    text = case["text"]
    record = to_record(load("clinical")(text))
    entities = record["entities"]
    for entity in entities:
        entity["text"] = text[entity["begin"] : entity["end"]].rstrip(".")
        entity["label"] = "condition" if entity["label"] in CONDITION_LABELS else entity["label"]
    wording = {entity["id"]: entity["text"] for entity in entities}
    relations = {(each["label"], wording[each["head"]], wording[each["tail"]]) for each in record["relations"]}

    for wanted in case["expect"]:
        wanted = (NO_FLAGS if wanted["label"] == "condition" else {}) | wanted
        assert wanted in [{key: entity.get(key, False) for key in wanted} for entity in entities]
        if wanted.get("negated") or wanted["label"] == "reason":
            assert wanted["text"] not in [tail for label, _, tail in relations if label == "causes"]
    for unwanted in case["absent"]:
        begin = text.index(unwanted["text"])
        touching = [each for each in entities if each["begin"] < begin + len(unwanted["text"]) and begin < each["end"]]
        key = "label" if "label" in unwanted else "text"
        assert unwanted[key] not in [each[key] for each in touching]
    for drug, field in case["links"]:
        assert {head for label, head, tail in relations if (label, tail) == ("attribute", field)} == {drug}
    for drug, event in case["causes"]:
        assert ("causes", drug, event) in relations
