"""Builds the F4 features, which say whether a word or a pair of words is part of a listed drug name."""

from collections.abc import Iterable
from itertools import pairwise
from zlib import crc32

import numpy as np

from casflow.annotators.maxent import Column
from casflow.annotators.maxent.columns import word_form
from casflow.annotators.maxent.keys import KeyIndex, Keys
from casflow.annotators.shared.words import split_words

_FIRST_OF_PAIR = 0x9E3779B1


def name_keys(names: Iterable[str]) -> Keys:
    """The keys of the names' words and pairs of words, to keep in a model."""
    keys: set[int] = set()
    for name in names:
        words = [crc32(word_form(word)) for word in split_words(name)]
        keys.update(words, ((first * _FIRST_OF_PAIR + second) % 2**32 for first, second in pairwise(words)))
    return np.array(sorted(keys), np.uint32)


def listed_column(words: Column, names: KeyIndex) -> Column:
    """Adds 1 if a token's word is listed, 2 if it is listed with the word before it, and 4 with the word after."""
    column = (names.rows(words) < len(names.keys)).astype(np.uint32)
    pairs = names.rows(words[:-1] * np.uint32(_FIRST_OF_PAIR) + words[1:]) < len(names.keys)
    column[1:] += pairs * np.uint32(2)
    column[:-1] += pairs * np.uint32(4)
    return column
