"""Replaces the mentions of a note by symbols, so that rules and features see only the wording around them."""

from collections.abc import Iterable

from casflow.pipeline import Cas


class MaskedNote:
    """Holds one word for each token: the folded token, or the symbol of the mention that covers it."""

    def __init__(self, cas: Cas, words: list[str] | None = None) -> None:
        self.tokens, self.sentences = cas.tokens, cas.sentences
        self.words = (self.tokens.norms if words is None else words).copy()

    def mask(self, spans: Iterable[range], symbol: str) -> None:
        """Put the symbol on every token of these spans."""
        for span in spans:
            self.words[span.start : span.stop] = [symbol] * len(span)

    def collapse(self, spans: Iterable[tuple[int, int, str]]) -> None:
        """Make each span read as one symbol, by emptying all but its first token. A later span wins."""
        for first, stop, symbol in spans:
            if first < stop:
                self.words[first:stop] = [symbol] + [""] * (stop - first - 1)

    def read(self, first: int, stop: int) -> list[str]:
        return list(filter(None, self.words[first:stop]))
