"""Fixtures for driving the built site. `page.goto("./#example=ID")` opens it."""

import re

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browsers import launch_chromium, serving

# Python has to start first, on a machine that may be running other tests.
PATIENCE_MS = 60_000
# Left alone, V8 spends more time optimising Python than a short test spends running it.
SPARING_OPTIMISER = "--js-flags=--wasm-tiering-budget=2000000000"
LAPTOP = {"width": 1366, "height": 768}

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def site_url(site):
    with serving(site) as address:
        yield address


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def browser(playwright):
    browser = launch_chromium(playwright, SPARING_OPTIMISER)
    yield browser
    browser.close()


@pytest.fixture
def new_page(browser, site_url):
    """Makes a blank page in a fresh profile. Keyword arguments go to `browser.new_context`.

    The test fails on any request to another origin than `base_url`'s, and on any console error
    or uncaught exception that the pattern `expected_errors` does not match.
    """
    contexts, problems = [], []

    def make(base_url=site_url, expected_errors=None, **options):
        origin = "/".join(base_url.split("/")[:3]) + "/"

        def on_error(text):
            if not (expected_errors and re.search(expected_errors, text)):
                problems.append(f"Console error: {text}")

        def on_request(request):
            if not request.url.removeprefix("blob:").startswith((origin, "data:")):
                problems.append(f"Request to another origin: {request.url}")

        # Caching the whole site costs seconds, so only the tests of hosting let it happen.
        usual = {"viewport": LAPTOP, "service_workers": "block"}
        context = browser.new_context(base_url=base_url, **(usual | options))
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", lambda message: message.type == "error" and on_error(message.text))
        context.on("weberror", lambda uncaught: on_error(str(uncaught.error)))
        context.on("request", on_request)
        return context.new_page()

    yield make
    for context in contexts:
        context.close()
    assert not problems, "\n".join(problems)


@pytest.fixture
def page(new_page):
    return new_page()
