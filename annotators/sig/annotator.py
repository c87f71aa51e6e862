from collections import defaultdict
from functools import lru_cache
from pathlib import Path
from typing import Annotated, NamedTuple

from casflow.annotators.sig.dose import DoseParser, UnitRule
from casflow.annotators.sig.duration import parse_duration
from casflow.annotators.sig.frequency import parse_frequency
from casflow.annotators.sig.route import RouteParser, RouteRule
from casflow.annotators.sig.slots import as_slots, slot_dose
from casflow.annotators.sig.surroundings import is_fragment
from casflow.pipeline import Annotator, Cas, Param
from casflow.pipeline.files.delimited import read_rules
from casflow.typesystems import Cell, Drug, FieldLink, MedicationField
from casflow.typesystems.values import FieldKind, Measure, Role

LONGEST_FIELD = 120
_EYE_ROUTES = (None, "ophthalmic", "intravitreal", "parenteral", "topical")
_INTO_THE_EYE = ("ophthalmic", "intravitreal")
_INJECTED_INTO_THE_EYE = ("mab", "cept", "pegol", "coplan", "triamcinolone", "fluocinolone")
_MASSES = ("mg", "g", "ug", "U", "[iU]", "mmol", "meq")
_SWALLOWED = ("{tablet}", "{capsule}", "mL")


class _Wording(NamedTuple):
    field: MedicationField
    text: str
    is_whole: bool


class SigNormaliser(Annotator):
    """Gives doses, routes, frequencies and durations their values, and leaves blank what has two readings.

    "2-4 mg" is 2 to 4 mg and "q.4-6h." is 4 to 6 times a day, but "5/325" has no one amount.
    Values that came with the document stay.
    """

    reads = (MedicationField, FieldLink)
    writes = (
        MedicationField.low,
        MedicationField.high,
        MedicationField.unit,
        MedicationField.measure,
        MedicationField.route,
        MedicationField.perDayLow,
        MedicationField.perDayHigh,
        MedicationField.asNeeded,
        MedicationField.days,
    )

    extra_units: Annotated[tuple[Path, ...], Param("Tables of more units: spelling, ucum, measure.")] = ()
    extra_routes: Annotated[tuple[Path, ...], Param("Tables of more routes: phrase, route, implied.")] = ()
    od_is_daily: Annotated[
        bool, Param('Read "OD" as once daily even where nothing in the entry rules out the right eye.')
    ] = False

    def initialize(self) -> None:
        folder = Path(__file__).parent
        remember = lru_cache(maxsize=4096)
        self._dose = remember(DoseParser(read_rules([folder / "units.tsv", *self.extra_units], UnitRule)).parse)
        self._route = remember(RouteParser(read_rules([folder / "routes.tsv", *self.extra_routes], RouteRule)).parse)
        self._frequency = remember(parse_frequency)
        self._duration = remember(parse_duration)

    def process(self, cas: Cas) -> None:
        fields = cas.select(MedicationField)
        if not fields:
            return
        links = [link for link in cas.select(FieldLink) if link.Governor and link.Dependent]
        drugs = {id(link.Dependent): link.Governor for link in links}
        wordings = _wordings(cas, fields, links)
        for field, text in ((field, text) for field, text, is_whole in wordings if is_whole):
            if field.kind == FieldKind.DOSAGE and not (field.low or field.high):
                field.low, field.high, field.unit, field.measure = self._dose(text, _ingredients(drugs.get(id(field))))
            elif field.kind == FieldKind.MODE and not field.route:
                field.route = self._route(text)
            elif field.kind == FieldKind.DURATION and not field.days:
                field.days = self._duration(text)
        not_for_the_eye = {id(link.Governor) for link in links if _rules_out_the_eye(link.Governor, link.Dependent)}
        not_for_the_eye -= {id(link.Governor) for link in links if link.Dependent.route in _INTO_THE_EYE}
        for field, text, is_whole in wordings:
            if field.kind == FieldKind.FREQUENCY and not (field.perDayHigh or field.asNeeded):
                od_is_daily = self.od_is_daily or id(drugs.get(id(field))) in not_for_the_eye
                low, high, field.asNeeded = self._frequency(text, od_is_daily)
                if is_whole:
                    field.perDayLow, field.perDayHigh = low, high
                    if (each_time := slot_dose(text)) is not None:
                        field.low, field.high, field.unit, measure = self._dose(each_time, 1)
                        field.measure = measure or Measure.QUANTITY


def _rules_out_the_eye(drug: Drug, field: MedicationField) -> bool:
    """Eye drops are not dosed in milligrams, but a few drugs are injected into the eye so."""
    if field.unit in _SWALLOWED or field.route not in _EYE_ROUTES:
        return True
    return field.unit in _MASSES and not (drug.ingredient or "").endswith(_INJECTED_INTO_THE_EYE)


def _wordings(cas: Cas, fields: list[MedicationField], links: list[FieldLink]) -> list[_Wording]:
    """The fields that can be read, each with its words. The pieces of one field are read together."""
    pieces: dict[object, list[MedicationField]] = defaultdict(list)
    for link in links:
        if link.piece:
            pieces[id(link.Governor), link.entry or 1, link.Dependent.kind].append(link.Dependent)
    joined: dict[int, str] = {}
    text, grid = cas.text, any(cell.role == Role.TIME_OF_DAY for cell in cas.select(Cell))
    for group in [*([field] for field in fields if grid and field.kind == FieldKind.FREQUENCY), *pieces.values()]:
        covered = [cell for field in group if grid for cell in cas.select_covered(Cell, field)]
        cells = [cell.get_covered_text() for cell in covered if cell.role == Role.TIME_OF_DAY]
        if cells or len(group) > 1:
            words = (as_slots(cells) or "?") if cells else " ".join(piece.get_covered_text() for piece in group)
            joined |= dict.fromkeys(map(id, group), words)
    texts = ((field, joined.get(id(field)) or text[field.begin : field.end]) for field in fields)
    return [
        _Wording(
            field,
            words,
            id(field) in joined
            or bool(field.parsed)
            or not is_fragment(text, field.begin, field.end, field.kind or ""),
        )
        for field, words in texts
        if len(words) <= LONGEST_FIELD
    ]


def _ingredients(drug: Drug | None) -> int:
    if drug is None:
        return 0
    if drug.ingredient:
        return drug.ingredient.count(" / ") + 1
    return 2 if any(joint in drug.get_covered_text() for joint in "/-") else 0
