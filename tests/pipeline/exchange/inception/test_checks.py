import json

import pytest

from casflow.pipeline import Cas, Pipeline
from casflow.pipeline.cas.xmi import read_xmi, write_xmi
from casflow.pipeline.exchange.inception import checks
from casflow.pipeline.exchange.inception.checks import import_faults
from casflow.pipeline.formats.inputs import read_cases
from casflow.typesystems import Condition, Drug, FieldLink, MedicationField, Sentence, Token
from tests.pipeline.exchange.inception.simulation import NOTE, PATIENT, draw, mark
from tests.support import casflow

TEXT = f"Aspirin 81 mg. {PATIENT} \u200e."


@pytest.fixture
def cas():
    cas = Cas.from_text(TEXT)
    mark(cas, Sentence, "Aspirin 81 mg.")
    mark(cas, Token, "Aspirin")
    draw(cas, FieldLink, mark(cas, Drug, "Aspirin"), mark(cas, MedicationField, "81 mg"))
    return cas


def first(cas, kind):
    return cas.select(kind)[0]


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        (lambda cas: mark(cas, Drug, "Aspirin "), "the Drug at 0-8 starts or ends with whitespace"),
        (lambda cas: mark(cas, Token, "\u200e"), "the Token at 21-22 starts or ends with whitespace"),
        (lambda cas: mark(cas, Condition, PATIENT), "the Condition at 15-20 starts or ends outside every sentence"),
        (lambda cas: mark(cas, Drug, f"mg. {PATIENT}"), "the Drug at 11-20 starts or ends outside every sentence"),
        (lambda cas: mark(cas, Token, "rin"), "the Token at 4-7 overlaps the one before it"),
        (lambda cas: mark(cas, Sentence, f"mg. {PATIENT}"), "the Sentence at 11-20 overlaps the one before it"),
        (lambda cas: cas.create(Token, begin=8, end=8), "the Token at 8-8 is empty"),
        (lambda cas: cas.create(Drug, begin=5, end=2), "the Drug at 5-2 ends before it begins"),
        (lambda cas: setattr(first(cas, FieldLink), "begin", 0), "the FieldLink at 0-13 does not have the span"),
        (lambda cas: setattr(first(cas, FieldLink), "Governor", None), "the FieldLink at 8-13 lacks its Governor"),
        (lambda cas: cas.remove(first(cas, Drug)), "the Drug at 0-7 is referred to, but is not indexed"),
        (lambda cas: cas.create("uima.tcas.DocumentAnnotation", begin=0, end=1), "it has more than one document"),
    ],
)
def test_each_fault_is_found_alone(cas, spoil, fault):
    assert list(import_faults(cas)) == []
    spoil(cas)
    (found,) = import_faults(cas)
    assert found.startswith(fault)


def test_empty_and_overlong_documents(cas, monkeypatch):
    assert list(import_faults(Cas.from_text(" \n"))) == ["the text is empty"]
    monkeypatch.setattr(checks, "MOST_SENTENCES", 1)
    mark(cas, Sentence, PATIENT)
    assert "over 1 of type Sentence" in next(import_faults(cas))


def test_the_command_counts_faults_of_a_kind_and_quotes_nothing(cas, tmp_path):
    (tmp_path / "good.xmi").write_bytes(write_xmi(cas))
    mark(cas, Drug, f" {PATIENT}")
    mark(cas, Drug, f"{PATIENT} ")
    (tmp_path / "bad.xmi").write_bytes(write_xmi(cas))
    assert casflow("check", tmp_path).exit_code == 0
    result = casflow("check", tmp_path, "--for", "inception")
    assert result.exit_code == 1
    assert result.stdout.splitlines() == [
        f"FAIL {tmp_path / 'bad.xmi'}",
        "     the Drug at 14-20 (and 1 more) starts or ends with whitespace",
        f"ok   {tmp_path / 'good.xmi'}",
    ]


def test_what_inception_wrote_passes(real_files):
    result = casflow("check", "--for", "inception", *sorted(real_files.glob("inception*/**/*.xmi")))
    assert result.stdout.count("ok ") > 10
    assert result.exit_code == 0


def faults_of_xmi(cas):
    return list(import_faults(read_xmi(write_xmi(cas))))


def test_our_xmi_of_real_notes_meets_every_check(shared, clinical):
    for name in ("unlabelled", "styles.train"):
        for line in (shared / f"corpora/{name}.jsonl").read_text(encoding="utf-8").splitlines()[:60]:
            assert faults_of_xmi(clinical(json.loads(line)["text"])) == []


@pytest.mark.parametrize("character", "\0\f\x85\xa0\u200b\u200e\u202a\u202f\u2060\u2069\u3000\ufeff😀", ids=ascii)
def test_invisible_characters_anywhere_do_not_get_a_note_refused(clinical, character):
    for position in range(0, len(NOTE) + 1, 3):
        assert faults_of_xmi(clinical(NOTE[:position] + character + NOTE[position:])) == []


@pytest.mark.parametrize("name", ["ctakes", "ctakes-import"])
def test_converted_output_of_ctakes_meets_every_check(real_files, name):
    pipeline = Pipeline.load(name)
    for cas in read_cases([real_files / "ctakes4-regression/xmi"]):
        assert list(import_faults(pipeline(cas))) == []


def test_a_non_breaking_space_is_whitespace():
    cas = Cas.from_text("Takes aspirin\xa081 mg.")
    mark(cas, Drug, "aspirin\xa0")
    assert list(import_faults(cas)) == ["the Drug at 6-14 starts or ends with whitespace"]
