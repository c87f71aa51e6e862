import pytest

from casflow.pipeline.tables import tables
from tests.support import load

HOME = "Home medications:\nLisinopril 10 mg daily\nMetformin 500 mg BID\n\n"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            f"{HOME}Discharge medications:\nLisinopril 20 mg daily\nAspirin 81 mg daily",
            {
                "lisinopril": (True, "discharge_list", "changed", 20),
                "metformin": (False, "omitted", None, 500),
            },
        ),
        (
            f"{HOME}Discharge medications:\nAspirin 81 mg daily\n\nContinue all other home medications.",
            {"metformin": (True, "list", "continued", 500)},
        ),
        (
            f"{HOME}Plan:\nStop metformin. Increase lisinopril to 20 mg daily.",
            {"metformin": (False, "stopped", "stopped", 500), "lisinopril": (True, "list", "changed", 20)},
        ),
        (f"{HOME}Course:\nThe patient died on day 3.", {"metformin": (False, "death", None, 500)}),
        (f"{HOME}Family history:\nMother died at 80.", {"metformin": (True, "list", "continued", 500)}),
        ("She received ceftriaxone 1 g IV in the ED.", {"ceftriaxone": (False, "finished", None, 1)}),
        (
            "We switched him to losartan 50 mg daily.\n\nDischarge medications:\nAspirin 81 mg daily",
            {"losartan": (None, "omitted", None, 50)},
        ),
        ("Medications:\nFurosemide - none", {"furosemide": (False, "not_given", None, None)}),
        ("Plan:\nStart amlodipine 5 mg daily.", {"amlodipine": (True, "text", "new", 5)}),
        (
            "Medications: Taking Metformin 500 MG Tablet 1 tablet daily , Not-Taking Celecoxib 200 MG Capsule",
            {"metformin": (True, "list", "continued", 500), "celecoxib": (False, "stopped", "stopped", None)},
        ),
    ],
)
def test_the_state_when_the_note_ends(text, expected):
    rows = {row["ingredient"]: row for row in tables(load("clinical")(text)).ingredients}
    columns = ("current", "basis", "change", "dose_high")
    assert {name: tuple(rows[name][column] for column in columns) for name in expected} == expected


def test_a_disproved_allergy_is_none():
    text = "Allergies: penicillin\n\nPlan: Penicillin allergy was de-labelled after an oral challenge."
    assert not tables(load("clinical")(text)).ingredients[0]["allergy"]
