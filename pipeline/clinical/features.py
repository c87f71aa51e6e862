"""The features that files hold: every primitive one, under its snake_case name, but for the exceptions here."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from casflow.pipeline.cas import TypeSystem, clinical_typesystem
from casflow.pipeline.cas.declarations import TypeDeclaration
from casflow.typesystems import (
    AdverseEventCase,
    Drug,
    Feature,
    FeatureStructure,
    FieldKind,
    MedicationField,
    Regimen,
    Status,
)
from casflow.typesystems.values import Action, Context

Cell = str | int | float | bool | None

RENAMED = {AdverseEventCase.number: "case"}
NUMBERS = {
    MedicationField: ("low", "high", "perDayLow", "perDayHigh", "days"),
    Regimen: (
        *(
            amount + end
            for amount in ("strength", "quantity", "dose", "perDay", "dailyDose")
            for end in ("Low", "High")
        ),
        "days",
    ),
}
"""Strings that are numbers."""
CLOSED_LISTS = {Drug.status: Status, Drug.action: Action, Drug.context: Context, MedicationField.kind: FieldKind}
EVIDENCE = ("source", "confidence", "cue", "distance", "trigger", "triggerStrength", "negationStrength")
"""These say how a program decided, so people do not vote on them."""

_KINDS = {"String": str, "Integer": int, "Float": float, "Boolean": bool}


class Exported(NamedTuple):
    """A feature as files hold it."""

    name: str
    key: str
    kind: type
    is_numeral: bool
    """Whether the CAS holds the number as a string."""
    choices: tuple[str, ...]

    def of(self, structure: object) -> Cell:
        """Its value; None where it is blank or there is no structure."""
        value = getattr(structure, self.name, None)
        if self.kind is bool:
            return None if structure is None else bool(value)
        return None if value in (None, "") else number_of(value) if self.is_numeral else value


def features_of(kind: type[FeatureStructure], typesystem: TypeSystem | None = None) -> dict[str, Exported]:
    """By name, in the order of the type system, which is casflow's own unless one is given."""
    return _features(kind, (typesystem or clinical_typesystem()).declarations[kind.type_name])


def exported(feature: Feature[Any]) -> Exported:
    return features_of(feature.owner)[feature.name]


@lru_cache(maxsize=64)
def _features(kind: type[FeatureStructure], declaration: TypeDeclaration) -> dict[str, Exported]:
    features = {}
    for declared in declaration.features:
        if primitive := _KINDS.get(declared.range.removeprefix("uima.cas.")):
            name, is_numeral = declared.name, declared.name in NUMBERS.get(kind, ())
            handle: Any = getattr(kind, name, None)
            key = RENAMED.get(handle) or re.sub(r"(?<=[a-z\d])(?=[A-Z])", "_", name).lower()
            choices = tuple(CLOSED_LISTS.get(handle, ()))
            features[name] = Exported(name, key, float if is_numeral else primitive, is_numeral, choices)
    return features


def number_of(text: str | None) -> float | int | None:
    """The value of a normalised number; None where it is blank, or a person typed something else."""
    whole, _, decimals = (text or "").strip().partition(".")
    if not (whole + decimals).isdecimal() or len(whole) > 15:
        return None
    return float(f"{whole}.{decimals}") if decimals else int(whole)


def score_of(value: float | None) -> float | None:
    """The same whether or not Java UIMA has made it a 32-bit float, or 0 for want of one."""
    return round(value, 3) if value else None
