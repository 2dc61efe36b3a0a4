"""Guided lessons: following the built-in ones, and recording, sending and reopening steps."""

import re

from playwright.sync_api import expect

from linclass.examples.lessons import lessons
from tests.browser import user
from tests.browser.test_sharing import PRIVATE, packed

LESSONS = lessons()
MARKUP = "<b>Look</b> {here} <img src=x>"


def strip(page):
    return page.get_by_role("region", name="Lesson", exact=True)


def numbers(page):
    """Those of the formula."""
    return strip(page).locator("math .live")


def turn(page, button, state):
    strip(page).get_by_role("button", name=button, exact=True).click()
    user.wait(page, state)


def state_of(step):
    if step.typed or step.iteration:
        return "paused"
    return "done" if step.iteration is None else "ready"


def link_to(steps, **more):
    lesson = {"format": "linclass-lesson", "version": 2, "settings": {}, "note": "", "pins": []}
    table = {"table": {"kind": "example", "id": "exam"}, "iteration": None, "typed": []}
    return "lesson=" + packed(lesson | table | {"steps": steps} | more)


def test_every_lesson_is_walked_to_its_end_on_one_screen(page):
    user.visit(page, f"guide={next(iter(LESSONS))}", "paused")
    for name, lesson in LESSONS.items():
        for number, step in enumerate(lesson.steps, 1):
            user.wait(page, state_of(step))
            told = f"{lesson.title}{step.text}"
            assert strip(page).text_content().startswith(told)
            assert f"{step.task}Step {number} of {len(lesson.steps)}" in strip(page).text_content()
            strip(page).locator(".results:not(.stale) math .live").first.wait_for()
            assert not page.get_by_role("alert").count(), (name, number)
            assert not page.locator(".warning").count(), (name, number)
            assert page.evaluate(
                """() => [...document.querySelectorAll("html, .stage, .guide > *")]
                    .every((it) => it.scrollHeight <= it.clientHeight + 1)"""
            ), (name, number)
            assert user.plot(page).bounding_box()["height"] > 240
            strip(page).locator(".primary").click()
    expect(strip(page)).to_have_count(0)


def test_the_formula_follows_the_reader_and_a_step_is_the_same_each_time(page):
    user.visit(page, "guide=cross-entropy&step=2")
    expect(numbers(page)).to_have_text(["0.102", "2.284"])
    expect(page.get_by_role("tabpanel")).to_contain_text("2.284")
    first = page.locator("main").aria_snapshot()
    assert not user.serious_violations(page, ".guide")
    page.mouse.move(*user.on_screen(page, user.place_of(page, 4.5, 8)))
    expect(numbers(page)).to_have_text(["0.214", "1.542"])
    page.mouse.down()
    page.mouse.move(*user.on_screen(page, user.place_of(page, 1, 8)), steps=2)
    expect(numbers(page).last).to_have_text("0.110")
    page.mouse.up()
    user.enter(page, "Degree", 2)
    user.open_tab(page, "Weights")

    turn(page, "Next", "ready")
    expect(numbers(page).last).to_have_text("0.693")
    user.press(page, "Train", "done")
    expect(numbers(page).last).to_have_text("0.349")
    turn(page, "Previous", "done")
    expect(numbers(page)).to_have_text(["0.102", "2.284"])
    expect(page.get_by_role("tabpanel")).to_contain_text("2.284")
    assert page.locator("main").aria_snapshot() == first
    expect(page).to_have_url(re.compile("#guide=cross-entropy&step=2$"))
    assert user.earlier_tables(page)[0].startswith("Study and sleep, edited")


def test_steps_are_recorded_kept_sent_and_reopened(page):
    user.visit(page)
    offer = page.get_by_role("button", name="Take the first lesson")
    expect(offer).to_be_visible()
    user.press(page, "No, thanks")
    user.paste(page, PRIVATE)
    user.press(page, "Lessons")
    user.press(page, "Record steps")
    user.field(page, "The lesson's title").fill("Who leaves?")
    user.field(page, "The step's text").fill("A fit")
    user.field(page, "Formula").select_option(label="The loss")
    user.open_tab(page, "Weights")
    user.press(page, "Add a step")
    user.field(page, "The step's text").fill("Not needed")
    user.press(page, "Add a step")
    user.field(page, "The step's text").fill(MARKUP)
    user.field(page, "Something to try").fill("Press Step")
    user.field(page, "Formula").select_option(label="The next update")
    user.choose(page, "Solver", "gd")
    user.enter(page, "Iteration", 3, "paused")
    user.open_tab(page, "Arithmetic")
    expect(numbers(page)).to_have_count(8)
    expect(page.get_by_role("tabpanel")).to_contain_text("At iteration 3")
    update = numbers(page).all_text_contents()
    user.press(page, "Move earlier")
    user.press(page, "Move earlier")
    turn(page, "Next", "done")
    user.press(page, "Delete")
    user.press(page, "Put it back")
    expect(user.field(page, "The step's text")).to_have_value("A fit")
    turn(page, "Next", "done")
    user.press(page, "Delete", "done")
    assert not user.serious_violations(page, ".guide")

    user.press(page, "Lessons")
    page.get_by_role("button", name="Cross-entropy").click()
    page.reload()
    expect(strip(page)).to_contain_text("a price for bad ones")
    user.bring_back(page, "with 2 steps")
    expect(user.field(page, "Data")).to_have_value(PRIVATE)
    user.press(page, "Done", "done")
    user.press(page, "Share")
    link = user.field(page, "Link").input_value()
    file = user.download(page, "Save as a file")
    user.press(page, "Close")

    def follow_them():
        user.wait(page, "paused")
        expect(strip(page)).to_contain_text(f"Who leaves?{MARKUP}")
        expect(strip(page)).to_contain_text("Press StepStep 1 of 2")
        expect(numbers(page)).to_have_text(update)
        expect(page.get_by_role("tabpanel")).to_contain_text("At iteration 3")
        turn(page, "Next", "done")
        expect(user.field(page, "Solver")).to_have_value("auto")
        expect(page.get_by_role("tab", name="Weights")).to_have_attribute("aria-selected", "true")

    user.choose(page, "Example", "penguin-bills")
    expect(offer).to_have_count(0)
    user.offer_file(page, "lesson.json", file)
    follow_them()
    page.set_viewport_size({"width": 600, "height": 720})
    page.goto(f"{link}&embed=1")
    follow_them()
    expect(user.field(page, "Data")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") == 600


def test_a_bad_link_to_steps_changes_nothing(page):
    user.visit(page)
    damaged = [
        "steps",
        [None],
        [{"text": 7}],
        [{"text": "x" * 1001}],
        [{"text": "", "formula": "constructor"}],
        [{"text": "", "settings": {"colour": 1}}],
        [{"text": "", "settings": None}],
        [{"text": "", "row": -1}],
        [{"text": "", "surface_weights": [[0]]}],
    ]
    for fragment, reason in [
        *((link_to(steps), "This lesson is damaged") for steps in damaged),
        (link_to([{"text": ""}], title={}), "This lesson is damaged"),
        (link_to([{"text": ""}] * 41), "up to 40 steps"),
        ("guide=nothing", "no lesson called “nothing”"),
    ]:
        user.visit(page, fragment, "error")
        expect(page.get_by_role("alert")).to_contain_text(reason)
        expect(user.field(page, "Example")).to_have_value("penguin-bills")
        user.press(page, "Dismiss", "done")
    user.visit(page, link_to([{"text": "Only words"}]))
    expect(strip(page)).to_contain_text("Only words")
