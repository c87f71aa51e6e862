"""Tells when a field is only part of an expression, so that its own words would give a wrong number."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

_REACH = 60
_NEAR = 18
"""The most characters that a `before` pattern takes. Searching them is most of the normaliser's time."""
_WORD = r"\b(?:one|two|three|four|five|six|seven|eight|nine|ten|half|(?:twen|thir|for|fif|six|seven|eigh|nine)ty)"
_NUMBER = rf"(?:(?<![a-z\d.])[\d.]*\d|{_WORD}|[½¼¾])"
_GAP = r"[^\S\r\n]"
_DASH = "[-–—]"
_FRACTION = r"(?:[½¼¾]|1/2|1/4|3/4)"
_MASS = "(?:mg|mcg|g)"
_DAY = r"\b(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:days?)?\b"
_LATIN = r"\b(?:[btq]\.?i\.?d|bd|[tq]ds)\b\.?"
_AND = r"(?:,?\s(?:and|&)\s|, ?|/)"
_PERIOD = r"(?:day|week|month|year)s?"
_NEVER = r"\A(?!)"
_VOLUME = r"\d ?(?:ml|cc|millilit)"
_FLUID = (
    r"(?:(?:normal|sterile|isotonic|preservative.free|[\d.]+ ?%)\s)*"
    r"(?:saline|ns|nacl|d5w?|dextrose|water|lactated|crystalloid|fluids?|irrigation|irrigant|contrast|blood)\b"
)
_PERCENT = r"[\d.]+ ?%\s"


class _Rule(NamedTuple):
    """A field that starts as `own` is a fragment if `before` or `after` stands by it. A space is any on one line."""

    own: str = ""
    before: str = _NEVER
    after: str = _NEVER


_RULES = {
    "dosage": (
        _Rule(
            # 5/325; 2-4 mg; 2 x 500 mg; 1 , 500 mg; one hundred fifty mg; 20 mg/12.5 mg
            before=rf"{_NUMBER}(?: ?(?:[/x×*]|{_DASH}) ?| , |[,.:·]|\s(?:or|and|and a)\s)|(?<!from\s){_NUMBER}\sto\s"
            rf"|\b(?:hundred|thousand|point)\s|(?:\bhalf|\bquarter|{_FRACTION})(?:\sof)?(?:\san?)?\s"
            rf"|\d ?{_MASS}(?: ?/ ?|-)|(?<![\w.)])\.",
            after=r" ?/ ?(?:\d|k|m2|m²|m\b|h|min|m?l\b|d\b|day)|\sper\s(?:\d|k|m|h|square)|\sin\s5 ?ml"
            r"|[.,]\d|[½¼¾]|\s(?:million|hundred|thousand|increments|steps)",
        ),
        _Rule(r"\d", before=r"\d"),
        _Rule(_FRACTION, before=rf"(?:{_NUMBER}|\band)\s"),
        _Rule(_WORD, before=rf"{_WORD}\s"),
        _Rule(rf"[\d.,]+ ?{_MASS}$", rf"\d ?{_MASS} ?{_DASH} ?", rf" ?{_DASH} ?[\d.,]+ ?{_MASS}\b"),
        _Rule(r".*\sto\s", before=r"\bfrom\s"),  # a change, not a range
        _Rule(
            rf"{_NUMBER}$",
            after=rf"\d| ?(?:k|mu)\b|(?: ?(?:{_DASH}|[:x×]) ?|\s(?:or|and a|and)\s){_NUMBER}|(?: ,)? \d{{3}}\b"
            rf"|\s(?:{_FRACTION}|half|point)",
        ),
        _Rule(after=r"(?:(?:,|,?\sand)\s[\d.]+ ?[a-z%]*)*,?\srespectively"),  # of several drugs
        # The volume of a diluent, a container or a mixture is not the drug's.
        _Rule(
            rf"[^/]*{_VOLUME}",
            before=r"\b(?:per|in|into)\s(?:an?\s)?",
            after=rf"\s(?:of\s)?{_FLUID}|\s(?:syringe|bag|bottle|vial|containing)"
            rf"|(?:(?!{_VOLUME}|[,;\n]|\.\s).)*\b(?:mixture|mix of|combination)\b"
            rf"|\sof\s(?:{_PERCENT})?\w+(?:\splain)?\sand\s(?:{_PERCENT}|\w+\s(?:was|were)\b)",
        ),
        _Rule(r"[a-z]+ty$", after=rf"\s{_WORD}\b(?!\stimes)"),
    ),
    "frequency": (
        _Rule(
            before=r"\b(?:twice|thrice|times|other|alternate|divided(?:\sdoses?|\sinto)?|div|split|bi|semi)[\s-]?"
            rf"|\d ?x ?|(?:{_NUMBER}|{_LATIN})(?:{_DASH}|\s(?:to|or)\s)|\bup\sto\s",
            after=r",?\s(?:in\s)?(?:\w+\s){0,2}divided|,?\sexcept\b"
            r"|\s(?:and|&)\s(?:at |in the |q\.? ?)?(?:night|bedtime|h\.?s|evening|nocte)"
            rf"|(?:{_DASH}|\s(?:to|or)\s)(?:{_LATIN}|q? ?\d+ ?h)",
        ),
        _Rule(r".*\d$", after=rf"\d| ?(?:{_PERIOD}|wks?|mos?|min\w*)\b"),
        _Rule("h(?:ou)?rly|m(?:on)?thly", before=rf"(?:(?<![\w.])\d\d?|{_WORD})\s"),
        _Rule("w(?:ee)?kly", before=r"(?<![\w./])[2-8]\s"),
        _Rule(r"a\s|per\s|/", before=r"\b(?:days|nights) ?"),
        _Rule(r"(?:an?\s|per\s|/ ?)(?:h|min)", before=r"(?:\d|[mc ]g|grams?|units?|ml|cc)\s?"),  # an infusion's rate
        _Rule(rf".*{_DAY}", rf"{_DAY}{_AND}", rf"{_AND}{_DAY}"),
        _Rule(".*(?:night|bed|h.?s|evening|nocte|p.?m)", before=r"\b(?:morning|q?a\.?m\.?|mane|om)\s(?:and|&)\s"),
        _Rule(r"o\.?m", after=r"\s(?:and|&)\so\.?n\b"),
        # A day's schedule that holds on some days only
        _Rule(
            r"(?!.*(?:week|wk|month|day(?<!\sday)s?\b))",
            after=rf",?\s(?:(?:on|every)\s)?(?:{_DAY}(?:(?<=days)|{_AND}{_DAY})|m/?w/?f\b|alternate\s|other\s(?:day|week)"
            rf"|(?:once|twice|{_NUMBER} ?(?:times|x|days|nights))(?:\sa\s|\sper\s|/|\s)week)",
        ),
    ),
    "duration": (
        _Rule(
            before=rf"{_NUMBER}(?: ?{_PERIOD})? ?(?:{_DASH}|to|or) ?|\d\.?|\b(?:at least|up to|than|every)\s",
            after=rf" ?(?:{_DASH}|to|or) ?\d+ ?(?:d|w|mo|y)|\s(?:and\s)?(?:a half|\d ?days)|\sago\b"
            r"|(?:\sa\s|\sper\s|/)week|/\d",
        ),
        _Rule(r"\d+/", before=r"\b(?:on|since|from|until|till|through|thru)\s"),  # a date
        _Rule(r"(?!for|x)", after=r"\s(?:off\b|on(?: ?[/,&] ?|\s(?:and|then)\s|\s)(?:\d|one|two))"),  # part of a cycle
        # The time in which one dose runs in, or a symptom lasts, is no course.
        _Rule(r".*(?:min|h(?:ou)?r|\d ?h)", before=r"\b(?:over|lasting|lasts)\s"),
        _Rule(_WORD, before=rf"{_WORD}\s"),
    ),
}
_CHANGED_BY = re.compile(
    r"\b(?:increas|decreas|reduc|rais|lower|titrat|taper|wean|cut|up|down)\w*\s(?:\w+\s){0,5}(?<!followed\s)by\s\Z"
)
_TO_NUMBER = re.compile(rf"\sto\s{_NUMBER}")


def is_fragment(text: str, begin: int, end: int, kind: str) -> bool:
    if kind not in _RULES:
        return False
    before, after = text[max(0, begin - _REACH) : begin].lower(), text[end : end + _REACH].lower()
    own = text[begin:end].lower()
    if kind == "dosage":
        if before[-3:-1] == "by" and _CHANGED_BY.search(before):
            return True
        # The 20 of "20 to 40 mg" is half of a range, but that of "from 20 to 40 mg" is the earlier dose.
        if _TO_NUMBER.match(after) and re.fullmatch(_NUMBER, own) and not before.endswith("from "):
            return True
    near = max(0, len(before) - _NEAR)
    return any(trails.match(after) or leads.search(before, near) for leads, trails in _patterns(kind, own))


@lru_cache(maxsize=4096)
def _patterns(kind: str, own: str) -> list[tuple[re.Pattern[str], re.Pattern[str]]]:
    rules = (rule for rule in _RULES[kind] if _compiled(rule.own).match(own))
    return [(_compiled(rf"(?:{rule.before})\Z"), _compiled(rule.after)) for rule in rules]


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern.replace(" ", _GAP), re.DOTALL)
