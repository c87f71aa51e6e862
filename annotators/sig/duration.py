"""Parses lengths of time into days. A month counts 30, and twelve of them 365; a range or a bound has no value."""

import re

from casflow.annotators.shared.word_classes import any_of
from casflow.annotators.sig.numbers import EXACT_DIGITS, NUMBER, ROUNDED_DIGITS, plain, written

DAYS_IN = {
    spelling: days
    for spellings, days in (
        ("h hr hrs hour hours", 1 / 24),
        ("d day days", 1),
        ("w wk wks week weeks", 7),
        ("mo mos mth mths month months", 30),
        ("y yr yrs year years", 365),
    )
    for spelling in spellings.split()
}
PERIOD = any_of(DAYS_IN)

_LENGTHS = DAYS_IN | {"night": 1, "nights": 1, "fortnight": 14, "/24": 1 / 24, "/7": 1, "/52": 7, "/12": 30}
_LENGTHS |= dict.fromkeys(("min", "mins", "minute", "minutes"), 1 / 1440) | {"decade": 3650, "decades": 3650}
_LENGTH = re.compile(
    rf"(?:({NUMBER})|\b(?:an?|past|last|next|another)\b)[ -]?"
    r"(?:more |additional |further |full )?(/ ?\d+|[a-z]+)"
)
_FILLER = re.compile(
    r"\b(?:an?|about|additional|another|approx(?:imately)?|around|completed?|course|duration|during|first|for|full"
    r"|further|in all|in total|last|more|next|of|only|over|past|period|the|therapy|times|to|total|treatment|x)\b"
    r"|[\s~'’-]"
)
# A point in time, a date, a bound, and the time in which one dose runs in.
_NO_LENGTH = re.compile(r"(?:last|next) [a-z]+$|to \d+/|for over |over .*(?:min[a-z]*|h|hrs?|hours?)$")


def parse_duration(text: str) -> str | None:
    spelt = re.sub(r"\bx(?=\d)", "x ", plain(text).replace("(s)", "s"))
    if _NO_LENGTH.match(spelt):
        return None
    for start in (word.start() for word in re.finditer(r"(?<![\w.])[\w.]", spelt)):
        match = _LENGTH.match(spelt, start)
        if match and (days := _LENGTHS.get(match[2].replace(" ", ""))):
            is_all = not _FILLER.sub("", f"{spelt[:start]} {spelt[match.end() :]}")
            total = float(match[1] or 1) * days
            years, rest = divmod(total, 12 * DAYS_IN["month"])
            total = years * DAYS_IN["year"] if days == DAYS_IN["month"] and not rest else total
            return written(total, ROUNDED_DIGITS if total % 1 else EXACT_DIGITS) if is_all and total else None
    return None
