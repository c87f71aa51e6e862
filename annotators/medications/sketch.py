"""Masks the drugs and fields of a note, for the features of the cascade's classifiers."""

from bisect import bisect_left
from collections.abc import Iterable

from casflow.annotators.maxent.columns import word_columns
from casflow.annotators.medications.note import Mention, Note
from casflow.annotators.shared.masking import MaskedNote
from casflow.pipeline.cas import Tokens
from casflow.typesystems.values import Category, FieldKind

# Folded words have no capitals, so these cannot be mistaken for one.
SYMBOLS: dict[str, str] = {
    Category.DRUG: "D",
    FieldKind.DOSAGE: "A",
    FieldKind.MODE: "M",
    FieldKind.FREQUENCY: "F",
    FieldKind.DURATION: "T",
    FieldKind.REASON: "R",
    Category.CONDITION: "C",
}
NUMBER = "0"
FIELD_SYMBOLS = frozenset("AMFT")
_KEPT_IN_OUTLINE = frozenset([*SYMBOLS.values(), *",.;:()/+|-#", "and", "or", "of", "for", "with", "to", "then", "on"])
_ROUND = {"[": "(", "]": ")"}
_TOKENS_PER_SYMBOL = 4
_BANDS = (0, 1, 2, 3, 5, 8, 12, 20, 35)


def band(count: int) -> int:
    return bisect_left(_BANDS, count)


class Sketch(MaskedNote):
    """Reads a note with each of the given mentions as one symbol. Of two that overlap, the later given wins."""

    def __init__(self, note: Note, mentions: Iterable[Mention]) -> None:
        self.note, self.gaps, self._unmasked = note, note.tokens.derive(_gaps), note.tokens.derive(_plain_words)
        super().__init__(note.cas, self._unmasked)
        self.collapse((first, stop, SYMBOLS.get(kind, "X")) for first, stop, kind, _ in mentions)

    def between(self, one: Mention, other: Mention) -> list[str]:
        return self.read(min(one.stop, other.stop), max(one.first, other.first))

    def before(self, position: int, count: int) -> list[str]:
        """The symbols before a token in its sentence, nearest first, filled up with ^."""
        first = max(self.note.sentences_around(position).start, position - _TOKENS_PER_SYMBOL * count)
        return (self.read(first, position)[::-1] + ["^"] * count)[:count]

    def after(self, stop: int, count: int) -> list[str]:
        """The symbols from a token on in the sentence of the token before it, filled up with $."""
        last = min(self.note.sentences_around(stop - 1).stop, stop + _TOKENS_PER_SYMBOL * count)
        return (self.read(stop, last) + ["$"] * count)[:count]

    def wording(self, mention: Mention) -> list[str]:
        return self._unmasked[mention.first : mention.stop]


def _gaps(tokens: Tokens) -> list[int]:
    gaps: list[int] = tokens.derive(word_columns)["gap"].tolist()
    return gaps


def _plain_words(tokens: Tokens) -> list[str]:
    """The folded words, with all numbers alike and all brackets round."""
    words = [_ROUND.get(word, word) for word in tokens.norms] if "[" in tokens.text else tokens.norms.copy()
    for position in tokens.derive(word_columns)["numeric"].nonzero()[0].tolist():
        words[position] = NUMBER
    return words


def outline(symbols: Iterable[str]) -> list[str]:
    """Keeps only mentions, marks and joining words. Each run of other words becomes one _."""
    kept: list[str] = []
    for symbol in symbols:
        if symbol in _KEPT_IN_OUTLINE:
            kept.append(symbol)
        elif not kept or kept[-1] != "_":
            kept.append("_")
    return kept
