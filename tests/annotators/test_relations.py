import pytest

from casflow.annotators.proximity import ProximityFinder
from casflow.annotators.reconciler import ReasonReconciler
from casflow.annotators.relations import RelationSelector
from casflow.pipeline.cas.provenance import Origin
from casflow.typesystems import AdverseEvent, CandidatePair, Condition, Drug, FieldLink, MedicationField
from tests.annotators.pairing import run, with_drugs_and_conditions


def scored(marked, *confidences):
    cas = run(with_drugs_and_conditions(marked), ProximityFinder())
    for pair, confidence in zip(cas.select(CandidatePair), confidences, strict=True):
        pair.confidence = confidence
    return cas


def give_reason(cas, drug, **evidence):
    [condition] = cas.select(Condition)
    span = {"begin": condition.begin, "end": condition.end}
    field = next(iter(cas.select(MedicationField)), None) or cas.create(MedicationField, kind="reason", **span)
    cas.create(FieldLink, Governor=cas.select(Drug)[drug], Dependent=field, **span, **evidence)
    return cas


def blamed(cas):
    return [event.Governor.get_covered_text() for event in run(cas, RelationSelector()).select(AdverseEvent)]


def test_a_relation_carries_the_evidence_of_its_pair():
    cas = scored("<Aspirin>. [Rash].", 0.75)
    [pair] = cas.select(CandidatePair)
    pair.trigger, pair.triggerStrength, pair.negationStrength, pair.source = "due-to", 0.9, 0.3, "triggers"
    [event] = run(cas, RelationSelector()).select(AdverseEvent)
    evidence = event.distance, event.trigger, event.triggerStrength, event.negationStrength, event.confidence
    assert evidence == (1, "due-to", 0.9, 0.3, 0.75)


def test_the_surest_mention_stands_for_its_ingredient():
    cas = scored("<Lasix> (<furosemide>), <aspirin>, <statin>: [rash]", 0.6, 0.8, 0.5, 0.49)
    cas.select(Drug)[0].ingredient = "furosemide"
    assert blamed(cas) == ["furosemide", "aspirin"]


@pytest.mark.parametrize(("keep", "expected"), [(False, ["rash"]), (True, ["side effects", "rash"])])
def test_a_general_term_gives_way_to_a_specific_event(keep, expected):
    cas = run(scored("<Aspirin> [side effects]: [rash]", 0.9, 0.9), RelationSelector(keep_general_terms=keep))
    assert [event.get_covered_text() for event in cas.select(AdverseEvent)] == expected


@pytest.mark.parametrize("flag", ["negated", "hypothetical", "family"])
def test_what_the_patient_did_not_have_is_never_caused(flag):
    cas = scored("<aspirin> [rash]", 1.0)
    setattr(cas.select(Condition)[0], flag, True)
    assert blamed(cas) == []


def found_reason(cas, drug, confidence):
    first = cas.next_id
    give_reason(cas, drug, confidence=confidence)
    cas.provenance.note(Origin("find_reason", "ReasonFinder"), first, cas.next_id, [])
    return cas


def test_a_reason_is_caused_by_no_mention_of_its_drug():
    cas = give_reason(scored("<codeine> <Codeine> <ramipril> [cough]", 1.0, 1.0, 1.0), 0)
    assert blamed(run(cas, ReasonReconciler())) == ["ramipril"]


@pytest.mark.parametrize(("reason_confidence", "events", "reasons"), [(0.6, ["Statin"], 0), (0.9, [], 1)])
def test_the_likelier_of_reason_and_event_stands(reason_confidence, events, reasons):
    cas = scored("<Statin> gave [myalgia]. Stopped <statin>.", 0.8, 0.1)
    run(found_reason(cas, 1, reason_confidence), ReasonReconciler())
    assert (blamed(cas), len(cas.select(FieldLink)), len(cas.select(MedicationField))) == (events, reasons, reasons)


def test_a_withdrawn_reason_stays_the_reason_of_another_drug():
    cas = scored("<Codeine> for [cough] from <ramipril>.", 0.0, 0.9)
    for drug in (0, 1):
        found_reason(cas, drug, 0.6)
    [link] = run(cas, ReasonReconciler()).select(FieldLink)
    assert link.Governor.get_covered_text() == "Codeine"
    assert cas.select(MedicationField) == [link.Dependent]
