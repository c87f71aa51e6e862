"""Join the stand-off labels in `labels/` to the text of the notes that they describe."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal

LABELS = Path(__file__).with_name("labels")


def labelled_passages(corpora: Path, name: Literal["medications", "conditions", "events"]) -> Iterator[dict[str, Any]]:
    """Yield the passages of one set as corpus records, with ids of the form `note:begin-end`."""
    with (corpora / "unlabelled.jsonl").open(encoding="utf-8") as lines:
        texts = {note["id"]: note["text"] for note in map(json.loads, lines)}
    with (LABELS / f"{name}.jsonl").open(encoding="utf-8") as lines:
        for passage in map(json.loads, lines):
            note, begin, end = passage["note"], passage["begin"], passage["end"]
            yield {
                "id": f"{note}:{begin}-{end}",
                "text": texts[note][begin:end],
                "entities": passage["entities"],
                "relations": passage["relations"],
            }
