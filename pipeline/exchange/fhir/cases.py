"""The details of a harm in the codes of FHIR's AdverseEvent."""

from collections.abc import Sequence

from casflow.pipeline.exchange.fhir.elements import Element, hl7_concept
from casflow.typesystems import AdverseEventCase
from casflow.typesystems.values import Outcome, Seriousness, Severity

# Each runs from the least to the worst.
_CODES: dict[tuple[str, str], dict[str, str]] = {
    ("seriousness", "serious"): {
        Seriousness.HOSPITALISATION: "SeriousResultsInHospitalization",
        Seriousness.LIFE_THREATENING: "SeriousIsLifeThreatening",
        Seriousness.DEATH: "SeriousResultsInDeath",
    },
    ("severity", "severity"): {severity: severity.value for severity in Severity},
    ("outcome", "outcome"): {
        Outcome.RECOVERED: "resolved",
        Outcome.RECOVERING: "recovering",
        Outcome.NOT_RECOVERED: "ongoing",
        Outcome.FATAL: "fatal",
    },
}


def case_elements(cases: Sequence[AdverseEventCase]) -> dict[str, Element]:
    """The worst seriousness, severity and outcome among the cases of one harm."""
    return {
        element: hl7_concept(f"adverse-event-{element}", code)
        for (element, feature), codes in _CODES.items()
        for value, code in codes.items()
        if any(getattr(case, feature) == value for case in cases)
    }
