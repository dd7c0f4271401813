"""Headless Chromium for tests of pages. Import the fixtures: `from tests.browser import browser, page`."""

import shutil

import pytest


@pytest.fixture(scope="module")
def browser():
    """For a module, since Playwright's event loop would get in the way of other modules' tests."""
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not on PATH")
    with playwright.sync_playwright() as driver:
        launched = driver.chromium.launch(executable_path=chromium)
        yield launched
        launched.close()


@pytest.fixture
def page(browser):
    """Fails its test on a script error, a dialog, a breach of the page's policy or an outside request."""
    page, faults = browser.new_page(), []

    def console(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def request(sent):
        if not sent.url.startswith(("file:", "data:", "http://127.0.0.1:", "http://localhost:")):
            faults.append(sent.url)

    def dialog(opened):
        faults.append(opened.message)
        opened.dismiss()

    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", console)
    page.on("request", request)
    page.on("dialog", dialog)
    yield page
    page.close()
    assert faults == []
