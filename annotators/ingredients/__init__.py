import re

from casflow.pipeline import Annotator, Cas
from casflow.pipeline.clinical.conclusions import array_of
from casflow.pipeline.clinical.entries import Entry, causal_links, entries_by_drug
from casflow.pipeline.clinical.evidence import ingredient_name
from casflow.typesystems import Drug, FieldKind, IngredientState, Section, Status, status_of
from casflow.typesystems.values import ENDING_ACTIONS, Action, Context, State

_DISCHARGE_LISTS = ("discharge_medications", "new_medications", "changed_medications")
_HISTORIES = ("present_illness", "past_history", "social_history", "procedure")
_FROM = re.compile(r"\b(?:from|was|previously)\W*$", re.I)


class IngredientResolver(Annotator):
    """Decides for each ingredient whether the note leaves the patient on it, and on which regimen."""

    reads = (Drug,)
    writes = (IngredientState,)

    def process(self, cas: Cas) -> None:
        ingredients: dict[str, list[Drug]] = {}
        for drug in cas.select(Drug):
            ingredients.setdefault(ingredient_name(drug), []).append(drug)
        for state in cas.select(IngredientState):
            ingredients.pop(state.name or "", None)
        entries, sections = entries_by_drug(cas), cas.select(Section)
        places = {id(drug): each.category for each in sections for drug in cas.select_covered(Drug, each)}
        has_full_list = "discharge_medications" in places.values()
        has_procedure = any(section.category == "procedure" for section in sections)
        blamed = {id(event.Governor) for event in causal_links(cas)}
        for name, mentions in ingredients.items():
            given = [drug for drug in mentions if status_of(drug) == Status.GIVEN]
            at_discharge = [drug for drug in given if places.get(id(drug)) in _DISCHARGE_LISTS]
            steps: list[Entry] = []
            for drug in at_discharge or given:
                steps = _later_regimen(steps, entries[id(drug)], cas.text)
            # Notes often leave it unsaid that a drug which did harm was stopped.
            is_open = not has_full_list and blamed.isdisjoint(map(id, given))
            is_ongoing = is_open and any(_is_ongoing(entries[id(d)], places.get(id(d)), has_procedure) for d in given)
            state = cas.create(IngredientState, begin=mentions[-1].begin, end=mentions[-1].end, name=name)
            state.code = next((drug.code for drug in mentions if drug.code), None)
            state.allergy = any(drug.status == Status.ALLERGY for drug in mentions)
            state.status = Status.GIVEN if given else Status.ALLERGY if state.allergy else mentions[0].status
            state.lastAction = next(
                (d.action for d in mentions[::-1] if d.action and d.status != Status.NOT_GIVEN), None
            )
            state.state = _state(state, at_discharge, is_ongoing and mentions[-1].status != Status.NOT_GIVEN)
            state.mentions = array_of(cas, mentions)
            state.regimens = array_of(cas, [step.regimen for step in steps if step.regimen])


def _is_ongoing(entries: list[Entry], section: str | None, has_procedure: bool) -> bool:
    """Whether a mention lists or starts a drug now, rather than in the past or for the length of a procedure."""
    if section == "past_medications":
        return False
    if (drug := entries[0].drug).context != Context.LIST:
        return drug.action in (Action.STARTED, Action.CHANGED) and section not in _HISTORIES
    is_scheduled = any(FieldKind.FREQUENCY in entry.links for entry in entries)
    return is_scheduled or not has_procedure or section == "home_medications"


def _later_regimen(earlier: list[Entry], entries: list[Entry], text: str) -> list[Entry]:
    """A passing "IV Lasix" leaves the stated dose standing, but a change to an unstated dose does not."""
    is_changed = entries[0].drug.action == Action.CHANGED
    entries = [entry for entry in entries if entry.sig]
    if len(entries) > 1 or is_changed:
        entries = [entry for entry in entries if not _is_former(entry, text)]
    if is_changed or any(entry.fields(FieldKind.DOSAGE, FieldKind.FREQUENCY) for entry in entries):
        return entries
    return earlier or entries


def _is_former(entry: Entry, text: str) -> bool:
    """Whether it is the 20 mg of "raised to 40 mg from 20 mg"."""
    return any(_FROM.search(text[max(each.begin - 15, 0) : each.begin]) for each in entry.fields(FieldKind.DOSAGE))


def _state(ingredient: IngredientState, at_discharge: list[Drug], is_ongoing: bool) -> State | None:
    ends_at_discharge = any(drug.action in ENDING_ACTIONS for drug in at_discharge)
    if ingredient.status != Status.GIVEN:
        return State.NOT_CURRENT
    if ingredient.lastAction in ENDING_ACTIONS:
        # Held on the ward yet listed at discharge: it was resumed, or we missed the list's own "on hold".
        return None if at_discharge and not ends_at_discharge else State.NOT_CURRENT
    return State.CURRENT if (at_discharge or is_ongoing) and not (ingredient.allergy or ends_at_discharge) else None
