"""Short training texts made from patterns, so that the pair classifier learns wording apart from any drug."""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path
from random import Random

from casflow.pipeline.clinical.records import Record

PATTERNS = Path(__file__).with_suffix(".txt")
COPIES = 8
LABELS = {"D": "drug", "X": "drug", "E": "adverse_event", "C": "problem"}


def pattern_records(source: Sequence[Record]) -> Iterator[Record]:
    """Each pattern several times, filled at random with the drugs and conditions of the source records.

    Half of the copies have a drug with an effect that it really has, so that the wording must tell the two apart.
    """
    wordings: dict[str, list[str]] = {label: [] for label in LABELS.values()}
    effects = []
    for record in source:
        text_of = {each["id"]: record["text"][each["begin"] : each["end"]] for each in record["entities"]}
        for entity in record["entities"]:
            if entity["label"] in wordings:
                wordings[entity["label"]].append(text_of[entity["id"]])
        effects += [(text_of[e["head"]], text_of[e["tail"]]) for e in record["relations"] if e["label"] == "causes"]
    random = Random(0)
    lines = PATTERNS.read_text(encoding="utf-8").splitlines()
    for number, pattern in enumerate(line.replace("\\n", "\n") for line in lines if not line.startswith("## ")):
        for copy in range(COPIES):
            fixed = (
                dict(zip("DE" if "@D" in pattern else "XC", random.choice(effects), strict=True))
                if copy % 4 > 1
                else {}
            )
            yield {"id": f"pattern-{number}-{copy}", **_fill(pattern, wordings, fixed, random)}


def _fill(pattern: str, wordings: dict[str, list[str]], fixed: dict[str, str], random: Random) -> Record:
    text, *rest = re.split(r"@([DE]2|[DXEC])", pattern)
    entities: list[Record] = []
    for slot, after in zip(rest[::2], rest[1::2], strict=True):
        # Any condition can be an event, and any event a mere condition.
        pool = "drug" if slot[0] in "DX" else random.choice(["adverse_event", "problem"])
        wording = fixed.pop(slot, None) or random.choice(wordings[pool])
        entities.append(
            {"id": f"{slot}-{len(entities)}", "label": LABELS[slot[0]], "begin": len(text), "end": len(text + wording)}
        )
        text += wording + after
    ids = [(*each["id"].partition("-")[0].partition("2")[:2], each["id"]) for each in entities]
    relations = [
        {"label": "causes", "head": drug, "tail": event}
        for (one, group, drug), (other, its_group, event) in product(ids, ids)
        if (one, other, group) == ("D", "E", its_group)
    ]
    return {"text": text, "entities": entities, "relations": relations}
