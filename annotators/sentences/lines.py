"""Tells a line that starts something new from a hard wrap."""

import re
from itertools import pairwise
from statistics import median_high

from casflow.annotators.sentences.words import (
    AMBIGUOUS_ENDINGS,
    ANSWERS,
    ATTRIBUTIVE,
    CONTINUING,
    DANGLING,
    OPENERS,
    PROSE,
    SECOND_WORDS,
    SIG_WORDS,
)
from casflow.annotators.shared.layout import BULLET, has_one_case, line_breaks_before, lines
from casflow.pipeline.cas import Tokens

_LABEL = re.compile(r"#|[^\W\d][\w \xa0/&'’()-]{0,40}(?::(?!\d\d)|\?\s?(?i:yes|no)\b)")
_CELL_BORDER = re.compile(r"\||\t|\w {3,}\S.{0,40}? {3,}\w")
_SIGNED_NUMBER = re.compile(r"->|[-#]\d++(?![.):]\s)")
_WORD = re.compile(r"\S{1,30}")
_WRAP_WIDTHS = range(28, 140)
_USUAL_WRAP_WIDTHS = range(60, 101)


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
    """What the two lines show by themselves; None where it depends on the rest of the note."""
    text, begin = tokens.text, tokens.begins[following.start]
    last, word = tokens.norms[line[-1]], tokens.words[following.start]
    if last == "." and not (word.islower() or word[0].isdigit() or len(tokens.words[line[-1] - 1]) <= 3):
        return False
    if line_breaks_before(tokens, following.start) > 1:
        return False
    if last in ":?":
        is_alone = len(following) == 1 or tokens.norms[following.start + 1] == "."
        return is_alone and tokens.norms[following.start] in ANSWERS
    if _SIGNED_NUMBER.match(text, begin):
        return last in DANGLING or None
    one_case = tokens.derive(has_one_case)
    is_unfinished = last in DANGLING and last not in AMBIGUOUS_ENDINGS
    if BULLET.match(text, begin):
        return is_unfinished and word.isdigit() and word != "1" and last not in (",", "and")
    if _LABEL.match(text, begin):
        return is_unfinished or (None if word.islower() and not one_case and last != "." else False)
    if _is_table_row(tokens, line) or _is_table_row(tokens, following):
        return False
    if last[-1] == ".":
        # The rules for full stops decide, except between list lines that end in "b.i.d."
        return True if last == "." and _width(tokens, line) in _WRAP_WIDTHS and _carries_on(tokens, line) else None
    if last in DANGLING and (is_unfinished or not _closes_item(tokens, line, one_case)):
        return True
    return _carries_on(tokens, line) or last in ATTRIBUTIVE or word.lower() in SECOND_WORDS or None


def _carries_on(tokens: Tokens, line: range) -> bool:
    """Whether the next line starts with what cannot start an item."""
    word, norm = tokens.words[line.stop], tokens.norms[line.stop]
    if tokens.derive(has_one_case):
        return norm in ",;)" or (norm in CONTINUING and norm not in ("on", "for", "to", "has", "had", "in", "at"))
    return norm in ",;)" or (word.islower() and (norm in CONTINUING or (norm in SIG_WORDS and norm[:3] != "tab")))


def _closes_item(tokens: Tokens, line: range, one_case: bool) -> bool:
    before = tokens.norms[line[-1] - 1]
    is_form = (
        tokens.norms[line[-1]] in ANSWERS and len(line) <= 4 and PROSE.isdisjoint(tokens.norms[line.start : line[-1]])
    )
    is_answer = (
        is_form
        or before in (":", "-", "?", "=")
        or tokens.norms[line[-1] - 2 : line[-1]] == [".", "."]
        or len(line) == 1
    )
    if one_case:
        return is_answer or before in ("mg", "mcg", "units", "vitamin", "hepatitis")
    return is_answer or tokens.words[line[-1]].isupper()


def _is_table_row(tokens: Tokens, line: range) -> bool:
    cells = tokens.text[tokens.begins[line.start] : tokens.ends[line[-1]]].replace("\xa0", " ")
    if "\t" in cells:  # a tab after a bullet only indents
        cells = cells[4:]
    return ("|" in cells or "\t" in cells or "   " in cells) and bool(_CELL_BORDER.search(cells))


def _width(tokens: Tokens, line: range) -> int:
    return tokens.ends[line[-1]] - tokens.begins[line.start]


def _is_full(tokens: Tokens, line: range, margin: int) -> bool:
    """Whether the next word would not have fitted, in a note that is wrapped near `margin`."""
    word = _WORD.match(tokens.text, tokens.begins[line.stop])
    width = _width(tokens, line)
    return word is not None and width <= margin * 1.3 and width + 1 + len(word[0]) > margin


def _reads_on(tokens: Tokens, line: range) -> bool:
    """Whether a line is running text that the next line, which leads to a full stop, completes."""
    norms = tokens.norms[line.start : line.stop]
    if norms[-1] == ".":
        return False
    is_prose = len(norms) >= 3 and not PROSE.isdisjoint(norms[-12:])
    following, one_case = tokens.words[line.stop], tokens.derive(has_one_case)
    if following.islower() and not one_case:
        if len(norms) < 3:
            return tokens.words[line.start].istitle() and norms[0] not in ANSWERS and following not in OPENERS
        is_item = norms[0] in ANSWERS or following in OPENERS or BULLET.match(tokens.text, tokens.begins[line.start])
        return is_prose or tokens.words[line.start].istitle() or not is_item
    if not is_prose or tokens.norms[line.stop] in OPENERS:
        return False
    return one_case or _width(tokens, line) in _USUAL_WRAP_WIDTHS or (following[0].isdigit() and norms[-1].isalpha())
