"""Finds where sentences start: after a full stop, or on a line that does not continue the one before."""

import re
from bisect import bisect_right

from casflow.annotators.sentences.lines import line_starts
from casflow.annotators.sentences.words import ABBREVIATIONS, ANSWERS, CONTINUING, MODIFIERS, OPENERS, SIG_WORDS, TITLES
from casflow.annotators.shared.layout import has_one_case
from casflow.pipeline.cas import Tokens

_STOP = re.compile(r"[.!?][.!?]*+[)\]\"”’']*+")
_ITEM_NUMBER = re.compile(r"#?\d{1,2}[.)]\s+[^\W\d]")


def sentence_starts(tokens: Tokens) -> list[int]:
    """The first token of each sentence."""
    starts = {0, *line_starts(tokens)}
    begins, ends, count = tokens.begins, tokens.ends, len(tokens)
    for stop in _STOP.finditer(tokens.text):
        begin, end = stop.span()
        following = bisect_right(ends, end)
        if 0 < following < count and following not in starts and begins[following] >= end:
            last = bisect_right(ends, begin)
            if _ends_sentence(tokens, last, following, starts):
                starts.add(following)
    return sorted(starts)


def _ends_sentence(tokens: Tokens, last: int, following: int, starts: set[int]) -> bool:
    """Whether the mark in the token `last` ends a sentence."""
    norms = tokens.norms
    mark = norms[last]
    if norms[following] in ",;:)/%" or last == 0:
        return False
    if mark != ".":
        if mark == "?":  # "?fistula" is a doubt, and "Rash? No" is one line of a form
            closes = tokens.ends[last - 1] == tokens.begins[last] and _gap(tokens, following)
            return bool(closes) and norms[last - 1].isalnum() and norms[following] not in ANSWERS
        return mark == "!" or _follows_abbreviation(tokens, mark, following)
    if norms[last + 1] == "." and norms[following] in ANSWERS:  # "Rash....no"
        return False
    before = norms[last - 1]
    if len(before) <= 2 and (before.isdigit() or len(before) == 1):
        opens = last - 1 in starts or (norms[last - 2] == "#" and last - 2 in starts)
        if opens or (before == "1" and norms[last - 2] == ":" and _opens_item(tokens, last - 1)):
            return False
    if (
        before in ABBREVIATIONS
        or (len(before) == 1 and before.isalpha())
        or (before[0] == "q" and before[1:2].isdigit())
    ):
        return _follows_abbreviation(tokens, before, following)
    return before != "no" or not norms[following].isdigit() or _opens_item(tokens, following)


def _follows_abbreviation(tokens: Tokens, abbreviation: str, following: int) -> bool:
    """Whether a new sentence starts after an abbreviation, whose dot may serve twice."""
    word, norm = tokens.words[following], tokens.norms[following]
    if abbreviation in TITLES:
        return False
    if norm in OPENERS:
        return not word.islower() or tokens.derive(has_one_case)
    if not norm[0].isalpha():
        return _opens_item(tokens, following)
    if norm in SIG_WORDS or "." in norm:
        return False
    gap = _gap(tokens, following)
    is_wide = len(gap) > 1 and gap[0] == " "
    if tokens.derive(has_one_case):
        is_initial = len(abbreviation) == 1 and abbreviation not in "gh"
        return is_wide or not (norm in CONTINUING or is_initial or abbreviation in MODIFIERS or norm == "pylori")
    return word[0].isupper() and (is_wide or abbreviation not in MODIFIERS)


def _opens_item(tokens: Tokens, position: int) -> bool:
    return bool(_gap(tokens, position) and _ITEM_NUMBER.match(tokens.text, tokens.begins[position]))


def _gap(tokens: Tokens, position: int) -> str:
    return tokens.text[tokens.ends[position - 1] : tokens.begins[position]]
