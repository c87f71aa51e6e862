"""Features that FHIR has no element for, as extensions."""

from collections.abc import Iterable, Mapping
from typing import Any

from casflow.pipeline.cas import TypeSystem
from casflow.pipeline.clinical.exported import Exported, Kind, filled_values, further_features, per_typesystem
from casflow.pipeline.clinical.features import named
from casflow.typesystems import (
    AdverseEvent,
    AdverseEventCase,
    Condition,
    Drug,
    IngredientState,
    MedicationField,
    Regimen,
)

# FHIR names an extension by a URL. This one is only a name: nothing can ever answer under ".invalid".
BASE_URL = "http://casflow.invalid/fhir/StructureDefinition/"
_ELEMENTS = {str: "valueString", bool: "valueBoolean", int: "valueInteger", float: "valueDecimal"}
_KINDS = (IngredientState, Regimen, AdverseEventCase, AdverseEvent, Condition, Drug, MedicationField)
_IN_ELEMENTS = (
    {Drug.code, Drug.otherCodes, Drug.status, MedicationField.kind, AdverseEventCase.name}
    | named(Regimen, "doseLow doseHigh doseUnit route perDayLow perDayHigh asNeeded days successive")
    | named(IngredientState, "name status lastAction state")
    | named(Condition, "code otherCodes negated uncertain hypothetical family")
)


def extensions(typesystem: TypeSystem, holders: Mapping[Kind, Iterable[object]]) -> list[dict[str, Any]]:
    """`holders` has the annotations of each type that a resource or element stands for."""
    features = _features(typesystem)
    values = filled_values(features, holders)
    return [
        {"url": BASE_URL + each.key, _ELEMENTS[each.kind]: values[each.key]} for each in features if each.key in values
    ]


@per_typesystem
def _features(typesystem: TypeSystem) -> list[Exported]:
    return further_features(_KINDS, "fhir", typesystem, _IN_ELEMENTS)
