"""Scores a run's tables against facts. A row fits a fact if the words of one contain the words of the other."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from casflow.pipeline.errors import InputError
from casflow.pipeline.evaluation.counts import Counts, Scores
from casflow.pipeline.evaluation.facts import DrugFact, EventFact, NoteFacts
from casflow.pipeline.files.delimited import split_table
from casflow.pipeline.files.text import read_lines

Row = Mapping[str, str]

DETAILS = ("severity", "serious", "outcome", "action_taken")
VERDICTS = ("right", "blank", "wrong")
_IN_MILLIGRAMS = {"g": 1000.0, "mg": 1.0, "ug": 0.001}
_UNITS = ("u", "[iu]", "{unit}")
_TOLERANCE = 0.02


class FactError(NamedTuple):
    document: str
    measure: str
    error: str
    drug: str
    about: str = ""


@dataclass
class FactScores:
    totals: Scores = field(default_factory=Scores)
    regimens: Counter[str] = field(default_factory=Counter)
    """How many current drugs with a dose have each of `VERDICTS`."""
    errors: list[FactError] = field(default_factory=list)

    def add_note(self, note: NoteFacts, events: Sequence[Row], ingredients: Sequence[Row]) -> None:
        self._add_events(str(note.id), note.events, [row for row in events if row["event"]])
        if note.drugs is not None:
            self._add_drugs(str(note.id), note.drugs, ingredients)

    def _count(self, place: FactError, wanted: object, found: object) -> None:
        """Count one answer. A blank is no answer, and a wrong one is both false and missed."""
        is_right = bool(wanted) and wanted == found
        self.totals[place.measure] += Counts(is_right, bool(wanted), bool(found))
        if (wanted or found) and not is_right:
            self.errors.append(place._replace(error="wrong" if wanted and found else "missed" if wanted else "false"))

    def _add_events(self, document: str, facts: Sequence[EventFact], rows: Sequence[Row]) -> None:
        cases = defaultdict(list)
        for row in rows:
            cases[row["ingredient"], row["event_name"]].append(row)
        for (ingredient, harm), own in cases.items():
            if not any(tells_of(row, fact) for row in own for fact in facts):
                self._count(FactError(document, "events", "", ingredient, harm), False, True)
        for fact in (fact for fact in facts if fact.sure != "borderline"):
            found = [row for own in cases.values() for row in own if tells_of(row, fact)]
            drug, harm = "".join(fact.drug[:1]), "".join(fact.event[:1])
            self._count(FactError(document, "events", "", drug, harm), True, bool(found))
            for detail in DETAILS if found else ():
                value = next(filter(None, (row.get(detail) for row in found)), None)
                place = FactError(document, "event details", "", drug, f"{harm}: {detail}")
                self._count(place, getattr(fact, detail), value)

    def _add_drugs(self, document: str, facts: Sequence[DrugFact], rows: Sequence[Row]) -> None:
        rows_of = defaultdict(list)
        for row in rows:
            likeness, number = max(((_likeness(row, fact), n) for n, fact in enumerate(facts)), default=(0, 0))
            if likeness:
                rows_of[number].append(row)
            else:
                self._count(FactError(document, "current", "", row["ingredient"]), False, row["current"] == "True")
        for number, fact in enumerate(facts):
            if fact.state == "unclear":
                continue
            drug, own = "".join(fact.names[:1]), rows_of[number]
            for measure, state in (("current", "current"), ("allergies", "allergy")):
                found = any(row[state] == "True" for row in own)
                self._count(FactError(document, measure, "", drug), fact.state == state, found)
            if fact.state == "current" and fact.dose:
                verdict = _regimen_verdict(fact, [row for row in own if row["current"] == "True"] or own)
                self.regimens[verdict] += 1
                if verdict != "right":
                    self.errors.append(FactError(document, "regimens", verdict, drug))


def score_facts(notes: Mapping[str, NoteFacts], run: Path) -> FactScores:
    events, ingredients = (_rows_by_document(run / f"{name}.csv") for name in ("adverse_events", "ingredients"))
    if (events or ingredients) and notes.keys().isdisjoint([*events, *ingredients]):
        raise InputError(f"{run}: none of its notes has an id that the facts have; run the file of facts itself")
    scores = FactScores()
    for document, note in notes.items():
        scores.add_note(note, events.get(document, ()), ingredients.get(document, ()))
    return scores


def tells_of(row: Row, fact: EventFact) -> bool:
    return is_among([row["drug"], row["ingredient"]], fact.drug) and is_among([row["event"]], fact.event)


def is_among(wordings: Iterable[str], names: Sequence[str]) -> bool:
    others = list(map(_words, names))
    return any(one in other or other in one for one in map(_words, wordings) if one.strip() for other in others)


def _words(wording: str) -> str:
    return f" {' '.join(re.findall('[a-z0-9]+', wording.lower()))} "


def _likeness(row: Row, fact: DrugFact) -> int:
    """Whole names count most, so that "insulin" does not stand for "insulin glargine"."""
    wordings = [row["ingredient"], *row["written_as"].split("; ")]
    return 2 * len({*map(_words, wordings)} & {*map(_words, fact.names)}) + is_among(wordings, fact.names)


def _amount(number: float, unit: str) -> tuple[float, str]:
    unit = "unit" if unit.lower() in _UNITS else unit.lower()
    return (number * _IN_MILLIGRAMS[unit], "mg") if unit in _IN_MILLIGRAMS else (number, unit)


def _regimen_verdict(fact: DrugFact, rows: Sequence[Row]) -> str:
    """Wrong if a number contradicts the fact, right if one row has the dose and the times a day, and else blank."""
    dose, unit = _amount(fact.dose or 0, fact.unit or "")
    wanted = {"dose": dose, "daily_dose": dose * (fact.per_day or 0), "per_day": fact.per_day or 0}
    verdict = "blank"
    for row in rows:
        stated = {}
        for name in (name for name in wanted if wanted[name] and row.get(f"{name}_high")):
            number, its_unit = _amount(float(row[f"{name}_high"]), row.get(f"{name}_unit", unit))
            if its_unit == unit:
                stated[name] = number
        if not all(math.isclose(number, wanted[name], rel_tol=_TOLERANCE) for name, number in stated.items()):
            return "wrong"
        if stated.keys() - {"per_day"} and ("per_day" in stated or not fact.per_day):
            verdict = "right"
    return verdict


def _rows_by_document(path: Path) -> dict[str, list[Row]]:
    table = split_table(read_lines(path), lambda keys: "document" in keys, path) if path.is_file() else None
    if table is None:
        raise InputError(f"{path.parent}: facts are scored against a run's {path.name}; run it again with -f csv")
    rows: dict[str, list[Row]] = {}
    for _, cells in table.rows:
        row = dict(zip(table.headings, cells, strict=False))
        rows.setdefault(row["document"], []).append(row)
    return rows
