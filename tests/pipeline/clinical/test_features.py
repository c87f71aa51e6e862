import csv
import json

import pandas
import pytest

from casflow.pipeline import Pipeline
from casflow.pipeline.cas import clinical_typesystem
from casflow.pipeline.cas.declarations import FeatureDeclaration, TypeDeclaration
from casflow.pipeline.clinical.conclusions import array_of
from casflow.pipeline.clinical.exported import exported, features_of
from casflow.pipeline.clinical.features import LEFT_OUT
from casflow.pipeline.clinical.records import ENTITY_TYPES
from casflow.pipeline.collection.job import Job
from casflow.pipeline.collection.run import Run
from casflow.pipeline.exchange.inception import layers
from casflow.pipeline.formats.inputs import read_cases
from casflow.pipeline.formats.writing import load_writers, render_all
from casflow.pipeline.tables import tables
from casflow.typesystems import (
    CONCLUSIONS,
    AdverseEvent,
    AdverseEventCase,
    CaseCue,
    Condition,
    Drug,
    IngredientState,
    MedicationField,
    Regimen,
)
from tests.pipeline.clinical.marked import discharge_summary

KINDS = (Drug, MedicationField, Condition, AdverseEvent, *CONCLUSIONS)
FORMATS = ("jsonl", "csv", "parquet", "omop", "fhir", "brat")
TABLE_SOURCES = {
    "medications": (Drug, MedicationField, Regimen),
    "adverse_events": (Drug, Condition, AdverseEvent, AdverseEventCase),
    "ingredients": (Drug, Regimen, IngredientState),
}


def concluded_note(*declarations):
    typesystem = clinical_typesystem().merged(declarations)
    cas = Pipeline.load("conclusions")(discharge_summary())
    for case in cas.select(AdverseEventCase):
        case.evidence = array_of(cas, [cas.create(CaseCue, begin=case.begin, end=case.end, detail="severity")])
    return cas.copy_of(cas, typesystem)


def with_feature(kind, name, range_name="uima.cas.String"):
    return TypeDeclaration(kind.type_name, "uima.tcas.Annotation", (FeatureDeclaration(name, range_name),))


def written(cas, output):
    if output in TABLE_SOURCES:
        return getattr(tables(cas), output)
    return render_all(load_writers([output], cas.typesystem), cas, "note")


def other_values(kind, name):
    """Values that the sample note's own cannot all equal."""
    features = [feature for feature in features_of(kind, "jsonl") if feature.name == name]
    if not features:
        return [None]
    return {bool: [True, False], int: [7], float: ["3" if features[0].is_numeral else 0.25]}.get(
        features[0].kind, [*features[0].choices, "MESH:D1"]
    )


def shows(kind, name, output):
    cas = concluded_note()
    before = written(cas, output)
    for value in other_values(kind, name):
        for annotation in cas.select(kind):
            setattr(annotation, name, value)
        if written(cas, output) != before:
            return True
    return False


@pytest.mark.parametrize("kind", KINDS)
def test_every_feature_is_exported_or_deliberately_left_out(kind):
    outputs = ["jsonl", "omop", "fhir", "brat", *(table for table, kinds in TABLE_SOURCES.items() if kind in kinds)]
    primitive = {feature.name for feature in features_of(kind, "jsonl")}
    lost = [
        (feature.name, output)
        for feature in clinical_typesystem().declarations[kind.type_name].features
        # Only JSONL has the means to refer to another annotation.
        for output in (outputs if feature.name in primitive else ["jsonl"])
        if getattr(kind, feature.name) not in LEFT_OUT[output] and not shows(kind, feature.name, output)
    ]
    assert lost == [], "write these features, or list them in clinical/features.py"


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("output", FORMATS)
def test_a_new_feature_of_any_type_reaches_every_format(kind, output):
    cas = concluded_note(with_feature(kind, "addedByUs"))
    for annotation in cas.select(kind):
        annotation.addedByUs = "zyxwv"
    content = b"".join(piece for _, piece in written(cas, output))
    assert b"zyxwv" in content
    assert output in ("csv", "parquet") or b"added_by_us" in content


def test_a_name_that_is_taken_gets_its_types_name_before_it():
    names = ("label", "sentence", "class", "kind")
    cas = concluded_note(*(with_feature(Drug, name) for name in names))
    for drug in cas.select(Drug):
        drug.label, drug.sentence, drug.class_, drug.kind = "a", "b", "c", "d"
    row = tables(cas).medications[0]
    assert [row[key] for key in ("drug_label", "drug_sentence", "class", "kind")] == ["a", "b", "c", "d"]
    entity = json.loads(written(cas, "jsonl")[0][1])["entities"][0]
    assert (entity["label"], entity["drug_label"], entity["kind"]) == ("drug", "a", "d")


def test_a_new_feature_is_offered_in_inception(monkeypatch):
    typesystem = clinical_typesystem().merged([with_feature(AdverseEvent, "timeToOnset", "uima.cas.Integer")])
    for module in ("casflow.pipeline.clinical.exported", layers.__name__):
        monkeypatch.setattr(f"{module}.clinical_typesystem", lambda: typesystem)
    *_, definition, _ = layers.layer_definitions(layers.guideline.__wrapped__().layers)
    assert ("timeToOnset", "Time to onset") in [(each["name"], each["uiName"]) for each in definition["features"]]


def test_the_guideline_has_a_rule_for_each_value_of_a_closed_list():
    kinds = {kind.type_name: kind for kind in ENTITY_TYPES.values()}
    for layer in (layer for layer in layers.guideline().layers if layer.type in kinds):
        for feature in layer.features:
            assert tuple(feature.tags) == exported(getattr(kinds[layer.type], feature.name)).choices


TYPES = """<typeSystemDescription xmlns="http://uima.apache.org/resourceSpecifier"><types>
  <typeDescription><name>my.Tier</name><supertypeName>uima.cas.String</supertypeName>
    <allowedValues><value><string>Open</string></value><value><string>Restricted</string></value></allowedValues>
  </typeDescription>
  <typeDescription><name>casflow.type.Drug</name><supertypeName>uima.tcas.Annotation</supertypeName><features>
    <featureDescription><name>formularyTier</name><rangeTypeName>my.Tier</rangeTypeName></featureDescription>
  </features></typeDescription>
  <typeDescription><name>casflow.type.AdverseEvent</name><supertypeName>uima.tcas.Annotation</supertypeName><features>
    <featureDescription><name>onsetDays</name><rangeTypeName>uima.cas.Integer</rangeTypeName></featureDescription>
  </features></typeDescription>
</types></typeSystemDescription>"""
ANNOTATOR = """
from pathlib import Path
from casflow.pipeline import Annotator

class Grader(Annotator):
    typesystems = (Path(__file__).with_name("graded_types.xml"),)
    writes = ("casflow.type.Drug:formularyTier", "casflow.type.AdverseEvent:onsetDays")

    def process(self, cas):
        for event in cas.select("casflow.type.AdverseEvent"):
            event.onsetDays, event.Governor.formularyTier = 12, "Restricted"
"""


def test_features_that_a_users_descriptor_adds_reach_every_table_and_format(tmp_path, monkeypatch):
    (tmp_path / "graded_types.xml").write_text(TYPES)
    (tmp_path / "grading.py").write_text(ANNOTATOR)
    (tmp_path / "note.txt").write_text("Rash due to amoxicillin.")
    monkeypatch.syspath_prepend(tmp_path)
    pipeline = Pipeline.compose({"events": "adverse-events", "grader": __import__("grading").Grader()})
    pipeline.save(tmp_path / "graded.xml")
    out = tmp_path / "out"
    Run([tmp_path / "note.txt"], out, Job(str(tmp_path / "graded.xml"), formats=FORMATS), workers=1).execute()

    for table in TABLE_SOURCES:
        with (out / f"{table}.csv").open(encoding="utf-8-sig", newline="") as stream:
            [row] = csv.DictReader(stream)
        frame = pandas.read_parquet(out / f"{table}.parquet")
        assert row["formulary_tier"] == frame["formulary_tier"][0] == "Restricted"
        assert table != "adverse_events" or (row["onset_days"], frame["onset_days"][0]) == ("12", 12)
    expected = {
        "annotations.jsonl": ['"formulary_tier":"Restricted"', '"onset_days":12'],
        "omop/note_nlp.csv": ["formulary_tier=Restricted", "onset_days=12"],
        "fhir/MedicationStatement.ndjson": ['/formulary_tier","valueString":"Restricted"'],
        "fhir/AdverseEvent.ndjson": ['/formulary_tier","valueString":"Restricted"', '/onset_days","valueInteger":12'],
        "brat/note.ann": ["formulary_tier T2 Restricted", "AnnotatorNotes R1\tonset_days=12"],
        "brat/annotation.conf": ["formulary_tier Arg:drug, Value:Open|Restricted"],
    }
    for file, parts in expected.items():
        assert [part for part in parts if part not in (out / file).read_text()] == [], file
    from_jsonl, from_brat = read_cases([out / "annotations.jsonl", out / "brat"], typesystem=pipeline.typesystem)
    assert from_jsonl.select(AdverseEvent)[0].onsetDays == 12
    assert [cas.select(Drug)[0].formularyTier for cas in (from_jsonl, from_brat)] == ["Restricted"] * 2
