from casflow.pipeline.clinical.findings import Findings
from casflow.pipeline.review.index import CollectionIndex
from casflow.pipeline.review.notes import candidates_of
from casflow.typesystems import CandidatePair
from tests.pipeline.clinical.marked import marked


def index_of(*markups):
    index = CollectionIndex()
    for number, markup in enumerate(markups):
        findings = Findings(marked(markup))
        index.add(number, findings, candidates_of(findings))
    return index


def test_a_drug_and_its_own_class_are_no_combination():
    index = index_of(*["{Ramipril|drug} {cough|event} {ACE inhibitor|drug isClass=True} {aspirin|drug}"] * 2)
    names = list(index.ingredients.numbers)
    assert [[names[each] for each in found.ingredients] for found, _ in index.combinations()] == [
        ["ramipril", "aspirin"]
    ]


def test_a_combination_must_recur_with_an_event_blamed_on_one_of_its_drugs():
    index = index_of(
        "{A|drug} {bleed|event} {B|drug} {bleed|event} {C|drug} {D|drug status=not_given}",
        "{A|drug} {bleed|event} {B|drug} {D|drug status=not_given}",
        "{A|drug} {B|drug} {C|drug}",
    )
    ((combination, with_both),) = index.combinations()
    assert combination == (
        1,
        [0, 1],
        (index.ingredients.numbers["a"], index.ingredients.numbers["b"]),
        index.events.numbers["bleed"],
    )
    assert with_both == 3


def test_a_dot_counts_notes_and_keeps_weak_and_negated_candidates():
    index = index_of(
        "{A|drug} {rash|event triggerStrength=0.7} {rash|candidate triggerStrength=0.71}",
        "{A|drug}\n\n{fever|candidate negationStrength=1.0}",
    )
    dots = {place: (dot.count_notes(), dot.candidates, dot.found) for place, dot in index.dots.items()}
    assert dots == {(0, 7, 0): (1, 2, 1), (1, 0, 10): (1, 1, 0)}


def test_a_relation_without_a_candidate_is_in_the_plot():
    cas = marked("{A|drug} {rash|event}")
    cas.remove_all(CandidatePair)
    assert [candidate.found for candidate in candidates_of(Findings(cas))] == [True]
