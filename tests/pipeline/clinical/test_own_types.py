"""Own types in every output, and on their way back."""

import csv
import json
import shutil

import msgspec
import pyarrow.parquet
import pytest
from sklearn.metrics import cohen_kappa_score

from casflow.pipeline import Cas, ConfigurationError, Pipeline
from casflow.pipeline.cas import clinical_typesystem
from casflow.pipeline.cas.declarations import FeatureDeclaration
from casflow.pipeline.cas.own_types import span_type
from casflow.pipeline.cas.xmi import read_xmi, write_xmi
from casflow.pipeline.collection.export import export
from casflow.pipeline.exchange.inception.layers import layer_definitions, own_layers
from casflow.pipeline.exchange.inception.recommender import PREDICTED, Recommender, Request
from casflow.pipeline.tables import tables
from tests.pipeline.collection.support import write_records
from tests.pipeline.exchange.inception.simulation import imported, mark
from tests.pipeline.exchange.inception.test_recommender import request_for
from tests.support import casflow

RULES = "type,phrase,status\nSmoking,pipe,<b>pipe & 50%|more\nSmoking,cigars,current\nMedication,pills,\nUnseen,zzz,\n"
NOTE = "Social history: No pipe. Smokes cigars and takes pills."


def rows(path, *columns):
    with path.open(encoding="utf-8-sig") as stream:
        return [tuple(row[column] for column in columns) for row in csv.DictReader(stream)]


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    (folder / "rules.csv").write_text(RULES)
    write_records(folder / "notes.jsonl", [{"id": "n", "patient": "P1", "text": NOTE}])
    options = ["-p", "rules", "--rules", folder / "rules.csv", "-f", "xmi,csv,parquet,jsonl,brat"]
    result = casflow("run", folder / "notes.jsonl", "-o", folder / "out", *options)
    assert "3 own annotations" in result.stderr
    return folder / "out"


@pytest.fixture(scope="module")
def pipeline(run):
    return Pipeline.load("rules", rules=run.parent / "rules.csv")


def test_each_type_has_a_table_even_if_it_is_empty(run, pipeline):
    stored = pyarrow.parquet.read_table(run / "smoking.parquet").to_pylist()
    assert [row.pop("patient") for row in stored] == ["P1", "P1"]
    assert stored == tables(pipeline(Cas.from_text(NOTE, "n"))).smoking
    assert rows(run / "smoking.csv", "text", "section", "negated") == [
        ("pipe", "social_history", "True"),
        ("cigars", "social_history", "False"),
    ]
    assert rows(run / "unseen.csv") == []
    assert (
        "Smoking_status Arg:Smoking, Value:%3Cb%3Epipe%20%26%2050%25%7Cmore|current"
        in (run / "brat/annotation.conf").read_text()
    )


@pytest.mark.parametrize("source", ["xmi", "annotations.jsonl", "brat", "alone"])
def test_each_format_gives_its_own_types_back(run, source, tmp_path):
    path = shutil.copy(run / "xmi/n.xmi", tmp_path) if source == "alone" else run / source
    arguments = ["run", path, "--with-annotations", "-p", "tokenizer", "-o", tmp_path / "out", "-f", "csv,parquet"]
    assert casflow(*arguments).exit_code == 0
    for name, columns in (("smoking", ("text", "negated", "family", "status")), ("medication", ("text",))):
        assert rows(tmp_path / f"out/{name}.csv", *columns) == rows(run / f"{name}.csv", *columns)
    assert rows(tmp_path / "out/medications.csv") == []
    scores = json.loads(casflow("evaluate", path, run, "--json").stdout)["scores"]
    assert {name: figures["f"] for name, figures in scores.items() if "overlap" not in name} == dict.fromkeys(
        ["Medication exact", "Smoking exact", "Smoking status", "Smoking negated"], 100
    )
    assert "already done" in casflow(*arguments).stderr
    assert casflow("run", run.parent / "notes.jsonl", *arguments[2:], "--overwrite").exit_code == 0
    assert not (tmp_path / "out/smoking.csv").exists()


def foreign(feature, range_name, value):
    types = clinical_typesystem().merged([span_type("their.Lesion", [FeatureDeclaration(feature, range_name)])])
    cas = Cas.from_text("mole", feature, types)
    cas.create("their.Lesion", begin=0, end=4, **{feature: value})
    return cas


def test_a_foreign_table_has_the_features_of_all_documents_and_replaces_no_file(tmp_path):
    cases = [Cas.from_text(""), foreign("sizeMm", "uima.cas.Integer", 0), foreign("text", "uima.cas.String", "=1+1")]
    export(cases, tmp_path / "a", ["csv"])
    assert rows(tmp_path / "a/lesion.csv", "text", "size_mm", "lesion_text") == [
        ("mole", "0", ""),
        ("mole", "", "'=1+1"),
    ]
    (tmp_path / "lesion.csv").write_text("mine")
    with pytest.raises(ConfigurationError, match="casflow did not write this"):
        export(cases, tmp_path, ["csv"])
    assert (tmp_path / "lesion.csv").read_text() == "mine"


def test_the_notebook_shows_own_types_as_text(pipeline):
    html = pipeline(NOTE)._repr_html_()
    assert '<span class="own absent" title="Smoking · status: &lt;b&gt;pipe' in html
    assert "<caption>Smoking</caption>" in html
    assert "<b>" not in html


def test_agreement_has_kappa_and_a_consensus(tmp_path):
    text = "a b c d e f g h"
    answers = {"ann": "xxyy-x--", "bob": "xyyy--x-", "cy": "xyyy-x--"}
    for name, statuses in answers.items():
        entities = [
            {"label": "Smoking", "begin": 2 * n, "end": 2 * n + 1, "status": status}
            for n, status in enumerate(statuses)
            if status != "-"
        ]
        write_records(tmp_path / f"{name}.jsonl", [{"id": "n", "text": text, "entities": entities}])
    files = [tmp_path / f"{name}.jsonl" for name in answers]
    two = json.loads(casflow("agreement", *files[:2], "--json").stdout)["all"]
    marks = [[status != "-" for status in answers[name]] for name in ("ann", "bob")]
    assert (two["Smoking"]["percent"], two["Smoking"]["kappa"]) == (80, pytest.approx(cohen_kappa_score(*marks)))
    assert two["Smoking with status"]["kappa"] == pytest.approx(cohen_kappa_score(list("xxyy"), list("xyyy")))
    assert casflow("agreement", *files, "--consensus", tmp_path / "gold.jsonl").exit_code == 0
    agreed = json.loads((tmp_path / "gold.jsonl").read_text())["entities"]
    assert [(each["label"], each["begin"], each["status"]) for each in agreed] == [
        ("Smoking", 2 * n, status) for n, status in enumerate(answers["cy"]) if status != "-"
    ]


def test_the_recommender_suggests_what_is_not_marked_yet(pipeline):
    layers = layer_definitions(own_layers(pipeline.typesystem, pipeline.choices))
    document = imported(NOTE, layers, for_suggestions=True)
    mark(document, "custom.Smoking", "pipe", status="never")
    request = msgspec.convert(request_for(document, "custom.Smoking", "status"), Request)
    xmi, count = Recommender(pipeline).predict(request)
    [found] = [s for s in read_xmi(xmi.encode(), document.typesystem).select("custom.Smoking") if getattr(s, PREDICTED)]
    assert (count, found.get_covered_text(), found.status) == (1, "cigars", "current")
    assert found.status_score_explanation == "rule rules.csv:3"


def test_a_foreign_type_system_gives_layers(run):
    layers = json.loads(casflow("inception", "layers", "--typesystem", run / "xmi/TypeSystem.xml").stdout)
    assert {"Drug", "Medication", "Smoking", "Unseen"} <= {layer["uiName"] for layer in layers}


def test_java_reads_the_types_of_rules(pipeline, java_uima, tmp_path):
    (tmp_path / "types.xml").write_bytes(pipeline.typesystem.to_bytes())
    (tmp_path / "n.xmi").write_bytes(write_xmi(pipeline(NOTE)))
    assert java_uima("xmi", tmp_path / "types.xml", tmp_path / "n.xmi").count("custom.Smoking") == 2
