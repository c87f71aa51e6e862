from casflow.annotators.shared.phrases import PhraseFinder
from casflow.annotators.shared.words import split_norms


def test_the_longest_phrase_wins_and_matches_do_not_overlap():
    finder = PhraseFinder([("no", 1), ("No change", 2), ("change in", 3), ("no", 4), ("no change at all", 5)])
    assert finder.find(split_norms("no change in pain, no")) == [(0, 2, [2]), (5, 6, [1, 4])]


def test_a_match_stays_inside_the_range():
    finder = PhraseFinder([("no", 1), ("no change", 2)])
    assert finder.find(split_norms("no no change"), 1, 2) == [(1, 2, [1])]


def test_a_pattern_has_choices_and_optional_slots():
    finder = PhraseFinder([([["was", "has been"], ["then", ""], ["d/c'd", "stopped"]], "stop")])
    found = finder.find(split_norms("has been stopped, was then d/c'd, was then"))
    assert [(first, rules) for first, _, rules in found] == [(0, ["stop"]), (4, ["stop"])]
