"""The exceptions to the rule that every primitive feature reaches every output under its snake_case name."""

from collections.abc import Set
from typing import Any

from casflow.typesystems import (
    LAYERS,
    AdverseEvent,
    AdverseEventCase,
    Condition,
    Drug,
    Feature,
    FieldKind,
    IngredientState,
    MedicationField,
    Regimen,
    Status,
)
from casflow.typesystems.values import (
    Action,
    ActionTaken,
    Basis,
    Certainty,
    Change,
    Context,
    Doubt,
    Form,
    Measure,
    Outcome,
    Seriousness,
    Severity,
    State,
    Verdict,
)


def named(kind: type, names: str) -> set[Feature[Any]]:
    return {getattr(kind, name) for name in names.split()}


CASE_DETAILS = (
    AdverseEventCase.certainty,
    AdverseEventCase.severity,
    AdverseEventCase.serious,
    AdverseEventCase.outcome,
    AdverseEventCase.actionTaken,
)
RENAMED = {AdverseEventCase.number: "case"}

NUMBERS = (
    named(MedicationField, "low high perDayLow perDayHigh days")
    | named(Regimen, "strengthLow strengthHigh quantityLow quantityHigh doseLow doseHigh perDayLow perDayHigh days")
    | named(Regimen, "dailyDoseLow dailyDoseHigh")
)
"""Strings that are numbers."""

CLOSED_LISTS = {
    Drug.status: Status,
    Drug.action: Action,
    Drug.context: Context,
    MedicationField.kind: FieldKind,
    MedicationField.measure: Measure,
    IngredientState.status: Status,
    IngredientState.lastAction: Action,
    IngredientState.state: State,
    **dict(zip(CASE_DETAILS, (Certainty, Severity, Seriousness, Outcome, ActionTaken), strict=True)),
    IngredientState.change: Change,
    IngredientState.basis: Basis,
    Regimen.form: Form,
    AdverseEvent.verdict: Verdict,
    AdverseEventCase.verdict: Verdict,
    Regimen.doubt: Doubt,
}

_SOURCES = {kind.source for kind in LAYERS} | {Drug.cue, Condition.cue, MedicationField.parsed}
_SCORES = {kind.confidence for kind in LAYERS} | {Condition.negationStrength}
_PAIRING = named(AdverseEvent, "distance trigger triggerStrength negationStrength verdict")
_EVIDENCE = _SOURCES | _SCORES | _PAIRING
_CODING = named(Drug, "code otherCodes name ingredient isClass classes") | named(
    Condition, "code otherCodes name classes"
)
_FIELD_VALUES = named(MedicationField, "low high unit measure route perDayLow perDayHigh asNeeded days")
# Beside the conclusions these would say the same thing twice.
_REPEATED = _FIELD_VALUES | {
    Drug.ingredient,
    Regimen.entry,
    AdverseEventCase.ingredient,
    Drug.classes,
    Condition.classes,
}
_AMOUNTS = named(Regimen, "strengthLow strengthHigh strengthUnit quantityLow quantityHigh quantityUnit")
_AMOUNTS |= named(Regimen, "dailyDoseLow dailyDoseHigh dailyDoseUnit")
_DOSAGE = named(Regimen, "doseLow doseHigh doseUnit route perDayLow perDayHigh asNeeded days successive")
_DOSAGE |= named(Regimen, "form doubt superseded")
_STATE = named(IngredientState, "name code status lastAction state allergy change basis")
_ACROSS_NOTES = named(IngredientState, "drugFamilies completeList duringVisit")
_GROUPING = {IngredientState.drugClasses, AdverseEventCase.eventGroups}

LEFT_OUT: dict[str, Set[object]] = {
    "jsonl": set(),
    "medications": _REPEATED | _SOURCES | {MedicationField.confidence, Regimen.successive},
    "adverse_events": _REPEATED
    | _SOURCES
    | named(Condition, "name negationStrength confidence")
    | {Drug.confidence, Drug.isClass, AdverseEvent.verdict},
    "ingredients": _REPEATED
    | _EVIDENCE
    | (_CODING - {Drug.otherCodes})
    | named(Drug, "status action context")
    | named(Regimen, "successive superseded"),
    "omop": _REPEATED
    | _SOURCES
    | _PAIRING
    | {MedicationField.confidence, AdverseEvent.confidence, Condition.negationStrength}
    | {Drug.name, Drug.isClass, Regimen.successive, AdverseEventCase.name}
    | _ACROSS_NOTES
    | named(IngredientState, "code status allergy"),
    "fhir": _REPEATED
    | _EVIDENCE
    | _AMOUNTS
    | _ACROSS_NOTES
    | named(Drug, "name action context isClass")
    | named(Condition, "name historical")
    | {IngredientState.code, IngredientState.allergy, IngredientState.basis, Regimen.doubt, AdverseEventCase.number},
    # People edit the next two, and what a program derives would go stale there.
    "brat": _REPEATED
    | _EVIDENCE
    | _CODING
    | _AMOUNTS
    | _DOSAGE
    | _STATE
    | _ACROSS_NOTES
    | _GROUPING
    | named(AdverseEventCase, "name number")
    | {*CASE_DETAILS},
    "inception": _EVIDENCE | _CODING | _FIELD_VALUES,
    "consensus": _EVIDENCE,
}
"""For each output, the features that it deliberately lacks."""
