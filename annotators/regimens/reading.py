"""What the fields of one medication entry say together. A value is None wherever it would be a guess."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from casflow.pipeline.clinical.entries import SIG_KINDS, Entry
from casflow.pipeline.clinical.numbers import number_of
from casflow.typesystems import FieldKind, MedicationField
from casflow.typesystems.values import Measure

Value = TypeVar("Value")

# More often than this is a short burst ("every 5 minutes"), not a day's schedule.
MOST_DOSES_A_DAY = 12
_NEARBY = 40
# Without a unit these may count tablets ("Tylenol 2 q6h") or be a strength ("Coumadin 2 daily").
_POSSIBLE_COUNTS = (0.5, 1, 1.5, 2, 3, 4)

_PLAIN_AMOUNT = re.compile(r"[^/%{]+(/(kg|m2))?")
_FORM = r"(?:tab|cap|pill|puff|spray|patch|supp|sachet)"
_TOTAL_AFTER = re.compile(r"\s*(?:in\s+)?total\b", re.I)
_TOTAL_BEFORE = re.compile(r"(?:\btotal(?:\s+dose)?(?:\s+of)?\W*|=\s*)$", re.I)
_EACH_AFTER = re.compile(rf"[\s)]*(?:each\b(?!\s+(?:day|morn|night|even|time|dose))|(?:per\s+|/\s*){_FORM})", re.I)
_FORM_AFTER = re.compile(rf"[\s)]*(?:oral\s+)?{_FORM}", re.I)
_LIMIT_BEFORE = re.compile(
    r"\b(?:up\s+to|max\w*|exceed\w*|more\s+than|by|extra|additional)\b(?:\s+(?:dose|of))*\W*$", re.I
)
_WHOLE_DAY = re.compile(r"\b(?:divided|split)\b|\btotal\s+(?:daily|per\s+day|a\s+day)|\bdaily\s+(?:total|dose)", re.I)
_NOT_EVERY_DAY = re.compile(r"\b(?:alternat\w*|except)\b", re.I)
_CONDITIONAL = re.compile(r"[\s,]*(?:only\s+)?(?:if|when)\b", re.I)
_COUNTED_DOSES = re.compile(r"dose|\bx\s*\d+\s*$|times\s*$", re.I)


class Amount(NamedTuple):
    low: float
    """0 for "up to"."""
    high: float
    unit: str | None

    def times(self, low: float, high: float) -> "Amount":
        return Amount(_tidy(self.low * low), _tidy(self.high * high), self.unit)


ONCE = Amount(1, 1, None)


class Reading(NamedTuple):
    strength: Amount | None = None
    quantity: Amount | None = None
    dose: Amount | None = None
    """What is taken at one time."""
    route: str | None = None
    per_day: Amount | None = None
    as_needed: bool = False
    days: float | None = None
    daily_dose: Amount | None = None


def reading_of(entry: Entry, text: str) -> Reading:
    dosages, modes, frequencies, durations = map(entry.fields, SIG_KINDS)
    strength, quantity, dose = _amounts(dosages, text) if dosages else (None, None, None)
    route = _only(field.route for field in modes if field.route)
    days = _only(number_of(field.days) for field in durations)
    as_needed = any(field.asNeeded for field in frequencies)
    per_day = _times_a_day(frequencies, text, all(link.piece for link in entry.links.get(FieldKind.FREQUENCY, ())))
    if dose is None:
        return Reading(strength, quantity, None, route, per_day, as_needed, days)
    before, after = _around(dosages, text)
    is_whole_day = bool(_WHOLE_DAY.search(f"{before} {after}") or (not quantity and _TOTAL_BEFORE.search(before)))
    if not dose.low or _LIMIT_BEFORE.search(before) or (is_whole_day and per_day != ONCE and not _is_daily_rate(dose)):
        return Reading(strength, quantity, None, route, per_day, as_needed, days)
    is_irregular = (
        as_needed
        or any(_CONDITIONAL.match(text, field.end, field.end + _NEARBY) for field in frequencies)
        or _NOT_EVERY_DAY.search(after)
        or (per_day != ONCE and _may_be_brief(durations, days, text))
    )
    has_schedule = bool(per_day or (frequencies and not is_whole_day))
    daily_dose = None if is_irregular else _daily_dose(dose, per_day, has_schedule)
    return Reading(strength, quantity, dose, route, per_day, as_needed, days, daily_dose)


def _amounts(dosages: Sequence[MedicationField], text: str) -> tuple[Amount | None, Amount | None, Amount | None]:
    """The strength, the quantity and the dose."""
    strengths: dict[Amount, MedicationField] = {}
    quantities: dict[Amount, MedicationField] = {}
    understood = True
    for field in dosages:
        amount = _amount(field.low, field.high, field.unit)
        if amount and (field.measure or amount.unit or amount.high not in _POSSIBLE_COUNTS):
            (quantities if field.measure == Measure.QUANTITY else strengths)[amount] = field
        else:
            understood = False
    strength, quantity = _only(strengths), _only(quantities)
    if not understood or len(quantities) > 1:
        return strength, quantity, None
    if not strengths:
        return None, quantity, quantity
    if strength is None:
        return _two_strengths(strengths, quantity, text)
    if quantity is None:
        return strength, None, None if _is_concentration(strength) else strength
    return strength, quantity, _dose(strength, strengths[strength], quantity, quantities[quantity], text)


def _two_strengths(
    strengths: Mapping[Amount, MedicationField], quantity: Amount | None, text: str
) -> tuple[Amount | None, Amount | None, Amount | None]:
    """Reads "360 mg, 2 tablets (720 mg)" and "100 units/mL, 10 units"; any other pair is unsettled."""
    if len(strengths) == 2:
        first, second = strengths
        for each, whole in ((first, second), (second, first)):
            if quantity and each.times(quantity.low, quantity.high) == whole:
                return each, quantity, whole
            if not quantity and _is_concentration(each) and not _is_concentration(whole):
                return each, None, whole
    return None, quantity, None


def _dose(
    strength: Amount, strength_field: MedicationField, quantity: Amount, quantity_field: MedicationField, text: str
) -> Amount | None:
    unit, _, per = (strength.unit or "").partition("/")
    counted = quantity.unit is None or quantity.unit.startswith("{")
    if per and (per == quantity.unit or (counted and per.startswith("{"))):
        dose = strength._replace(unit=unit).times(quantity.low, quantity.high)
        # "10 g/15 mL" is stored as 0.6667 g/mL, of which 30 mL must be 20 g and not 20.001.
        is_rounded = _three_digits(strength.high) != strength.high
        return Amount(_three_digits(dose.low), _three_digits(dose.high), unit) if is_rounded else dose
    # Drops, spoonfuls and millilitres do not each hold the strength on the label.
    if per or unit == "%" or not counted or not re.match(rf"{{(?:{_FORM}|tbl|actuat)|$", quantity.unit or ""):
        return None
    before, after = _around([strength_field], text)
    if quantity.low == quantity.high == 1 or _TOTAL_AFTER.match(after) or _TOTAL_BEFORE.search(before):
        return strength
    first, second = sorted((strength_field, quantity_field), key=lambda field: field.begin)
    between = text[first.end : min(second.begin, first.end + _NEARBY)]
    if first is strength_field:
        # "1000 mg (2 tablets)" and "1000 mg as 2 tablets" may restate the dose.
        is_each = not re.search(r"[(\[=]\s*$|\b(?:as|i\.?e|or|is)\b", between, re.I)
    else:
        is_each = between.strip().lower() in ("of", "of the", "x")
    if is_each or _EACH_AFTER.match(after) or _FORM_AFTER.match(after):
        return strength.times(quantity.low, quantity.high)
    return None


def _times_a_day(frequencies: Sequence[MedicationField], text: str, in_pieces: bool) -> Amount | None:
    """Two schedules ("in the morning", "at night") may add up or repeat each other, so they settle nothing."""
    schedules = {
        (per_day, None if in_pieces else text[field.begin : field.end].lower())
        for field in frequencies
        if (per_day := _amount(field.perDayLow, field.perDayHigh, None)) or not field.asNeeded
    }
    return schedules.pop()[0] if len(schedules) == 1 else None


def _daily_dose(dose: Amount, per_day: Amount | None, has_schedule: bool) -> Amount | None:
    """An average over days without a dose would read as an instruction, so a weekly drug has none."""
    every_day = per_day is not None and per_day.low >= 1 and per_day.high <= MOST_DOSES_A_DAY
    if _is_daily_rate(dose):
        return dose._replace(unit=(dose.unit or "").rpartition("/")[0]) if every_day or not has_schedule else None
    if per_day and every_day and _PLAIN_AMOUNT.fullmatch(dose.unit or ""):
        return dose.times(per_day.low, per_day.high)
    return None


def _may_be_brief(durations: Sequence[MedicationField], days: float | None, text: str) -> bool:
    """Whether the course may end before a day's doses have been given."""
    if days is not None:
        return days < 1
    return any(_COUNTED_DOSES.search(text[field.begin : field.end]) for field in durations)


def _is_daily_rate(amount: Amount) -> bool:
    return (amount.unit or "").endswith(("/d", "/(24.h)"))


def _around(fields: Sequence[MedicationField], text: str) -> tuple[str, str]:
    begin, end = fields[0].begin, fields[-1].end
    return text[max(begin - _NEARBY, 0) : begin], text[end : end + _NEARBY]


def _is_concentration(amount: Amount) -> bool:
    return (amount.unit or "").endswith(("%", "/mL", "/L", "/g", "}"))


def _amount(low_text: str | None, high_text: str | None, unit: str | None) -> Amount | None:
    low = 0 if high_text and not low_text else number_of(low_text)
    high = low if high_text == low_text or not high_text else number_of(high_text)
    return None if low is None or high is None or high < low else Amount(low, high, unit or None)


def _only(values: Iterable[Value]) -> Value | None:
    distinct = set(values)
    return distinct.pop() if len(distinct) == 1 else None


def _three_digits(number: float) -> float:
    return _tidy(float(f"{number:.3g}"))


def _tidy(number: float) -> float:
    """Without the noise of binary fractions, and 40 rather than 40.0."""
    rounded = round(number, 6)
    return int(rounded) if rounded == int(rounded) else rounded
