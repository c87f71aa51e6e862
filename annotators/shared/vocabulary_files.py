"""Locates the built vocabularies and word lists. Users' saved descriptors name these paths, so they stay."""

from pathlib import Path

VOCABULARY_DATA = Path(__file__).parents[1] / "gazetteer" / "data"
NDC_NAMES = VOCABULARY_DATA / "ndc-names.txt.gz"
ORDINARY_WORDS = VOCABULARY_DATA / "ordinary-words.txt.gz"
