"""A note's lines, with what each shows by itself of being an item, a part of one, or prose."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from casflow.annotators.shared.layout import BULLET, LINE_BREAK, gap_before, lines
from casflow.pipeline.cas import Tokens
from casflow.typesystems import Heading


class Line(NamedTuple):
    """A line, or the part of one between two headings."""

    tokens: range
    content: int
    """The first token after its bullet."""
    indent: int
    follows_blank: bool
    follows_heading: bool
    """Whether a heading stands before it on the same line."""

    @property
    def has_bullet(self) -> bool:
        return self.content > self.tokens.start


def lines_and_headings(tokens: Tokens, headings: Sequence[Heading]) -> Iterator[Line | Heading]:
    spans: Mapping[int, tuple[Heading, int]] = {
        span.start: (heading, span.stop)
        for heading in headings
        if (span := tokens.touching(heading.begin, heading.end))
    }
    firsts, reached = sorted(spans), 0
    for line in tokens.derive(lines):
        first = max(line.start, reached)
        for start in firsts[bisect_left(firsts, first) : bisect_left(firsts, line.stop)]:
            if first < start and any(map(str.isalnum, tokens.norms[first:start])):
                yield _line(tokens, range(first, start), line.start)
            heading, reached = spans[start]
            first = reached
            yield heading
        if first < line.stop:
            yield _line(tokens, range(first, line.stop), line.start)


def _line(tokens: Tokens, span: range, line_start: int) -> Line:
    begin = tokens.begins[span.start]
    gaps = LINE_BREAK.split(gap_before(tokens, line_start))
    bullet = BULLET.match(tokens.text, begin)
    content = min(tokens.index_at(bullet.end()), span.stop - 1) if bullet else span.start
    indent = len(gaps[-1]) + begin - tokens.begins[line_start]
    is_later = span.start > line_start
    return Line(span, content, indent, len(gaps) > 2 and not is_later, is_later)
