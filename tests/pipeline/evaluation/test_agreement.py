import itertools

import pytest

from casflow.pipeline.evaluation import score
from casflow.pipeline.evaluation.agreement import Agreement, agreement, gather_copies, pairwise_agreement
from casflow.pipeline.evaluation.consensus import consensus, gold_record
from casflow.typesystems import Condition, Drug, FieldLink, MedicationField
from tests.pipeline.evaluation.labelled import note


def copies(*marked):
    (found,) = gather_copies(zip("abcd", map(note, marked), strict=False), [])
    return found


@pytest.mark.parametrize(
    ("name", "marked", "matches", "non_matches", "percent"),
    [
        ("drug", "[x|drug] x ", 1341, 215, 86),
        ("condition", "x [x|problem] ", 951, 416, 70),
        ("causes", "[x|drug >{}] [x|problem] ", 66, 70, 49),
    ],
)
def test_table_8_of_ang_2016(name, marked, matches, non_matches, percent):
    def annotator(count):
        return "".join(marked.format(2 * n + 2) for n in range(count)) + "x x " * (800 - count)

    agreed = matches // 3
    found = agreement([copies(*map(annotator, (agreed, agreed + 10, agreed + non_matches - 10)))])[name]
    assert (found, round(found.percent)) == (Agreement(matches, non_matches), percent)


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        (("[a b c|drug]", "a [b|drug] c", "a [b c|drug]"), Agreement(3, 0)),
        (("[a|drug] b c", "[a b c|drug]", "a b [c|drug]"), Agreement(0, 3)),
        (("[a b|drug]", "[a|drug] [b|drug]"), Agreement(2, 1)),
        (("[a|drug]", "[a|problem]"), Agreement(0, 1)),
    ],
)
def test_labels_match_if_all_overlap_whoever_comes_first(marked, expected):
    assert {agreement([copies(*order)])["drug"] for order in itertools.permutations(marked)} == {expected}


def test_pairs_and_teams():
    annotated = [("a", "[x|drug] 1"), ("b", "[x|drug status=allergy] 1"), ("c", "x 1"), ("a", "[x|drug] 2")]
    annotated.append(("d", "[x|drug] 2"))
    notes = gather_copies([(annotator, note(marked, marked[-1])) for annotator, marked in annotated], [])
    assert agreement(notes)["drug"] == Agreement(2, 2)
    pairs = pairwise_agreement(notes)
    assert {"".join(pair): found["drug"].percent for pair, found in pairs.items()} == {
        "ab": 100,
        "ac": 0,
        "ad": 100,
        "bc": 0,
    }
    assert pairs["a", "b"]["drug with status"] == Agreement(0, 2)


def test_copies_that_cannot_be_compared_are_reported():
    annotated = [("a", "x", "1"), ("a", "x", "1"), ("b", "x", "1.txt"), ("c", "y", "1"), ("c", "z", "2")]
    problems = []
    (found,) = gather_copies([(annotator, note(text, name)) for annotator, text, name in annotated], problems)
    assert list(found) == ["a", "b"]
    assert [problem.partition(";")[0] for problem in problems] == [
        "1: a has it more than once",
        "1: the copy of c has another text than the other copies",
        "2: the copy of c is the only one",
    ]


THREE = (
    "[Skin rash|problem] and [itch|problem negated] on [aspirin|drug >1 >4/2 action=held] [81 mg|dosage], [x|drug]",
    "Skin [rash|problem] and [itch|problem negated] on [aspirin|drug >1 >2 >4/2 action=held] [81 mg|dosage], x",
    "[Skin rash|problem] and [itch|problem] on [aspirin 81|drug] mg, x",
)


@pytest.mark.parametrize(
    ("at_least", "expected"),
    [
        (1, "[Skin rash|problem] and [itch|problem] on [aspirin|drug >1 >2 >4/2] [81 mg|dosage], [x|drug]"),
        (2, "[Skin rash|problem] and [itch|problem] on [aspirin|drug >1 >4/2] [81 mg|dosage], x"),
        (3, "[Skin rash|problem] and [itch|problem] on [aspirin|drug] 81 mg, x"),
    ],
)
def test_the_consensus_has_what_enough_annotators_gave(at_least, expected):
    scores = score(note(expected), consensus(copies(*THREE), at_least))
    assert all(c.right == c.gold == c.predicted for measure, c in scores.items() if measure.endswith("exact"))


def test_features_go_by_vote_and_a_tie_is_blank():
    cas = consensus(copies(*THREE), 2)
    assert cas.reviewed
    assert [condition.negated for condition in cas.select(Condition)] == [False, True]
    assert (cas.select(Drug)[0].action, cas.select(FieldLink)[0].entry) == ("held", 2)

    tied = consensus(
        copies("[a|drug action=held] [po|mode route=oral]", "[a|drug action=stopped] [po|mode route=x]"), 2
    )
    assert (tied.select(Drug)[0].action, tied.select(MedicationField)[0].route) == (None, None)


@pytest.mark.parametrize(
    ("statuses", "expected"),
    [
        ("allergy not_given", "not_given"),
        ("allergy not_given given", "not_given"),
        ("allergy allergy not_given", "allergy"),
        ("allergy given given", "given"),
        ("allergy given", None),
    ],
)
def test_a_disputed_status_never_becomes_given(statuses, expected):
    cas = consensus(copies(*(f"[a|drug status={status}]" for status in statuses.split())), 2)
    assert gold_record(cas)["entities"][0].get("status") == expected
