import pytest

from casflow.annotators.gazetteer.trimming import ingredient_name, trim_condition, trim_product


@pytest.mark.parametrize(
    ("name", "trimmed"),
    [
        ("Norvasc 10 mg OM", "Norvasc"),
        ("NORVASC TABLET 5MG", "NORVASC"),
        ("Tab. Augmentin 500/125mg", "Augmentin"),
        ("griseofulvin 165 MG Oral Tablet [Fulvicin P/G]", "griseofulvin"),
        ("amoxicillin 250 mg/5 mL oral suspension", "amoxicillin"),
        ("acetaminophen 300 MG / codeine 30 MG Oral Tablet", "acetaminophen / codeine"),
        ("24 HR metoprolol succinate 50 MG Extended Release Oral Tablet", "metoprolol succinate"),
        ("Hydrocortisone 1% cream (30 g tube)", "Hydrocortisone"),
        ("Vitamin B12", "Vitamin B12"),
        ("Humulin 70/30", "Humulin 70/30"),
        ("5-fluorouracil", "5-fluorouracil"),
    ],
)
def test_trims_strength_and_form(name, trimmed):
    assert trim_product(name) == trimmed


@pytest.mark.parametrize("name", ["Rash NOS", "Rash, unspecified", "Rash (finding)"])
def test_trims_catalogue_endings(name):
    assert trim_condition(name) == "Rash"


@pytest.mark.parametrize(
    ("contents", "ingredient"),
    [
        ("METOPROLOL TARTRATE", "metoprolol"),
        ("Potassium citrate", "potassium citrate"),
        ("valsartan; amlodipine besylate", "amlodipine / valsartan"),
        ("", ""),
    ],
)
def test_ingredients_lose_their_salt(contents, ingredient):
    assert ingredient_name(contents) == ingredient
