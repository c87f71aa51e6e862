import json

import pytest

from casflow.pipeline import Pipeline
from casflow.pipeline.cas.xmi import read_xmi, write_xmi
from casflow.pipeline.clinical.records import from_record
from casflow.pipeline.exchange.i2b2 import I2b2Writer
from casflow.pipeline.exchange.jsonl import JsonlWriter
from casflow.pipeline.formats.writing import format_names, load_writers, render_all
from casflow.pipeline.tables import tables
from casflow.typesystems import CONCLUSIONS, AdverseEvent, AdverseEventCase, Drug, IngredientState, Regimen
from tests.pipeline.clinical.marked import discharge_summary, marked

LASIX = (
    "{Lasix|drug context=list} {20 mg|strength 20 mg} {two tablets|quantity 2 tablet} {BID|frequency 2} {CHF|reason}"
)
BLEED = "{Aspirin|drug} caused {melena|event}\n{Warfarin|drug} caused {melena|event} and {rash|event}, {Melena|event}"


def with_conclusions(cas):
    return Pipeline.load("conclusions")(cas)


def test_a_regimen_is_an_annotation_that_survives_xmi():
    cas = read_xmi(write_xmi(with_conclusions(marked(LASIX))))
    [regimen], [state] = cas.select(Regimen), cas.select(IngredientState)
    assert regimen.get_covered_text() == "Lasix 20 mg two tablets BID"
    assert (regimen.doseHigh, regimen.dailyDoseHigh, regimen.dailyDoseUnit) == ("40", "80", "mg")
    assert (state.state, state.regimens.elements, state.mentions.elements) == ("current", [regimen], [regimen.drug])


def test_the_suspects_of_one_harm_share_its_number():
    cases = with_conclusions(marked(BLEED)).select(AdverseEventCase)
    assert [(case.number, case.ingredient, case.name, len(case.events.elements)) for case in cases] == [
        (1, "aspirin", "melena", 1),
        (1, "warfarin", "melena", 2),
        (2, "warfarin", "rash", 1),
    ]


def test_tables_copy_what_the_annotations_say():
    cas = with_conclusions(marked(LASIX))
    cas.select(Regimen)[0].dailyDoseHigh, cas.select(IngredientState)[0].state = "7", "not_current"
    [row] = tables(cas).ingredients
    assert (row["daily_dose_high"], row["current"]) == (7, False)


def test_a_note_without_conclusions_gives_full_tables_and_stays_as_it_was():
    cas = discharge_summary()
    assert tables(cas) == tables(with_conclusions(discharge_summary()))
    assert not any(map(cas.has, CONCLUSIONS))


def test_a_drug_without_a_state_keeps_its_row():
    cas = with_conclusions(marked(LASIX))
    cas.remove_all(IngredientState)
    assert [(row["ingredient"], row["current"]) for row in tables(cas).ingredients] == [("lasix", None)]


@pytest.mark.parametrize("gone", [*CONCLUSIONS, Drug, AdverseEvent])
def test_every_format_tolerates_missing_and_dangling_conclusions(gone):
    cas = with_conclusions(discharge_summary())
    cas.remove_all(gone)
    assert render_all(load_writers(format_names()), cas, "note")


def test_the_conclusions_in_jsonl_refer_to_entities_and_are_not_read_back():
    record = json.loads(JsonlWriter().render(marked(LASIX + " caused {gout|event}"), "n")["annotations.jsonl"])
    assert {"drug": "T1", "entry": 1, "daily_dose_high": 80}.items() <= record["regimens"][0].items()
    assert record["ingredients"][0]["regimens"] == [{"drug": "T1", "entry": 1}]
    assert record["cases"] == [
        {
            "ingredient": "lasix",
            "name": "gout",
            "case": 1,
            "event_groups": "bone, joint or tendon disorder",
            "events": [{"head": "T1", "tail": "T6"}],
            "evidence": [],
        }
    ]
    assert not any(map(from_record(record).has, CONCLUSIONS))


def test_a_blank_status_is_given_everywhere():
    cas = marked(LASIX)
    cas.select(Drug)[0].status = ""
    assert tables(cas).medications[0]["status"] == "given"
    assert I2b2Writer().render(cas, "n")["i2b2/n.m"].startswith(b'm="lasix"')
