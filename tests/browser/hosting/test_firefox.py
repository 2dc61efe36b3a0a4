"""The main path, in a second engine."""

import pytest
from playwright.sync_api import expect

from tests.browser.hosting import steps
from tests.browsers import launch_firefox


@pytest.fixture
def browser(playwright):
    browser = launch_firefox(playwright)
    yield browser
    browser.close()


def test_paste_train_and_draw_the_figure_with_the_server_gone(host, visit):
    page = visit(expected_errors=None)
    steps.reaches(page, "done")
    expect(page.get_by_role("contentinfo")).to_contain_text("Works offline")
    host.stop()
    steps.enter_own_work(page)
    steps.shows_own_work_fitted(page)
    steps.press(page, "Reset")
    steps.reaches(page, "ready")
    steps.press(page, "Train")
    steps.shows_own_work_fitted(page)
    steps.open_figure_tab(page)
    steps.shows_the_figure(page)
