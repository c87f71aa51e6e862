"""A note's findings in a few worded columns, for the terminal, the notebook and the review page."""

from casflow.pipeline.clinical.findings import ENDING_ACTIONS, Entry, Findings, score_of, status_of
from casflow.typesystems import CONDITION_FLAGS, FIELD_KINDS

Lines = list[dict[str, str]]


def summary_tables(findings: Findings) -> dict[str, Lines]:
    return {"Medications": medication_lines(findings), "Adverse drug events and allergies": _event_lines(findings)}


def medication_lines(findings: Findings) -> Lines:
    """By ingredient. A mention that adds nothing to another of its ingredient is left out."""
    lines = []
    for ingredient in findings.ingredients.values():
        mentions = [drug for drug in ingredient.mentions if status_of(drug) == ingredient.status != "allergy"]
        entries = [entry for drug in mentions for entry in findings.entries_of(drug)]
        telling = {
            (entry.drug.action, *entry.wording.items()): entry
            for entry in entries
            if entry.wording or entry.drug.action
        }
        for entry in telling.values() or entries[:1]:
            fields = {kind.capitalize(): entry.wording.get(kind, "") for kind in FIELD_KINDS}
            lines.append(
                {
                    "Drug": findings.evidence.words(entry.drug),
                    "Status": _state(entry, ingredient.action if ingredient.current is False else None),
                }
                | fields
            )
    return _without_blank_columns(lines)


def _event_lines(findings: Findings) -> Lines:
    lines = []
    for drug, condition, relation in findings.pairs:
        flags = [flag for flag in CONDITION_FLAGS if condition and getattr(condition, flag)]
        status = status_of(drug).replace("_", " ")
        confidence = score_of(relation.confidence) if relation else None
        lines.append(
            {
                "Drug": findings.evidence.words(drug),
                "Event": findings.evidence.words(condition) if condition else "none stated",
                "Status": ", ".join([drug.action or status if status == "given" else status, *flags]),
                "Confidence": f"{confidence:.2f}" if confidence else "",
                "Evidence": findings.evidence.passage(drug, condition or drug),
            }
        )
    return _without_blank_columns(lines)


def _state(entry: Entry, last_action: str | None) -> str:
    drug = entry.drug
    if status_of(drug) != "given":
        return status_of(drug).replace("_", " ")
    if last_action in ENDING_ACTIONS and drug.action != last_action:
        return f"{drug.action or 'given'}, then {last_action}"
    return drug.action or "given"


def _without_blank_columns(lines: Lines) -> Lines:
    filled = {heading for line in lines for heading, cell in line.items() if cell} | {"Drug", "Status"}
    return [{heading: cell for heading, cell in line.items() if heading in filled} for line in lines]
