"""Finds where a note turns to another matter: at a paragraph, a numbered problem or a heading."""

import re
from bisect import bisect_right

from casflow.pipeline.cas import Tokens

_NEW_TOPIC = re.compile(
    r"\n(?:[^\S\n]*+\n|[^\S\n]*+(?=#|\(?\d{1,2}[.)/](?!\d)|[A-Z][A-Z/& ]{2,30}+:|Problem\b))| (?=# ?[A-Z])"
)


class Topics:
    """Numbers the topics of a note. Use it through `tokens.derive`."""

    def __init__(self, tokens: Tokens) -> None:
        self._starts = [found.end() for found in _NEW_TOPIC.finditer(tokens.text)]

    def at(self, offset: int) -> int:
        return bisect_right(self._starts, offset)
