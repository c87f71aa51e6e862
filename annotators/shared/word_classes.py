"""Reads the tables that sort words into classes, such as the words of prescriptions."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import msgspec

from casflow.annotators.shared.tables import Table, Tables, present_tables, table_rows

SIG_WORDS = Table("sig_words", Path(__file__).with_name("sig_words.tsv"))
_PRESENT = present_tables(SIG_WORDS)


class WordClass(msgspec.Struct):
    words: str
    classes: str


@cache
def word_classes(text: str) -> dict[str, str]:
    """Maps each word of a table to its classes. Of two rows for one word the later wins."""
    return {word: row.classes for row in table_rows(text, WordClass) for word in row.words.split()}


def sig_words(name: str, tables: Tables = _PRESENT) -> frozenset[str]:
    """The words of one class of sig_words.tsv. A model's features must pass the model's tables."""
    return frozenset(word for word, classes in word_classes(tables[SIG_WORDS.name]).items() if name in classes.split())


def any_of(words: Iterable[str]) -> str:
    """A regular expression for any of these words, which tries the longest first."""
    return "|".join(map(re.escape, sorted(words, key=lambda word: (-len(word), word))))
