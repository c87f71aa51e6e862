"""Join the stand-off labels in `labels/` to the text of the notes that they describe."""

from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from casflow.pipeline.clinical.records import Record
from tools.training.corpora import read_corpus

LABELS = Path(__file__).with_name("labels")


def labelled_passages(corpora: Path, name: Literal["medications", "conditions", "events"]) -> Iterator[Record]:
    """Yield the passages of one set as corpus records, with ids of the form `note:begin-end`."""
    texts = {note["id"]: note["text"] for note in read_corpus(corpora, "unlabelled")}
    for passage in read_corpus(LABELS, name):
        note, begin, end = passage["note"], passage["begin"], passage["end"]
        yield {
            "id": f"{note}:{begin}-{end}",
            "text": texts[note][begin:end],
            "entities": passage["entities"],
            "relations": passage["relations"],
        }
