"""A note gives the same findings however it was typed or saved."""

import unicodedata

import pytest

from casflow.pipeline import Pipeline
from casflow.typesystems import CONDITION_FLAGS, AdverseEvent, Condition, Drug
from tests.annotators.marked import SAME_MEANING, wrapped

NOTE = """HISTORY OF PRESENT ILLNESS:
She has a history of Ménière's disease and came in with abdominal pain. She doesn't have fever, chills, \
night sweats or weight loss. Her mother had asthma. The team stopped valproic acid because it caused pancreatitis.

ALLERGIES:
Penicillin (rash).

HOSPITAL COURSE:
Warfarin was held for two days. She declined alendronate. We increased levothyroxine to 75 mcg daily and started \
omeprazole 20 mg daily. There was no evidence of bleeding or infection.

DISCHARGE MEDICATIONS:
1. Levothyroxine 75 mcg daily
2. Digoxin 1/2 tablet daily
"""

RETYPINGS = SAME_MEANING | {
    **{f"wrapped at {width}": lambda text, width=width: wrapped(text, width) for width in (60, 66, 72, 80)},
    "micro sign and fraction": lambda text: text.replace("mcg", "µg").replace("1/2", "½"),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text),
    "emoji": lambda text: text.replace("daily\n", "daily 🙂\n").replace("days.", "days 🙂."),
    "form feeds": lambda text: text.replace("\n\n", "\n\f\n"),
}


def findings(cas):
    drugs = [(drug.ingredient, drug.status, drug.action) for drug in cas.select(Drug)]
    conditions = [(c.name, [flag for flag in CONDITION_FLAGS if getattr(c, flag)]) for c in cas.select(Condition)]
    return drugs, conditions, sorted((e.Governor.ingredient, e.Dependent.name) for e in cas.select(AdverseEvent))


@pytest.fixture(scope="module", params=["adverse-events", "clinical"])
def pipeline(request):
    return Pipeline.load(request.param)


def test_the_clean_note(pipeline):
    drugs, conditions, events = findings(pipeline(NOTE))
    assert {("warfarin", "given", "held"), ("alendronate", "not_given", None)} <= set(drugs)
    assert ("weight loss", ["negated"]) in conditions
    assert "pancreatitis" in [event for _, event in events]


@pytest.mark.parametrize("name", RETYPINGS)
def test_retyping_changes_nothing(pipeline, name):
    assert findings(pipeline(RETYPINGS[name](NOTE))) == findings(pipeline(NOTE))
