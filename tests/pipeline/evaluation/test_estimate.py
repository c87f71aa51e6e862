import random
from statistics import fmean

import pytest

from casflow.pipeline.evaluation.estimate import Tally, cases_in, estimate, tally
from casflow.pipeline.evaluation.sampling import NEARLY, NO_CANDIDATE, SURE, UNSURE, WEAK, draw
from tests.pipeline.clinical.marked import marked
from tools.experiments.sample_coverage import simulate

STRATA = {
    f"note {number}": [SURE, UNSURE, NEARLY, *[WEAK] * 7, *[NO_CANDIDATE] * 10][number % 20] for number in range(2000)
}


def test_a_sample_is_seeded_has_every_stratum_and_can_grow():
    sample, keys = draw(STRATA, 100, 1)
    assert [stratum.drawn for stratum in sample.strata] == [13, 13, 13, 36, 25]
    assert draw(dict(reversed(STRATA.items())), 100, 1) == (sample, keys)
    assert set(keys) < set(draw(STRATA, 150, 1)[1])
    assert len(set(keys) & set(draw(STRATA, 100, 2)[1])) < 30
    assert len(draw(STRATA, 5000, 1)[1]) == 2000


def test_reading_every_note_leaves_no_doubt():
    sample, _ = draw({"a": SURE, "b": SURE, "c": WEAK}, 10, 1)
    shares = estimate(sample, [[Tally(1, 0, 1, 0), Tally(2, 1, 2, 0)], [], [], [Tally(missed=2)], []])
    assert shares == {"precision": (75, 75, 75), "recall": (60, 60, 60)}


def test_a_sample_that_met_no_miss_does_not_rule_misses_out():
    sample, _ = draw(STRATA, 100, 1)
    read = [
        [Tally(1, 0, 1, 0) if number < NEARLY else Tally()] * each.drawn for number, each in enumerate(sample.strata)
    ]
    recall = estimate(sample, read)["recall"]
    assert (recall.estimate, recall.low < 80) == (100, True)
    assert estimate(sample, [[Tally()] * each.drawn for each in sample.strata]) == {"precision": None, "recall": None}


def test_cases_match_by_their_names_or_their_words():
    true = cases_in(marked("{A|drug} rash, {rash|event} {loose stools|event} {B|drug} {cough|event}"))
    found = cases_in(marked("{A|drug} {rash|event}, rash loose {stools|event} B {cough|event}"))
    assert tally(true, found) == Tally(right=2, wrong=1, caught=2, missed=1)


def test_intervals_hold_the_truth_about_as_often_as_they_say():
    chance = random.Random(0).random

    def note(stratum):
        is_right = stratum < NEARLY and chance() < (0.9, 0.6)[stratum]
        return Tally(
            is_right, stratum < NEARLY and not is_right, is_right, chance() < (0.1, 0.2, 0.3, 0.03, 0)[stratum]
        )

    for truth, shares in simulate(
        [(each, Tally(*map(int, note(each)))) for each in STRATA.values()], 200, 100
    ).values():
        assert fmean(share.low <= truth <= share.high for share in shares) >= 0.9
        assert fmean(share.estimate for share in shares) == pytest.approx(truth, abs=2)
        assert fmean(share.high - share.low for share in shares) < 35
