"""Tells a sentence quoted from the literature from a note.

Such sentences are picked because they report an event, so the classifier keeps extra weights for them. A note,
however short, and a whole article are judged without those.
"""

from functools import cache
from pathlib import Path

from casflow.annotators.maxent.classifier import Classifier
from casflow.pipeline import Cas

GENRE_TASK = "genre"
GENRE_MODEL = Path(__file__).with_name("genre.npz")
LITERATURE = "literature"
GENRES = ("note", LITERATURE)
_MOST_SENTENCES = 2
_MOST_TOKENS = 150
_classifier = cache(Classifier.load)


def genre_features(cas: Cas) -> list[str]:
    words = cas.tokens.norms
    return [
        *dict.fromkeys(words),
        *dict.fromkeys(f"-{word[-3:]}" for word in words),
        f"length {len(words).bit_length()}",
    ]


def is_literature(cas: Cas) -> bool:
    is_short = len(cas.sentences) <= _MOST_SENTENCES and len(cas.tokens) <= _MOST_TOKENS
    return is_short and _classifier(GENRE_MODEL, GENRE_TASK).probability_of(LITERATURE, [genre_features(cas)])[0] > 0.5


def as_literature(features: list[str]) -> list[str]:
    """Doubles each feature: once for the weight that all texts share, once for what the literature adds."""
    return [*features, *(f"{LITERATURE} {feature}" for feature in ("", *features))]
