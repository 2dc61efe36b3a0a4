"""Putting a category's levels in order."""

import numpy as np
from playwright.sync_api import expect

import linclass
from tests.browser import user
from tests.columns.test_order import SCALE, SURVEY


def classes(page):
    return page.get_by_role("list", name="Legend").get_by_role("listitem").all_inner_texts()[1:4]


def test_levels_are_ordered_from_the_keyboard_and_travel_in_a_link(page, new_page):
    user.paste(user.visit(page), SURVEY)
    user.choose(page, "Role of Sat", "label")
    user.press(page, "Order of Sat")
    down = page.get_by_role("button", name="Move High down")
    down.focus()
    for _ in range(3):
        page.keyboard.press("Enter")
        expect(down).to_be_focused()
    assert classes(user.wait(page)) == list(SCALE)
    assert not user.serious_violations(page, ".rail")
    expected = user.weights_of(linclass.train(SURVEY, label="Sat", levels={"Sat": SCALE}))
    np.testing.assert_allclose(user.weights(page), expected, atol=1e-6)

    user.press(page, "Share")
    student = user.visit(new_page(), user.field(page, "Link").input_value().split("#")[1])
    assert classes(student) == list(SCALE)

    page.keyboard.press("Escape")
    user.field(page, "In order, from lowest to highest").uncheck()
    assert classes(user.wait(page)) == sorted(SCALE)
