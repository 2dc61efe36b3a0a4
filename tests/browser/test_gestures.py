"""Quick hands on the plot, pinned runs, the way back from a failure, and sharing in mid-run."""

import re

import numpy as np
from playwright.sync_api import expect

from tests.browser import user
from tests.browser.test_plot import SMALL, rows, spot

# All in one task, so that Python cannot answer between them.
CLICK_ALL = """(plot, places) => places.forEach(([clientX, clientY]) => {
  for (const type of ["pointerdown", "pointerup"])
    plot.dispatchEvent(new PointerEvent(type, { clientX, clientY, pointerType: "mouse" }));
})"""
RECORD_COUNTERS = """globalThis.counted = new Set();
new MutationObserver(() => counted.add(document.querySelector(".counter:not(.stale)")?.textContent))
  .observe(document, { subtree: true, childList: true, characterData: true, attributes: true });"""


def click_at_once(page, *points):
    user.plot(page).evaluate(CLICK_ALL, [spot(page, *point) for point in points])


def test_quick_clicks_all_count_and_are_undone_one_by_one(page):
    user.paste(user.visit(page, "holdout=0"), SMALL)
    user.press(page, "Add")
    click_at_once(page, (4, 4), (5, 5), (6, 3))
    user.wait(page)
    assert len(rows(page)) == 9
    for left in (8, 7, 6):
        user.press(page, "Undo", "done")
        assert len(rows(page)) == left
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()

    user.press(page, "Erase")
    click_at_once(page, (1, 1), (1, 1), (8, 6), (3, 1.5))
    user.wait(page)
    assert rows(page) == [["2", "3", "a"], ["7", "8", "b"], ["9", "9", "b"]]


def test_a_swipe_edits_nothing_unless_move_is_chosen(new_page):
    page = user.visit(new_page(**user.PHONE))
    user.paste(page, SMALL)
    touch = page.context.new_cdp_session(page)
    for tool in (None, "Erase", "Add"):
        if tool:
            user.press(page, tool)
        x, y = spot(page, 8, 6)
        for slid in np.linspace(0, 60, 6):
            kind, points = "touchMove" if slid else "touchStart", [{"x": x, "y": y - slid}]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        user.wait(page)
        expect(user.field(page, "Data")).to_have_value(SMALL)
    user.press(page, "Add")
    page.touchscreen.tap(*spot(page, 8, 6))
    expect(page.get_by_role("tooltip")).to_contain_text("Row 6")


def test_pins_explain_themselves_and_settings_are_restored_whole(page):
    user.visit(page, "example=blobs&model=least-squares&learning_rate=0.1")
    pins = page.get_by_role("button", name="Unpin")
    user.press(page, "Pin this run")
    user.enter(page, "Noise", 0.4)
    user.press(page, "Pin this run")
    expect(pins.last).to_contain_text("Noise: 0.4")
    expect(pins.first).to_contain_text(re.compile(r"Noise: (?!0\.4)"))

    rate = user.field(page, "Learning rate")
    rate.fill("0.05")
    rate.press("Enter")
    user.press(user.wait(page), "Pin this run")
    user.enter(page, "Learning rate", "0.2")
    user.enter(page, "Learning rate", "0.2e3", "error")
    user.press(page, "Pin this run")
    expect(pins.last).to_contain_text("diverged")
    user.press(page, "Restore the settings", "done")
    expect(rate).to_have_value("0.05")

    expect(page.get_by_role("button", name="Pin this run")).to_be_disabled()
    colours = "keys => keys.map((key) => key.style.stroke)"
    first, *others = pins.locator("path").evaluate_all(colours)
    pins.first.click()
    user.enter(page, "Learning rate", 0.01)
    user.press(page, "Pin this run")
    assert pins.locator("path").evaluate_all(colours) == [*others, first]


def test_a_run_shared_while_it_plays_opens_at_that_moment(page, new_page):
    user.visit(page, "example=softmax-batch")
    user.choose(page, "Speed", "slow")
    user.press(page, "Train", "training")
    page.wait_for_function("() => /Iteration ([3-9]|\\d\\d\\d?) of/.test(document.body.innerText)")
    user.press(page, "Share", "paused")
    counter = page.locator(".counter").inner_text()
    assert re.fullmatch(r"Iteration \d{1,3} of 1,000", counter)

    student = new_page()
    student.add_init_script(RECORD_COUNTERS)
    user.visit(student, user.field(page, "Link").input_value().split("#")[1], "paused")
    expect(student.locator(".counter")).to_have_text(counter)
    # A slow machine shows glimpses on the way there, and each must know the run's end too.
    seen = student.evaluate("[...counted].filter(Boolean)")
    assert {text.partition(" of ")[2] for text in seen} == {"1,000"}
