"""Times a day. Every word must be understood; otherwise there is no number."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from casflow.annotators.sig.duration import DAYS_IN, PERIOD
from casflow.annotators.sig.numbers import RANGE, plain, written

Rate = tuple[float, float]

_AS_NEEDED = re.compile(r"\b(?:prn|sos|(?:as|if|when|where)[ -](?:needed|required|necessary|req'?d))\b")
_SYNONYMS = [
    (re.compile(rf"\b(?:{pattern})\b"), meaning)
    for pattern, meaning in (
        ("bid|bd|bds", "2 times a day"),
        ("tid|tds", "3 times a day"),
        ("qid|qds", "4 times a day"),
        ("tiw", "3 times a week"),
        ("qod|eod|qad|alt(?:ernate)? days?|every other day", "every 2 days"),
        ("fortnightly|qow|(?:every other|alternate) weeks?|(?:every|a) fortnight", "every 2 weeks"),
        ("every other (?:night|morning|evening)|alternate (?:night|morning|evening)s", "every 2 days"),
        ("everyday|qdaily|q daily|qd", "daily"),
        ("qweekly|q weekly", "weekly"),
        ("once|1-a(?=-day)", "1 times"),
        ("twice", "2 times"),
        ("thrice", "3 times"),
        ("mwf|m/w/f", "mon wed fri"),
    )
]
_ADVERBS = {"hourly": "h", "hrly": "h", "daily": "d", "weekly": "w", "monthly": "mo", "yearly": "y", "annually": "y"}
_ADVERB = "|".join(_ADVERBS)
_TIMES = re.compile(rf"(?:{RANGE}[ -]?(?:times?|x)|x ?(?P<count>\d))[ -]?(?:(?:a|per|each|every|/) ?)?")
_COUNTED = re.compile(rf"{_TIMES.pattern}(?P<period>{_ADVERB}|{PERIOD})\b")
_INTERVAL = re.compile(rf"\b(?:every|each|q) ?(?:{RANGE}[ -]?)?(?P<period>{_ADVERB}|{PERIOD})\b")
# "2 weekly" may be twice a week or every other week, and "2 daily" two tablets; with hours it is always the interval.
_ADVERBIAL = re.compile(
    rf"(?:{RANGE}(?: ?(?=h|mo)|-))?(?<![a-z])(?P<period>{_ADVERB})\b"
    rf"|(?:\b(?:a|per) |/ ?)(?P<unit>{PERIOD})\b"
)
_CLOCK = r"\d\d?(?::\d\d)? ?(?:am|pm|noon)"
_TIME_OF_DAY = re.compile(
    rf"\b(?:q ?)?(?:(?P<clock>{_CLOCK})|(?P<morning>mornings?|am|om|mane|breakfast)"
    r"|(?P<noon>noon|midday|lunch(?: ?time)?)"
    r"|(?P<afternoon>afternoon)|(?P<evening>evenings?|pm|(?:supper|dinner|tea)(?: ?time)?)"
    r"|(?P<night>night(?:s|ly|[ -]?time)?|nocte|hs|bed(?:[ -]?time)?|on(?=$| prn| and|[,/+&])))\b"
)
_WEEKDAY = re.compile(r"\b(mon|tue|wed|thu|fri|sat|sun)(?:days?|s|sdays?|nesdays?|rs?|rsdays?|urdays?)?\b")
_MEALS = re.compile(r"\b(?:ac|pc|(?:pre|post)?-?meals?|food)\b")
_FILLER = re.compile(
    r"\b(?:an?|after|and|at|basis|before|each|every|her|his|in|on|once|only|or|pre|prn|q|regularly|the|with"
    r"|a?round the clock|1 times)\b|[\s,/&+()-]"
)


class Frequency(NamedTuple):
    per_day_low: str | None = None
    per_day_high: str | None = None
    as_needed: bool | None = None


def parse_frequency(text: str, od_is_daily: bool = False) -> Frequency:
    """A single dose ("x1", "stat") has no rate. "OD" is once daily or the right eye, so the caller must say."""
    spelt = re.sub(r"(?<=\bq)\.(?=\d)", " ", plain(text))
    spelt = re.sub(r"(?<![a-z])([a-z])\.(?=[a-z]\b)", r"\1", spelt)
    spelt = " ".join(re.sub(r"(?<!\d)\.|\.(?!\d)", " ", spelt).split())
    spelt, as_needed = _AS_NEEDED.subn("prn", spelt)
    spelt, at_most = re.subn(r"\b(?:up to|max(?:imum)?(?: of)?|no more than) ", "", spelt)
    for pattern, meaning in _SYNONYMS:
        spelt = pattern.sub(meaning, spelt)
    rate = _rate(re.sub(r"\bod\b", "daily", spelt) if od_is_daily else spelt)
    low, high = (written(value, 3) for value in rate) if rate else (None, None)
    return Frequency(None if at_most else low, high, bool(as_needed) or None)


def _rate(text: str) -> Rate | None:
    rates: list[Rate | None] = []
    is_span = bool(re.search(r"day to \d", text))  # b.i.d. to q.i.d.
    text = text.replace("day to ", "day ") if is_span else text
    for pattern in (_COUNTED, _INTERVAL, _ADVERBIAL):
        rates += _rates(pattern, text)
        text = pattern.sub(" ", text)
    times = {match[0] if match["clock"] else match.lastgroup for match in _TIME_OF_DAY.finditer(text.strip())}
    has_alternatives = " or " in text.replace(" or prn", "")
    text = _TIME_OF_DAY.sub(" ", text.strip())
    weekdays = len(set(_WEEKDAY.findall(text)))
    if weekdays and "-" in text:  # Mon-Fri is five days, Mon-Wed-Fri three
        return None
    text, meals = _MEALS.subn(" ", _WEEKDAY.sub(" ", text))
    known = [rate for rate in rates if rate]
    if _FILLER.sub("", text) or len(known) < len(rates) or has_alternatives:
        return None
    if is_span and len(known) == 2 and known[0][1] < known[1][0]:
        return known[0][0], known[1][1]
    if len(set(known)) > 1 or (meals and (not known or known[0] == (1, 1)) and (times or not known)):
        return None
    return _combined(known[0] if known else None, len(times), weekdays)


def _combined(stated: Rate | None, times_of_day: int, weekdays: int) -> Rate | None:
    if weekdays:
        weekly = (weekdays / 7, weekdays / 7)
        return weekly if times_of_day <= 1 and stated in (None, (1, 1), weekly) else None
    if stated in (None, (1, 1)) and times_of_day:
        return times_of_day, times_of_day
    # "b.i.d. and at bedtime" may be two doses or three.
    fits = stated is None or times_of_day == 0 or (times_of_day == 1 and stated[1] < 1) or stated[1] == times_of_day
    return stated if fits else None


def _rates(pattern: re.Pattern[str], text: str) -> Iterator[Rate | None]:
    for match in pattern.finditer(text):
        found = match.groupdict()
        period = found["period"] or found["unit"]
        days = DAYS_IN[_ADVERBS.get(period, period)]
        low = float(found["low"] or found.get("count") or 1)
        high = float(found["high"] or low)
        if not 0 < low <= high:
            yield None
        elif pattern is _COUNTED:
            yield low / days, high / days
        else:
            yield 1 / (high * days), 1 / (low * days)
