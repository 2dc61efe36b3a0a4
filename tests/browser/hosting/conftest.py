import pytest

from tests.browser.hosting.host import Host


@pytest.fixture
def host(site):
    host = Host(site)
    yield host
    host.stop()


@pytest.fixture
def page(new_cold_page):
    """How Python starts is what these tests are about."""
    return new_cold_page()


@pytest.fixture
def visit(new_cold_page, host):
    """Opens the page on `host`. Downloads may fail there, which Chromium logs as errors."""

    def visit(before_loading=None, **options):
        usual = {"expected_errors": "Failed to load resource", "service_workers": "allow"}
        page = new_cold_page(host.url, **(usual | options))
        if before_loading:
            before_loading(page)
        page.goto("./", wait_until="domcontentloaded")
        return page

    return visit
