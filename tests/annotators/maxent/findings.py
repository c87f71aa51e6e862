"""Prints what the models in a folder find, or the shipped ones: python findings.py [FOLDER]

tests/upgrade/0.1.0/trained has models of casflow 0.1.0, and in findings.json what that release found with them.
"""

import json
import sys
from pathlib import Path

from casflow.pipeline import Pipeline
from casflow.typesystems import CandidatePair, Condition, Drug, FieldLink, MedicationField

TEXT = """HISTORY OF PRESENT ILLNESS: She was given Keflex 500 mg p.o. b.i.d. for 7 days for cellulitis.
She developed a rash due to amoxicillin 250 mg daily, which was stopped. We discussed warfarin as an option.
He has hypertension and chest pain. He took Tylenol as needed for pain. Nausea on metformin daily was mild.

MEDICATIONS: Lasix 40 mg daily, aspirin 81 mg p.o. daily, lisinopril 10 mg twice a day."""
# Without lists and the order grammar, the models find every field.
STEPS = {
    "segmentation": "segmentation",
    "gazetteer": "gazetteer",
    "conditions": "condition_tagger",
    "context": "condition_context",
    "drug_names": "drug_names",
    "status": "drug_status",
    "status_model": "status_classifier",
    "medication_entries": "medication_entries",
    "proximity": "proximity_finder",
    "triggers": "trigger_classifier",
    "pairs": "pair_classifier",
    "reconciler": "reason_reconciler",
}
SHOWN = ("kind", "status", "context", "entry", "confidence")


def settings_for(folder):
    settings = {f"{path.stem}.model": path for path in folder.glob("*.npz")}
    settings["find_reason.phrase_model"] = settings.pop("find_reason.phrases.model")
    return settings


def findings(settings, text=TEXT):
    cas = Pipeline.compose(STEPS, {"orders.in_prose": False, **settings})(text)
    return [
        " ".join([kind.__name__, each.get_covered_text(), *(str(getattr(each, name, "-")) for name in SHOWN)])
        for kind in (Drug, MedicationField, FieldLink, Condition, CandidatePair)
        for each in cas.select(kind)
    ]


if __name__ == "__main__":
    print(json.dumps(findings(settings_for(Path(sys.argv[1])) if sys.argv[1:] else {}), indent=0))
