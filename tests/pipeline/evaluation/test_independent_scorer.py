"""Our figures against those of a scorer that shares no code with casflow."""

import copy
import json
import random
import runpy

import pytest

from casflow.pipeline.clinical.records import from_record
from casflow.pipeline.evaluation import Scores, score


def spoilt(record, chance):
    """A prediction with labels dropped, moved, doubled, relabelled and relinked."""
    record = copy.deepcopy(record)
    entities = []
    for entity in record["entities"]:
        if chance.random() < 0.1:
            continue
        if chance.random() < 0.3:
            entity["begin"] = max(0, entity["begin"] - chance.randrange(25))
            entity["end"] = min(len(record["text"]), entity["end"] + chance.randrange(25))
        if chance.random() < 0.2:
            if entity["label"] == "drug":
                entity["status"] = chance.choice(["given", "allergy", "not_given"])
                entity["context"] = chance.choice(["list", "narrative", None])
            elif entity["label"] in ("problem", "adverse_event"):
                entity["negated"] = not entity.get("negated")
            else:
                entity["label"] = chance.choice(["dosage", "mode", "reason"])
        entities.append(entity)
        if chance.random() < 0.1:
            entities.append(entity | {"id": entity["id"] + "b", "end": entity["begin"] + 1})
    ids = {entity["id"] for entity in entities}
    drugs = [entity["id"] for entity in entities if entity["label"] == "drug"]
    relations = [relation for relation in record["relations"] if {relation["head"], relation["tail"]} <= ids]
    relations += [relation | {"head": chance.choice(drugs)} for relation in relations if chance.random() < 0.2]
    return record | {"entities": entities, "relations": [r for r in relations if chance.random() < 0.9]}


@pytest.mark.parametrize("corpus", ["notes", "styles", "conditions", "phee", "maccrobat", "negex"])
def test_figures_are_equal(shared, corpus):
    lines = (shared / f"corpora/{corpus}.train.jsonl").read_text(encoding="utf-8").split("\n")
    gold = [json.loads(line) for line in lines[: 1000 if corpus in ("phee", "negex") else 50]]
    chance = random.Random(corpus)
    predicted = [spoilt(record, chance) for record in gold]

    theirs = runpy.run_path(shared / "tools/score.py")["score"](
        {record["id"]: record for record in gold}, {record["id"]: record for record in predicted}
    )
    ours = sum(map(score, map(from_record, gold), map(from_record, predicted)), Scores())

    assert any(0 < row["f"] < 100 for row in theirs.values())
    for measure, row in theirs.items():
        counts = ours[measure]
        figures = {"p": counts.precision, "r": counts.recall, "f": counts.f, "gold": counts.gold}
        assert figures == pytest.approx(row), measure
