import pytest
from playwright.sync_api import expect, sync_playwright

from casflow.pipeline.collection.export import export
from casflow.pipeline.formats.inputs import read_cases
from casflow.pipeline.review.site import write_review
from tests.pipeline.review.support import notes


@pytest.fixture(scope="module")
def browser(chromium):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-background-networking"])


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    out = tmp_path_factory.mktemp("run")
    export(notes(), out)
    return write_review(read_cases([out]), out / "review")


@pytest.fixture
def blank(browser):
    """Fails a test during which the page logs anything, or asks for anything but a file."""
    faults = []
    with browser.new_context(viewport={"width": 1366, "height": 700}, offline=True) as context:
        page = context.new_page()
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("request", lambda request: request.url.startswith(("file:", "blob:")) or faults.append(request.url))
        yield page
    assert faults == []


@pytest.fixture
def page(blank, site):
    blank.goto(site.as_uri())
    expect(blank.locator("#note")).to_be_visible()
    return blank
