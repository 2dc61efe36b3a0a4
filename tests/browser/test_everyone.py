"""Keyboards, screen readers, small screens and reduced motion."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser import user

# Something that is there only once the tab has its answer.
TABS = {
    "Scores": ".confusion",
    "Weights": ".weights",
    "Arithmetic": ".explorer",
    "Statistics": ".forest circle",
    "Predict": ".verdict",
    "Figure": "img",
    "Export": ".card",
}


def each_tab(page):
    for name, content in TABS.items():
        expect(user.open_tab(page, name).locator(content).first).to_be_visible()
        yield name


def violations_in_either_scheme(page):
    """The schemes differ only in their colours."""
    page.emulate_media(color_scheme="dark")
    in_the_dark = user.serious_violations(page, runOnly=["color-contrast", "link-in-text-block"])
    page.emulate_media(color_scheme="light")
    return in_the_dark + user.serious_violations(page)


def test_axe_finds_nothing_serious(page):
    page.emulate_media(color_scheme="dark")
    user.visit(page, "example=penguins&max_iter=3")
    user.choose(page, "Label", "sex")
    user.choose(page, "View", "slice")
    user.choose(page, "Solver", "sgd")
    user.press(page, "Pin this run")
    user.unfold(page)
    for name in each_tab(page):
        assert violations_in_either_scheme(page) == [], name
    user.choose(page, "Example", "moons")
    user.press(page, "Add")
    user.open_more(page)
    page.get_by_role("term").first.focus()
    assert violations_in_either_scheme(page) == []
    user.press(page, "Share")
    expect(user.field(page, "Link")).to_be_visible()
    assert violations_in_either_scheme(page) == []
    user.press(page, "Close")
    user.paste(page, "", "error")
    assert violations_in_either_scheme(page) == []


def tab_to(page, target):
    for _ in range(80):
        if target.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"The Tab key never reaches {target}")


def test_the_main_job_works_by_keyboard_alone(page):
    user.visit(page)
    tab_to(page, user.field(page, "Data"))
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(user.THREE_CLASS)
    user.wait(page)
    tab_to(page, page.get_by_role("button", name="Train", exact=True))
    page.keyboard.press("Enter")
    user.wait(page, "training")
    user.wait(page)
    announced = page.locator("header").get_by_role("status")
    expect(announced).to_contain_text("Cross-validated accuracy")
    expect(user.plot(page)).to_have_accessible_description(
        re.compile("x1 across and x2 upwards. 60 points of 3 classes")
    )

    tab_to(page, user.field(page, "Iteration"))
    page.keyboard.press("Home")
    user.wait(page, "ready")
    page.keyboard.press("End")
    user.wait(page)
    tab_to(page, page.get_by_role("tab", name="Scores"))
    page.keyboard.press("End")
    tab_to(page, page.get_by_role("button", name="Download model"))
    with page.expect_download() as started:
        page.keyboard.press("Space")
    assert '"linclass-model"' in Path(started.value.path()).read_text()


def test_a_phone_has_the_plot_first_and_no_sideways_scroll(new_page):
    page = user.visit(new_page(**user.PHONE), "example=penguins")
    box = user.plot(page).bounding_box()
    assert box["y"] + box["height"] < 740
    assert box["width"] > 320
    user.choose(page, "Label", "sex")
    user.choose(page, "View", "slice")
    user.unfold(page)
    for name in each_tab(page):
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, name
    user.paste(page, "x,y\n1,a\n2\n3,b\n", "error")
    expect(user.field(page, "Data")).to_be_in_viewport()
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)


def test_reduced_motion_goes_straight_to_the_result(page):
    page.emulate_media(reduced_motion="reduce")
    user.visit(page, "example=softmax-batch")
    user.press(page, "Reset", "ready")
    page.evaluate(
        """() => {
          const counter = document.querySelector(".counter");
          window.seen = new Set();
          new MutationObserver(() => seen.add(counter.textContent))
            .observe(counter, { characterData: true, subtree: true });
        }"""
    )
    user.press(page, "Train", "done")
    assert page.evaluate("[...seen]") == ["Iteration 1,000 of 1,000"]


def test_before_python_loads_there_is_a_plot_and_typing_and_train_wait_their_turn(page):
    release = user.hold_python(page)
    user.visit(page, state="loading")
    expect(page.get_by_role("progressbar")).to_be_visible()
    assert len(user.markers(page)) == 342
    assert user.regions_at(page, [user.place_of(page, 38, 19)]) == ["Adelie"]
    user.press(page, "Train")
    user.paste(page, user.THREE_CLASS, "loading")

    release()
    page.wait_for_function("() => /Iteration [1-5] of/.test(document.body.innerText)")
    user.wait(page)
    assert len(user.markers(page)) == 60
