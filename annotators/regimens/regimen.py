"""What the fields of one entry say together. A value is None wherever it would be a guess."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from casflow.annotators.regimens.amounts import Amount, amount_of, only
from casflow.annotators.regimens.doses import Dose, Stated, dose_of
from casflow.annotators.regimens.wording import Wording
from casflow.annotators.shared.orders import DOSES, Kind
from casflow.pipeline.clinical.entries import Entry
from casflow.pipeline.clinical.numbers import number_of
from casflow.typesystems import MedicationField
from casflow.typesystems.values import Doubt, FieldKind

ONCE = Amount(1, 1, None)
# More often than this is a short burst ("every 5 minutes"), not a day's schedule.
MOST_DOSES_A_DAY = 12
# Without a unit these may count tablets ("Tylenol 2 q6h") or be a strength ("Coumadin 2 daily").
_POSSIBLE_COUNTS = (0.5, 1, 1.5, 2, 3, 4)
_NO_DOSES = (Kind.SUPPLY, Kind.REFILL, Kind.PACK, Kind.LEVEL, Kind.DATE)
_PLAIN_UNIT = re.compile(r"[^/%{]+(/(kg|m2))?")
_COUNTED_DOSES = re.compile(r"dose|\bx\s*\d+\s*$|times\s*$", re.I)
# An injection's route is only known not to be by mouth, so a more exact one takes its place.
_VAGUE_ROUTES = ("parenteral", "topical", "oral")


@dataclass
class Values:
    strength: Amount | None = None
    quantity: Amount | None = None
    dose: Amount | None = None
    route: str | None = None
    per_day: Amount | None = None
    as_needed: bool = False
    days: float | None = None
    daily_dose: Amount | None = None
    doubt: Doubt | None = None

    def withhold_dose(self, doubt: Doubt) -> None:
        self.dose = self.daily_dose = None
        self.doubt = self.doubt or doubt


def values_of(entry: Entry, wording: Wording, unlinked: set[Kind]) -> Values:
    """`unlinked` are the kinds of doses, schedules and numbers that the order has besides its fields."""
    frequencies = [field for field in entry.fields(FieldKind.FREQUENCY) if wording.kind_of(field) is not Kind.LIMIT]
    durations = entry.fields(FieldKind.DURATION)
    in_pieces = all(link.piece for link in entry.links.get(FieldKind.FREQUENCY, ()))
    dosages = [field for field in entry.fields(FieldKind.DOSAGE) if wording.kind_of(field) not in _NO_DOSES]
    stated, is_understood = _stated([*dosages, *(field for field in frequencies if field.measure)], wording)
    strength, quantity, dose, doubt = dose_of(stated) if stated else Dose()
    values = Values(strength, quantity, dose, _route(entry.fields(FieldKind.MODE)), doubt=doubt)
    values.as_needed = any(field.asNeeded for field in frequencies)
    values.days = only(number_of(field.days) for field in durations)
    if Kind.FREQUENCY not in unlinked and Kind.IRREGULAR not in wording.kinds:
        values.per_day = _times_a_day(frequencies, in_pieces)
    elif frequencies:
        values.doubt = values.doubt or Doubt.IRREGULAR_SCHEDULE

    if not is_understood:
        values.withhold_dose(Doubt.UNREAD_AMOUNT)
    elif dose and (not dose.low or any(map(wording.is_limit, entry.fields(FieldKind.DOSAGE)))):
        values.withhold_dose(Doubt.LIMIT)
    elif dose and (doubt := _doubt_about(dose, values, stated, bool(frequencies), wording, unlinked)):
        values.withhold_dose(doubt)
    elif dose and not (values.as_needed or values.doubt or any(map(wording.is_conditional, frequencies))):
        is_brief = Kind.CYCLE in wording.kinds or (values.per_day != ONCE and _may_be_brief(durations, values.days))
        has_schedule = bool(values.per_day or (frequencies and Kind.SPLIT not in wording.kinds))
        values.daily_dose = None if is_brief else _daily_dose(dose, values.per_day, has_schedule)
    return values


def _stated(dosages: Sequence[MedicationField], wording: Wording) -> tuple[list[Stated], bool]:
    """The amounts, and whether every field gave one."""
    stated = []
    for field in dosages:
        amount = amount_of(field.low, field.high, field.unit)
        is_told = field.measure or wording.kind_of(field) is Kind.COUNT
        if amount and (is_told or amount.unit or amount.high not in _POSSIBLE_COUNTS):
            stated.append(wording.stated(field, amount))
    return stated, len(stated) == len(dosages)


def _doubt_about(
    dose: Amount, values: Values, stated: list[Stated], is_scheduled: bool, wording: Wording, unlinked: set[Kind]
) -> Doubt | None:
    if Kind.STRAY in unlinked or not DOSES.isdisjoint(unlinked):
        return Doubt.UNEXPLAINED_NUMBER
    if Kind.SPLIT in wording.kinds and values.per_day != ONCE and not dose.is_daily_rate:
        return Doubt.DAILY_TOTAL
    is_product_alone = all(each.is_product for each in stated)
    if is_product_alone and (Kind.VARIABLE in wording.kinds or Kind.TAPER in wording.kinds or not is_scheduled):
        return Doubt.NO_DIRECTIONS
    return None


def _route(modes: Sequence[MedicationField]) -> str | None:
    routes = {field.route for field in modes if field.route}
    for vague in _VAGUE_ROUTES if len(routes) > 1 else ():
        if vague != "oral" or routes & {"inhaled", "sublingual", "buccal"}:
            routes = routes - {vague} or routes
    return only(routes)


def _times_a_day(frequencies: Sequence[MedicationField], in_pieces: bool) -> Amount | None:
    """Two schedules ("in the morning", "at night") may add up or repeat each other, so they settle nothing."""
    schedules = {
        (per_day, None if in_pieces else field.get_covered_text().lower())
        for field in frequencies
        if (per_day := amount_of(field.perDayLow, field.perDayHigh, None)) or not field.asNeeded
    }
    return schedules.pop()[0] if len(schedules) == 1 else None


def _daily_dose(dose: Amount, per_day: Amount | None, has_schedule: bool) -> Amount | None:
    """An average over days without a dose would read as an instruction, so a weekly drug has none."""
    every_day = per_day is not None and per_day.low >= 1 and per_day.high <= MOST_DOSES_A_DAY
    if dose.is_daily_rate:
        return dose._replace(unit=(dose.unit or "").rpartition("/")[0]) if every_day or not has_schedule else None
    if per_day and every_day and _PLAIN_UNIT.fullmatch(dose.unit or ""):
        return dose.times(per_day.low, per_day.high)
    return None


def _may_be_brief(durations: Sequence[MedicationField], days: float | None) -> bool:
    """Whether the course may end before a day's doses have been given."""
    if days is not None:
        return days < 1
    return any(_COUNTED_DOSES.search(field.get_covered_text()) for field in durations)
