"""No ordinary slip records a decision, and what the page says of the decisions is true."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from casflow.pipeline.review.kept import note_key
from tests.conftest import ROOT
from tests.pipeline.clinical.marked import marked
from tests.pipeline.review.support import BLEED, column, exported, press, search, shows, tab, verdicts
from tests.support import casflow


def test_a_second_search_after_nothing_matched_decides_nothing(page):
    press(page, "r")
    search(page, "xarelto")
    expect(page.locator("#table")).to_contain_text("Nothing matches")
    expect(page.locator("#accept")).to_be_hidden()
    page.keyboard.type("warfarin", delay=30)
    expect(column(page, 1)).to_have_text(["warfarin"])
    assert verdicts(page) == ["rejected"]


@pytest.mark.parametrize("word", ["warfarin", "rash", "urticaria", "apixaban"])
def test_a_word_typed_outside_the_search_decides_nothing(page, word):
    press(page, "r")
    search(page, "coumadin")
    shows(page, "bleed-0", "warfarin → bleed")
    expect(page.locator("#accept")).to_be_enabled()
    page.keyboard.type(word, delay=30)
    expect(page.locator("#message")).to_contain_text("looked like typing")
    shows(page, "bleed-0", "warfarin → bleed")
    assert verdicts(page) == ["rejected"]


@pytest.mark.parametrize("hide", ["search", "filter", "range"])
def test_a_row_that_is_hidden_cannot_be_decided(page, hide):
    if hide == "search":
        page.fill("#search", "warfarin")
        page.keyboard.press("Escape")
    elif hide == "filter":
        page.get_by_label("Not found").check()
    else:
        page.get_by_label("Trigger strength, lowest").fill("10")
        expect(page.locator("#table")).to_contain_text("No candidate")
    expect(page.locator("#accept")).to_be_hidden()
    page.keyboard.press("a")
    assert verdicts(page) == []


def test_a_note_out_of_sight_at_200_percent_is_shown_and_not_decided(page):
    page.set_viewport_size({"width": 683, "height": 350})
    expect(page.locator("#accept")).to_be_disabled()
    page.keyboard.press("a")
    expect(page.locator("#text .chosen").first).to_be_in_viewport()
    assert verdicts(page) == []
    press(page, "a")
    assert verdicts(page) == ["accepted"]


def test_a_double_click_or_a_bouncing_key_decides_one_case(page):
    page.dblclick("#reject", delay=250)
    shows(page, "rash-01")
    expect(page.locator("#last")).to_have_text("✗ Rejected augmentin → rash in rash-00")
    assert verdicts(page) == ["rejected"]
    page.click("#undo")
    shows(page, "rash-00")
    assert verdicts(page) == []
    page.evaluate(
        "for (const key of 'aa') document.body.dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true}))"
    )
    shows(page, "rash-01")
    expect(page.locator("#export")).to_have_text("Export 1 decision")


def test_a_key_for_a_verdict_picks_no_outcome(page):
    page.focus("#outcome")
    page.keyboard.press("r")
    assert (page.input_value("#outcome"), verdicts(page)) == ("", [])


def test_undo_across_rows_goes_back_to_the_row(page):
    rows = column(page, 1).all_text_contents()
    page.locator("#table tbody tr").nth(3).click()
    chosen = page.locator('#table [aria-current="true"] td').first
    for key, row in (("a", 4), ("u", 3), ("r", 4)):
        press(page, key)
        expect(chosen).to_have_text(rows[row])
        expect(page.locator("#pair-name")).to_contain_text(rows[row])
    search(page, "warfarin")
    page.keyboard.press("u")
    expect(chosen).to_have_text(rows[3])


def test_a_reload_keeps_the_place_and_a_decision_can_still_be_taken_back(page):
    search(page, "warfarin")
    press(page, "a")
    shows(page, "bleed-1")
    page.reload()
    shows(page, "bleed-1", "warfarin → bleed")
    expect(page.locator("#search")).to_have_value("warfarin")
    page.keyboard.press("k")
    page.click("#undecide")
    expect(page.locator("#export")).to_be_disabled()
    assert verdicts(page) == []


def test_rows_and_chips_count_cases_and_show_what_is_undecided(page):
    search(page, "warfarin")
    press(page, "a")
    expect(column(page, 3)).to_have_text("2")
    expect(column(page, 7)).to_have_text("✓ 1 ? 1")
    tab(page, "Combinations")
    shows(page, "bleed-0")
    expect(page.locator("#note-list button")).to_have_text(["bleed-0 ✓ 1 ? 1", "bleed-1"])
    page.keyboard.press("j")
    press(page, "r")
    expect(page.locator("#note-list button").first).to_have_text("bleed-0 ✓ 1 ✗ 1")
    expect(page.locator("#progress")).to_have_text("2 of 68 cases decided")
    page.keyboard.press("k")
    shows(page, "bleed-0")
    page.click("#next-undecided")
    shows(page, "bleed-1", "warfarin → bleed")


def test_an_import_that_is_not_whole_is_refused(page, tmp_path):
    for key in "ra":
        press(page, key)
    first, second = (path := exported(page, tmp_path / "decisions.jsonl")).read_text().splitlines(keepends=True)
    page.evaluate("localStorage.clear()")
    page.reload()
    with_null = json.loads(second)
    with_null["review"]["decisions"].append(None)
    damaged = {first: "1 of the 2 notes", first + "null\n": "line 2", json.dumps(with_null): "line 1", "": "empty"}
    for number, (content, problem) in enumerate([*damaged.items(), (first + second[:50], "line 2")]):
        (tmp_path / f"{number}.jsonl").write_text(content)
        page.set_input_files("#import-file", tmp_path / f"{number}.jsonl")
        expect(page.locator("#message")).to_contain_text(f"{number}.jsonl")
        expect(page.locator("#message")).to_contain_text(problem)
    assert verdicts(page) == []
    page.get_by_role("button", name="rash-00").click()
    shows(page, "rash-00")
    press(page, "a")
    path.write_text(first + second, encoding="utf-16", newline="\r\n")
    page.set_input_files("#import-file", path)
    expect(page.locator("#message")).to_have_text(
        "Imported the decisions on 1 case in 2 notes. Yours stand on 1 case where the file differs."
    )
    assert verdicts(page) == ["accepted", "accepted"]


def test_a_file_of_the_first_release_imports_whole(blank, tmp_path):
    stored = ROOT / "tests/upgrade/0.1.0"
    casflow("review", run := shutil.copytree(stored / "run", tmp_path / "run"))
    blank.goto((run / "review/index.html").as_uri())
    expect(blank.locator("#note")).to_be_visible()
    blank.set_input_files("#import-file", stored / "decisions.jsonl")
    expect(blank.locator("#message")).to_contain_text("Imported the decisions on 2 cases")
    before, after = (
        sorted((each["drug"], each["event"], each["verdict"]) for each in json.loads(text)["review"]["decisions"])
        for text in (path.read_text() for path in (stored / "decisions.jsonl", exported(blank, tmp_path / "d.jsonl")))
    )
    assert before == after


def test_what_the_first_release_stored_in_the_browser_still_counts(page):
    first, second = (note_key(name, marked(BLEED).text) for name in ("bleed-0", "bleed-1"))
    stored = {f"{first}:0:8:9:14": "rejected", f"{second}:0:8:9:14": "rejected", f"{second}:0:8:15:20": "rejected"}
    for key, verdict in stored.items():
        page.evaluate(
            "([key, value]) => localStorage.setItem(key, value)", [f"casflow-decision-1:{key}", f"{verdict} x"]
        )
    page.reload()
    shows(page, "rash-00")
    search(page, "warfarin")
    expect(page.locator("#pair-facts")).to_contain_text("one of its passages was rejected")
    expect(page.locator("#note-list button")).to_have_text(["bleed-0", "bleed-1 ✗"])
