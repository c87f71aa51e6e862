"""The notes that have facts: real ones, whose labels in `labels/` are offsets, and record-system ones.

`python -m tools.training.facts CORPORA` prints the real notes that are set aside, for `casflow evaluate`.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

from casflow.pipeline.clinical.records import Record
from tools.training.corpora import OWN_CORPORA, read_corpus
from tools.training.labelled_passages import LABELS

RECORD_SYSTEM_SETS = ("ehr.train", *(f"ehr.{number}" for number in range(1, 7)))
_REAL_CORPORA = ("unlabelled", "aci-bench", "maccrobat.train", "maccrobat.dev")


def set_aside_ids() -> set[str]:
    return {labels["note"] for labels in read_corpus(LABELS, "facts") if labels["set_aside"]}


def real_notes(corpora: Path, *, set_aside: bool) -> Iterator[Record]:
    texts = {note["id"]: note["text"] for name in _REAL_CORPORA for note in read_corpus(corpora, name)}
    for labels in read_corpus(LABELS, "facts"):
        if labels["set_aside"] is set_aside:
            text = texts[labels["note"]]
            events = [
                fact | {key: [text[begin:end] for begin, end in fact[key]] for key in ("drug", "event")}
                for fact in labels["events"]
            ]
            yield {"id": labels["note"], "text": text, "events": events}


def record_system_notes() -> list[Record]:
    return [note for name in RECORD_SYSTEM_SETS for note in read_corpus(OWN_CORPORA, name)]


if __name__ == "__main__":
    print(*map(json.dumps, real_notes(Path(sys.argv[1]), set_aside=True)), sep="\n")
