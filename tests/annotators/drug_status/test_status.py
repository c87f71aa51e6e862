from pathlib import Path

import pytest

from casflow.annotators.drug_status import StatusClassifier
from casflow.annotators.drug_status.training import StatusTrainer
from casflow.pipeline import Pipeline
from casflow.pipeline.training.protocol import Example
from casflow.typesystems import Cue, Drug
from tests.annotators.marked import SAME_MEANING, read_cases, with_mentions

CASES = read_cases(Path(__file__).with_name("cases.txt"))
RULES = Pipeline.load("negation")


def with_classifier(**settings):
    classifier = StatusClassifier(**settings)
    classifier.initialize()

    def run(cas):
        classifier.process(RULES(cas))
        return cas

    return run


WITH_MODEL = with_classifier()


def check(marked, pipeline=RULES):
    cas, expected = with_mentions(marked, Drug)
    assert [{drug.status, drug.action} - {"given", None} for drug in pipeline(cas).select(Drug)] == expected, marked
    return cas


@pytest.mark.parametrize("marked", CASES)
def test_case_however_it_is_typed(marked):
    for retype in SAME_MEANING.values():
        check(retype(marked))


@pytest.mark.parametrize("marked", CASES)
def test_the_classifier_leaves_clear_cases_alone(marked):
    check(marked, WITH_MODEL)


def test_the_deciding_cue_is_recorded():
    cas = check("[Ramipril|stopped] was discontinued.")
    assert [(drug.status, drug.cue) for drug in cas.select(Drug)] == [("given", "stop")]
    assert [(cue.get_covered_text(), cue.role) for cue in cas.select(Cue)] == [("discontinued", "stopped")]


def test_a_given_status_is_recomputed():
    cas, _ = with_mentions("She takes [aspirin].", Drug)
    (aspirin,) = cas.select(Drug)
    aspirin.status, aspirin.action = "allergy", "held"
    RULES(cas)
    assert (aspirin.status, aspirin.action) == ("given", None)


def test_the_2016_rules_drop_every_drug_of_a_sentence_with_a_cue():
    paper = Pipeline.load("negation", settings={"status.rules": "ang2016", "status.drop_not_given": True})
    cas, _ = with_mentions("Given [heparin], KIV [warfarin]. On [aspirin]. Plan: [digoxin].", Drug)
    assert [drug.get_covered_text() for drug in paper(cas).select(Drug)] == ["aspirin"]


def test_the_classifier_finds_general_talk():
    cas = check("Acne can be treated in several ways.\n* Drugs such as oral [antibiotics|not_given].", WITH_MODEL)
    assert [drug.cue for drug in cas.select(Drug)] == ["model"]


def test_training_learns_a_local_wording(tmp_path):
    def example(number, marked, status):
        gold, cas = (with_mentions(marked, Drug)[0] for _ in range(2))
        gold.select(Drug)[0].status = status
        return Example(gold, RULES(cas), frozenset(), str(number))

    wordings = [("Shelved [aspirin].", "not_given"), ("Swallowed [aspirin].", "given")]
    examples = [example(number, *wordings[number % 2]) for number in range(20)]
    trainer = StatusTrainer(StatusClassifier(), from_scratch=True, min_documents=3)
    check(
        "Shelved [digoxin|not_given]. Swallowed [codeine].", with_classifier(**trainer.train(examples, tmp_path / "m"))
    )
    assert trainer.train(examples[1::2], tmp_path / "one class") == {}
