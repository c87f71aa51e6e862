import pytest

from casflow.pipeline import Cas, Pipeline
from casflow.pipeline.cas.xmi import read_xmi, write_xmi
from casflow.pipeline.clinical.records import to_record
from casflow.pipeline.exchange.ctakes.originals import ctakes_typesystem
from casflow.typesystems import (
    CONDITION_FLAGS,
    AdverseEvent,
    Condition,
    Drug,
    FieldLink,
    Heading,
    Section,
    Sentence,
    Token,
    ctakes,
)
from tests.support import casflow


class Output:
    """Builds a document as cTAKES would. It reaches a pipeline as XMI, without a type system."""

    def __init__(self, text):
        self.cas = Cas(ctakes_typesystem(), sofa_string=text)

    def span(self, words):
        begin = self.cas.text.index(words)
        return {"begin": begin, "end": begin + len(words)}

    def add(self, kind, words, **features):
        return self.cas.create(kind, **self.span(words), **features)

    def unindexed(self, kind, **features):
        return self.cas.typesystem.constructor(kind if kind.startswith("uima.") else ctakes.CORE + kind)(**features)

    def modifier(self, name, words="", **features):
        return self.unindexed(f"textsem.{name}Modifier", **self.span(words), **features)

    def concepts(self, *codes):
        found = [self.unindexed("refsem.UmlsConcept", codingScheme=s, code=c, cui=cui) for s, c, cui in codes]
        return self.unindexed("uima.cas.FSArray", elements=found)

    def relate(self, kind, first, second, **features):
        arg1, arg2 = (self.cas.create(ctakes.ARGUMENT, argument=end) for end in (first, second))
        self.cas.create(kind, arg1=arg1, arg2=arg2, **features)

    def through(self, pipeline):
        cas = pipeline(read_xmi(write_xmi(self.cas), pipeline.typesystem))
        once = write_xmi(cas)
        assert to_record(pipeline(read_xmi(once, pipeline.typesystem))) == to_record(cas)
        return cas


@pytest.fixture(scope="module")
def converting():
    return Pipeline.load("ctakes-import")


@pytest.fixture(scope="module")
def adding():
    return Pipeline.load("ctakes")


def words(cas, kind):
    return [annotation.get_covered_text() for annotation in cas.select(kind)]


def links(cas):
    return [
        (k.Governor.get_covered_text(), k.entry, k.Dependent.kind, k.get_covered_text()) for k in cas.select(FieldLink)
    ]


def test_tokens_and_sentences_neither_overlap_nor_hold_white_space(converting):
    output = Output("Took 5mg\r\n daily. ")
    for token in ("Took", "5mg", "mg", "\r\n", " daily", "y."):
        output.add(ctakes.NEWLINE if token.isspace() else ctakes.TOKEN, token, partOfSpeech="NN")
    for sentence in ("Took 5mg\r\n", "mg\r\n daily. ", ""):
        output.add(ctakes.SENTENCE, sentence)
    cas = output.through(converting)
    assert words(cas, Token) == ["Took", "5mg", "daily", "."]
    assert cas.select(Token)[0].pos.PosValue == "NN"
    assert words(cas, Sentence) == ["Took 5mg", "daily."]


def test_segments_become_sections_with_their_headings(converting):
    output = Output("Dear colleague\nALLERGIES:\nsulfa\nFHx: gout\nDiet\nlow salt")
    output.add(ctakes.SEGMENT, "Dear colleague\n", id="SIMPLE_SEGMENT")
    output.add(ctakes.SEGMENT, "\nsulfa\n", id="Allergy", tagText="ALLERGIES:")
    output.add(ctakes.SEGMENT, "FHx: gout\n", id="1.2.3", preferredText="Family Medical History", tagText="FHx:")
    output.add(ctakes.SEGMENT, "low salt", id="20113")
    cas = output.through(converting)
    assert [(section.category, section.get_covered_text()) for section in cas.select(Section)] == [
        ("allergies", "ALLERGIES:\nsulfa"),
        ("family_history", "FHx: gout"),
        ("other", "low salt"),
    ]
    assert words(cas, Heading) == ["ALLERGIES:", "FHx:"]


def test_overlapping_mentions_become_one_and_leave_the_dose_free(adding):
    output = Output("Takes aspirin 81 mg daily for knee pain.")
    for drug in ("aspirin 81 mg", "aspirin"):
        output.add(ctakes.MEDICATION, drug, ontologyConceptArr=output.concepts(("RXNORM", drug, "C1")))
    for kind, condition in ((ctakes.FINDING, "pain"), (ctakes.FINDING, "knee pain"), (ctakes.DISORDER, "knee pain")):
        output.add(kind, condition)
    cas = output.through(adding)
    (drug,) = cas.select(Drug)
    assert (drug.code, drug.ingredient, drug.source) == ("RXNORM:aspirin", "aspirin", "ctakes")
    assert words(cas, Condition) == ["knee pain"]
    assert ("aspirin", 1, "dosage", "81 mg") in links(cas)


@pytest.mark.parametrize(
    ("concepts", "code"),
    [
        ([("SNOMEDCT_US", "1", "C1"), ("SNOMEDCT_US", "1", "C1")], "SNOMEDCT_US:1"),
        ([("SNOMEDCT_US", "1", "C1"), ("SNOMEDCT_US", "2", "C1")], "UMLS:C1"),
        ([("SNOMEDCT_US", "1", "C1"), ("RXNORM", "7", "C1")], "RXNORM:7"),
        ([("SNOMEDCT_US", "1", "C1"), ("SNOMEDCT_US", "2", "C2")], "SNOMEDCT_US:1"),
        ([], None),
    ],
)
def test_one_code_of_many(converting, concepts, code):
    output = Output("aspirin")
    output.add(ctakes.MEDICATION, "aspirin", ontologyConceptArr=output.concepts(*concepts))
    assert output.through(converting).select(Drug)[0].code == code


@pytest.mark.parametrize(
    ("features", "flags", "status"),
    [
        ({"polarity": 1, "subject": "patient"}, [], "given"),
        ({"polarity": 0}, [], "given"),
        ({"polarity": -1}, ["negated"], "not_given"),
        ({"uncertainty": 1, "historyOf": 1, "polarity": 1}, ["uncertain", "historical"], "given"),
        ({"uncertainty": 1, "historyOf": 1, "subject": "patient"}, ["uncertain", "historical"], "given"),
        ({"uncertainty": 1}, ["uncertain"], "given"),
        ({"uncertainty": 1, "historyOf": 1}, ["historical"], "given"),
        ({"uncertainty": 2, "historyOf": 1}, ["family"], "not_given"),
        ({"uncertainty": 3}, ["uncertain"], "given"),
        ({"subject": "skipped"}, [], "given"),
        ({"conditional": True}, ["hypothetical"], "given"),
        ({"subject": "family_member"}, ["family"], "not_given"),
    ],
)
def test_assertions(converting, features, flags, status):
    output = Output("aspirin, gout")
    output.add(ctakes.MEDICATION, "aspirin", **features)
    output.add(ctakes.DISORDER, "gout", **features)
    cas = output.through(converting)
    assert [flag for flag in CONDITION_FLAGS if getattr(cas.select(Condition)[0], flag)] == flags
    assert cas.select(Drug)[0].status == status


def test_the_manuals_way_to_rely_on_casflow_alone(tmp_path):
    output = Output("Has a rash.")
    output.add(ctakes.FINDING, "rash", polarity=-1)
    (tmp_path / "note.xmi").write_bytes(write_xmi(output.cas))
    options = ["-p", "ctakes", "--disable", "ctakes_context", "--workers", "1"]
    casflow("run", tmp_path / "note.xmi", "-o", tmp_path / "out", *options)
    (rash,) = read_xmi((tmp_path / "out/xmi/note.xmi").read_bytes()).select(Condition)
    assert (rash.source, bool(rash.negated)) == ("ctakes", False)


def test_a_negation_by_either_tool_stands_and_stops_an_event(adding):
    output = Output("Denies fever. Aspirin caused a rash. Warfarin caused bleeding.")
    for condition, polarity in (("fever", 1), ("rash", -1), ("bleeding", 1)):
        output.add(ctakes.FINDING, condition, polarity=polarity)
    cas = output.through(adding)
    fever, rash, bleeding = cas.select(Condition)
    assert (fever.negated, rash.negated, rash.cue, bleeding.negated) == (True, True, "ctakes", False)
    assert [(event.Governor.get_covered_text(), event.Dependent) for event in cas.select(AdverseEvent)] == [
        ("Warfarin", bleeding)
    ]


def test_modifiers_become_entries_also_after_an_emoji(converting):
    output = Output("😀 Lasix 20 mg 2 tabs po daily, then 40 mg for 3 days. Sulfa.")
    status = output.unindexed("refsem.MedicationStatusChange", value="increase")
    output.add(
        ctakes.MEDICATION,
        "Lasix",
        medicationStrength=output.modifier("MedicationStrength", "20 mg"),
        medicationDosage=output.modifier("MedicationDosage", "2 "),
        medicationForm=output.modifier("MedicationForm", "tabs"),
        medicationRoute=output.modifier("MedicationRoute", "po"),
        medicationFrequency=output.modifier("MedicationFrequency", "daily"),
        medicationStatusChange=output.modifier("MedicationStatusChange", normalizedForm=status),
    )
    newer = {"dose": output.modifier("Dose", "40 mg"), "duration": output.modifier("Duration", "for 3 days")}
    output.add(ctakes.MEDICATION, "Lasix", route=output.modifier("Route", "po"), **newer)
    output.add(ctakes.MEDICATION, "Sulfa", medicationAllergy=output.modifier("MedicationAllergy", indicated=True))
    cas = output.through(converting)
    assert [link[1:] for link in links(cas)] == [
        (1, "dosage", "20 mg"),
        (1, "dosage", "2 tabs"),
        (1, "mode", "po"),
        (2, "mode", "po"),
        (1, "frequency", "daily"),
        (2, "dosage", "40 mg"),
        (2, "duration", "for 3 days"),
    ]
    assert [(drug.status, drug.action) for drug in cas.select(Drug)] == [("given", "changed"), ("allergy", None)]
    assert cas.select(FieldLink)[0].Dependent.high == "20"


def test_a_modifier_without_a_place_is_found_again_in_the_text(converting, adding):
    output = Output("She takes Lasix 20 mg daily.")
    strength = output.unindexed("refsem.MedicationStrength", number="20", unit="mg")
    output.add(
        ctakes.MEDICATION, "Lasix", medicationStrength=output.modifier("MedicationStrength", normalizedForm=strength)
    )
    assert links(output.through(converting)) == []
    assert links(output.through(adding)) == [("Lasix", 1, "dosage", "20 mg"), ("Lasix", 1, "frequency", "daily")]


def test_relations(converting):
    output = Output("aspirin gout skin rash cough nausea fever")
    drug = output.add(ctakes.MEDICATION, "aspirin")
    gout, _, rash, cough, nausea, fever = (
        output.add(ctakes.FINDING, name) for name in ("gout", "skin rash", "rash", "cough", "nausea", "fever")
    )
    output.relate(ctakes.TREATS, drug, gout)
    output.relate(ctakes.CAUSES, drug, rash, confidence=0.75)
    output.relate(ctakes.CAUSES, drug, cough, polarity=-1)
    output.relate(ctakes.CAUSES, fever, drug)
    output.add(ctakes.SIDE_EFFECT, "nausea", drug=drug, sideEffect=nausea)
    cas = output.through(converting)
    assert links(cas) == [("aspirin", 1, "reason", "gout")]
    events = [(event.get_covered_text(), event.confidence) for event in cas.select(AdverseEvent)]
    assert events == [("skin rash", 0.75), ("nausea", None)]


def test_the_ctakes_pipeline_screens_their_mentions(converting, adding):
    output = Output("A 20-pack-year history caused hypertension. Potassium 4.1 mmol/L. Takes aspirin and Zorbitrex.")
    theirs = ["pack", "Potassium", "aspirin", "Zorbitrex"]
    for name in theirs:
        output.add(ctakes.MEDICATION, name)
    assert words(output.through(converting), Drug) == theirs
    cas = output.through(adding)
    assert (words(cas, Drug), words(cas, AdverseEvent)) == (["aspirin", "Zorbitrex"], [])


def test_the_ctakes_pipeline_is_clinical_with_the_conversion():
    def flow(name):
        steps = Pipeline.load(name, initialize=False).steps
        return [(step.key, step.component_class, step.values) for step in steps if not step.key.startswith("ctakes")]

    assert flow("ctakes") == flow("clinical")
