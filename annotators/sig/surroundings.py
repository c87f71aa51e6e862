"""Tells when a field is only part of an expression, so that its own words would give a wrong number."""

import re

_REACH = 40
_WORD = r"\b(?:one|two|three|four|five|six|seven|eight|nine|ten|half|(?:twen|thir|for|fif|six|seven|eigh|nine)ty)"
_NUMBER = rf"(?:(?<![a-z\d.])[\d.]*\d|{_WORD}|[½¼¾])"
_GAP = r"[^\S\r\n]"
_DASH = "[-–—]"
# What must not stand before a field of each kind, and what must not stand after it. A space is any on one line.
_PATTERNS = {
    "dosage": (
        # 5/325; 2-4 mg; 2 x 500 mg; 1 , 500 mg; one hundred fifty mg; 20 mg/12.5 mg; raised by 5 mg
        rf"{_NUMBER}(?: ?(?:[/x×*]|{_DASH}) ?| , |[,.:·]|\s(?:or|and|and a)\s)|(?<!from\s){_NUMBER}\sto\s"
        rf"|\b(?:hundred|thousand|point|half(?:\sof)?(?:\san?)?)\s"
        r"|\d ?(?:mg|mcg|g) ?/ ?|\d ?(?:mg|mcg|g)-|(?<![\w.)])\."
        r"|\b(?:increas|decreas|reduc|rais|lower|titrat|taper|wean|cut|up|down)\w*\s(?:\w+\s){0,3}by\s",
        r" ?/ ?(?:\d|k|m2|m²|m\b|h|min|m?l\b|d\b|day)|\sper\s(?:k|m|h|square)"
        r"|[.,]\d|[½¼¾]|\s(?:million|hundred|thousand)",
    ),
    "frequency": (
        r"\b(?:twice|thrice|times|other|alternate|divided(?:\sdoses?|\sinto)?|bi|semi)[\s-]?|\d ?x ?"
        rf"|{_NUMBER}(?:{_DASH}|\s(?:to|or)\s)",
        r",?\s(?:in\s)?(?:\w+\s){0,2}divided|,?\sexcept\b"
        r"|\s(?:and|&)\s(?:at |in the |q\.? ?)?(?:night|bedtime|h\.?s|evening)",
    ),
    "duration": (
        rf"{_NUMBER} ?(?:{_DASH}|to|or) ?|\b(?:at least|up to|than)\s",
        rf" ?(?:{_DASH}|to|or) ?\d+ ?(?:d|w|mo|y)|\sand a half",
    ),
}
_CONTINUATIONS = {
    kind: (re.compile(rf"(?:{before})\Z".replace(" ", _GAP)), re.compile(after.replace(" ", _GAP)))
    for kind, (before, after) in _PATTERNS.items()
}
_BARE_NUMBER = re.compile(_NUMBER)
_MORE_NUMBERS = re.compile(
    rf"(?: ?(?:{_DASH}|[:x×]) ?|\s(?:to|or|and a)\s){_NUMBER}|(?: ,)? \d{{3}}\b".replace(" ", _GAP)
)


def is_fragment(text: str, begin: int, end: int, kind: str) -> bool:
    if kind not in _CONTINUATIONS:
        return False
    before, after = text[max(0, begin - _REACH) : begin].lower(), text[end : end + _REACH].lower()
    if kind == "dosage":
        own = text[begin:end].lower()
        if before.endswith("from ") and " to " in own:  # a change, not a range
            return True
        if not before.endswith("from ") and _BARE_NUMBER.fullmatch(own) and _MORE_NUMBERS.match(after):
            return True
    leads, trails = _CONTINUATIONS[kind]
    return bool(trails.match(after) or leads.search(before))
