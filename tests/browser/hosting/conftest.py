import pytest

from tests.browser.hosting.host import Host


@pytest.fixture
def host(site):
    host = Host(site)
    yield host
    host.stop()


@pytest.fixture
def visit(new_page, host):
    """Opens the page on `host`. Downloads may fail there, which Chromium logs as errors."""

    def visit(before_loading=None, **options):
        page = new_page(host.url, **{"expected_errors": "Failed to load resource", **options})
        if before_loading:
            before_loading(page)
        page.goto("./", wait_until="domcontentloaded")
        return page

    return visit
