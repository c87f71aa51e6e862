"""Words that name what drugs typically do to people, as against what drugs are given for."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import msgspec

from casflow.annotators.shared.words import split_norms
from casflow.pipeline.files.delimited import read_rules

REACTIONS = Path(__file__).with_name("reactions.tsv")


class _Row(msgspec.Struct):
    words: str


class Reactions:
    def __init__(self, tables: Sequence[Path]) -> None:
        self._words = frozenset(word for row in read_rules(tables, _Row) for word in split_norms(row.words))

    def named_in(self, norms: Iterable[str]) -> bool:
        return not self._words.isdisjoint(norms)
