"""Finds a note's headings, and how far each one reaches."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from casflow.annotators.sections.headings import OTHER, HeadingRule, Headings, words_key
from casflow.annotators.shared.layout import BULLET, has_one_case, line_breaks_before, lines, sentence_tokens
from casflow.annotators.shared.words import split_norms
from casflow.pipeline.cas import Spans, Tokens

_LONGEST = 10
_LONGEST_GUESS, _LONGEST_BY_WORD, _FEWEST_CHARACTERS = 5, 6, 5
_SHORT_ITEM = 6
_NARROWEST_WRAP = 45
_NOTHING = frozenset(["nil", "none", "no", "nkda", "nka"])
_REMARK = re.compile(r"\(.*\)$|(?i:as of) [\d/.-]+$")
_JOINERS = frozenset(["/", "&", "-", ",", "(", ")", "'s", "*", "_"])
_DECORATION = frozenset("#*=_-[]<>")
_SENTENCE_WORDS = frozenset(split_norms("was were is are has had do he she we no not denies starting"))
_DASHED = re.compile(r"[A-Za-z][A-Za-z/ \xa0]{1,28}?(?=[ \xa0][-–—][ \xa0])")


class Title(NamedTuple):
    """A heading, in tokens."""

    first: int
    stop: int
    category: str


class _Label(NamedTuple):
    """Words that may be a heading."""

    first: int
    stop: int
    opens_line: bool
    closes_line: bool
    has_colon: bool


def find_titles(tokens: Tokens, headings: Headings, guess: bool) -> list[Title]:
    titles: list[Title] = []
    category, title_stop = OTHER, -1
    for label in _labels(tokens):
        first, stop, opens_line, _, has_colon = label
        key = words_key(tokens.norms[first:stop])
        rule = headings.exactly(key)
        if rule is None:
            rule, first = _known_part(tokens, label, headings)
        if rule is None and guess and opens_line:
            rule = _guess(tokens, label, headings.by_word(key), follows_title=title_stop == first)
        if rule and rule.opens_section(category) and (has_colon or rule.match != "colon"):
            category, title_stop = rule.category, stop
            titles.append(Title(first, stop, category))
    return titles


def _labels(tokens: Tokens) -> Iterator[_Label]:
    """Finds possible headings: short lines, the words before each colon, and those before a line's first dash."""
    norms = tokens.norms
    for line in tokens.derive(lines):
        colon = tokens.text.find(":", tokens.begins[line.start], tokens.ends[line[-1]])
        is_short = colon < 0 and len(line) <= _LONGEST and norms[line[-1]] not in ".,"
        if is_short and (norms[line[-1]] in _DECORATION or not BULLET.match(tokens.text, tokens.begins[line.start])):
            yield _Label(line.start, line.stop, opens_line=True, closes_line=True, has_colon=False)
        if dashed := _DASHED.match(tokens.text, tokens.begins[line.start]):
            stop = tokens.index_at(dashed.end()) + 1
            yield _Label(line.start, min(stop, line.stop), opens_line=True, closes_line=False, has_colon=False)
        while colon >= 0:
            first = last = tokens.index_at(colon)
            limit = max(line.start, last - _LONGEST)
            while first > limit and (norms[first - 1].isalpha() or norms[first - 1] in _JOINERS):
                first -= 1
            if first < last < line.stop:
                opens_line = first == line.start and norms[first] != "-"
                yield _Label(first, last + 1, opens_line, closes_line=last == line[-1], has_colon=True)
            colon = tokens.text.find(":", colon + 1, tokens.ends[line[-1]])


def _known_part(tokens: Tokens, label: _Label, headings: Headings) -> tuple[HeadingRule | None, int]:
    """Finds a listed heading before a remark ("Allergies (updated)"), or in capitals after text ("stable PLAN:")."""
    first, stop, words = label.first, label.stop, tokens.words
    if not label.has_colon:
        remark = _REMARK.search(tokens.text, tokens.begins[first], tokens.ends[stop - 1])
        return remark and headings.exactly(words_key(tokens.norms[first : tokens.index_at(remark.start())])), first
    if words[stop - 2].isupper() and not (label.opens_line and words[first].isupper()):
        for start in range(first + 1, stop - 1):
            key = words_key(tokens.norms[start:stop])
            is_heading = len(key) > 2 and words[start].isupper() and not tokens.derive(has_one_case)
            if is_heading and (rule := headings.exactly(key)):
                return rule, start
    return None, first


def _guess(tokens: Tokens, label: _Label, by_word: HeadingRule | None, follows_title: bool) -> HeadingRule | None:
    """Recognises a heading that no table lists by one of its words, its capitals or its line of its own."""
    norms = tokens.norms[label.first : label.stop]
    words = tokens.text[tokens.begins[label.first] : tokens.ends[label.stop - 1]]
    if not _SENTENCE_WORDS.isdisjoint(norms):
        return None
    in_capitals = words.isupper() and not tokens.derive(has_one_case)
    if not label.has_colon:
        is_title = label.closes_line and (in_capitals or words.istitle()) and all(map(str.isalpha, norms))
        return by_word if is_title and len(norms) <= _LONGEST_GUESS else None
    if by_word and (len(norms) <= _LONGEST_BY_WORD or in_capitals or label.closes_line):
        return by_word
    if follows_title or len(words) < _FEWEST_CHARACTERS:
        return None
    return HeadingRule(OTHER, "") if in_capitals or (label.closes_line and len(norms) <= _LONGEST_GUESS) else None


def block_end(tokens: Tokens, sentences: Spans, title: Title, stop: int, ends_with_line: bool) -> int:
    """Where a section that is one block ends: at a blank line, unless a list goes on after it.

    With `ends_with_line`, an entry on the heading's own line ("Allergy: nil") is all of it, unless a list goes on.
    """
    if title.stop >= stop:
        return stop
    is_inline = ends_with_line and not line_breaks_before(tokens, title.stop)
    says_nothing = is_inline and tokens.norms[title.stop] in _NOTHING
    for index in sentences.touching(tokens.begins[title.stop], tokens.ends[stop - 1])[1:]:
        sentence = sentence_tokens(tokens, sentences, index)
        breaks = line_breaks_before(tokens, sentence.start) if sentence else 0
        if says_nothing and sentence.start - title.stop <= (_SHORT_ITEM if breaks else 2):
            return sentence.start
        is_new = breaks > 1 or (breaks and is_inline and _leaves_entry(tokens, title, sentence))
        if is_new and not BULLET.match(tokens.text, sentences.begins[index]):
            return sentence.start
    return stop


def _leaves_entry(tokens: Tokens, title: Title, sentence: range) -> bool:
    """Whether a new line is neither one more item nor the rest of a wrapped paragraph."""
    begin = tokens.begins[sentence.start]
    if len(sentence) <= _SHORT_ITEM or tokens.text[begin - 1] in " \t":
        return False
    is_short_entry = begin - tokens.begins[title.first] < _NARROWEST_WRAP
    return is_short_entry or tokens.norms[sentence.start - 1] != "." or not line_breaks_before(tokens, title.first)
