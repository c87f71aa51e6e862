import json
import re
import zipfile

import pytest

from casflow.pipeline import Pipeline
from casflow.pipeline.cas import TypeSystem, clinical_typesystem
from casflow.pipeline.cas.xmi import write_xmi
from casflow.pipeline.errors import ConfigurationError
from casflow.pipeline.exchange.inception.layers import guideline
from casflow.typesystems import CONDITION_FLAGS, FIELD_KINDS, LAYERS, Drug
from tests.conftest import ROOT
from tests.pipeline.exchange.inception.simulation import NOTE, our_layers, project_types
from tests.support import casflow

EXAMPLES = sorted((ROOT / "docs/examples/notes").glob("*.txt"))
REAL_TYPE_SYSTEMS = ["inception-gemtex", "inception-website/frame", "inception/obama", "inception/relation"]


def features_of(layers):
    return {(layer["uiName"], feature["name"]): feature for layer in layers for feature in layer["features"]}


def editable_layers():
    return [layer for layer in our_layers() if not layer["readonly"]]


def tags_of(feature):
    return {tag["tag_name"]: tag["tag_description"] for tag in (feature["tag_set"] or {}).get("tags", ())}


def test_the_command_writes_every_layer_that_people_correct(tmp_path):
    casflow("inception", "layers", "-o", tmp_path / "layers.json")
    layers = json.loads((tmp_path / "layers.json").read_text())
    assert layers == json.loads(casflow("inception", "layers").stdout)
    assert [layer["name"] for layer in layers if not layer["readonly"]] == [layer.type_name for layer in LAYERS]
    assert tuple(tags_of(features_of(layers[-1:])["Case", "severity"])) == ("mild", "moderate", "severe")
    features = features_of(layers)
    assert tuple(tags_of(features["Field", "kind"])) == FIELD_KINDS
    assert tuple(name for layer, name in features if layer == "Condition") == CONDITION_FLAGS


@pytest.mark.parametrize(
    ("only", "titles"),
    [
        ("drug", ["Drug"]),
        ("AdverseEvent", ["Drug", "Condition", "Adverse event", "Case"]),
        ("Drug, Field", ["Drug", "Field", "Field link"]),
    ],
)
def test_a_layer_brings_those_that_it_needs(only, titles):
    assert [layer["uiName"] for layer in json.loads(casflow("inception", "layers", "--only", only).stdout)] == titles


def test_a_misspelt_layer():
    with pytest.raises(ConfigurationError, match='did you mean "Drug"'):
        casflow("inception", "layers", "--only", "Drugs")


def test_the_types_that_inception_generates_are_part_of_ours():
    ours = clinical_typesystem()
    assert ours.merged(project_types(our_layers(), built_in=()).declarations.values()) is ours


def test_pipelines_write_only_values_that_the_closed_tagsets_have(clinical):
    cases = [clinical(path.read_text()) for path in EXAMPLES]
    for layer in editable_layers():
        for feature in (feature for feature in layer["features"] if feature["tag_set"]):
            used = {getattr(found, feature["name"]) for cas in cases for found in cas.select(layer["name"])} - {None}
            assert len(used) > 1
            assert used <= tags_of(feature).keys()


def test_the_manual_has_the_rules_that_the_layers_show():
    manual = (ROOT / "docs/guideline.md").read_text(encoding="utf-8")
    assert manual == casflow("inception", "guideline").stdout, "run: casflow inception guideline -o docs/guideline.md"
    shown = [line for layer in editable_layers() for line in layer["description"].splitlines()]
    for feature in features_of(editable_layers()).values():
        shown += [feature["description"], *tags_of(feature).values()] if feature["curatable"] else []
    assert len(shown) > 50
    assert [rule for rule in shown if rule not in manual] == []


def test_the_type_system_names_the_same_tags():
    for layer in guideline().layers:
        declared = {f.name: f.description for f in clinical_typesystem().declarations[layer.type].features}
        for feature in (feature for feature in layer.features if feature.tags):
            assert set(feature.tags) <= set(re.findall(r"\w+", declared[feature.name]))


def test_the_drugs_pipeline_marks_the_drugs_of_clinical_and_no_other_layer(clinical):
    drugs_only = Pipeline.load("drugs")
    for path in EXAMPLES:
        few, full = drugs_only(path.read_text()), clinical(path.read_text())
        assert [layer for layer in LAYERS if few.has(layer)] == [Drug]
        assert [(d.begin, d.end, d.status) for d in few.select(Drug)] == [
            (d.begin, d.end, d.status) for d in full.select(Drug)
        ]


def test_every_key_and_constant_is_one_that_inception_writes(real_files):
    real = json.loads((real_files / "inception-gemtex/layer_PHI_v1.1.json").read_text())
    with zipfile.ZipFile(real_files / "inception/projects/webanno-3.6.1-curated.zip") as archive:
        real += json.loads(archive.read("exportedproject16840032991893297296.json"))["layers"]
    real += json.loads((real_files / "inception-website/xmen-exportedproject.json").read_text())["layers"]

    def leaves(value, path=()):
        if isinstance(value, dict):
            return {leaf for key, inner in value.items() for leaf in leaves(inner, (*path, key))}
        if isinstance(value, list):
            return {leaf for inner in value for leaf in leaves(inner, path)}
        is_constant = path[-1].endswith("_mode") or path == ("type",)
        return set() if value is None else {(path, value if is_constant else type(value))}

    assert leaves(our_layers()) - leaves(real) == set()


@pytest.mark.parametrize("folder", REAL_TYPE_SYSTEMS)
def test_our_type_system_merges_with_a_real_one(real_files, folder, clinical, java_uima, tmp_path):
    real = real_files / folder / "TypeSystem.xml"
    theirs, ours = TypeSystem.load(real), clinical_typesystem()
    # What we declare of DKPro is a subset of the original.
    assert theirs.merged(d for name, d in ours.declarations.items() if not name.startswith("casflow.")) is theirs
    # Java UIMA does the merging here, by the imports, and then loads our XMI strictly.
    (tmp_path / "ours.xml").write_bytes(ours.to_bytes())
    (tmp_path / "both.xml").write_text(
        '<typeSystemDescription xmlns="http://uima.apache.org/resourceSpecifier"><imports>'
        f'<import location="{real.as_uri()}"/><import location="ours.xml"/></imports></typeSystemDescription>'
    )
    (tmp_path / "note.xmi").write_bytes(write_xmi(clinical(NOTE)))
    assert "AdverseEvent" in java_uima("xmi", tmp_path / "both.xml", tmp_path / "note.xmi")
