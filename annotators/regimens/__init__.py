from decimal import Decimal
from typing import Any

from casflow.annotators.regimens.reading import Reading, reading_of
from casflow.pipeline import Annotator, Cas
from casflow.pipeline.clinical.entries import SIG_KINDS, entries_by_drug
from casflow.typesystems import Drug, FieldKind, Regimen, Status, status_of


class RegimenReader(Annotator):
    """Works out the dose, schedule and daily dose of each entry of a given drug. What would be a guess stays blank."""

    reads = (Drug,)
    writes = (Regimen,)

    def process(self, cas: Cas) -> None:
        concluded = {id(regimen.drug) for regimen in cas.select(Regimen)}
        for entries in entries_by_drug(cas).values():
            if status_of(drug := entries[0].drug) != Status.GIVEN or not entries[0].links or id(drug) in concluded:
                continue
            successive = any(FieldKind.DURATION in entry.links for entry in entries[:-1])
            schedules = {entry.wording(FieldKind.FREQUENCY) for entry in entries} - {""}
            for entry in entries:
                reading = reading_of(entry, cas.text)
                if len(schedules) > 1 and not successive:
                    # In "40 mg in the morning and 20 mg at night", neither is the day's dose.
                    reading = reading._replace(daily_dose=None)
                parts = [drug, *entry.fields(*SIG_KINDS)]
                span: dict[str, Any] = {
                    "begin": min(part.begin for part in parts),
                    "end": max(part.end for part in parts),
                }
                cas.create(Regimen, drug=drug, entry=entry.number, successive=successive, **span | _features(reading))


def _features(reading: Reading) -> dict[str, Any]:
    features = {"route": reading.route, "asNeeded": reading.as_needed, "days": _numeral(reading.days)}
    amounts = {"strength": reading.strength, "quantity": reading.quantity, "dose": reading.dose}
    for name, amount in (amounts | {"perDay": reading.per_day, "dailyDose": reading.daily_dose}).items():
        if amount:
            features |= {f"{name}Low": _numeral(amount.low or None), f"{name}High": _numeral(amount.high)}
            features |= {f"{name}Unit": amount.unit} if amount.unit else {}
    return features


def _numeral(number: float | None) -> str | None:
    """Never with an exponent."""
    return None if number is None else f"{Decimal(str(number)):f}"
