"""The kinds of wording that make a false event, or hide a true one."""

import pytest

from casflow.pipeline.tables import tables
from tests.support import load

MEDICATION_LIST = (
    "\n\nDISCHARGE MEDICATIONS:\n1. Aspirin 81 mg daily\n2. Metformin 500 mg BID\n3. Omeprazole 20 mg daily\n"
)
TRUE = {
    "K 6.1 on spironolactone, which was held.": "spironolactone>hyperkalemia",
    "Cr 2.0 from 1.0 after starting lisinopril.": "lisinopril>creatinine increased",
    "INR 7.8, warfarin held and vitamin K given.": "warfarin>inr increased",
    "Metoprolol stopped for pulse 38.": "metoprolol>bradycardia",
    "Platelets 52 on day 6 of heparin, so it was stopped.": "heparin>thrombocytopenia",
    "Hematuria on day 2, Xarelto held.": "rivaroxaban>hematuria",
    "Found drowsy after morphine and given naloxone.": "morphine>drowsiness",
    "The cough got better after stopping ramipril.": "ramipril>cough",
    "Clopidogrel makes her gums bleed.": "clopidogrel>gums hemorrhage",
    "Prednisone was added in May. He has not slept since starting it.": "prednisone>insomnia",
    "She takes amlodipine and sertraline. The former has given her a rash.": "amlodipine>rash",
    "He was on ibuprofen and lisinopril. Both were stopped because of AKI.": (
        "ibuprofen>acute kidney injury; lisinopril>acute kidney injury"
    ),
    "G3 diarrhea on FOLFOX.": "folfox>diarrhea",
    "Hiccups caused by linagliptin.": "linagliptin>hiccups",
}
FALSE = [
    "He is on digoxin secondary to atrial fibrillation.",
    "The nausea stopped after ondansetron.",
    "Her psoriasis came back after methotrexate was withdrawn.",
    "NSAIDs can cause kidney injury.",
    "Senna 2 tablets nightly, hold for loose stools.",
    "# Pneumonia\n- ceftriaxone\n- azithromycin\n- paracetamol as needed",
    "Allergies: codeine, unknown reaction.",
    "Penicillins (Verified Allergy, Unknown, 01/02/24)",
]


def cases(text):
    rows = tables(load("clinical")(text)).adverse_events
    return "; ".join(dict.fromkeys(f"{row['ingredient']}>{row['event_name']}" for row in rows if row["event"]))


@pytest.mark.parametrize("ending", ["", MEDICATION_LIST], ids=["alone", "with a list"])
@pytest.mark.parametrize(("text", "expected"), TRUE.items())
def test_an_event_is_found_with_or_without_a_medication_list(text, expected, ending):
    assert cases(text + ending) == expected


@pytest.mark.parametrize("text", FALSE)
def test_no_event_is_found(text):
    assert cases(text) == ""


def test_a_drug_is_blamed_only_for_its_own_item_of_a_list():
    assert cases("Background: lithium-induced tremor, eczema, migraine.") == "lithium>tremor"
    assert cases("Allergies: Phenytoin (rash), walnuts (wheeze)") == "phenytoin>rash"
