"""What casflow 0.1.0 stored opens whole. store_with_release.py made the files."""

import csv
import json
import re
import shutil
from collections import Counter
from pathlib import Path

import cassis
import pytest

from casflow.pipeline import Pipeline
from casflow.pipeline.clinical.verdicts import decided_pairs, verdict_of
from casflow.pipeline.collection.export import export
from casflow.pipeline.errors import ConfigurationError
from casflow.pipeline.formats.inputs import read_cases
from casflow.pipeline.formats.reading import ReadOptions
from casflow.pipeline.tables import tables
from casflow.typesystems import CandidatePair, Condition, Drug, MedicationField, Section
from tests.support import casflow, load

STORED = Path(__file__).with_name("0.1.0")
RUN = STORED / "run"
JSON_CAS = STORED / "gazetteer_run/json/copd.json"
STRICTER = {
    "relations.threshold": 0.9,
    "gazetteer.blocked_terms": ["ramipril", "rash"],
    "gazetteer.drug_vocabularies": STORED / "tables/formulary.csv",
}
# What is copied from mentions and links. The other columns are conclusions, which are drawn anew.
COPIED = {
    "medications": "document drug status action dosage mode frequency duration reason code begin end entry confidence",
    "adverse_events": "document drug drug_begin event event_begin event_code negated trigger confidence",
    "ingredients": "document ingredient written_as status reasons mentions",
}


def rows_of(folder, table):
    with (folder / f"{table}.csv").open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


def columns_of(folder, table, names):
    return [[row[name] for name in names.split()] for row in rows_of(folder, table)]


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def annotations(cas):
    """Each with its type and the values of its primitive features."""
    return Counter(
        (fs.type.name, *sorted((name, value) for name, value in values(fs) if isinstance(value, str | int | float)))
        for fs in cas.select("uima.tcas.Annotation")
    )


def values(structure):
    return [(feature.name, structure[feature.name]) for feature in structure.type.all_features]


@pytest.fixture
def run(tmp_path):
    return shutil.copytree(RUN, tmp_path / "run")


@pytest.mark.parametrize("path", [*sorted(RUN.glob("xmi/*.xmi")), JSON_CAS], ids=lambda path: path.name)
def test_a_cas_has_all_that_cassis_reads_in_it(path):
    with path.open("rb") as stream:
        typesystem = cassis.load_typesystem(RUN / "xmi/TypeSystem.xml")
        theirs = cassis.load_cas_from_json(stream) if path == JSON_CAS else cassis.load_cas_from_xmi(stream, typesystem)
    [ours] = read_cases([path])
    assert ours.select(Drug)
    assert annotations(ours) == annotations(theirs)


@pytest.mark.parametrize("part", ["xmi", "annotations.jsonl"])
def test_a_run_gives_its_rows_again_with_conclusions(part, tmp_path):
    export(read_cases([RUN / part], ReadOptions(with_annotations=True)), tmp_path, ["csv"])
    for table, names in COPIED.items():
        old, new = (list(rows_of(folder, table)[0]) for folder in (RUN, tmp_path))
        assert new[: len(old)] == old
        assert columns_of(tmp_path, table, names) == columns_of(RUN, table, names)
    ingredients = {row["ingredient"]: row for row in rows_of(tmp_path, "ingredients")}
    assert (ingredients["clindamycin"]["daily_dose_high"], ingredients["clindamycin"]["current"]) == ("1200", "True")
    assert all(row["case"] for row in rows_of(tmp_path, "adverse_events"))


@pytest.mark.parametrize(
    ("stored", "pipeline"),
    [(RUN, "clinical"), (RUN, STORED / "saved.xml"), (JSON_CAS, "adverse-events"), (JSON_CAS, "clinical")],
    ids=lambda each: Path(each).name,
)
def test_a_run_over_a_cas_gives_the_tables_of_a_run_over_its_text(stored, pipeline):
    earlier = list(read_cases([stored]))
    texts = [cas.from_text(cas.text, cas.document_id) for cas in earlier]
    before, stricter = tables(earlier), Pipeline.load(pipeline, STRICTER)
    assert tables(stricter.stream(earlier)) == tables(stricter.stream(texts)) != before


def test_mentions_stay_when_no_step_finds_them_again():
    [cas] = read_cases([JSON_CAS])
    drugs = [drug.get_covered_text() for drug in cas.select(Drug)]
    assert [drug.get_covered_text() for drug in load("negation")(cas).select(Drug)] == drugs


def test_a_run_can_be_exported_in_every_format(tmp_path):
    formats = ["xmi", "json", "jsonl", "csv", "parquet", "omop", "fhir", "brat", "i2b2", "ctakes"]
    record = export(read_cases([RUN]), tmp_path, formats)
    stored = json.loads((RUN / "run.json").read_bytes())["counts"]
    assert all(record.counts[name] == stored[name] for name in ("documents", "failed", "drugs", "adverse_events"))
    assert tables(read_cases([tmp_path])) == tables(read_cases([RUN]))


def test_a_run_can_be_evaluated():
    assert re.search(r"drug +24 +24 +100.0 +100.0", casflow("evaluate", RUN / "annotations.jsonl", RUN).output)


def test_a_new_review_page_knows_the_note_of_earlier_decisions(run):
    """The browser keeps decisions under this key, and so does their export."""
    key = json.loads((STORED / "decisions.jsonl").read_bytes())["review"]["note"]
    assert casflow("review", run).exit_code == 0
    assert any(key.encode() in content for content in contents(run / "review").values())


def test_a_run_is_continued_in_a_new_folder_and_replaced_only_on_request(run, tmp_path):
    (run / "mine.txt").write_text("mine")
    before = contents(run)
    assert casflow("run", run, "-o", tmp_path / "next").exit_code == 0
    assert len(list(read_cases([tmp_path / "next"]))) == 3
    with pytest.raises(ConfigurationError, match=r"casflow 0\.1.*--overwrite"):
        casflow("run", tmp_path / "next", "-o", run)
    assert contents(run) == before
    assert casflow("run", tmp_path / "next", "-o", run, "-f", "csv", "--overwrite").exit_code == 0
    assert [(run / name).exists() for name in ("mine.txt", "xmi", "annotations.jsonl")] == [True, False, False]


def test_decisions_stand_after_a_run_and_score_it():
    [cas] = load("clinical").stream(read_cases([STORED / "decisions.jsonl"]))
    verdicts = {pair.drug.get_covered_text(): verdict_of(pair) for pair in decided_pairs(cas)}
    assert verdicts == {"Ibuprofen": "accepted", "Augmentin": "rejected"}
    assert [row["event"] for row in tables(cas).adverse_events] == ["angioedema"]
    assert re.search(r"causes +1 +2 +50.0 +- ", casflow("evaluate", STORED / "decisions.jsonl", RUN).output)


def test_a_trained_folder_gives_full_tables_and_can_be_trained_further(tmp_path):
    trained = shutil.copytree(STORED / "trained", tmp_path / "moved") / "pipeline.xml"
    used = {value for step in Pipeline.load(trained).steps for value in step.settings.values()}
    assert used >= set(trained.parent.glob("*.npz"))
    options = ["-p", trained, "--stage", "linker", "--held-out", "0", "--min-documents", "1"]
    assert casflow("train", RUN / "annotations.jsonl", *options, "-o", tmp_path / "next").exit_code == 0
    for descriptor in (trained, tmp_path / "next/pipeline.xml"):
        rows = tables(Pipeline.load(descriptor)("MEDICATIONS: Lasix 40 mg daily, lisinopril 10 mg twice a day."))
        assert [(row["daily_dose_high"], row["current"]) for row in rows.ingredients] == [(40, True), (20, True)]


def test_a_saved_descriptor_applies_each_of_a_users_tables():
    cas = load(STORED / "saved.xml")(
        "He had collywobbles courtesy of codeine. The rash subsided. Digoxin was parked. He takes caffeine.\n"
        "He came on the methadone bus.\n\nBag for home:\nTensiga 10 mg po daily"
    )
    assert [section.category for section in cas.select(Section)] == ["discharge_medications"]
    assert [(each.name, each.negated) for each in cas.select(Condition)] == [("nausea", False), ("rash", True)]
    drugs = [(drug.ingredient, drug.action) for drug in cas.select(Drug)]
    assert drugs == [("codeine", None), ("digoxin", "held"), ("amlodipine", None)]
    assert cas.select(CandidatePair)[0].trigger == "courtesy"
    assert [field.route for field in cas.select(MedicationField) if field.route] == ["enteral"]


@pytest.mark.parametrize(
    ("text", "daily_dose"),
    [
        ("Atenolol 50 mg, 1½ tablets every morning.", (75, 75)),
        ("Prednisolone 7½ mg at night.", (7.5, 7.5)),
        ("Escitalopram 10 mg, a tablet and a half daily.", (15, 15)),
        ("Bumetanide 1 mg at 8 am and 2 pm.", (2, 2)),
        ("Ibuprofen 200 mg to 400 mg TDS.", (600, 1200)),
    ],
)
def test_without_the_order_grammar_a_dose_is_right_or_blank(text, daily_dose):
    rows = tables(load(STORED / "saved.xml")(text)).medications
    assert {(row["daily_dose_low"], row["daily_dose_high"]) for row in rows} in ({daily_dose}, {(None, None)})
