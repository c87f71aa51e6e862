"""What a review ends in: figures, lists, added events, verdicts in the run, and an estimate."""

import json

import numpy
import pytest
from playwright.sync_api import expect
from statsmodels.stats.contingency_tables import Table2x2

from casflow.pipeline.collection.export import export
from casflow.pipeline.engine.pipeline import conclude
from casflow.pipeline.formats.inputs import read_cases
from casflow.pipeline.review.site import write_review
from casflow.pipeline.tables import tables
from tests.pipeline.clinical.marked import marked
from tests.pipeline.review.support import (
    MARKUP,
    RASH,
    column,
    exported,
    listed,
    notes,
    press,
    search,
    select_words,
    serious,
    shows,
    tab,
)
from tests.support import casflow


def open_notes(page, folder, cases):
    page.goto(write_review(cases, folder).as_uri())
    expect(page.locator("#note")).to_be_visible()


def test_ratios_and_intervals_equal_those_of_statsmodels(page):
    for cells in [3, 1, 1, 92], [20, 980, 100, 98_900], [1, 7, 30, 4], [4, 0, 2, 50], [2, 3, 0, 9]:
        table, ratios = Table2x2(numpy.reshape(cells, (2, 2)) + 0.5 * (0 in cells)), page.evaluate("ratiosOf", cells)
        assert ratios["prr"] == pytest.approx((table.riskratio, *table.riskratio_confint()), rel=1e-9)
        assert ratios["ror"] == pytest.approx((table.oddsratio, *table.oddsratio_confint()), rel=1e-9)
    tables = [3, 1, 1, 92], [2, 1, 1, 92], [3, 7, 1, 9], [300, 700, 200, 800], [9, 0, 0, 0]
    assert [page.evaluate("ratiosOf", cells)["lead"] for cells in tables] == [True, False, False, False, False]


def test_the_two_by_two_table_counts_each_patient_once(blank, tmp_path):
    markups = [
        "{A|drug} {rash|event} {a|drug} {Rash|event}",
        "{A|drug} {rash|event}",
        "{A|drug} {cough|event} {B|drug} {rash|event}",
        "{A|drug} {B|drug} {rash|event}",
        "{B|drug} {cough|event}",
        "{A|drug} {rash|candidate}",
    ]
    cases = [marked(markup, f"n{number}", patient_id=f"p{number}") for number, markup in enumerate(markups)]
    open_notes(blank, tmp_path, [*cases, marked(markups[1], "copied forward", patient_id="p1")])
    row = listed(blank, tmp_path)[0]
    assert [row[name] for name in ("ingredient", "event_name", "notes", *"abcd")] == ["a", "rash", *"32111"]


def test_decisions_change_leads_and_give_confirmed_figures(blank, tmp_path):
    markups = ["{A|drug} {rash|event}"] * 3 + ["{B|drug} {cough|event}"] * 9 + ["{C|drug} {itch|candidate}"]
    open_notes(blank, tmp_path, [marked(markup, f"n{number}") for number, markup in enumerate(markups)])
    press(blank, "a")
    search(blank, "rash")
    for _ in range(3):
        press(blank, "r")
    expect(blank.locator(".lead.withdrawn")).to_have_count(1)
    blank.fill("#search", "")
    tab(blank, "Candidates")
    blank.get_by_label("Not found").check()
    blank.locator("#table tbody tr").click()
    press(blank, "a")
    tab(blank, "Pairs")
    expect(column(blank, 2)).to_have_text(["itch"])
    blank.get_by_label("Not found").uncheck()
    rows = listed(blank, tmp_path)
    names = ("event_name", "accepted", "rejected", "undecided", "pipeline_lead", "lead", "a", "confirmed_a")
    assert [[row[name] for name in names] for row in rows] == [
        ["cough", "1", "0", "8", "True", "False", "9", "1"],
        ["rash", "0", "3", "0", "True", "False", "3", "0"],
        ["itch", "1", "0", "0", "False", "False", "0", "1"],
    ]
    table = Table2x2([[1.5, 0.5], [0.5, 9.5]])
    figures = [float(rows[2][f"confirmed_ror{end}"]) for end in ("", "_low", "_high")]
    assert figures == pytest.approx([table.oddsratio, *table.oddsratio_confint()], rel=1e-3)


def test_every_list_exports_and_text_stays_text(page, tmp_path):
    for name, count in {"Candidates": 8, "Combinations": 1, "Notes": 65, "Cases": 68}.items():
        tab(page, name)
        expect(page.get_by_role("tab", selected=True)).to_have_text(f"{name} {count}")
        assert len(rows := listed(page, tmp_path)) == count
    assert (f"odd {MARKUP}", f"'={MARKUP}") in [(row["document"], row["ingredient"]) for row in rows]


def test_search_filters_and_order(blank, tmp_path):
    cases = [marked("{warfarin|drug} {diarrhea|event}", f"loose-{number}") for number in range(5)]
    cases += [marked("{Cozaar|drug ingredient=losartan} {kaput|event name=hyperkalemia}", "own words")]
    cases += [serious(marked("{apixaban|drug} {gastrointestinal hemorrhage|event}", "bleed"))]
    open_notes(blank, tmp_path, [*cases, *(marked(RASH, f"rash-{number}") for number in range(2))])
    expect(column(blank, 1)).to_have_text(["apixaban", "warfarin", "augmentin", "losartan"])
    searches = {"Coumadin": "warfarin", "diarrhoea": "warfarin", '"GI bleed"': "apixaban", "kaput": "losartan"}
    for words, ingredient in searches.items():
        blank.fill("#search", words)
        expect(column(blank, 1)).to_have_text([ingredient])
    blank.fill("#search", "")
    blank.get_by_label("Drug class").select_option("anticoagulant")
    expect(column(blank, 1)).to_have_text(["apixaban", "warfarin"])
    for label, ingredient in (("Lead", "warfarin"), ("Serious", "apixaban")):
        blank.locator("#filters").get_by_label(label).check()
        expect(column(blank, 1)).to_have_text([ingredient])
        blank.locator("#filters").get_by_label(label).uncheck()
    blank.get_by_label("Event group").select_option("hemorrhage")
    blank.locator("#table tbody tr").click()
    press(blank, "r")
    blank.get_by_label("Verdict").select_option("undecided")
    expect(blank.locator("#table")).to_contain_text("Nothing matches")
    blank.get_by_label("Verdict").select_option("rejected")
    expect(column(blank, 1)).to_have_text(["apixaban"])


def test_added_events_and_corrections_reach_the_run_and_the_next_page(blank, tmp_path):
    export(map(conclude, notes()), out := tmp_path / "out")
    casflow("review", out)
    blank.goto((out / "review/index.html").as_uri())
    press(blank, "r")
    tab(blank, "Notes")
    search(blank, "denied")
    shows(blank, "denied")
    blank.locator("#text .condition").click()
    shows(blank, "denied", "digoxin → nausea")
    select_words(blank, "ellow halo")
    expect(blank.locator("#add")).to_be_disabled()
    blank.select_option("#added-drug", label="digoxin")
    blank.click("#add")
    shows(blank, "denied", "digoxin → yellow halos")
    blank.select_option("#serious", "life_threatening")
    select_words(blank, "Sees")
    blank.select_option("#added-drug", "other")
    select_words(blank, "foxglove")
    blank.click("#add")
    blank.reload()
    expect(blank.locator("#cases td:nth-child(2)")).to_have_text(["yellow halos", "sees"])
    assert "halo" not in blank.evaluate("JSON.stringify(localStorage)")

    casflow("review", out, "--decisions", exported(blank, tmp_path / "decisions.jsonl"))
    rows = [row for row in tables(read_cases([out])).adverse_events if row["verdict"]]
    assert [(row["drug"], row["event"], row["verdict"], row["serious"]) for row in rows] == [
        ("Digoxin", "yellow halos", "accepted", "life_threatening"),
        ("foxglove", "Sees", "accepted", None),
        ("Augmentin", "rash", "rejected", None),
    ]
    casflow("review", out)
    # As in the browser of a colleague, who had looked at these notes and decided nothing.
    blank.evaluate("""for (const key of Object.keys(localStorage)) localStorage[key] = '{"decisions": []}'""")
    blank.reload()
    expect(blank.locator("#export")).to_have_text("Export 3 decisions")
    expect(blank.locator("#progress")).to_have_text("1 of 68 cases decided")
    blank.locator("#cases").get_by_text("sees").click()
    blank.click("#undecide")
    blank.reload()
    expect(blank.locator("#export")).to_have_text("Export 2 decisions")


def test_flagged_notes_go_to_inception(page, tmp_path):
    page.click("#flag")
    flagged = exported(page, tmp_path / "flagged.jsonl", "#export-flagged")
    casflow("run", flagged, "--with-annotations", "-p", "segmentation", "-o", out := tmp_path / "to-correct")
    assert casflow("check", "--for", "inception", out / "xmi").exit_code == 0
    assert [(row["document"], row["event"]) for row in tables(read_cases([out])).adverse_events] == [
        ("rash-00", "rash")
    ]


def test_a_patients_other_notes_are_shown_by_date(blank, tmp_path):
    visits = [("later", RASH, "7", "2026-03-01"), ("other", RASH, "8", "2026-02-01")]
    visits += [("earlier", "{Augmentin|drug action=started}", "7", "2026-01-01")]
    open_notes(blank, tmp_path, [marked(text, name, patient_id=who, date=day) for name, text, who, day in visits])
    blank.get_by_text("This patient's 2 notes").click()
    cells = ["2026-01-01", "earlier", "augmentin new", "", "2026-03-01", "later", "", "augmentin → rash"]
    expect(blank.locator("#timeline td")).to_have_text(cells)
    blank.locator("#timeline").get_by_text("earlier").click()
    shows(blank, "earlier")
    blank.click("#back")
    shows(blank, "later", "augmentin → rash")
    expect(blank.get_by_role("tab", selected=True)).to_contain_text("Pairs")


def test_a_sample_gives_an_estimate_only_once_it_is_read(blank, tmp_path):
    quiet = [marked("{Digoxin|drug} and halos", f"quiet-{number}") for number in range(20)]
    export([*(marked(RASH, f"rash-{number}") for number in range(40)), *quiet], out := tmp_path / "out")
    casflow("review", out, "--sample", 10)
    blank.goto((out / "review/index.html").as_uri())
    expect(column(blank, 1)).to_have_count(10)
    for number, document in enumerate(column(blank, 1).all_text_contents()):
        shows(blank, document)
        if document.startswith("rash"):
            expect(blank.locator("#read")).to_be_disabled()
            press(blank, "a")
        else:
            select_words(blank, "halos")
            blank.select_option("#added-drug", label="digoxin")
            blank.click("#add")
        if number == 9:
            unfinished = casflow("evaluate", exported(blank, tmp_path / "decisions.jsonl"), out, "--json")
            assert "9 of the sample's 10 notes" in unfinished.stderr
            assert "estimate" not in json.loads(unfinished.stdout)
        blank.click("#read")
    expect(blank.locator("#progress")).to_have_text("10 of 10 notes read")
    decisions = exported(blank, tmp_path / "decisions.jsonl")
    casflow("review", out, "--decisions", decisions)
    estimate = json.loads(casflow("evaluate", decisions, out, "--json").stdout)["estimate"]
    # The two quiet notes that were read stand for all 20, so recall is 40 of 60, and not 8 of 10.
    assert (estimate["precision"]["estimate"], estimate["recall"]["estimate"]) == (100, pytest.approx(200 / 3))
    assert estimate["precision"]["low"] < 100
    assert "66.7" in casflow("evaluate", decisions, out).stdout
