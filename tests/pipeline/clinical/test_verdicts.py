from pathlib import Path

from casflow.pipeline.clinical.verdicts import decided_pairs, verdict_of
from casflow.pipeline.evaluation.labels import Labels
from casflow.pipeline.formats.inputs import read_cases
from tests.pipeline.clinical.marked import marked


def test_the_verdict_says_what_was_decided_whatever_the_source():
    cas = marked("{Aspirin|drug} {melena|candidate} {rash|candidate}")
    first, _ = cas.select("casflow.type.CandidatePair")
    first.verdict, first.source = "rejected", "triggers"
    assert decided_pairs(cas) == [first]


def test_decisions_in_xmi_of_the_first_release_still_count():
    [cas] = read_cases([Path(__file__).parents[2] / "upgrade/0.1.0/decided.xmi"])
    assert [(pair.get_covered_text(), verdict_of(pair)) for pair in decided_pairs(cas)] == [
        ("melena", "accepted"),
        ("rash", "rejected"),
    ]
    assert len(Labels(cas).decided) == 2
