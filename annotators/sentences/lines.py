"""Tells a line that starts something new from a hard wrap."""

import re
from itertools import pairwise
from statistics import median_high

from casflow.annotators.sentences.words import (
    ANSWERS,
    ATTRIBUTIVE,
    CONTINUING,
    DANGLING,
    OPENERS,
    PROSE,
    SECOND_WORDS,
    SIG_WORDS,
    UNFINISHED,
)
from casflow.annotators.shared.layout import BULLET, has_one_case, line_breaks_before, lines
from casflow.pipeline.cas import Tokens

_LABEL = re.compile(r"#|[^\W\d][\w \xa0/&'’()-]{0,40}(?::(?!\d\d)|\?\s?(?i:yes|no)\b)")
_CELL_BORDER = re.compile(r"\||\t|\w {3,}\S.{0,40}? {3,}\w")
_SIGNED_NUMBER = re.compile(r"->|[-#]\d++(?![.):]\s)")
_WORD = re.compile(r"\S{1,30}")
_WRAP_WIDTHS = range(28, 140)
_USUAL_WRAP_WIDTHS = range(60, 101)
_WIDEST_OVERRUN = 1.3
_LONGEST_ABBREVIATION, _LONGEST_BULLET = 3, 4  # in characters
_LONGEST_FORM_LINE, _SHORTEST_PROSE, _PROSE_WITHIN = 4, 3, 12  # in tokens
_BEFORE_A_LETTER = ("mg", "mcg", "units", "vitamin", "hepatitis")


def line_starts(tokens: Tokens) -> list[int]:
    """The first token of each line that does not continue the line before."""
    pairs = list(pairwise(tokens.derive(lines)))
    verdicts = [_is_wrap(tokens, line, following) for line, following in pairs]
    widths = [_width(tokens, line) for (line, _), is_wrap in zip(pairs, verdicts, strict=True) if is_wrap]
    widths = [width for width in widths if width in _WRAP_WIDTHS]
    margin = median_high(widths) if widths else 0
    starts, runs_to_stop = [], False
    for (line, following), is_wrap in zip(reversed(pairs), reversed(verdicts), strict=True):
        if is_wrap is not False:
            runs_to_stop = runs_to_stop or "." in tokens.norms[following.start : following.stop]
        if is_wrap is None:
            is_wrap = _is_full(tokens, line, margin) or (runs_to_stop and _reads_on(tokens, line))
        if not is_wrap:
            starts.append(following.start)
            runs_to_stop = False
    return starts


def _is_wrap(tokens: Tokens, line: range, following: range) -> bool | None:
    """Whether the second line continues the first; None where that depends on the rest of the note."""
    text, begin, last = tokens.text, tokens.begins[following.start], tokens.norms[line[-1]]
    if (last == "." and _is_full_stop(tokens, line[-1])) or line_breaks_before(tokens, following.start) > 1:
        return False
    if last in ":?":
        is_alone = len(following) == 1 or tokens.norms[following.start + 1] == "."
        return is_alone and tokens.norms[following.start] in ANSWERS
    if _SIGNED_NUMBER.match(text, begin):
        return last in DANGLING or None
    if (is_bullet := BULLET.match(text, begin)) or _LABEL.match(text, begin):
        return _wraps_into_item(tokens, last, tokens.words[following.start], bool(is_bullet))
    if _is_table_row(tokens, line) or _is_table_row(tokens, following):
        return False
    return _wraps_into_text(tokens, line) or None


def _is_full_stop(tokens: Tokens, dot: int) -> bool:
    word = tokens.words[dot + 1]
    return not (word.islower() or word[0].isdigit() or len(tokens.words[dot - 1]) <= _LONGEST_ABBREVIATION)


def _wraps_into_item(tokens: Tokens, last: str, word: str, is_bullet: bool) -> bool | None:
    """Whether what looks like a bullet or a label is the rest of the line before."""
    if is_bullet:
        return last in UNFINISHED and word.isdigit() and word != "1" and last not in (",", "and")
    return last in UNFINISHED or (None if word.islower() and not tokens.derive(has_one_case) and last != "." else False)


def _wraps_into_text(tokens: Tokens, line: range) -> bool:
    last = tokens.norms[line[-1]]
    if last[-1] == ".":
        # The rules for full stops decide, except between list lines that end in "b.i.d."
        return last == "." and _width(tokens, line) in _WRAP_WIDTHS and _carries_on(tokens, line)
    if last in UNFINISHED or (last in DANGLING and not _closes_item(tokens, line)):
        return True
    return _carries_on(tokens, line) or last in ATTRIBUTIVE or tokens.words[line.stop].lower() in SECOND_WORDS


def _carries_on(tokens: Tokens, line: range) -> bool:
    """Whether the next line starts with what cannot start an item."""
    word, norm = tokens.words[line.stop], tokens.norms[line.stop]
    if tokens.derive(has_one_case):
        return norm in ",;)" or (norm in CONTINUING and norm not in ("on", "for", "to", "has", "had", "in", "at"))
    return norm in ",;)" or (word.islower() and (norm in CONTINUING or (norm in SIG_WORDS and norm[:3] != "tab")))


def _closes_item(tokens: Tokens, line: range) -> bool:
    *earlier, last = tokens.norms[line.start : line.stop]
    is_form = last in ANSWERS and len(line) <= _LONGEST_FORM_LINE and PROSE.isdisjoint(earlier)
    follows_dots = tokens.norms[line[-1] - 2 : line[-1]] == [".", "."]
    if is_form or follows_dots or not earlier or earlier[-1] in (":", "-", "?", "="):
        return True
    return earlier[-1] in _BEFORE_A_LETTER if tokens.derive(has_one_case) else tokens.words[line[-1]].isupper()


def _is_table_row(tokens: Tokens, line: range) -> bool:
    cells = tokens.text[tokens.begins[line.start] : tokens.ends[line[-1]]].replace("\xa0", " ")
    if "\t" in cells:  # a tab after a bullet only indents
        cells = cells[_LONGEST_BULLET:]
    return ("|" in cells or "\t" in cells or "   " in cells) and bool(_CELL_BORDER.search(cells))


def _width(tokens: Tokens, line: range) -> int:
    return tokens.ends[line[-1]] - tokens.begins[line.start]


def _is_full(tokens: Tokens, line: range, margin: int) -> bool:
    """Whether the next word would not have fitted, in a note that is wrapped near `margin`."""
    word = _WORD.match(tokens.text, tokens.begins[line.stop])
    width = _width(tokens, line)
    return word is not None and width <= margin * _WIDEST_OVERRUN and width + 1 + len(word[0]) > margin


def _reads_on(tokens: Tokens, line: range) -> bool:
    """Whether a line is running text that the next line, which leads to a full stop, completes."""
    norms = tokens.norms[line.start : line.stop]
    if norms[-1] == ".":
        return False
    is_prose = len(norms) >= _SHORTEST_PROSE and not PROSE.isdisjoint(norms[-_PROSE_WITHIN:])
    following, one_case = tokens.words[line.stop], tokens.derive(has_one_case)
    if following.islower() and not one_case:
        if len(norms) < _SHORTEST_PROSE:
            return tokens.words[line.start].istitle() and norms[0] not in ANSWERS and following not in OPENERS
        is_item = norms[0] in ANSWERS or following in OPENERS or BULLET.match(tokens.text, tokens.begins[line.start])
        return is_prose or tokens.words[line.start].istitle() or not is_item
    if not is_prose or tokens.norms[line.stop] in OPENERS:
        return False
    return one_case or _width(tokens, line) in _USUAL_WRAP_WIDTHS or (following[0].isdigit() and norms[-1].isalpha())
