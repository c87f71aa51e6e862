import pytest


@pytest.mark.parametrize(
    ("allergy", "later", "found"),
    [
        ("codeine", "Start Tylenol #3 twice daily.", [("ingredient", "codeine")]),
        ("NSAIDs", "She received Toradol 30 mg IV.", [("class", "nsaid")]),
        ("amoxicillin", "Start cephalexin 500 mg four times daily.", [("family", "beta-lactam")]),
        ("amoxicillin", "Start doxycycline 100 mg daily.", []),
        ("amoxicillin", "We will avoid ampicillin.", []),
        ("amoxicillin", "She had a rash on amoxicillin years ago.", []),
    ],
)
def test_which_drugs_conflict(chart, allergy, later, found):
    assert chart.run(f"Allergies: {allergy}", later).table("allergy_conflicts", "match shared") == found


def test_a_conflict_quotes_both_notes_once(chart):
    chart.run("Allergies: penicillin (hives)", "Start amoxicillin 500 mg daily.", "Continue amoxicillin.")
    assert chart.table("allergy_conflicts", "reaction allergy_document allergy_passage given_date given_passage") == [
        ("urticaria", "n1", "Allergies: penicillin (hives)", "2024-02-01", "Start amoxicillin 500 mg daily.")
    ]


def test_the_doses_before_an_allergy_and_those_that_showed_it_are_no_conflict(chart):
    chart.run("Start cefazolin 1 g IV daily.", "She received cefazolin, which caused hives.\nAllergies: cefazolin")
    assert chart.table("allergy_conflicts", "ingredient") == []
