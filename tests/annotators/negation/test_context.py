from pathlib import Path

import pytest

from casflow.pipeline import Pipeline
from casflow.pipeline.errors import ConfigurationError
from casflow.typesystems import CONDITION_FLAGS, Condition, Cue
from tests.annotators.marked import SAME_MEANING, read_cases, with_mentions, wrapped

CASES = read_cases(Path(__file__).with_name("cases.txt"))
PIPELINE = Pipeline.load("negation")


def flags(cas):
    return [{flag for flag in CONDITION_FLAGS if getattr(condition, flag)} for condition in cas.select(Condition)]


def check(marked, pipeline=PIPELINE):
    cas, expected = with_mentions(marked, Condition)
    assert flags(pipeline(cas)) == expected, marked
    return cas


def with_table(tmp_path, rows):
    table = tmp_path / "cues.csv"
    table.write_text("id,scope,role,phrase\n" + rows, encoding="utf-8")
    return Pipeline.load("negation", settings={"context.extra_rules": table})


@pytest.mark.parametrize("marked", CASES)
def test_case_however_it_is_typed(marked):
    for retype in SAME_MEANING.values():
        check(retype(marked))


@pytest.mark.parametrize("width", [40, 55, 72])
def test_hard_wraps_change_nothing(width):
    prose = " ".join(case for case in CASES if case.endswith(".") and "\n" not in case and ":" not in case)
    cas, expected = with_mentions(prose, Condition, lambda text: wrapped(text, width))
    assert flags(PIPELINE(cas)) == expected


def test_the_deciding_cues_are_recorded():
    cas = check("No history of [seizures|negated historical] or [falls|negated historical].")
    assert [condition.cue for condition in cas.select(Condition)] == ["history-of no"] * 2
    cues = [(cue.get_covered_text(), cue.rule, cue.role) for cue in cas.select(Cue)]
    assert cues == [("No", "no", "negated"), ("history of", "history-of", "historical")]


def test_strength_is_graded():
    cas, _ = with_mentions("No [rash]. [Gout] is unlikely. Watch for [fever]. Possible [ulcer]. [Cough].", Condition)
    assert [condition.negationStrength for condition in PIPELINE(cas).select(Condition)] == [1, 0.7, 0.6, 0.3, 0]


def test_given_flags_and_stale_cues_are_recomputed():
    cas, _ = with_mentions("She has a [rash].", Condition)
    (rash,) = cas.select(Condition)
    rash.negated = rash.family = True
    rash.cue = "no"
    cas.create(Cue, begin=0, end=3, rule="no", role="negated")
    PIPELINE(cas)
    assert (flags(cas), rash.cue, cas.select(Cue)) == ([set()], None, [])


def test_a_second_run_keeps_the_same_cues():
    cas = check("Denies [fever|negated].")
    before = [(cue.begin, cue.rule) for cue in cas.select(Cue)]
    assert [(cue.begin, cue.rule) for cue in PIPELINE(cas).select(Cue)] == before != []


def test_a_table_adds_cues_and_replaces_ours(tmp_path):
    pipeline = with_table(tmp_path, "gone,backward,negated,<has|have> resolved\nnil-by,pseudo,,nil\n")
    check("The [rash|negated] has resolved. Nil [fever]. No [cough|negated].", pipeline)


def test_a_rule_can_be_disabled():
    check(
        "Denies [fever]. No [cough|negated].", Pipeline.load("negation", settings={"context.disabled_rules": "denies"})
    )
    with pytest.raises(ConfigurationError, match='did you mean "denies"'):
        Pipeline.load("negation", settings={"context.disabled_rules": "denis"})


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("a,forward,negate,sans", 'rule "a": unknown role "negate"; did you mean "negated"'),
        ("a,forward,negated,{sans|sine", 'rule "a": .* left open'),
        ("a,onward,negated,sans", "cues.csv:2: .*onward"),
    ],
)
def test_a_bad_rule_is_named(tmp_path, row, message):
    with pytest.raises(ConfigurationError, match=message):
        with_table(tmp_path, row)


def test_the_2016_rules_drop_every_term_of_a_sentence_with_a_cue():
    paper = Pipeline.load("negation", settings={"context.rules": "ang2016", "context.drop_negated": True})
    cas, _ = with_mentions("Not for heparin in view of [BGIT]. [Cough], nil [fever]. Had a [rash].", Condition)
    assert [condition.get_covered_text() for condition in paper(cas).select(Condition)] == ["rash"]


@pytest.mark.parametrize("span", [(0, 0), (2, 3), (8, 10), (10, 10), (0, 10)])
def test_mentions_that_fit_no_token_are_survived(span):
    cas, _ = with_mentions("No [rash].  ", Condition)
    cas.create(Condition, begin=span[0], end=span[1])
    assert all(condition.negated is not None for condition in PIPELINE(cas).select(Condition))
