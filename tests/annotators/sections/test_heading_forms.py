"""Headings with dates, counts and subheadings, and in mid-line."""

from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from casflow.pipeline.tables import tables
from casflow.typesystems import Annotation, Drug, Heading, Section
from tests.support import load
from tools.training.corpora import OWN_CORPORA, read_corpus

NAMES = ["Allergies", "ALLERGIES", "Medications", "Assessment", "Plan", "STOP taking", "Drug", "NKDA", "Hx", "P", "Mx"]
OTHERS = ["penicillin", "warfarin 3 mg daily", "(3)", "12/03/2026", "10:30", "Active", "1.", "**", "[", ")", "..", "|"]
JOINTS = [":", ": ", " - ", "-", " ", "  ", "\t", "\n", "\n\n", "\r\n", " / ", ":-"]


@settings(max_examples=400, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(NAMES + OTHERS), st.sampled_from(JOINTS)), max_size=12))
def test_no_heading_makes_an_invalid_span(pieces):
    text = "".join(word + joint for word, joint in pieces)
    cas = load("clinical")(text)
    assert all(0 <= each.begin <= each.end <= len(text) for each in cas.select(Annotation))
    sections, headings = cas.select(Section), cas.select(Heading)
    assert all(one.end <= other.begin for one, other in pairwise(sections))
    assert all(s.begin == h.begin < h.end <= s.end for s, h in zip(sections, headings, strict=True))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Seen.\nAllergies - Drug: penicillin", {"penicillin": ("allergy", False)}),
        ("Seen.\nAssessment - Plan: stop warfarin.", {"warfarin": ("given", False)}),
        ("Seen.\nAllergies - NKDA  Medications: aspirin 81 mg daily", {"aspirin": ("given", True)}),
        ("Allergies (3) Active\nPenicillin\nLatex", {"penicillin": ("allergy", False)}),
        ("5. DISCHARGE MEDICATIONS\nAspirin 81 mg daily", {"aspirin": ("given", True)}),
    ],
)
def test_a_heading_keeps_its_meaning(text, expected):
    rows = tables(load("clinical")(text)).ingredients
    assert {row["ingredient"]: (row["status"], row["current"]) for row in rows if row["code"]} == expected


def allergies(text):
    return sorted(drug.get_covered_text() for drug in load("clinical")(text).select(Drug) if drug.status == "allergy")


@pytest.mark.parametrize("addition", [" - Details", " (as of 03/14/2026)", " 14/03/2026"])
def test_a_subheading_or_date_changes_no_allergy(addition):
    changed = {}
    for record in read_corpus(OWN_CORPORA, "styles.train"):
        text = rewritten = record["text"]
        for heading in reversed(load("segmentation")(text).select(Heading)):
            name = heading.get_covered_text().rstrip(":- *=")
            if name[-1:].isalpha():
                ending = text[heading.begin + len(name) : heading.end].strip() or ":"
                rewritten = (
                    f"{rewritten[: heading.begin]}{name}{addition}{ending.replace('-', ':')}{rewritten[heading.end :]}"
                )
        if allergies(rewritten) != allergies(text):
            changed[record["id"]] = allergies(text), allergies(rewritten)
    assert changed == {}
