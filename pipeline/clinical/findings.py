"""A note's annotations, joined up into entries, ingredients and drug-event pairs."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from casflow.pipeline.cas import Cas, fold
from casflow.pipeline.clinical.evidence import Evidence, distinct
from casflow.pipeline.clinical.regimen import Regimen, regimen_of
from casflow.typesystems import AdverseEvent, Condition, Drug, FieldLink, MedicationField, Section

NO_REGIMEN = Regimen()
ENDING_ACTIONS = ("stopped", "held")
_DISCHARGE_LISTS = ("discharge_medications", "new_medications", "changed_medications")
_HISTORIES = ("present_illness", "past_history", "social_history", "procedure")
_FROM = re.compile(r"\b(?:from|was|previously)\W*$", re.I)


def status_of(drug: Drug) -> str:
    return drug.status or "given"


def score_of(value: float | None) -> float | None:
    """The same whether or not Java UIMA has made it a 32-bit float, or 0 for want of one."""
    return round(value, 3) if value else None


class Entry(NamedTuple):
    """One mention of a drug with one regimen. A taper is several entries of one mention."""

    drug: Drug
    number: int
    fields: dict[str, list[MedicationField]]
    wording: dict[str, str]
    """By kind of field, as the note has it."""
    regimen: Regimen

    @property
    def sig(self) -> str:
        return " ".join(filter(None, map(self.wording.get, ("dosage", "mode", "frequency", "duration"))))


@dataclass
class Ingredient:
    """All that one note says of one ingredient."""

    name: str
    mentions: list[Drug] = field(default_factory=list)
    action: str | None = None
    """The last one stated."""
    entries: Sequence[Entry] = ()
    """The steps of its regimen at discharge, or else of the last regimen stated."""
    current: bool | None = None
    """Whether the note leaves the patient on it; None where the note does not settle that."""

    @cached_property
    def status(self) -> str:
        statuses = [status_of(drug) for drug in self.mentions]
        return "given" if "given" in statuses else "allergy" if "allergy" in statuses else statuses[0]

    @cached_property
    def code(self) -> str | None:
        return next((drug.code for drug in self.mentions if drug.code), None)


class Pair(NamedTuple):
    """A drug and what it caused. An allergy with no stated reaction has neither condition nor relation."""

    drug: Drug
    condition: Condition | None = None
    relation: AdverseEvent | None = None


class Findings:
    """Links with a missing or wrong end, which an annotation tool lets people make, are passed over."""

    def __init__(self, cas: Cas) -> None:
        self.cas = cas
        self.document = cas.document_id
        self.evidence = Evidence(cas)
        self.drugs = cas.select(Drug)
        self._ingredient_names = {
            id(drug): (drug.ingredient or drug.name or fold(self.evidence.words(drug))).lower() for drug in self.drugs
        }

    def ingredient_of(self, drug: Drug) -> Ingredient:
        return self.ingredients[self._ingredient_names[id(drug)]]

    def event_name(self, condition: Condition) -> str:
        """The name under which the mentions of an event are counted together."""
        return (condition.name or fold(self.evidence.words(condition))).lower()

    def entries_of(self, drug: Drug) -> list[Entry]:
        return self._entries[id(drug)]

    def reasons_for(self, ingredient: Ingredient) -> list[str]:
        entries = [entry for drug in ingredient.mentions for entry in self.entries_of(drug)]
        return distinct([self.evidence.words(field) for entry in entries for field in entry.fields.get("reason", ())])

    @cached_property
    def ingredients(self) -> dict[str, Ingredient]:
        ingredients: dict[str, Ingredient] = {}
        for drug in self.drugs:
            name = self._ingredient_names[id(drug)]
            (ingredients.get(name) or ingredients.setdefault(name, Ingredient(name))).mentions.append(drug)
        sections = self.cas.select(Section) if self.drugs else []
        places = {id(drug): each.category for each in sections for drug in self.cas.select_covered(Drug, each)}
        has_full_list = "discharge_medications" in places.values()
        has_procedure = any(section.category == "procedure" for section in sections)
        blamed = {id(pair.drug) for pair in self.pairs}
        for ingredient in ingredients.values():
            given = [drug for drug in ingredient.mentions if status_of(drug) == "given"]
            at_discharge = [drug for drug in given if places.get(id(drug)) in _DISCHARGE_LISTS]
            for drug in ingredient.mentions:
                if drug.action and drug.status != "not_given":
                    ingredient.action = drug.action
            for drug in at_discharge or given:
                ingredient.entries = self._later_regimen(ingredient.entries, drug)
            # Notes often leave it unsaid that a drug which did harm was stopped.
            is_open = not has_full_list and blamed.isdisjoint(map(id, given))
            is_ongoing = is_open and any(self._is_ongoing(drug, places.get(id(drug)), has_procedure) for drug in given)
            ingredient.current = _is_current(ingredient, at_discharge, is_ongoing)
        return ingredients

    @cached_property
    def pairs(self) -> list[Pair]:
        relations = self.cas.select(AdverseEvent)
        conditions = set(map(id, self.cas.select(Condition))) if relations else set()
        pairs = [
            Pair(relation.Governor, relation.Dependent, relation)
            for relation in relations
            if id(relation.Governor) in self._ingredient_names and id(relation.Dependent) in conditions
        ]
        with_reaction = {id(pair.drug) for pair in pairs}
        pairs += [Pair(drug) for drug in self.drugs if drug.status == "allergy" and id(drug) not in with_reaction]
        return sorted(pairs, key=lambda pair: pair.drug.begin)

    def _is_ongoing(self, drug: Drug, section: str | None, has_procedure: bool) -> bool:
        """Whether a mention lists or starts a drug now, rather than in the past or for the length of a procedure."""
        if section == "past_medications":
            return False
        if drug.context != "list":
            return drug.action in ("started", "changed") and section not in _HISTORIES
        is_scheduled = any("frequency" in entry.fields for entry in self.entries_of(drug))
        return is_scheduled or not has_procedure or section == "home_medications"

    def _later_regimen(self, earlier: Sequence[Entry], drug: Drug) -> Sequence[Entry]:
        """A passing "IV Lasix" leaves the stated dose standing, but a change to an unstated dose does not."""
        entries = [entry for entry in self.entries_of(drug) if entry.sig]
        if len(entries) > 1 or drug.action == "changed":
            entries = [entry for entry in entries if not self._is_former(entry)]
        if drug.action == "changed" or any(map(_has_dose_or_schedule, entries)):
            return entries
        return earlier or entries

    def _is_former(self, entry: Entry) -> bool:
        """The 20 mg of "raised to 40 mg from 20 mg"."""
        dosages = entry.fields.get("dosage", ())
        return any(_FROM.search(self.cas.text[max(dosage.begin - 15, 0) : dosage.begin]) for dosage in dosages)

    @cached_property
    def _entries(self) -> dict[int, list[Entry]]:
        links: dict[int, dict[int, list[FieldLink]]] = {id(drug): {} for drug in self.drugs}
        fields = {id(field) for field in self.cas.select(MedicationField) if field.kind}
        for link in self.cas.select(FieldLink):
            if id(link.Governor) in links and id(link.Dependent) in fields:
                links[id(link.Governor)].setdefault(link.entry or 1, []).append(link)
        return {id(drug): self._steps(drug, links[id(drug)]) for drug in self.drugs}

    def _steps(self, drug: Drug, links: dict[int, list[FieldLink]]) -> list[Entry]:
        entries = [self._entry(drug, number, own) for number, own in sorted(links.items())]
        schedules = {entry.wording.get("frequency") for entry in entries} - {None}
        if len(schedules) > 1 and not are_successive(entries):
            # In "40 mg in the morning and 20 mg at night", neither is the day's dose.
            return [entry._replace(regimen=entry.regimen._replace(daily_dose=None)) for entry in entries]
        return entries or [Entry(drug, 1, {}, {}, NO_REGIMEN)]

    def _entry(self, drug: Drug, number: int, links: list[FieldLink]) -> Entry:
        fields: dict[str, list[MedicationField]] = {}
        words: dict[str, list[str]] = {}
        for link in links:
            kind = link.Dependent.kind or ""
            if kind in fields:
                words[kind].append(" … " if (link.piece or 0) > 1 else "; ")
            fields.setdefault(kind, []).append(link.Dependent)
            words.setdefault(kind, []).append(self.evidence.words(link.Dependent))
        wording = {kind: "".join(parts) for kind, parts in words.items()}
        in_pieces = fields.keys() - {link.Dependent.kind for link in links if not link.piece}
        regimen = regimen_of(fields, self.cas.text, in_pieces) if status_of(drug) == "given" else NO_REGIMEN
        return Entry(drug, number, fields, wording, regimen)


def are_successive(entries: Sequence[Entry]) -> bool:
    """Whether one mention's entries follow each other, as in a taper, rather than run side by side."""
    return any("duration" in entry.fields for entry in entries[:-1])


def _has_dose_or_schedule(entry: Entry) -> bool:
    return "dosage" in entry.fields or "frequency" in entry.fields


def _is_current(ingredient: Ingredient, at_discharge: list[Drug], is_ongoing: bool) -> bool | None:
    given = [drug for drug in ingredient.mentions if status_of(drug) == "given"]
    if not given:
        return False
    if ingredient.action in ENDING_ACTIONS:
        # Held on the ward yet listed at discharge: it was resumed, or we missed the list's own "on hold".
        return None if at_discharge and not any(drug.action in ENDING_ACTIONS for drug in at_discharge) else False
    if any(drug.status == "allergy" for drug in ingredient.mentions):
        return None
    if at_discharge:
        return None if any(drug.action in ENDING_ACTIONS for drug in at_discharge) else True
    return True if is_ongoing and ingredient.mentions[-1].status != "not_given" else None
