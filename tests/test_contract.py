"""What holds for every built-in pipeline, and so for every annotator."""

import json
from pathlib import Path

import cassis
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from casflow.pipeline import Cas
from casflow.pipeline.cas.xmi import read_xmi, write_xmi
from casflow.pipeline.clinical.records import to_record
from casflow.pipeline.tables import tables
from casflow.typesystems import Annotation, DocumentMetaData, Drug
from tests.support import load

PIPELINES = ("clinical", "medications", "adverse-events", "negation", "ang2016", "halgrim2011")
EXAMPLES = sorted((Path(__file__).parents[1] / "docs/examples/notes").iterdir())
NOTES = [path.read_text(encoding="utf-8") for path in EXAMPLES]
WITH_EMOJI = "😀 Seen today.\n" + NOTES[0]

every_pipeline = pytest.mark.parametrize("name", PIPELINES)


def content(cas):
    """Every value in the CAS, by structure and feature."""
    return {
        (fs.xmiID, fs.type.name, feature.name): getattr(value, "xmiID", value)
        for fs in cas.select_all_fs()
        for feature in fs.type.all_features
        if (value := getattr(fs, feature.name)) is not None
    }


def without_ids(cas):
    return to_record(cas), sorted((fs.type.name, fs.begin, fs.end) for fs in cas.select(Annotation))


@every_pipeline
@pytest.mark.parametrize("text", ["", " \n\f"])
def test_a_text_without_words_gets_no_annotations(name, text):
    assert [fs.type.name for fs in load(name)(text).select_all_fs()] == [DocumentMetaData.type_name]


@every_pipeline
def test_each_annotator_writes_only_what_it_declares(name):
    for text in NOTES:
        cas = Cas.from_text(text)
        for step in load(name).steps:
            before = content(cas)
            step.component.process(cas)
            known = {key[0] for key in before}
            changed = {key for key, _ in content(cas).items() - before.items()}
            undeclared = {
                f"{type_name}:{feature}" if number in known else type_name
                for number, type_name, feature in changed
                if type_name not in step.writes
            }
            assert undeclared - set(step.writes) == set(), step.key


@every_pipeline
def test_a_second_run_over_our_own_output_changes_nothing(name):
    for text in NOTES:
        first = load(name)(text)
        assert without_ids(load(name)(read_xmi(write_xmi(first)))) == without_ids(first)


@every_pipeline
def test_no_state_is_kept_between_documents(name):
    first = write_xmi(load(name)(NOTES[0]))
    assert [write_xmi(cas) for cas in load(name).stream(reversed(NOTES))][-1] == first


WORDS = ["aspirin", "rash", "no", "due to", "81 mg", "b.i.d.", "ALLERGIES:", "\n", "\r", " ", ".", "(", "1.", "😀", "İ"]
ANY_TEXT = st.lists(st.sampled_from(WORDS) | st.characters() | st.just(" "), max_size=40).map("".join)


@every_pipeline
@settings(max_examples=60, derandomize=True, deadline=None)
@given(ANY_TEXT)
def test_any_text_gives_trimmed_spans_inside_it_and_a_stable_result(name, text):
    cas = load(name)(text)
    for annotation in cas.select(Annotation):
        if not isinstance(annotation, DocumentMetaData):
            covered = annotation.get_covered_text()
            assert 0 <= annotation.begin < annotation.end <= len(text)
            assert covered == covered.strip()
    assert without_ids(cas) == without_ids(load(name)(cas.deep_copy()))


def test_plain_cassis_reads_our_xmi_with_the_same_covered_texts():
    cas = load("clinical")(WITH_EMOJI)
    plain = cassis.load_cas_from_xmi(
        write_xmi(cas).decode(), cassis.load_typesystem(cas.typesystem.to_bytes().decode())
    )
    texts = [{fs.xmiID: fs.get_covered_text() for fs in each.select_all_annotations()} for each in (cas, plain)]
    assert texts[0] == texts[1]
    assert "Augmentin" in texts[1].values()


@every_pipeline
def test_java_loads_our_xmi_strictly_and_its_rewrite_gives_the_same_tables(name, java_uima, tmp_path):
    cas = load(name)(Cas.from_text("\n\n".join([WITH_EMOJI, *NOTES[1:]]), "note"))
    types, ours, rewritten = (tmp_path / file for file in ("types.xml", "ours.xmi", "java.xmi"))
    types.write_bytes(cas.typesystem.to_bytes())
    ours.write_bytes(write_xmi(cas))
    printed = [line.split("\t") for line in java_uima("xmi", types, ours).splitlines()]
    java_drugs = [cells[4] for cells in printed[:-1] if cells[1] == Drug.type_name]
    assert java_drugs == [drug.get_covered_text() for drug in cas.select(Drug)]
    java_uima("rewrite", types, ours, rewritten)
    assert tables(read_xmi(rewritten.read_bytes())) == tables(cas)


@every_pipeline
def test_real_notes_run_without_a_failure(name, shared):
    lines = (shared / "corpora/unlabelled.jsonl").read_text(encoding="utf-8").splitlines()[::25]
    results = [to_record(read_xmi(write_xmi(cas))) for cas in load(name).stream(json.loads(x)["text"] for x in lines)]
    assert len(results) == len(lines)
    assert any(record["entities"] for record in results) == (name != "negation")
