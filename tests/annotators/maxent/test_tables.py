import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from zlib import crc32

import pytest

from casflow.annotators.conditions import ConditionTagger
from casflow.annotators.conditions.training import ConditionTrainer
from casflow.annotators.drug_status import StatusClassifier
from casflow.annotators.maxent import token_columns
from casflow.annotators.maxent.clusters import WORD_CLUSTERS
from casflow.annotators.maxent.model import Model
from casflow.annotators.maxent.version1 import version1_tables
from casflow.annotators.medications import FieldFinder, Linker, NameFinder, ReasonFinder
from casflow.annotators.medications.note import Note
from casflow.annotators.pairs import PairClassifier
from casflow.annotators.shared.tables import present_tables
from casflow.pipeline import Cas, Pipeline
from casflow.pipeline.training import Example
from casflow.typesystems import Condition, Drug
from tests.annotators.maxent import findings as script
from tests.annotators.maxent.findings import TEXT, findings, settings_for

ROOT = Path(__file__).parents[3]
VERSION1 = ROOT / "tests/upgrade/0.1.0/trained"
EXPECTED = json.loads((VERSION1 / "findings.json").read_text(encoding="utf-8"))
STAGES = {each.task: each for each in (ConditionTagger, NameFinder, FieldFinder, Linker, ReasonFinder, PairClassifier)}


def altered(name, text):
    """A table in the same form that means something else."""
    lines = [line for line in text.splitlines() if not line.startswith("# ")]
    if name == "word_clusters":
        return "\n".join(reversed(lines))
    if name == "sig_patterns":
        return "\n".join(line for line in lines if "\tfrequency\t" not in line)
    if name == "sig_words":
        return text.replace("regimen", "unused")
    rows = [line.split("\t") for line in lines[1:]]
    return "\n".join([lines[0], *(f"{row[0]}\t{other[1]}" for row, other in zip(rows, reversed(rows), strict=True))])


def with_altered_table(path, task, name, target):
    model = Model.load(path, task)
    model.tables = {**model.tables, name: altered(name, model.tables[name])}
    model.save(target, task)
    return target


@pytest.fixture(scope="module")
def shipped():
    return findings({})


def assert_as_released(found):
    """A pair that cannot win is no longer judged, and has no confidence."""
    assert len(found) == len(EXPECTED)
    for ours, released in zip(found, EXPECTED, strict=True):
        start, _, confidence = released.rpartition(" ")
        assert ours == released or (
            start.startswith("CandidatePair") and float(confidence) < 0.2 and ours == f"{start} 0.0"
        )


def test_models_of_version_1_predict_what_they_did():
    assert_as_released(findings(settings_for(VERSION1)))


def test_the_tables_of_version_1_never_change():
    assert crc32(json.dumps(version1_tables(), sort_keys=True).encode()) == 3380040456


def test_models_keep_their_results_when_the_shipped_tables_are_altered(tmp_path, shipped):
    package = tmp_path / "casflow"
    for folder in ("annotators", "descriptors", "pipeline", "typesystems"):
        shutil.copytree(ROOT / folder, package / folder)
    for name, file in [
        ("word_clusters", "maxent/word_clusters.txt"),
        ("sig_patterns", "medications/sig_patterns.tsv"),
        *(("classes", f"{folder}/word_classes.tsv") for folder in ("medications", "pairs", "drug_status")),
    ]:
        table = package / "annotators" / file
        table.write_text(altered(name, table.read_text(encoding="utf-8")), encoding="utf-8")

    def run(*arguments):
        environment = os.environ | {"PYTHONPATH": str(tmp_path)}
        return subprocess.check_output([sys.executable, *arguments], env=environment, cwd=tmp_path, text=True)

    assert str(package) in run("-c", "import casflow.annotators as found; print(found.__file__)")
    assert json.loads(run(script.__file__)) == shipped
    assert_as_released(json.loads(run(script.__file__, VERSION1)))


@pytest.mark.parametrize(
    ("key", "parameter", "task", "table"),
    [
        ("conditions", "model", "conditions", "word_clusters"),
        ("find_name", "model", "find_name", "word_clusters"),
        ("find_others", "model", "find_others", "sig_patterns"),
        ("linker", "model", "linker", "medication_word_classes"),
        ("find_reason", "model", "find_reason", "word_clusters"),
        ("find_reason", "model", "find_reason", "reason_cues"),
        ("find_reason", "phrase_model", "reason_phrases", "word_clusters"),
        ("pairs", "model", "pairs", "pair_word_classes"),
        ("pairs", "model", "pairs", "sig_words"),
    ],
)
def test_a_model_predicts_with_its_own_tables(tmp_path, key, parameter, task, table):
    path = getattr(STAGES[key], parameter)
    settings = {f"{key}.{parameter}": with_altered_table(path, task, table, tmp_path / "m.npz")}
    text = f"{TEXT}\n\nPLAN: Lasix for gentle diuresis, Pepcid for gut protection, and Colace to soften the stool."
    assert findings(settings, text) != findings({}, text)


def test_the_status_classifier_predicts_with_its_own_tables(tmp_path):
    def lowest_threshold_that_keeps_given(model):
        for percent in range(101):
            cas = Pipeline.load("segmentation")("One might perhaps mention warfarin here.")
            drug = cas.create(Drug, begin=26, end=34, status="given")
            stage = StatusClassifier(model=model, threshold=percent / 100)
            stage.initialize()
            stage.process(cas)
            if drug.status == "given":
                return percent
        return None

    other = with_altered_table(StatusClassifier.model, StatusClassifier.task, "status_word_classes", tmp_path / "m.npz")
    assert lowest_threshold_that_keeps_given(other) != lowest_threshold_that_keeps_given(StatusClassifier.model)


@pytest.mark.parametrize("from_scratch", [False, True])
def test_training_keeps_a_models_tables_unless_it_starts_from_scratch(tmp_path, from_scratch):
    start = with_altered_table(ConditionTagger.model, "conditions", "word_clusters", tmp_path / "start.npz")
    gold = Cas.from_text("Has chest pain.")
    gold.create(Condition, begin=4, end=14)
    example = Example(gold, Pipeline.load("segmentation")(gold.text), frozenset(), "note")
    trainer = ConditionTrainer(ConditionTagger(model=start), from_scratch, min_documents=1)
    trained = Model.load(trainer.train([example], tmp_path / "next")["model"], "conditions")
    assert trained.tables == (present_tables(WORD_CLUSTERS) if from_scratch else Model.load(start, "conditions").tables)


def test_models_with_equal_tables_share_the_parsed_tables_and_the_columns():
    names, again, links = (Model.load(stage.model, stage.task).tables for stage in (NameFinder, NameFinder, Linker))
    cas = Pipeline.load("segmentation")(TEXT)
    assert token_columns(cas.tokens, names) is token_columns(cas.tokens, again)
    assert Note(cas, names).classes is Note(cas, links).classes
