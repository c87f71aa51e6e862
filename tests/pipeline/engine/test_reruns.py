"""A step replaces its own earlier work and adds to that of others."""

from pathlib import Path

import pytest

from casflow.annotators.gazetteer import Gazetteer
from casflow.pipeline import Annotator, Cas, Pipeline
from casflow.pipeline.cas.xmi import read_xmi, write_xmi
from casflow.pipeline.tables import tables
from casflow.typesystems import (
    AdverseEvent,
    Condition,
    Drug,
    FieldLink,
    IngredientState,
    MedicationField,
    Regimen,
    Reviewed,
    Section,
    Sentence,
    Term,
    Token,
)
from tests.support import load

EXAMPLES = Path(__file__).parents[3] / "docs/examples"
NOTES = [path.read_text(encoding="utf-8") for path in sorted((EXAMPLES / "notes").iterdir())]
LASIX = "Takes Lasix 20 mg two tablets BID."


def stored(cas):
    return read_xmi(write_xmi(cas), cas.typesystem)


def texts(cas, kind):
    return [each.get_covered_text() for each in cas.select(kind)]


def daily_doses(cas):
    return [row["daily_dose_high"] for row in tables(cas).medications]


@pytest.mark.parametrize(
    ("first", "second", "settings"),
    [
        ("clinical", "clinical", {"relations.threshold": 0.99}),
        ("clinical", "clinical", {"gazetteer.blocked_terms": ["Augmentin", "rash"]}),
        ("clinical", "clinical", {"sections.built_in_headings": False, "find_others.eagerness": -9}),
        ("adverse-events", "adverse-events", {"context.rules": "none", "proximity.reach": 0}),
        ("adverse-events", "clinical", {}),
        ("ang2016", "ang2016", {"status.drop_not_given": False, "relations.threshold": 0.99}),
    ],
)
def test_a_run_over_our_xmi_gives_the_tables_of_a_run_over_the_text(first, second, settings):
    earlier = [stored(load(first)(text)) for text in NOTES]
    before = tables(earlier)
    pipeline = Pipeline.load(second, settings)
    assert tables(pipeline.stream(earlier)) == tables(pipeline.stream(NOTES)) != before


def test_each_annotation_knows_its_step_also_after_it_is_stored():
    cas = load("clinical")(LASIX)
    mine = cas.create(Condition, begin=0, end=5)
    for each in (cas, stored(cas)):
        assert each.step_of(each.select(Drug)[0])[:2] == ("drug_names.find_name", "NameFinder")
        assert each.step_of(each.select(Regimen)[0]).key == "conclusions.regimens"
    assert cas.step_of(mine) is None


@pytest.mark.parametrize("name", ["segmentation", "negation"])
def test_the_work_of_steps_that_do_not_run_again_stays(name):
    first = load("clinical")(NOTES[0])
    assert tables(load(name)(stored(first))) == tables(first)


def test_a_second_gazetteer_adds_to_ours_on_either_side(tmp_path):
    (tmp_path / "ours.csv").write_text("term\nZorbo\n")
    mine = Gazetteer(default_drugs=False, default_conditions=False, drug_vocabularies=[tmp_path / "ours.csv"])
    text = "Takes Zorbo and aspirin."
    before = Pipeline.compose({"segmentation": "segmentation", "mine": mine, "events": "adverse-events"})
    after = Pipeline.compose({"clinical": "clinical", "mine": mine})
    assert texts(before(text), Drug) == texts(stored(before(stored(before(text)))), Drug) == ["Zorbo", "aspirin"]
    assert texts(after(text), Term) == ["Zorbo", "aspirin"]


@pytest.mark.parametrize("kind", [Token, Sentence, Section, Term])
def test_one_annotation_of_a_type_does_not_switch_its_step_off(kind):
    cas = Cas.from_text("Seen.\nALLERGIES: penicillin.\nMEDICATIONS: aspirin 81 mg daily.")
    mine = cas.create(kind, begin=0, end=4)
    rows = tables(load("clinical")(cas)).ingredients
    assert [(row["ingredient"], row["status"]) for row in rows] == [("penicillin", "allergy"), ("aspirin", "given")]
    assert cas.select(kind)[0] is mine


def test_a_users_annotator_needs_no_guard_and_obeys_its_new_settings():
    descriptor = EXAMPLES / "own_annotator/with_weights.xml"
    first = stored(Pipeline.load(descriptor)("Weight 72 kg, and 300 kg of luggage."))
    assert texts(Pipeline.load(descriptor)(stored(first)), "example.Weight") == ["72 kg", "300 kg"]
    assert texts(Pipeline.load(descriptor, {"weights.heaviest": 250})(stored(first)), "example.Weight") == ["72 kg"]
    assert texts(load("clinical")(first), "example.Weight") == ["72 kg", "300 kg"]


def test_a_persons_link_stays_with_the_mentions_that_it_joins():
    cas = load("clinical")("Takes aspirin for gout.")
    [drug], [condition] = cas.select(Drug), cas.select(Condition)
    cas.create(AdverseEvent, begin=condition.begin, end=condition.end, Governor=drug, Dependent=condition)
    again = load("clinical")(stored(cas))
    assert [(row["drug"], row["event"]) for row in tables(again).adverse_events] == [("aspirin", "gout")]
    assert texts(again, Drug) == ["aspirin"]


def test_what_a_step_filled_in_on_a_persons_mention_follows_its_new_settings():
    cas = Cas.from_text("Timolol OD")
    drug, field = cas.create(Drug, begin=0, end=7), cas.create(MedicationField, begin=8, end=10, kind="frequency")
    cas.create(FieldLink, begin=8, end=10, Governor=drug, Dependent=field)
    first = stored(Pipeline.load("medications", {"sig.od_is_daily": True})(cas))
    assert first.select(MedicationField)[0].perDayHigh == "1"
    assert load("medications")(first).select(MedicationField)[0].perDayHigh is None


def test_conclusions_follow_a_persons_corrections():
    cas = stored(load("clinical")(LASIX))
    assert daily_doses(cas) == [80]
    cas.discard(
        each for kind in (FieldLink, MedicationField) for each in cas.select(kind) if "two" in each.get_covered_text()
    )
    cas.create(Reviewed)
    assert daily_doses(load("clinical")(cas)) == [40]
    assert len(cas.select(Regimen)) == len(cas.select(IngredientState)) == 1


class Denier(Annotator):
    writes = (Drug.status,)

    def process(self, cas):
        for drug in cas.select(Drug):
            drug.status = "not_given"


class FlatRate(Annotator):
    writes = (Regimen,)

    def process(self, cas):
        for drug in cas.select(Drug):
            cas.create(Regimen, begin=drug.begin, end=drug.end, drug=drug, dailyDoseHigh="7")


PARTS = {name: name for name in ("segmentation", "gazetteer", "condition-tagger", "drug-names", "medication-entries")}


def test_a_flow_without_concluding_steps_gets_them():
    pipeline = Pipeline.compose(PARTS)
    assert [step.own_key for step in (each.origin for each in pipeline.steps[-3:])] == [
        "regimens",
        "ingredients",
        "cases",
    ]
    assert [regimen.dailyDoseHigh for regimen in pipeline(LASIX).select(Regimen)] == ["80"]


def test_conclusions_are_drawn_again_after_a_step_that_changes_findings():
    cas = Pipeline.compose({"clinical": "clinical", "denier": Denier()})(LASIX)
    assert [state.status for state in cas.select(IngredientState)] == ["not_given"]
    assert cas.select(Regimen) == []


def test_a_step_that_writes_a_conclusion_takes_the_place_of_ours():
    assert daily_doses(Pipeline.compose(PARTS | {"rate": FlatRate()})(LASIX)) == [7]


def test_a_delegate_outside_the_flow_leaves_its_conclusion_out_also_when_saved(tmp_path):
    Pipeline.load("clinical").save(tmp_path / "flat.xml")
    flat = (tmp_path / "flat.xml").read_text(encoding="utf-8")
    (tmp_path / "without.xml").write_text(flat.replace("<node>regimens</node>", ""), encoding="utf-8")
    Pipeline.load(tmp_path / "without.xml").save(tmp_path / "saved.xml")
    for name in ("without.xml", "saved.xml"):
        assert daily_doses(Pipeline.load(tmp_path / name)(LASIX)) == [None]
