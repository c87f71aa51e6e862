"""The rules that link and number, on fields that are given, so that no model has a say."""

import pytest

from casflow.pipeline import Pipeline
from casflow.typesystems import Drug, MedicationField
from tests.annotators.medications.support import entries
from tests.pipeline.evaluation.labelled import note

LABELS = {"|D]": "|drug]", "|d]": "|dosage]", "|m]": "|mode]", "|f]": "|frequency]", "|t]": "|duration]"}


@pytest.fixture(scope="module")
def link():
    stages = {"segmentation": "segmentation", "gazetteer": "gazetteer", "linker": "nearest_name_linker"}
    pipeline = Pipeline.compose(stages, inputs=[Drug, MedicationField])

    def link(marked):
        for short, label in LABELS.items():
            marked = marked.replace(short, label)
        return entries(pipeline(note(marked)))

    return link


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("[X|D] [5 mg|d] [two tablets|d] [daily|f] for it [as needed|f]", ["5 mg, two tablets, daily, as needed"]),
        ("[X|D] [40 mg|d] [PO|m] [x3d|t], [20 mg|d] [x3d|t]", ["40 mg, po, x3d", "po, 20 mg, x3d"]),
        ("[X|D] [80 mg|d] [IV|m] [BID|f], then [PO|m] [40 mg|d] [daily|f]", ["80 mg, iv, bid", "po, 40 mg, daily"]),
        ("[X|D] [80 mg|d] [IV|m], then [PO|m]", ["80 mg, iv", "po"]),
        ("[X|D] [20 units|d] [mane|f] and [8 units|d] [nocte|f]", ["20 units, mane", "8 units, nocte"]),
        ("[X|D] raised from [10 mg|d] to [20 mg|d] [daily|f]", ["10 mg", "20 mg, daily"]),
        ("[X|D] [50 mg|d] [daily|f], reduced from [100 mg|d]", ["100 mg", "50 mg, daily"]),
        ("[X|D] [40 mg|d] [daily|f] (was [20 mg|d])", ["20 mg", "40 mg, daily"]),
        ("[X|D] [300 mg|d] [qhs|f], then [BID|f]", ["300 mg, qhs", "300 mg, bid"]),
        ("[X|D] [5 mg|d]: [4 tablets|d] [daily|f] then [1 tablet|d]", ["5 mg, 4 tablets, daily", "5 mg, 1 tablet"]),
        ("[X|D] [40 mg|d] [daily|f], then [2 tablets|d] [BID|f]", ["40 mg, daily", "2 tablets, bid"]),
        ("[X|D] [250 mg/5 mL|d], [5 mL|d] [TDS|f]", ["250 mg/5 ml, 5 ml, tds"]),
        ("[X|D] [1%|d] with epinephrine, in all [11 mL|d]", ["1%"]),
        ("[X|D] [100 mcg|d] [inhaler|m], [two puffs|d]", ["100 mcg, inhaler, two puffs"]),
        ("[X|D] [4 g|d] f/b [1 g/hr|d]", ["4 g", "1 g/hr"]),
        ("[X|D] [1%|d] as a block and a ring block, [20 mL|d]", ["1%, 20 ml"]),
        ("[X|D] [2%|d] with [150 units|d] of Wydase", ["2%"]),
        ("[X|D] [1 g|d] [QDS|f], maximum daily dose of [4 g|d]", ["1 g, qds"]),
    ],
)
def test_entries(link, marked, expected):
    assert link(marked) == [f"x: {entry}" for entry in expected]


@pytest.mark.parametrize(("lines", "expected"), [(2, ["a: oral", "b"]), (3, ["a", "b: oral"])])
def test_the_next_name_must_be_more_than_two_lines_closer(link, lines, expected):
    assert link("[A|D]" + "\nand so on" * lines + " [oral|m] [B|D]") == expected


def test_doses_given_respectively(link):
    assert link("[A|D] and [B|D] at [20|d] and [10 mg|d], respectively") == ["a: 20", "b: 10 mg"]


def test_a_second_name_in_brackets_takes_no_fields(link):
    assert link("[A|D] ( [B|D] ) [5 mg|d]") == ["a: 5 mg", "b"]
