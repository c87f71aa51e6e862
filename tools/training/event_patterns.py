"""Short training texts made from patterns, so that the pair classifier learns wording apart from any drug."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

from casflow.pipeline.clinical.records import Record

PATTERNS = Path(__file__).with_suffix(".txt")
COPIES = 8
LABELS = {"D": "drug", "X": "drug", "E": "adverse_event", "C": "problem"}


def pattern_records(source: Sequence[Record]) -> Iterator[Record]:
    """Each pattern several times, filled at random with the drugs and conditions of the source records."""
    wordings: dict[str, list[str]] = {label: [] for label in LABELS.values()}
    for record in source:
        for entity in record["entities"]:
            if entity["label"] in wordings:
                wordings[entity["label"]].append(record["text"][entity["begin"] : entity["end"]])
    random = Random(0)
    lines = PATTERNS.read_text(encoding="utf-8").splitlines()
    for number, pattern in enumerate(line.replace("\\n", "\n") for line in lines if not line.startswith("## ")):
        for copy in range(COPIES):
            yield {"id": f"pattern-{number}-{copy}", **_fill(pattern, wordings, random)}


def _fill(pattern: str, wordings: dict[str, list[str]], random: Random) -> Record:
    text, *rest = re.split("@([DXEC])", pattern)
    entities: list[Record] = []
    for slot, after in zip(rest[::2], rest[1::2], strict=True):
        # Any condition can be an event, and any event a mere condition.
        pool = "drug" if slot in "DX" else random.choice(["adverse_event", "problem"])
        wording = random.choice(wordings[pool])
        entities.append(
            {"id": f"{slot}{len(entities)}", "label": LABELS[slot], "begin": len(text), "end": len(text + wording)}
        )
        text += wording + after
    drugs, events = ([each["id"] for each in entities if each["id"][0] == slot] for slot in "DE")
    relations = [{"label": "causes", "head": drug, "tail": event} for drug in drugs for event in events]
    return {"text": text, "entities": entities, "relations": relations}
