import pytest

from casflow.annotators.medications.entries import Link
from casflow.annotators.medications.note import Mention
from casflow.annotators.medications.reasons import against_rivals
from tests.annotators.medications.support import entries
from tests.support import load


def weighed(rivalry, *links):
    """Takes the token of a drug, the token of a reason and the chance of each link."""
    links = [Link(Mention(d, d + 1, "drug"), Mention(r, r + 1, "reason"), chance) for d, r, chance in links]
    return [link.confidence for link in against_rivals(links, rivalry)]


def test_a_likelier_reason_of_the_same_drug_lowers_a_chance():
    assert weighed(1, (10, 2, 0.4), (10, 12, 0.8), (20, 2, 0.4)) == pytest.approx([0.2, 0.8, 0.4])


def test_members_of_one_list_are_no_rivals():
    assert weighed(1, (10, 12, 0.8), (10, 14, 0.4)) == [0.8, 0.4]


def test_a_model_without_rivalry_keeps_its_chances():
    assert weighed(0, (10, 2, 0.4), (10, 12, 0.8)) == [0.4, 0.8]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She has hypertension and takes omeprazole for heartburn.", ["omeprazole: heartburn"]),
        ("His nausea was relieved by promethazine.", ["promethazine: nausea"]),
        ("He has asthma. He takes atorvastatin.", ["atorvastatin"]),
        ("She has migraine. She takes omeprazole.", ["omeprazole"]),
        ("He has asthma. He takes albuterol.", ["albuterol: asthma"]),
    ],
)
def test_the_text_makes_the_connection(text, expected):
    assert entries(load("medications")(text)) == expected
