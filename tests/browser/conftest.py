"""A real browser against a real server. These tests run only when named, as `make test-browser` does."""

import os
import re
import shutil
from functools import cache

import pytest
from playwright.sync_api import expect, sync_playwright

from president.core.i18n import PSEUDO
from tests.browser.pseudo import Proofreader
from tests.support.servers import CurrentStack, running

PHONE = {"width": 375, "height": 720}
DESKTOP = {"width": 1280, "height": 800}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
# The page asks for a draft by itself, and the round may end while the request is on its way.
LATE_DRAFT = re.compile(r"status of 409 .*/plan/draft$")

expect.set_options(timeout=20_000)


def pytest_addoption(parser):
    parser.addoption("--firefox", action="store_true", help="Use Firefox in place of Chromium.")


def pytest_configure(config):
    config.addinivalue_line("markers", "chromium(why): cannot run in Firefox")
    config.addinivalue_line("markers", "smoke: a main flow, which CI runs in Firefox too")


def pytest_runtest_setup(item):
    if item.config.getoption("firefox") and (marker := item.get_closest_marker("chromium")):
        pytest.skip(f"Needs Chromium: {marker.args[0]}.")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with running(CurrentStack(tmp_path_factory.mktemp("server"), PRESIDENT_PSEUDO_LANGUAGE="on")) as stack:
        yield stack


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


def find_program(variable, *names):
    program = os.environ.get(variable) or next(filter(None, map(shutil.which, names)), None)
    assert program, f"Put {names[0]} on the PATH, or set {variable} to its path."
    return program


@pytest.fixture(scope="session")
def browser_for(playwright, pytestconfig):
    """`browser_for(reduced_motion)`, as Firefox can be told of that only when it starts."""

    @cache
    def chromium():
        program = find_program("CHROMIUM", "chromium", "google-chrome")
        return playwright.chromium.launch(executable_path=program, args=QUIET)

    @cache
    def firefox(reduced_motion):
        return playwright.firefox.launch(
            channel="moz-firefox",  # A stock build, driven by WebDriver BiDi.
            executable_path=find_program("FIREFOX", "firefox", "firefox-esr"),
            firefox_user_prefs={"ui.prefersReducedMotion": int(reduced_motion == "reduce")},
        )

    return firefox if pytestconfig.getoption("firefox") else lambda _: chromium()


@pytest.fixture
def proofreader():
    return Proofreader()


@pytest.fixture
def browse(browser_for, server, proofreader, pytestconfig):
    """`browse()` is a page in a browser of its own, and takes Playwright's options for a context.

    The test fails on any uncaught exception or console error, which is how Chromium reports a breach of
    the content security policy. `allow` lists parts of the errors that the test causes on purpose.
    Motion is reduced unless asked for, so that the table shows the bots' moves with no pauses.
    Unless it names a `locale`, the test also fails on any English that was not marked: see pseudo.py.
    """
    contexts, errors = [], []

    def open_page(*, allow=(), viewport=PHONE, reduced_motion="reduce", locale=PSEUDO, **options):
        def note(text):
            if not any(part in text for part in allow) and not LATE_DRAFT.search(text):
                errors.append(text)

        if options.get("has_touch") and pytestconfig.getoption("firefox"):
            pytest.skip("Needs Chromium: Playwright sends no taps to a stock Firefox.")
        context = browser_for(reduced_motion).new_context(
            base_url=server.url, viewport=viewport, reduced_motion=reduced_motion, locale=locale, **options
        )
        if locale == PSEUDO:
            proofreader.watch(context)
        context.on(
            "console", lambda said: said.type == "error" and note(f"{said.text} {said.location['url']}")
        )
        context.on("weberror", lambda thrown: note(f"{thrown.error.message}\n{thrown.error.stack}"))
        contexts.append(context)
        return context.new_page()

    yield open_page
    found = list(errors)
    for context in contexts:
        context.close()
    assert not found
    assert not proofreader.english(), "\n".join(["Not marked for translation:", *proofreader.english()])
