"""Locates the built vocabularies and word lists. Users' saved descriptors name these paths, so they stay."""

import gzip
from functools import cache
from pathlib import Path

VOCABULARY_DATA = Path(__file__).parents[1] / "gazetteer" / "data"
NDC_NAMES = VOCABULARY_DATA / "ndc-names.txt.gz"
ORDINARY_WORDS = VOCABULARY_DATA / "ordinary-words.txt.gz"


@cache
def english_words() -> frozenset[str]:
    return frozenset(gzip.decompress(ORDINARY_WORDS.read_bytes()).decode().split())
