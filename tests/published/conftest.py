"""Fixtures for the tests of what is published. Run them with `make test-published`."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

BUILD = Path(__file__).resolve().parents[2] / "_build"


@pytest.fixture(scope="session")
def site():
    """The folder of the built site."""
    folder = BUILD / "html"
    assert (folder / "index.html").exists(), "Build the site first: make book"
    return folder


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which(os.environ.get("CHROMIUM", "chromium"))
    assert chromium, "Install Chromium, or set CHROMIUM to the command that starts it or Chrome."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def open_page(browser, site):
    """`open_page("03-salmon", width=390, theme="dark")` gives that page, with its math typeset.

    The test fails if the page raises a script error, misses a file or asks the network for one.
    """
    faults, pages = [], []

    def refuse(route):
        faults.append(f"outside request: {route.request.url}")
        route.abort()

    def open_page(name, width=1400, theme="light"):
        page = browser.new_page(viewport={"width": width, "height": 1000}, color_scheme=theme)
        pages.append(page)
        page.route(lambda url: not url.startswith("file:"), refuse)
        page.on("requestfailed", lambda request: faults.append(f"not loaded: {request.url}"))
        page.on("pageerror", lambda error: faults.append(f"script error: {error}"))
        page.goto((site / "book" / f"{name}.html").resolve().as_uri())
        page.evaluate("async () => { await MathJax.startup.promise; await document.fonts.ready }")
        return page

    yield open_page
    for page in pages:
        page.close()
    assert faults == []


@pytest.fixture(scope="session")
def pack():
    """The folder of the course pack."""
    folder = BUILD / "handouts"
    assert (folder / "book.pdf").exists(), "Build the course pack first: make handouts"
    return folder
