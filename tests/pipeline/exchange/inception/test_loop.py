"""The workflow of Ang et al., from pre-annotation to a better pipeline."""

import json

from casflow.pipeline.formats.inputs import read_cases
from casflow.typesystems import Drug
from tests.pipeline.collection.support import casflow_run, write_records
from tests.pipeline.exchange.inception.simulation import delete, imported, mark, our_layers, words_of, write_export
from tests.support import casflow

# A local name for a medicine, which no shipped model can know.
LOCAL_NAME = "sunshine"
DRUGS = ["aspirin", "ramipril", "metformin", "warfarin", "digoxin", "naproxen"]
EVENTS = ["a rash", "nausea", "a cough", "dizziness"]
PLACES = ["We then gave her {} on the ward.", "She had {} before lunch.", "The nurse brought {} again."]


def note(number):
    return (
        f"Day {number}. She developed {EVENTS[number % 4]} due to {DRUGS[number % 6]}. "
        f"{PLACES[number % 3].format(LOCAL_NAME)} She takes {DRUGS[(number + 1) % 6]} {number + 5} mg daily."
    )


def corrected(cas, user, number):
    """Ann is thorough. Bob overlooks the local name in every other note, and Cy makes mistakes of his own."""
    copy = imported(cas, our_layers(), user)
    if user != "bob" or number % 2:
        mark(copy, Drug, LOCAL_NAME, status="given", context="narrative")
    if user == "cy" and number % 4 == 0:
        mark(copy, Drug, "Day", status="given")
        delete(copy, Drug, DRUGS[number % 6])
    return copy


def run(*arguments):
    result = casflow_run(*arguments, "--workers", 1)
    assert result.returncode == 0, result.stderr


def scores(gold, predicted):
    result = casflow("evaluate", gold, predicted, "--json")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)["scores"]


def test_corrections_make_a_pipeline_that_scores_higher_on_other_notes(tmp_path):
    write_records(tmp_path / "notes.jsonl", ({"id": f"n{number}", "text": note(number)} for number in range(20)))
    run(tmp_path / "notes.jsonl", "-o", tmp_path / "suggested")
    assert casflow("check", "--for", "inception", tmp_path / "suggested/xmi").exit_code == 0
    suggested = {int(cas.document_id[1:]): cas for cas in read_cases([tmp_path / "suggested"])}
    assert not any(LOCAL_NAME in words_of(cas, Drug) for cas in suggested.values())

    def project(name, numbers, users):
        notes = {f"n{n}.xmi": {user: corrected(suggested[n], user, n) for user in users} for n in numbers}
        return write_export(tmp_path / name, our_layers(), notes)

    taught = project("taught.zip", range(16), ["ann", "bob", "cy"])
    held_out = project("held_out.zip", range(16, 20), ["bob", "CURATION_USER"])

    result = casflow("agreement", taught, "--consensus", tmp_path / "gold.jsonl", "--at-least", 2, "--json")
    assert result.exit_code == 0, result.stderr
    # Of 48 drugs, Bob lacks 8 and Cy 4, and Cy has 4 that nobody else has.
    drugs = json.loads(result.stdout)["all"]["drug"]
    assert (drugs["matches"], drugs["non_matches"]) == (3 * 36, 2 * 12 + 4)
    for number, cas in enumerate(sorted(read_cases([tmp_path / "gold.jsonl"]), key=lambda c: int(c.document_id[1:]))):
        assert words_of(cas, Drug) == [DRUGS[number % 6], LOCAL_NAME, DRUGS[(number + 1) % 6]]

    assert casflow("train", tmp_path / "gold.jsonl", "-o", tmp_path / "models", "--held-out", 0).exit_code == 0
    run(held_out, "--text-only", "-p", tmp_path / "models/pipeline.xml", "-o", tmp_path / "improved")
    before, after = scores(held_out, tmp_path / "suggested"), scores(held_out, tmp_path / "improved")
    assert (before["drug exact"]["right"], before["drug exact"]["predicted"]) == (8, 8)
    # One of the four local names lies at the threshold, and falls to either side as the shipped weights change.
    assert after["drug exact"]["predicted"] == after["drug exact"]["right"] >= 11
    assert after["causes exact"]["right"] == after["causes exact"]["gold"] == 4


def test_a_project_of_drugs_alone_trains_no_other_stage(clinical, tmp_path):
    notes = {f"n{n}.xmi": {"ann": imported(clinical(note(n)), our_layers("Drug"))} for n in range(5)}
    export = write_export(tmp_path / "drugs.zip", our_layers("Drug"), notes, {("n4.xmi", "ann"): "IN_PROGRESS"})
    result = casflow("train", export, "-o", tmp_path / "models", "--held-out", 0)
    assert "Training on all 4 notes" in result.stderr
    assert "left out as unfinished: 1" in result.stderr
    trained = {path.name.partition(".")[0] for path in (tmp_path / "models").glob("*.npz")}
    assert {"find_name"} <= trained <= {"find_name", "context_type", "status_model"}
