import csv
import os

import pytest

from casflow.pipeline import Cas, ConfigurationError, InputError
from casflow.pipeline.collection.export import export
from casflow.pipeline.collection.run import RunStoppedError
from casflow.pipeline.formats.inputs import read_cases
from tests.pipeline.collection.support import casflow_run, contents, read_records, record_of, write_notes, write_records

IDS = [
    "a",
    "a",
    "A",
    "a~2",
    "../../up",
    "/etc/x",
    "..",
    "C:\\x",
    "NUL",
    "con.txt",
    "é",
    "e\u0301",
    "x" * 999,
    "x" * 998,
]
IDS += ["a\nb", "a\0b", ".hidden", "a_b", "a/b", "TypeSystem.xml", "😀" * 200, "007", "7"]


def test_repeated_and_unsafe_ids_lose_nothing_and_stay_inside(run, tmp_path):
    notes = write_records(tmp_path / "n.jsonl", ({"id": name, "text": f"aspirin {n}"} for n, name in enumerate(IDS)))
    out = tmp_path / "deep/er/out"
    run(notes, out)
    assert {path for path in tmp_path.rglob("*") if path.is_file() and out not in path.parents} == {notes}
    names = [path.name for path in (out / "xmi").glob("*.xmi")]
    assert len({name.casefold() for name in names}) == len(IDS)
    assert {"a.xmi", "a~2.xmi", "A~3.xmi", "_NUL.xmi", "007.xmi"} <= set(names)
    assert sorted(cas.text for cas in read_cases([out])) == sorted(f"aspirin {n}" for n in range(len(IDS)))
    assert [record["id"] for record in read_records(out / "annotations.jsonl")] == IDS


def test_overwriting_deletes_our_files_and_no_others(run, tmp_path):
    out = tmp_path / "out"
    run(write_notes(tmp_path / "old.jsonl", 3), out)
    for name in ("mine.csv", "xmi/readme.txt", "xmi/corrected.xmi"):
        (out / name).write_text("mine")
    (tmp_path / "outside").write_text("mine")
    with (out / ".casflow-files").open("a") as listing:
        listing.write(f"../outside\n{tmp_path / 'outside'}\n..\n\n")
    run(write_notes(tmp_path / "new.jsonl", 1), out, ("jsonl",), overwrite=True)
    ours = {".casflow-files", "annotations.jsonl", "errors.jsonl"}
    assert set(contents(out)) == ours | {"mine.csv", "xmi/readme.txt", "xmi/corrected.xmi"}
    assert (tmp_path / "outside").exists()


def test_a_users_file_among_ours_stops_the_run_only_if_it_is_in_the_way(run, tmp_path):
    out = tmp_path / "out"
    run(write_notes(tmp_path / "notes.jsonl", 1), out)
    (out / "xmi/n2.xmi").write_text("mine")
    assert run(write_notes(tmp_path / "notes.jsonl", 2), out, overwrite=True).finished
    with pytest.raises(RunStoppedError, match="casflow did not write this"):
        run(write_notes(tmp_path / "notes.jsonl", 3), out, overwrite=True)
    assert (out / "xmi/n2.xmi").read_text() == "mine"
    (out / "xmi/n2.xmi").unlink()
    assert run(tmp_path / "notes.jsonl", out).counts["documents"] == 3


def test_ids_become_file_names_in_an_ascii_locale(tmp_path):
    notes = write_records(tmp_path / "notes.jsonl", [{"id": "é漢", "text": "50 µg"}])
    environment = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert casflow_run(notes, "-p", "tokenizer", "-o", tmp_path / "out", env=environment).returncode == 0
    assert [(cas.document_id, cas.text) for cas in read_cases([tmp_path / "out"])] == [("é漢", "50 µg")]


@pytest.mark.parametrize("name", ["medications.csv", "run.json", "errors.jsonl", "xmi/n0.xmi"])
def test_a_file_that_is_not_ours_is_never_replaced(run, tmp_path, name):
    path = tmp_path / "out" / name
    path.parent.mkdir(parents=True)
    path.write_text("{}")
    with pytest.raises(ConfigurationError, match="casflow did not write this"):
        run(write_notes(tmp_path / "notes.jsonl", 1), tmp_path / "out", overwrite=True)
    assert [found for found in (tmp_path / "out").rglob("*") if found.is_file()] == [path]
    assert path.read_text() == "{}"


@pytest.mark.parametrize("name", ["xmi", "annotations.jsonl", "xmi/n0.xmi", "."])
def test_the_output_never_replaces_its_own_input(run, tmp_path, name):
    out = tmp_path / "out"
    run(write_notes(tmp_path / "notes.jsonl", 2), out)
    before = contents(out)
    with pytest.raises((ConfigurationError, InputError), match=r"would replace this input|no notes in"):
        run(out / name, out, ("csv",), overwrite=True)
    assert contents(out) == before


@pytest.mark.parametrize("inside", ["out", "."])
def test_output_inside_the_input_is_not_read_as_notes(run, tmp_path, inside):
    (tmp_path / "a.txt").write_text("aspirin")
    first = run(tmp_path, tmp_path / inside)
    assert (first.counts["documents"], first.skipped) == (1, [])
    assert run(tmp_path, tmp_path / inside) == first
    assert run(tmp_path, tmp_path / inside, overwrite=True).counts == first.counts


def test_carried_columns_of_all_inputs_reach_the_tables(run, tmp_path):
    (tmp_path / "a.csv").write_text("id,patient,text\n1,007,aspirin\n")
    (tmp_path / "b.csv").write_text("text,date,id\naspirin,2024-01-02,2\n")
    run([tmp_path / "a.csv", tmp_path / "b.csv"], tmp_path / "out")
    with (tmp_path / "out/medications.csv").open(encoding="utf-8-sig") as table:
        assert [(row["patient"], row["date"]) for row in csv.DictReader(table)] == [("007", ""), ("", "2024-01-02")]


def test_export_writes_as_a_run_does(tmp_path):
    cases = [Cas.from_text("One\fpage.", "a"), Cas.from_text("Two.")]
    export(cases, tmp_path, ["xmi"])
    assert {"xmi/a.xmi", "xmi/2.xmi", "xmi/TypeSystem.xml"} <= set(contents(tmp_path))
    record = record_of(tmp_path)
    assert (record["version"], record["finished"], record["counts"]["replaced_characters"]) == (2, True, 1)
    with pytest.raises(ConfigurationError, match="holds the output of a run"):
        export(cases, tmp_path, ["xmi"])
