"""Labelled notes from marked-up text: "[Rash|problem] after [aspirin|drug >1]". ">N" links a drug to the Nth mark."""

import json
import re

from casflow.pipeline.clinical.records import from_record

_MARK = re.compile(r"\[([^|\]]+)\|([^\]]+)\]")


def record(marked, name="note"):
    text, *rest = _MARK.split(marked)
    entities, arrows = [], []
    for number, (words, mark, after) in enumerate(zip(rest[::3], rest[1::3], rest[2::3], strict=True), 1):
        label, *details = mark.split()
        entity = {"id": number, "label": label, "begin": len(text), "end": len(text) + len(words)}
        entity |= {"drug": {"status": "given"}, "problem": {"negated": False}}.get(label, {})
        for detail in details:
            if detail.startswith(">"):
                arrows.append((number, *map(int, detail[1:].split("/"))))
            else:
                key, _, value = detail.partition("=")
                entity[key] = value or True
        entities.append(entity)
        text += words + after
    relations = [
        {"label": "causes" if entities[tail - 1]["label"] == "problem" else "attribute", "head": head, "tail": tail}
        | dict(zip(("entry", "piece"), numbers, strict=False))
        for head, tail, *numbers in arrows
    ]
    return {"id": name, "text": text, "entities": entities, "relations": relations}


def note(marked, name="note"):
    return from_record(record(marked, name))


def corpus(path, *records):
    path.write_text("".join(json.dumps(found) + "\n" for found in records), encoding="utf-8")
    return path
