"""FHIR's data types: concepts, quantities, timings and dosages."""

import re
from typing import Any

from casflow.pipeline.clinical.entries import Entry
from casflow.pipeline.clinical.numbers import number_of
from casflow.pipeline.exchange.fhir.units import quantity
from casflow.typesystems import FieldKind, Regimen

Element = dict[str, Any]

# Code prefixes, with the URI by which FHIR knows the system and whether its codes include the prefix.
CODE_SYSTEMS = {
    "ATC": ("http://www.whocc.no/atc", False),
    "DRUGBANK": ("https://www.drugbank.ca", False),
    "HP": ("http://human-phenotype-ontology.org", True),
    "ICD10CM": ("http://hl7.org/fhir/sid/icd-10-cm", False),
    "MEDDRA": ("https://www.meddra.org", False),
    "MESH": ("https://www.nlm.nih.gov/mesh", False),
    "MONDO": ("http://purl.obolibrary.org/obo/mondo.owl", True),
    "RXNORM": ("http://www.nlm.nih.gov/research/umls/rxnorm", False),
    "SNOMED": ("http://snomed.info/sct", False),
    "SNOMEDCT_US": ("http://snomed.info/sct", False),
    "UMLS": ("http://terminology.hl7.org/CodeSystem/umls", False),
}
_CONTROL = re.compile(r"[\x00-\x1f\ud800-\udfff]")


def pruned(value: Any) -> Any:
    """Without what FHIR forbids: nulls, empty values, and control characters."""
    if isinstance(value, dict):
        return {key: kept for key, item in value.items() if (kept := pruned(item)) not in (None, "", [], {})}
    if isinstance(value, list):
        return [kept for item in value if (kept := pruned(item))]
    return _CONTROL.sub(" ", value).strip() if isinstance(value, str) else value


def concept(text: str, *codes: str) -> Element:
    """A code of a system that FHIR has no name for is left out."""
    codings = []
    for code in codes:
        prefix, _, local = code.partition(":")
        if prefix.upper() in CODE_SYSTEMS and local.strip():
            system, keeps_prefix = CODE_SYSTEMS[prefix.upper()]
            codings.append({"system": system, "code": code if keeps_prefix else local})
    return {"coding": codings, "text": text}


def hl7_concept(system: str, code: str) -> Element:
    return {"coding": [{"system": f"http://terminology.hl7.org/CodeSystem/{system}", "code": code}]}


def dosage(entry: Entry, regimen: Regimen, text: str, sequence: int | None) -> Element:
    bounds = quantity(days, "d") if (days := number_of(regimen.days)) else None
    repeat = _repeat(number_of(regimen.perDayLow) or 0, number_of(regimen.perDayHigh) or 0)
    return {
        "sequence": sequence,
        "text": text,
        "timing": {"repeat": {"boundsDuration": bounds, **repeat}},
        "asNeededBoolean": regimen.asNeeded or None,
        "route": {"text": regimen.route or entry.wording(FieldKind.MODE)},
        "doseAndRate": [_dose_and_rate(number_of(regimen.doseLow), number_of(regimen.doseHigh), regimen.doseUnit)],
    }


def _dose_and_rate(low: float | None, high: float | None, unit: str | None) -> Element:
    if not (low and high):
        return {}
    name = "rate" if re.search(r"/(?:min|h|d|wk|\(24\.h\))$", unit or "") else "dose"
    if low == high:
        return {f"{name}Quantity": quantity(low, unit)}
    return {f"{name}Range": {"low": quantity(low, unit), "high": quantity(high, unit)}}


def _repeat(low: float, high: float) -> Element:
    """Whole times a day or a week, or once in whole days; nothing for a burst such as every five minutes."""
    if not 0 < low <= high <= 24:
        return {}
    for days, unit in ((1, "d"), (7, "wk")):
        fewest, most = _whole(low * days), _whole(high * days)
        if fewest and most and (unit == "d" or most < 7):
            return {
                "frequency": fewest,
                "frequencyMax": most if most > fewest else None,
                "period": 1,
                "periodUnit": unit,
            }
    if (shortest := _whole(1 / high)) and (longest := _whole(1 / low)) and longest <= 31:
        return {
            "frequency": 1,
            "period": shortest,
            "periodMax": longest if longest > shortest else None,
            "periodUnit": "d",
        }
    return {}


def _whole(number: float) -> int | None:
    """Times a day are stored rounded, so a weekly dose comes back as nearly, not exactly, one in seven days."""
    return round(number) if abs(number - round(number)) <= 0.011 * number else None
