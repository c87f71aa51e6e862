import itertools

import pytest

from casflow.pipeline.errors import InputError
from casflow.pipeline.evaluation import Counts, Scores, bonferroni, evaluate, randomisation_test, score
from tests.pipeline.evaluation.labelled import note

TAPER = "[prednisone|drug >2/1 >3/1 >4/2 >5/2] [40 mg|dosage] [daily|frequency] then [20 mg|dosage] [daily|frequency]"


@pytest.mark.parametrize(
    ("gold", "predicted", "expected"),
    [
        ("[b.i.d|frequency].", "[b.i.d.|frequency]", {"frequency exact": (1, 1, 1)}),
        (
            "[chest pain|problem]",
            "chest [pain|problem]",
            {"condition exact": (0, 1, 1), "condition overlap": (1, 1, 1)},
        ),
        ("[a|drug] [b|drug]", "[a b|drug]", {"drug overlap": (1, 2, 1)}),
        ("[a|drug]b", "a[b|drug]", {"drug overlap": (0, 1, 1)}),
        ("[po|mode]", "[po|frequency]", {"fields overlap": (0, 1, 1)}),
        (
            "[a|drug >3] [b|drug] [5 mg|dosage]",
            "[a|drug] [b|drug >3] [5 mg|dosage]",
            {"fields exact": (3, 3, 3), "entries exact": (2, 3, 3), "links exact": (0, 1, 1)},
        ),
        (
            "[a|drug status=allergy] [b|drug status=not_given] [c|drug]",
            "[a|drug status=allergy] [b|drug status=allergy] [c|drug status=allergy]",
            {"status other than given": (1, 2, 3), "entries exact": (0, 1, 0)},
        ),
        (
            "[a|drug context=list action=held] [b|drug context=narrative]",
            "[a|drug context=list action=held] [b|drug action=started]",
            {"context": (1, 2, 2), "action": (1, 1, 2)},
        ),
        (
            "[a|problem negated] [b|problem] [c|problem negated] [d|problem family]",
            "[a|problem negated] [b|problem negated] c [d|problem family]",
            {"negated": (1, 1, 2), "family": (1, 1, 1)},
        ),
        (
            "[a|drug >3] [b|drug] [rash|problem]",
            "[a|drug] [b|drug >3] [rash|problem]",
            {"causes overlap": (0, 1, 1), "adverse_event exact": (1, 1, 1), "notes flagged": (1, 1, 1)},
        ),
        (
            "[a|drug] Allergy",
            "[a|drug >2] [Allergy|problem]",
            {"causes overlap": (0, 0, 0), "notes flagged": (0, 0, 0)},
        ),
        (TAPER, TAPER, {"numbered entries exact": (6, 6, 6), "entries exact": (5, 5, 5)}),
        (TAPER, TAPER.replace("/2", "/1"), {"numbered entries exact": (3, 6, 5), "entries exact": (5, 5, 5)}),
        (
            "[a|drug >2/1/1 >3/1/2] [q4h|frequency] or [prn|frequency]",
            "[a|drug >2] [q4h|frequency] or prn",
            {"numbered entries exact": (1, 2, 2)},
        ),
    ],
)
def test_counts(gold, predicted, expected):
    scores = score(note(gold), note(predicted))
    assert {measure: scores[measure] for measure in expected} == {m: Counts(*c) for m, c in expected.items()}


@pytest.mark.parametrize(
    ("label", "measure", "both", "machine_only", "people_only", "precision", "recall"),
    [("drug", "drug overlap", 444, 165, 85, 73, 84), ("problem", "condition overlap", 291, 262, 145, 53, 67)],
)
def test_tables_6_and_7_of_ang_2016(label, measure, both, machine_only, people_only, precision, recall):
    marked = f"[x|{label}] "
    gold = note(marked * both + "x " * machine_only + marked * people_only)
    counts = score(gold, note(marked * (both + machine_only) + "x " * people_only))[measure]
    assert (round(counts.precision), round(counts.recall)) == (precision, recall)


def test_scores_add_up():
    total = sum([Scores(a=Counts(1, 2, 1)), Scores(a=Counts(2, 2, 5), b=Counts(0, 1, 0))], Scores())
    assert total == {"a": Counts(3, 4, 6), "b": Counts(0, 1, 0)}
    assert (total["a"].precision, total["a"].recall, total["a"].f, total["b"].precision) == (50, 75, 60, 0)


def test_the_p_value_is_near_that_of_every_possible_swap():
    first = [Counts(right, 10, 11) for right in (9, 8, 9, 7, 10, 6, 8, 5)]
    second = [Counts(right, 10, 9) for right in (7, 8, 5, 7, 6, 7, 4, 5)]

    def difference(pairs):
        ours, theirs = (sum(side, Counts()).f for side in zip(*pairs, strict=True))
        return abs(ours - theirs)

    pairs = list(zip(first, second, strict=True))
    swaps = list(itertools.product(*((pair, pair[::-1]) for pair in pairs)))
    exact = sum(difference(swap) >= difference(pairs) - 1e-9 for swap in swaps) / len(swaps)
    assert 0.05 < exact < 0.5
    assert randomisation_test(first, second) == pytest.approx(exact, abs=0.02)
    assert randomisation_test(first, second) == randomisation_test(second, first)


def test_the_limits_of_the_p_value():
    good, bad = [Counts(9, 10, 10)] * 300, [Counts(5, 10, 10)] * 300
    assert randomisation_test(good, good) == 1
    assert randomisation_test(good, bad) == 1 / 10_001
    assert (bonferroni(0.02, 3), bonferroni(0.5, 3)) == (0.06, 1)


def test_only_what_the_gold_labels_is_reported():
    totals = evaluate([note("[a|drug >2] [5 mg|dosage] b")], [note("[a|drug >2/1] [5 mg|dosage] [b|problem]")]).totals
    assert {measure.rpartition(" ")[0] for measure in totals} == {"drug", "dosage", "fields", "entries", "links"}


def test_notes_are_found_by_text_when_renamed_and_after_xmi():
    gold = [note("[a|drug]\f1", "1"), note("[a|drug] b", "2"), note("a [b|drug]", "3")]
    evaluation = evaluate(gold, [note("a [b|drug]", "3"), note("[a|drug] b", "2.txt"), note("[a|drug] 1", "1")])
    assert (evaluation.totals["drug exact"], evaluation.problems, evaluation.not_in_gold) == (Counts(3, 3, 3), [], 0)


@pytest.mark.parametrize(("skip_missing", "gold_drugs"), [(False, 3), (True, 1)])
def test_missing_repeated_and_changed_notes_are_reported(skip_missing, gold_drugs):
    gold = [note(f"[a|drug] {number}", number) for number in "123"]
    predicted = [note("[a|drug] 1", "1"), note("a 1", "1"), note("[a|drug] two", "2"), note("[a|drug] 4", "4")]
    evaluation = evaluate(gold, predicted, skip_missing=skip_missing)
    assert evaluation.totals["drug exact"] == Counts(1, gold_drugs, 1)
    assert [problem.partition(";")[0] for problem in evaluation.problems] == [
        "1: predicted more than once",
        "2: the predicted note has another text",
        "3: has no prediction",
    ]


@pytest.mark.parametrize(
    ("gold", "predicted", "message"),
    [
        (note("aspirin"), note("[aspirin|drug]"), "the gold has no drugs"),
        (note("[a|drug]\r\nb"), note("[a|drug]\nb"), "ids match but texts do not"),
        (note("[a|drug]"), note("b", "other"), "no text is in both"),
    ],
)
def test_nothing_to_score_is_an_error(gold, predicted, message):
    with pytest.raises(InputError, match=message):
        evaluate([gold], [predicted])


@pytest.mark.parametrize(
    ("predicted", "remark"),
    [
        ("a b c", "hold no labels"),
        ("[a|drug >2] [b|problem] [c|problem]", "only conditions that are adverse events"),
        ("[a|drug >2] [b|problem] c", "Notes scored: 1"),
    ],
)
def test_figures_that_would_mislead_get_a_remark(predicted, remark):
    assert remark in list(evaluate([note("[a|drug >2] [b|problem] c")], [note(predicted)]).remarks())[-1]
