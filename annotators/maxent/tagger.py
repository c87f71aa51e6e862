"""Finds labelled spans of tokens."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from casflow.annotators.maxent.columns import Columns, key_of
from casflow.annotators.maxent.decoding import Decoder, Span
from casflow.annotators.maxent.keys import KeyIndex, Keys
from casflow.annotators.maxent.model import Model, Scores
from casflow.annotators.maxent.templates import Templates

Mask = NDArray[np.bool_]

# What a word can be in a span. Words that a model does not list are OPEN.
NEVER, JOINER, OPEN = 0, 1, 2
# Scoring this many tokens at a time bounds the memory that a huge note takes.
BATCH = 2048
MOST_JOINERS = 2


@dataclass(frozen=True)
class Passage:
    """A text as a tagger sees it, in training and in prediction alike."""

    columns: Columns
    within: Mask | None = None
    """The only tokens that can be in a span."""
    always: Mask | None = None
    """Tokens to score however common their word is, such as vocabulary matches."""


class Screen:
    """A table by word type that spares most tokens from being scored.

    Common words were hardly ever in a span in training, or were only as a joiner: "with" in "Tylenol with codeine".
    """

    def __init__(self, words: Keys, roles: NDArray[np.uint8]) -> None:
        self.words = KeyIndex(words)
        self.roles = np.append(roles, np.uint8(OPEN))

    def positions(self, passage: Passage) -> NDArray[np.intp]:
        roles = self.roles.take(self.words.rows(passage.columns["word"]))
        live = roles == OPEN
        if passage.always is not None:
            live |= passage.always
        joiners = roles[1:] == JOINER
        for _ in range(MOST_JOINERS):
            live[1:] |= joiners & live[:-1]
        if passage.within is not None:
            live &= passage.within
        return np.flatnonzero(live)


def history_keys(tags: list[str]) -> Keys:
    return np.array([key_of(f"after {tag}") for tag in tags], np.uint32)


class Tagger:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.templates = Templates(model.facts["templates"])
        self.screen = Screen(model.arrays["common_words"], model.arrays["roles"])
        self._decoder = Decoder(model.classes, model.weights_of(history_keys(model.classes)))

    @classmethod
    def load(cls, path: Path, task: str) -> Self:
        return cls(Model.load(path, task))

    def tag(self, passage: Passage, greedy: bool = False, eagerness: float | Scores = 0.0) -> list[Span]:
        """The spans in text order. `eagerness`, for all tokens or for each, is taken from the log odds of O."""
        positions = self.screen.positions(passage)
        if not len(positions):
            return []
        scores = self.scores(passage, positions)
        scores[:, 0] -= eagerness[positions] if isinstance(eagerness, np.ndarray) else eagerness
        return self._decoder.spans(positions, scores, greedy)

    def scores(self, passage: Passage, positions: NDArray[np.intp]) -> Scores:
        """The log odds of each tag at each position, without what the previous tag adds."""
        table = self.templates.table(passage.columns)
        batches = (positions[first : first + BATCH] for first in range(0, len(positions), BATCH))
        return np.concatenate([self.model.weights_of(self.templates.keys(table, at)).sum(axis=0) for at in batches])
