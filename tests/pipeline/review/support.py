"""The notes of the page that the browser tests open, and the steps that they share."""

import csv
import json

from playwright.sync_api import expect

from casflow.pipeline.engine.pipeline import conclude
from casflow.typesystems import AdverseEventCase
from tests.pipeline.clinical.marked import discharge_summary, marked

MARKUP = '</script><img src="x.png"><b>bold</b> &amp;'
RASH = "😀 {Augmentin|drug} {625 mg|strength 625 mg} caused a {rash|event triggerStrength=0.9}"
BLEED = "{Warfarin|drug} {bleed|event} {bleed|event}; {aspirin|drug} {bleed|event}"
MISSED = "😀 Seen.\r\n{Digoxin|drug} given\r\nSeen\r\nSeen\r\nNo {nausea|candidate negated=True negationStrength=1.0}"
expect.set_options(timeout=15_000)


def notes():
    yield from (marked(RASH, f"rash-{number:02}") for number in range(60))
    yield discharge_summary("summary")
    yield marked(f"{MISSED}\r\nSees yellow halos since foxglove tea", "denied")
    yield marked(f"{MARKUP} {{={MARKUP}|drug}} {{{MARKUP}|event}} \u2028", f"odd {MARKUP}", ward=MARKUP)
    for number in range(2):
        yield marked(BLEED, f"bleed-{number}")


def serious(cas):
    conclude(cas).select(AdverseEventCase)[0].serious = "hospitalisation"
    return cas


def column(page, number):
    return page.locator(f"#table tbody td:nth-child({number})")


def shows(page, document, pair=None):
    expect(page.locator("#note")).to_be_visible()
    expect(page.locator("#note-about")).to_contain_text(document)
    if pair:
        expect(page.locator("#pair-name")).to_have_text(pair)


def search(page, words):
    page.keyboard.press("/")
    page.keyboard.type(words)
    page.keyboard.press("Enter")


def tab(page, name):
    page.get_by_role("tab", name=name).click()


def press(page, key):
    """A key for a verdict, once there is something to decide."""
    expect(page.locator("#accept")).to_be_enabled()
    page.keyboard.press(key)


def select_words(page, words):
    """Drags over them with the mouse."""
    box = page.evaluate(
        """(words) => {
            const walker = document.createTreeWalker(document.getElementById("text"), NodeFilter.SHOW_TEXT);
            while (!walker.nextNode().data.includes(words));
            const [range, at] = [new Range(), walker.currentNode.data.indexOf(words)];
            range.setStart(walker.currentNode, at);
            range.setEnd(walker.currentNode, at + words.length);
            return range.getBoundingClientRect();
        }""",
        words,
    )
    page.mouse.move(box["left"] + 1, middle := (box["top"] + box["bottom"]) / 2)
    page.mouse.down()
    page.mouse.move(box["right"] - 1, middle)
    page.mouse.up()


def exported(page, path, button="#export"):
    with page.expect_download() as download:
        page.click(button)
    download.value.save_as(path)
    return path


def listed(page, folder):
    with exported(page, folder / "list.csv", "#export-list").open(encoding="utf-8-sig", newline="") as table:
        return list(csv.DictReader(table))


def verdicts(page):
    """All that the browser has stored."""
    reviews = map(json.loads, page.evaluate("Object.values(localStorage)"))
    return sorted(each.get("verdict", "") for review in reviews for each in review["decisions"])
