"""The three tables: their columns, and their rows for one note."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from casflow.pipeline.clinical.evidence import distinct
from casflow.pipeline.clinical.findings import NO_REGIMEN, Findings, score_of, status_of
from casflow.pipeline.clinical.regimen import Amount, Regimen
from casflow.typesystems import CONDITION_FLAGS

Cell = str | int | float | bool | None
Row = tuple[Cell, ...]
Columns = dict[str, type]


class Table(NamedTuple):
    """Every table opens with the document and its carried columns, which `columns` and `rows` leave out."""

    columns: Columns
    rows: Callable[[Findings], Iterator[Row]]

    def headings(self, carried: Sequence[str]) -> list[str]:
        """A carried column that is named like one of ours gets a prefix."""
        taken = {"document", *self.columns, *carried}
        renamed = []
        for name in carried:
            if name == "document" or name in self.columns:
                while name in taken:
                    name = f"note_{name}"
                taken.add(name)
            renamed.append(name)
        return ["document", *renamed, *self.columns]


def _columns(kind: type, names: str) -> Columns:
    return dict.fromkeys(names.split(), kind)


def _amount_columns(name: str) -> Columns:
    return {f"{name}_low": float, f"{name}_high": float, f"{name}_unit": str}


REGIMEN_COLUMNS = (
    _amount_columns("strength")
    | _amount_columns("quantity")
    | {"route": str, "per_day_low": float, "per_day_high": float, "as_needed": bool, "days": float}
    | _amount_columns("daily_dose")
)


def _amount_cells(amount: Amount | None) -> Row:
    return (amount.low or None, amount.high, amount.unit) if amount else (None, None, None)


def regimen_cells(regimen: Regimen) -> Row:
    return (
        *_amount_cells(regimen.strength),
        *_amount_cells(regimen.quantity),
        regimen.route,
        *_amount_cells(regimen.per_day)[:2],
        regimen.as_needed,
        regimen.days,
        *_amount_cells(regimen.daily_dose),
    )


_MEDICATION_COLUMNS = (
    _columns(str, "drug ingredient status action last_action dosage mode frequency duration reason")
    | REGIMEN_COLUMNS
    | _columns(str, "context name code")
    | _columns(int, "begin end entry")
    | {"confidence": float, "sentence": str}
)


def _medications(findings: Findings) -> Iterator[Row]:
    evidence = findings.evidence
    for drug in findings.drugs:
        if drug.status == "allergy":
            continue
        ingredient, status = findings.ingredient_of(drug), status_of(drug)
        for entry in findings.entries_of(drug):
            yield (
                evidence.words(drug),
                ingredient.name,
                status,
                drug.action or None,
                ingredient.action,
                *map(entry.wording.get, ("dosage", "mode", "frequency", "duration", "reason")),
                *regimen_cells(entry.regimen),
                drug.context or None,
                drug.name or None,
                drug.code or None,
                drug.begin,
                drug.end,
                entry.number,
                score_of(drug.confidence),
                evidence.sentence(drug),
            )


_EVENT_COLUMNS = (
    _columns(str, "event event_name event_code")
    | _columns(int, "event_begin event_end")
    | dict.fromkeys(CONDITION_FLAGS, bool)
    | {"distance": int, "trigger": str}
    | _columns(float, "trigger_strength negation_strength confidence")
)
_PAIR_COLUMNS = (
    _columns(str, "drug ingredient status action context drug_name drug_code")
    | _columns(int, "drug_begin drug_end")
    | _EVENT_COLUMNS
    | {"sentence": str}
)


def _adverse_events(findings: Findings) -> Iterator[Row]:
    evidence = findings.evidence
    for drug, condition, relation in findings.pairs:
        drug_cells = (
            evidence.words(drug),
            findings.ingredient_of(drug).name,
            status_of(drug),
            *(value or None for value in (drug.action, drug.context, drug.name, drug.code)),
            drug.begin,
            drug.end,
        )
        if condition is None or relation is None:
            yield (*drug_cells, *[None] * len(_EVENT_COLUMNS), evidence.sentence(drug))
            continue
        yield (
            *drug_cells,
            evidence.words(condition),
            findings.event_name(condition),
            condition.code or None,
            condition.begin,
            condition.end,
            *(bool(getattr(condition, flag)) for flag in CONDITION_FLAGS),
            relation.distance or evidence.sentences_apart(drug, condition),
            relation.trigger or None,
            score_of(relation.triggerStrength) or 0.0,
            score_of(relation.negationStrength) or 0.0,
            score_of(relation.confidence),
            evidence.passage(drug, condition),
        )


_INGREDIENT_COLUMNS = (
    _columns(str, "ingredient written_as status last_action")
    | {"current": bool, "allergy": bool, "regimen": str}
    | REGIMEN_COLUMNS
    | _columns(str, "reasons adverse_events code")
    | {"mentions": int}
)


def _ingredients(findings: Findings) -> Iterator[Row]:
    events: dict[str, list[str]] = {}
    for drug, condition, _ in findings.pairs:
        if condition is not None:
            events.setdefault(findings.ingredient_of(drug).name, []).append(findings.event_name(condition))
    for ingredient in findings.ingredients.values():
        mentions, steps = ingredient.mentions, ingredient.entries
        yield (
            ingredient.name,
            "; ".join(distinct(map(findings.evidence.words, mentions))),
            ingredient.status,
            ingredient.action,
            ingredient.current,
            any(drug.status == "allergy" for drug in mentions),
            " | ".join([entry.sig for entry in steps]) or None,
            *regimen_cells(steps[0].regimen if len(steps) == 1 else NO_REGIMEN),
            "; ".join(findings.reasons_for(ingredient)) or None,
            "; ".join(distinct(events.get(ingredient.name, ()))) or None,
            ingredient.code,
            len(mentions),
        )


TABLES = {
    "medications": Table(_MEDICATION_COLUMNS, _medications),
    "adverse_events": Table(_PAIR_COLUMNS, _adverse_events),
    "ingredients": Table(_INGREDIENT_COLUMNS, _ingredients),
}
