import pytest

from casflow.annotators.distance_filter import DistanceFilter
from casflow.annotators.proximity import ProximityFinder
from casflow.typesystems import CandidatePair, Condition, Drug
from tests.annotators.pairing import run, with_drugs_and_conditions


def pairs(marked, **settings):
    cas = run(with_drugs_and_conditions(marked), ProximityFinder(**settings))
    return [
        (pair.drug.get_covered_text(), pair.get_covered_text(), pair.distance) for pair in cas.select(CandidatePair)
    ]


def test_pairs_reach_three_sentences_either_side():
    text = "[Gout]. [Rash]. Well. Well. <Aspirin> and [itch]. Well. Well. [Cough]. [Fever]."
    assert pairs(text) == [("Aspirin", "Rash", 3), ("Aspirin", "itch", 0), ("Aspirin", "Cough", 3)]
    assert pairs(text, reach=0) == [("Aspirin", "itch", 0)]


def test_paragraphs_and_bullets_end_sentences():
    assert pairs("<aspirin>\n\n[rash]\n- [itch]\n- [cough]\n- [fever]")[-1] == ("aspirin", "cough", 3)


def test_a_crowded_sentence_gives_a_bounded_number_of_pairs_a_condition():
    found = pairs("<aspirin>, [rash], " * 500, drugs_per_side=2)
    assert 3 * 500 < len(found) <= 4 * 500


@pytest.mark.parametrize(
    ("flag", "status", "strength"),
    [
        ("historical", "given", 0),
        ("negated", "given", 1),
        ("hypothetical", "given", 0.6),
        ("historical", "not_given", 0.4),
    ],
)
def test_negation_strength(flag, status, strength):
    cas = with_drugs_and_conditions("<aspirin> [rash]")
    cas.select(Drug)[0].status = status
    setattr(cas.select(Condition)[0], flag, True)
    assert [pair.negationStrength for pair in run(cas, ProximityFinder()).select(CandidatePair)] == [strength]


def test_the_distance_filter_keeps_conditions_that_came_with_the_document():
    cas = run(with_drugs_and_conditions("[Rash], and no drug."), ProximityFinder(), DistanceFilter())
    assert cas.has(Condition)
