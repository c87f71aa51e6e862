"""What the words of a line show it to be: an order, the rest of one, or prose."""

import re

from casflow.annotators.layout.lines import Line
from casflow.annotators.shared.orders import DOSES, REMARKS, TAGS, Kind, OrderText, order_grammar
from casflow.pipeline.cas import Spans, Tokens

_MOST_OTHER_WORDS = 3
_MARKS = frozenset([Kind.OPEN, Kind.CLOSE, Kind.COMMA, Kind.STOP])
_GOING_ON = DOSES | REMARKS | {Kind.VERB, Kind.LABEL, Kind.SUPPLY, Kind.REFILL, Kind.LIMIT, Kind.STEP, Kind.FORMER}
_GOING_ON |= {Kind.FREQUENCY, Kind.DURATION, Kind.UNIT, Kind.PACK, Kind.TAPER, Kind.DILUENT}
_BARE = TAGS | {Kind.DRUG, Kind.AMOUNT, Kind.UNTICKED, Kind.OPEN, Kind.CLOSE}
_SHOWS_ORDER = frozenset([Kind.FREQUENCY, Kind.FORM, Kind.ROUTE, Kind.PACK])


class LineWording:
    def __init__(self, tokens: Tokens, sentences: Spans, symbols: str) -> None:
        """`symbols` is the note with its drug terms masked."""
        self.tokens, self._symbols = tokens, symbols
        self._sentence_begins = set(sentences.begins)
        self._pattern = order_grammar().pattern

    def has(self, pattern: str, line: Line) -> bool:
        return bool(self._pattern(pattern).search(self._symbols, line.tokens.start, line.tokens.stop))

    def match(self, pattern: str, first: int, stop: int) -> re.Match[str] | None:
        return self._pattern(pattern).match(self._symbols, first, stop)

    def is_wrap(self, line: Line) -> bool:
        """Whether it starts in mid-sentence."""
        return self.tokens.begins[line.tokens.start] not in self._sentence_begins

    def is_about(self, line: Line, name: int) -> bool:
        """Whether a line that opens with a drug only tells of it: "Warfarin was stopped", "Digoxin toxicity, ..."."""
        stop = line.tokens.stop
        if self.match("subject_of_verb", name, stop):
            return True
        if self.match("soon_dosed", name, stop):
            return False
        kinds = [part.kind for part in OrderText(self.tokens, self._symbols, [([range(name, stop)], None)]).found]
        return self.is_prose(line) or (kinds[1:2] == [Kind.WORD] and kinds.count(Kind.WORD) > _MOST_OTHER_WORDS)

    def is_bare_order(self, line: Line) -> bool:
        """Whether a line that stands under no medication heading is an order and nothing else."""
        is_start = not self.is_wrap(line) or line.follows_heading
        is_start = is_start or self.tokens.norms[line.tokens.start - 1] in "-=_*"
        if not is_start or self.is_prose(line):
            return False
        if self.match("drug_label", line.content, line.tokens.stop):
            return True
        kinds = {part.kind for part in OrderText(self.tokens, self._symbols, [([line.tokens], None)]).found}
        return not kinds.isdisjoint(DOSES) and (kinds <= _BARE or not kinds.isdisjoint(_SHOWS_ORDER))

    def is_prose(self, line: Line) -> bool:
        return self.has("narrating", line)

    def goes_on(self, first: int, stop: int) -> bool:
        """Whether some words start as the rest of an order does."""
        parts = order_grammar().find(self._symbols[first:stop])
        opening = next((name for name, _, _ in parts if name not in _MARKS), "")
        return opening in _GOING_ON or bool(self.match("going_on", first, stop))
