"""Fixtures that open a page in a real browser.

GRIDESCAPE_BROWSER=firefox chooses Firefox over Chromium. Playwright 1.58 can drive Firefox 153, but
1.64 cannot open a tab in it.
"""

import os
import shutil
from functools import cache

import pytest

import gridescape as ge

IN_FIREFOX = os.environ.get("GRIDESCAPE_BROWSER") == "firefox"


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    names = ("firefox", "firefox-esr") if IN_FIREFOX else ("chromium", "chromium-browser")
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        pytest.skip(f"there is no {names[0]} on the PATH")
    with playwright.sync_playwright() as driver:
        if IN_FIREFOX:
            yield driver.firefox.launch(channel="moz-firefox", executable_path=path)
        else:
            yield driver.chromium.launch(executable_path=path)


@pytest.fixture(scope="module")
def tab(browser):
    """A tab for each set of options, as opening one takes longer than most tests."""

    @cache
    def tab(**options):
        page, faults = browser.new_page(**options), []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda r: r.url.startswith(("file:", "data:")) or faults.append(r))
        return page, faults

    return tab


@pytest.fixture
def show(tab, tmp_path):
    """Opens a picture or a file. The page may raise no error and ask for nothing elsewhere."""
    fault_lists = []

    def show(picture, **options):
        path = picture
        if isinstance(picture, ge.Picture):
            picture.save(path := tmp_path / "page.html")
        page, faults = tab(**options)
        faults.clear()
        fault_lists.append(faults)
        page.mouse.move(0, 0)
        page.goto(path.as_uri())
        if options.get("java_script_enabled", True):
            page.wait_for_selector("body[data-ready]")
        return page

    yield show
    assert fault_lists == [[]]
