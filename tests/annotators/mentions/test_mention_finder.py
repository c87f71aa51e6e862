import pytest

from casflow.annotators.gazetteer import Gazetteer
from casflow.annotators.mentions import MentionFinder
from casflow.typesystems import Condition, Drug
from tests.annotators.gazetteer.marking import marked, ready, run, unmarked


@pytest.fixture(scope="module")
def gazetteer():
    return ready(Gazetteer())


def marked_mentions(gazetteer, text, **settings):
    cas = run(text, gazetteer, ready(MentionFinder(**settings)))
    return marked(text, cas.select(Drug), cas.select(Condition))


@pytest.mark.parametrize(
    "expected",
    [
        "",
        "Potassium 4.1, calcium was 9, magnesium normal.",
        "Digoxin level 1.1. Vancomycin trough 28. Serum lithium is awaited. Phenytoin 31 mcg/mL.",
        "Ix:\ndigoxin 1.1, folate 12\n\nProgress:\nStarted [omeprazole].",
        "LABORATORY DATA: Potassium 3.1, digoxin 0.9. She was given [magnesium sulfate] 2 g IV.",
        "[Potassium] 20 mEq daily, [vitamin D] 1,000 IU, [Dilantin] 100, [iron] supplements.",
        "She takes [aspirin], [calcium] and [zinc].",
        "MEDICATIONS:\n[Iron]\n[Potassium] 20",
        "Urine screen positive for opiates.",
        "Methicillin-resistant; seen in Coumadin clinic after an adenosine stress test.",
        "[Advair] 250 mg inhaler and neb [salbutamol]; she also has [aspirin], [eye drops] and [inhalers].",
        "[Metformin] withheld - S/B diabetic nurse. To f/u with anxiety clinic. She has {anxiety}.",
        "Pain team, stroke unit, {heart failure}, Parkinson's nurse, Dr Barrett, a low sodium diet.",
        "Booked into hypertension outpatient clinic. Given a measles booster. Diet rich in vitamin K.",
        "Seen for {pain}. Clinic next week.",
        "COMPLICATIONS: {Bleeding}.\nIMMUNIZATIONS: Up to date.",
        "{RASH}: after [amoxicillin].\n\n{ACUTE KIDNEY INJURY}: from [gentamicin].",
        "Abdomen non-tender. No {rash} or {discharge}. Well at discharge.",
    ],
)
def test_mentions(gazetteer, expected):
    assert marked_mentions(gazetteer, unmarked(expected)) == expected


def test_the_paper_skips_an_investigations_block_and_nothing_else(gazetteer):
    expected = "Ix:\nanemia, given aspirin 100 mg\n \nSeen by {diabetic} nurse for [potassium] 3.1."
    assert marked_mentions(gazetteer, unmarked(expected), use_rules=False, skip_investigations=True) == expected


def test_a_mention_carries_its_terms_concept(gazetteer):
    [drug] = run("On Coumadin.", gazetteer, ready(MentionFinder())).select(Drug)
    assert (drug.code, drug.name, drug.ingredient) == ("DRUGBANK:DB00682", "warfarin", "warfarin")
    assert (drug.source, drug.confidence) == ("casflow", 0.95)


def test_mentions_that_are_there_stay_and_are_not_doubled(gazetteer):
    cas, finder = run("Baby aspirin gave a rash.", gazetteer), ready(MentionFinder())
    cas.create(Drug, begin=0, end=12)
    finder.process(cas)
    finder.process(cas)
    assert marked(cas.text, cas.select(Drug), cas.select(Condition)) == "[Baby aspirin] gave a {rash}."


def test_rules_can_be_added(gazetteer, tmp_path):
    table = tmp_path / "rules.csv"
    table.write_text("id,action,category,side,phrases,terms\ntrial,drop,drug,after,trial,\nzn,keep,drug,any,,zinc\n")
    assert marked_mentions(gazetteer, "The aspirin trial. Zinc.", rule_tables=table) == "The aspirin trial. [Zinc]."
