"""Decisions outlast the browser, also in Firefox, which gives each file on disk a storage of its own."""

from contextlib import contextmanager

from marionette_driver import By, Wait
from marionette_driver.marionette import Marionette
from playwright.sync_api import expect

from tests.pipeline.review.support import press


@contextmanager
def firefox_at(path, folder):
    browser = Marionette(bin=path, headless=True, port=0, workspace=str(folder), gecko_log=str(folder / "gecko.log"))
    try:
        browser.start_session()
        yield browser
    finally:
        browser.cleanup()


def test_decisions_outlast_firefox(firefox, site, tmp_path):
    with firefox_at(firefox, tmp_path) as browser:

        def wait_for(selector, words):
            Wait(browser, timeout=30).until(lambda _: words in browser.find_element(By.CSS_SELECTOR, selector).text)

        browser.set_window_rect(width=1366, height=768)
        browser.navigate(site.as_uri())
        wait_for("#note-about", "rash-00")
        browser.find_element(By.ID, "reject").click()
        wait_for("#note-about", "rash-01")
        browser.restart(in_app=True)
        browser.navigate(site.as_uri())
        wait_for("#export", "Export 1 decision")
        wait_for("#note-list", "rash-00 ✗")


def test_decisions_outlast_chromium(browser, chromium, site, tmp_path):
    options = {"executable_path": chromium, "args": ["--disable-background-networking"], "offline": True}
    for decided in (1, 2):
        with browser.browser_type.launch_persistent_context(tmp_path, **options) as context:
            page = context.new_page()
            page.goto(site.as_uri())
            for _ in range(decided - 1):
                press(page, "j")
            press(page, "r")
            expect(page.locator("#export")).to_contain_text(f"Export {decided} decision")
