"""Prints drug mentions in the seeded order from which table.tsv was filled: python -m tools.sigs.draw CORPORA TERMS

TERMS is a list of `term<TAB>drug` lines. No annotator is used, so the draw cannot favour what casflow finds.
"""

import argparse
import random
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tools.training.corpora import read_corpus
from tools.training.labelled_passages import LABELS

SEED = 2009
WORD = re.compile(r"[A-Za-z]{4,}")
NUMBER_AFTER = re.compile(r"[^.,;\n\d]{0,20}(?:\d|\b(?:one|two|three|half)\b)")
AMOUNT_BEFORE = re.compile(r"\d ?(?:mg|mcg|g|grams?|units|mL|cc|%) (?:of )?(?:\w+ )?$")


class Mention(NamedTuple):
    note: str
    begin: int
    end: int
    text: str


def transcribed(corpora: Path, drugs: set[str], in_training: bool) -> Iterator[Mention]:
    """Drug words with a number nearby, either inside or outside the passages that the models were trained on."""
    trained: dict[str, list[range]] = {}
    for path in LABELS.glob("*.jsonl"):
        for passage in read_corpus(LABELS, path.stem):
            trained.setdefault(passage["note"], []).append(range(passage["begin"], passage["end"]))
    for note in read_corpus(corpora, "unlabelled"):
        text = note["text"]
        for word in WORD.finditer(text):
            begin, end = word.span()
            if word[0].lower() not in drugs or in_training != any(begin in p for p in trained.get(note["id"], ())):
                continue
            if NUMBER_AFTER.match(text, end) or AMOUNT_BEFORE.search(text, max(begin - 30, 0), begin):
                yield Mention(note["id"], begin, end, text)


def styled(corpora: Path) -> Iterator[Mention]:
    """Labelled drugs with a dosage, a frequency or a duration."""
    for note in read_corpus(corpora, "styles.train"):
        fields = {e["id"] for e in note["entities"] if e["label"] in ("dosage", "frequency", "duration")}
        heads = {link["head"] for link in note["relations"] if link["tail"] in fields}
        yield from (
            Mention(note["id"], e["begin"], e["end"], note["text"]) for e in note["entities"] if e["id"] in heads
        )


def shuffled(mentions: Iterator[Mention]) -> list[Mention]:
    """One mention for each distinct wording, in random order."""
    distinct = list({m.text[m.begin : m.end + 20].lower(): m for m in mentions}.values())
    random.Random(SEED).shuffle(distinct)
    return distinct


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("terms", type=Path)
    arguments = parser.parse_args()
    lines = arguments.terms.read_text(encoding="utf-8").splitlines()
    drugs = {line.removesuffix("\tdrug") for line in lines if line.endswith("\tdrug")}
    corpora = arguments.corpora
    for mentions in (transcribed(corpora, drugs, False), styled(corpora), transcribed(corpora, drugs, True)):
        for note, begin, end, text in shuffled(mentions):
            marked = f"{text[max(begin - 60, 0) : begin]}«{text[begin:end]}»{text[end : end + 110]}"
            print(note, begin, end, marked.replace("\n", "¶"), sep="\t")


if __name__ == "__main__":
    main()
