"""Where sentences start."""

import re

from casflow.pipeline.cas import Tokens

_CANDIDATE = re.compile(r"[.!?\n\r]")
_ITEM = re.compile(r"[-*•·#>]|\(?\d{1,2}[.)](?!\d)|[A-Za-z][\w /&-]{0,40}:")
_ABBREVIATIONS = frozenset(["dr", "mr", "mrs", "ms", "st", "vs", "approx", "incl", "e.g.", "i.e.", "q."])
_DANGLING = frozenset(
    [",", "(", "a", "an", "and", "any", "for", "in", "no", "not", "of", "on", "or", "the", "to", "with"]
)
_FULL_LINE = 45


def sentence_starts(tokens: Tokens) -> list[int]:
    """The first token of each sentence."""
    starts = [0]
    for match in _CANDIDATE.finditer(tokens.text):
        following = tokens.index_at(match.end())
        is_gap = starts[-1] < following < len(tokens) and tokens.begins[following] >= match.end()
        if is_gap and _breaks_before(tokens, following, starts[-1]):
            starts.append(following)
    return starts


def _breaks_before(tokens: Tokens, following: int, start: int) -> bool:
    text, last, word = tokens.text, tokens.norms[following - 1], tokens.words[following]
    gap = text[tokens.ends[following - 1] : tokens.begins[following]]
    lines = gap.count("\n") or gap.count("\r")
    if lines > 1 or (lines and _ITEM.match(text, tokens.begins[following])):
        return True
    if last == ".":
        before = tokens.norms[following - 2]
        is_item_number = following - start == 2 and before.isdigit()
        return not is_item_number and before not in _ABBREVIATIONS and word[0] not in ",;)"
    if lines:
        is_full = tokens.ends[following - 1] - tokens.begins[start] > _FULL_LINE
        return last not in _DANGLING and not (is_full and word.islower())
    return last not in _ABBREVIATIONS and bool(gap) and word.istitle()
