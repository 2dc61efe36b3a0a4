"""Fixtures for driving the built site. `page.goto("./#example=ID")` opens it."""

import re

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.warm import WarmProfile
from tests.browsers import launch_frugal_chromium, serving

# Python has to start first, on a machine that may be running other tests.
PATIENCE_MS = 60_000
LAPTOP = {"width": 1366, "height": 768}
# Fades and swaying bars keep the browser painting, which it does here without a graphics card.
KEEP_STILL = """document.adoptedStyleSheets = [new CSSStyleSheet()];
document.adoptedStyleSheets[0].replaceSync(
  "* { transition-duration: 0s !important } progress { appearance: none }");"""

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
    browser = launch_frugal_chromium(playwright)
    yield browser
    browser.close()


def watched_profile(browser, problems, base_url, expected_errors=None, **options):
    """A fresh profile. Keyword arguments go to `browser.new_context`.

    `problems` gets any request to another origin than `base_url`'s, and any console error or
    uncaught exception that the pattern `expected_errors` does not match.
    """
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
    context.set_default_timeout(PATIENCE_MS)
    context.add_init_script(KEEP_STILL)
    context.on("console", lambda message: message.type == "error" and on_error(message.text))
    context.on("weberror", lambda uncaught: on_error(str(uncaught.error)))
    context.on("request", on_request)
    return context


@pytest.fixture
def new_cold_page(browser, site_url):
    """Makes a blank page in a `watched_profile` of its own. A problem there fails the test."""
    profiles, problems = [], []

    def make(base_url=site_url, **options):
        profiles.append(watched_profile(browser, problems, base_url, **options))
        return profiles[-1].new_page()

    yield make
    for profile in profiles:
        profile.close()
    assert not problems, "\n".join(problems)


@pytest.fixture(scope="session")
def spare_profiles():
    return {}


@pytest.fixture
def new_page(request, browser, site_url, spare_profiles):
    """As `new_cold_page`, but pages with the same options share a profile and its Pythons."""
    in_use = {}

    def make(**options):
        key = repr(options)
        if key not in in_use:
            in_use[key] = spare_profiles.pop(key, None)
        if not in_use[key]:
            problems = []
            context = watched_profile(browser, problems, site_url, **options)
            in_use[key] = WarmProfile(context, problems)
        return in_use[key].new_page()

    failures_before = request.session.testsfailed
    yield make
    for key, profile in in_use.items():
        profile.tidy()
        if request.session.testsfailed == failures_before and not profile.problems:
            spare_profiles[key] = profile
        else:
            profile.context.close()
    problems = [problem for profile in in_use.values() for problem in profile.problems]
    assert not problems, "\n".join(problems)


@pytest.fixture
def page(new_page):
    return new_page()
