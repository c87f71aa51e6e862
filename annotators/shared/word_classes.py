"""Reads the tables that sort words into classes, such as the words of prescriptions."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import msgspec

from casflow.pipeline.files.delimited import read_rules

SIG_WORDS = Path(__file__).with_name("sig_words.tsv")


class WordClass(msgspec.Struct):
    words: str
    classes: str


@cache
def read_word_classes(path: Path) -> dict[str, str]:
    """Maps each word to its classes. Of two rows for one word the later wins."""
    return {word: row.classes for row in read_rules(path, WordClass) for word in row.words.split()}


def sig_words(name: str) -> frozenset[str]:
    """The words of one class of sig_words.tsv."""
    return frozenset(word for word, classes in read_word_classes(SIG_WORDS).items() if name in classes.split())


def any_of(words: Iterable[str]) -> str:
    """A regular expression for any of these words, which tries the longest first."""
    return "|".join(map(re.escape, sorted(words, key=lambda word: (-len(word), word))))
