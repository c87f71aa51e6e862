"""Parses frequencies into times a day. Every word must be understood; otherwise there is no number."""

import re
from collections.abc import Iterator
from itertools import pairwise

from casflow.annotators.sig.duration import DAYS_IN, PERIOD
from casflow.annotators.sig.numbers import RANGE, ROUNDED_DIGITS, Rewrites, plain, written
from casflow.annotators.sig.slots import slots_in, without_slots

Rate = tuple[float, float]

_AS_NEEDED = re.compile(r"\b(?:prn|sos|(?:as|if|when|where)[ -](?:needed|required|necessary|req'?d))\b")
_PUNCTUATION = Rewrites(
    (r"(?<=\bq)\.(?=\d)", " "),
    (r"(?<= )\.(?=\d)", "?"),  # "q .5 h" is 0.5 or 5
    (r"(?<![a-z])([a-z])\.(?=[a-z]\b)", r"\1"),  # b.i.d.
    (r"(?<!\d)\.|\.(?!\d)", " "),
)
_SYNONYMS = Rewrites(
    ("(?:up)?on (?:waking|rising|awakening)|when you (?:get|wake) up", "morning"),
    ("aday", "a day"),
    (r"(\d+)([ap])", r"\1 \2m"),
    ("when you go to bed", "bedtime"),
    ("bkft|acb", "breakfast"),
    ("q?achs", "4 times a day"),
    ("([bt]id)(?:ac|pc|wm|cc)", r"\1"),
    ("qday|dly|die", "daily"),
    (r"(\d+) ?(?:th|rd|nd) (hourly|hrly)", r"\1 \2"),
    ("[ap]c (breakfast|lunch|supper|dinner)", r"\1"),
    ("bid|bd|bds", "2 times a day"),
    ("tid|tds", "3 times a day"),
    ("qid|qds", "4 times a day"),
    ("tiw", "3 times a week"),
    ("qod|eod|eon|qad|alt(?:ernate)? days?|every (?:other|second|2nd) day", "every 2 days"),
    ("every (?:third|3rd) day", "every 3 days"),
    ("fortnightly|qow|(?:every other|alternate) weeks?|(?:every|a) fortnight", "every 2 weeks"),
    ("every other (?:night|morning|evening)|alternate (?:night|morning|evening)s", "every 2 days"),
    ("everyday|qdaily|q daily|qd", "daily"),
    ("qweekly|q weekly", "weekly"),
    ("once(?: or | to |-)twice", "1-2 times"),
    ("once-a-day|1-a-day", "daily"),
    ("once", "1 times"),
    ("twice", "2 times"),
    ("thrice", "3 times"),
    ("mwf|m[/-]w[/-]f|mon-wed-fri", "mon wed fri"),
    ("([2-6]) (?:days|nights)(?: a | per |/)week", r"\1 times a week"),
    ("(?<=times )in 24 ?h(?:rs?|ours)?", "a day"),
    (r"(morning|evening) meals?", r"\1"),
    (r"(?:with|w|after|before) food", ""),
    (r"(q ?|every )(\d+)/52", r"every \2 weeks"),
    (r"(q ?\d+)(?: ?h(?:rs?)?)?(?: ?- ?| to )(?:q ?)?(\d+ ?h(?:rs?|ours)?)", r"\1-\2"),
    # No other unit is given at these intervals, or left unsaid. "q4" and "q12" can be weeks.
    (r"q ?(6|8|4-6|6-8)(?=$| prn)", r"every \1 h"),
    (r"^(4|6|8|12)h(?=$| prn)", r"every \1 h"),
    around=r"\b(?:{})\b",
)
_ADVERBS = {"hourly": "h", "hrly": "h", "daily": "d", "weekly": "w", "wkly": "w", "monthly": "mo", "mthly": "mo"}
_ADVERBS |= {"yearly": "y", "annually": "y"}
_ADVERB = "|".join(_ADVERBS)
_PER = "(?:a|per|each|every|/) ?"
# "x3 daily" is a count, but "x3 days" a duration.
_COUNTED = re.compile(
    rf"(?:{RANGE}[ -]?(?:times?|x)|x ?(?P<count>\d)(?= ?(?:{_PER}|{_ADVERB})))[ -]?(?:{_PER})?"
    rf"(?P<period>{_ADVERB}|{PERIOD})\b"
)
_SPAN = re.compile(r"(day|daily)(?: to | or | ?[-/] ?)(?=\d times)")
_INTERVAL = re.compile(rf"\b(?:every|each|q) ?(?:{RANGE}[ -]?)?(?P<period>{_ADVERB}|{PERIOD})\b")
# "2 weekly" may be twice a week or every other week, and "2 daily" two tablets; with hours it is always the interval.
_ADVERBIAL = re.compile(
    rf"(?:{RANGE}(?: ?(?=h|m)|-))?(?<![a-z])(?P<period>{_ADVERB})\b"
    rf"|(?:\b(?:a|per) |/ ?)(?P<unit>{PERIOD})\b"
)
_CLOCK = r"\d\d?(?::\d\d)? ?(?:am|pm|noon)|(?:[01]\d|2[0-3])[:.]?[0-5]\d(?: ?h(?:rs)?)?|\d:[0-5]\d"
_HOUR = r"(?:[01]\d|2[0-4])(?:[:.]?[0-5]\d)?"
# A chart's "08, 14, 20". One number of two digits could be anything.
_HOURS = re.compile(rf"(?!\d\d$){_HOUR}(?:[,\s]+{_HOUR})*")
_TIME_OF_DAY = re.compile(
    rf"\b(?:q ?)?(?:(?P<clock>{_CLOCK})|(?P<morning>mornings?|am|om|mane|breakfast)"
    r"|(?P<noon>noon|midday|lunch(?: ?time)?)"
    r"|(?P<afternoon>afternoon)|(?P<evening>evenings?|pm|(?:supper|dinner|tea)(?: ?time)?)"
    r"|(?P<night>night(?:s|ly|[ -]?time)?|nocte|hs|bed(?:[ -]?time)?|on(?=$| prn| and|[,/+&])))\b"
)
_AND = re.compile(r"\band\b|[&+/]")
_WEEKDAY = re.compile(r"\b(mon|tue|wed|thu|fri|sat|sun)(?:days?|s|sdays?|nesdays?|rs?|rsdays?|urdays?)?\b")
_MEALS = re.compile(r"\b(?:ac|pc|(?:pre|post)?-?meals?|food)\b")
_FILLER = re.compile(
    r"\b(?:an?|after|again|also|and|at|basis|before|each|every|her|his|in|on|once|only|or|pre|prn|q|regularly|the|w|with"
    r"|a?round the clock|1 times)\b|[\s,:/&+()-]"
)


def parse_frequency(text: str, od_is_daily: bool = False) -> tuple[str | None, str | None, bool | None]:
    """Reads the fewest and most times a day, and whether as needed. A single dose ("x1", "stat") has no rate."""
    if _HOURS.fullmatch(text):
        count = str(len(set(re.findall(_HOUR, text))))
        return count, count, None
    if slots := slots_in(text):
        # The words after "1-0-1" may name the meals, but any that give a rate must agree with it.
        _, most, is_needed = parse_frequency(without_slots(text), True)
        is_other_rate = (most is not None and float(most) < 1) or _WEEKDAY.search(text.lower())
        times = None if is_other_rate else str(len(slots))
        return times, times, is_needed
    spelt = " ".join(_PUNCTUATION.apply(plain(re.sub(r"(?<=\d)[°º]", "h", re.sub(r"(?i)\(s\)", "", text)))).split())
    spelt, as_needed = _AS_NEEDED.subn("prn", spelt)
    spelt, at_most = re.subn(r"\b(?:up to|max(?:imum)?(?: of)?|no more than) ", "", spelt)
    spelt = _SYNONYMS.apply(spelt)
    # Before another schedule, "OD" is the right eye.
    rate = _rate(re.sub(r"\bod\b", "daily", spelt) if od_is_daily else re.sub(r"^od (?=\d times|every)", "", spelt))
    low, high = (written(value, ROUNDED_DIGITS) for value in rate) if rate else (None, None)
    return None if at_most else low, high, bool(as_needed) or None


def _rate(text: str) -> Rate | None:
    rates: list[Rate | None] = []
    text, is_span = _SPAN.subn(r"\1 ", text)  # b.i.d. to q.i.d.
    for pattern in (_COUNTED, _INTERVAL, _ADVERBIAL):
        rates += _rates(pattern, text)
        text = pattern.sub(" ", text)
    times = _times_of_day(text.strip())
    # "daily and at bedtime" may be one dose or two.
    if times is None or (times and rates and re.match(r"\s*(?:and|&)|.*(?:and|&)\s*$", text)):
        return None
    has_more = bool(_AND.search(text) or "," in text or "hs" in text or "bed" in text)
    has_alternatives = " or " in text.replace(" or prn", "")
    text = _TIME_OF_DAY.sub(" ", text.strip())
    weekdays = len(set(_WEEKDAY.findall(text)))
    if weekdays and "-" in text:  # Mon-Fri is five days, Mon-Wed-Fri three
        return None
    if times == 1 and not has_more:
        text = _MEALS.sub(" ", text)  # "every morning before food"
    text, meals = _MEALS.subn(" ", _WEEKDAY.sub(" ", text))
    known = [rate for rate in rates if rate]
    if _FILLER.sub("", text) or len(known) < len(rates) or has_alternatives:
        return None
    if is_span:
        is_plain_span = len(set(known)) == 2 and not weekdays and not times
        return (min(known)[0], max(known)[1]) if is_plain_span else None
    if len(set(known)) > 1 or (meals and (not known or known[0] == (1, 1)) and (times or not known)):
        return None
    return _combined(known[0] if known else None, times, weekdays)


def _times_of_day(text: str) -> int | None:
    """How many doses the times stand for. One can be named twice: "at 9 pm at night", "every evening at bedtime"."""
    matches = list(_TIME_OF_DAY.finditer(text))
    clocks = {match["clock"].replace(" ", "").replace(":00", "") for match in matches if match["clock"]}
    parts = {match.lastgroup for match in matches if not match["clock"]}
    if clocks and parts:
        is_same = len(clocks) == len(parts) == 1 and min(clocks).endswith("am") == ("morning" in parts)
        return 1 if is_same and not _AND.search(text) else None
    restated = sum(
        {first.lastgroup, second.lastgroup} == {"evening", "night"}
        and not re.search(f"{_AND.pattern}|,", text[first.end() : second.start()])
        for first, second in pairwise(matches)
    )
    return len(clocks or parts) - bool(restated)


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
