"""Links, lesson files, the address, and what stays behind."""

import base64
import json
import zlib
from pathlib import Path

import numpy as np
from playwright.sync_api import expect

from tests.browser import user

FIXTURES = Path(__file__).parents[1] / "fixtures"
PRIVATE = "salary,tenure,left\n" + "".join(
    f"{41000 + 937 * n},{n * 7 % 11},{'quit' if n % 5 < 2 else 'stayed'}\n" for n in range(40)
)


def packed(content):
    text = content if isinstance(content, str) else json.dumps(content)
    return base64.urlsafe_b64encode(zlib.compress(text.encode())).decode().rstrip("=")


def test_a_link_opens_the_same_lesson_in_a_fresh_browser(page, new_page, new_cold_page):
    user.visit(page)
    user.paste(page, PRIVATE)
    user.choose(page, "Solver", "sgd")
    user.choose(page, "Positive class", "quit")
    user.press(page, "Pin this run")
    user.enter(page, "Learning rate", 0.03)
    user.enter(page, "Iteration", 4, "paused")
    sent = user.weights(page)
    user.press(page, "Share")
    expect(page.get_by_role("dialog")).to_contain_text("Your data is inside the link")
    plain = user.field(page, "Link").input_value()
    user.field(page, "Note for the reader").fill("Try <b>0.3</b> next")
    expect(user.field(page, "Link")).not_to_have_value(plain)
    link = user.field(page, "Link").input_value()
    clipboard = user.copy_as_older_safari(page)
    user.press(page, "Copy")
    assert clipboard("text/plain") == link

    student = user.visit(new_cold_page(), link.split("#")[1], "paused")
    assert user.weights(student).tolist() == sent.tolist()
    expect(user.field(student, "Data")).to_have_value(PRIVATE)
    expect(student.get_by_text("Try <b>0.3</b> next")).to_be_visible()
    expect(student.get_by_role("button", name="Unpin sgd, rate 0.1")).to_be_visible()
    assert "lesson" not in student.url
    expect(student.locator(".counter")).to_have_text(page.locator(".counter").inner_text())

    page.get_by_label("Embed").check()
    embedded = user.visit(
        new_page(), user.field(page, "Link").input_value().split("#")[1], "paused"
    )
    expect(user.plot(embedded)).to_be_visible()
    for label in ("Data", "Solver", "Example"):
        expect(user.field(embedded, label)).to_have_count(0)
    user.press(embedded, "Step", "paused")
    expect(user.field(embedded, "Iteration")).to_have_value("5")


def test_stored_links_still_open_whole(page):
    saved = json.loads((FIXTURES / "link-v1.json").read_text())
    user.visit(page, saved["fragment"], "paused")
    expect(page.get_by_role("tab", selected=True)).to_have_text("Weights")
    np.testing.assert_allclose(user.weights(page), saved["weights"], atol=1e-7)
    expect(page.get_by_text(saved["note"])).to_be_visible()

    lessons = json.loads((FIXTURES / "version-2" / "lessons.json").read_text(encoding="utf-8"))
    for name, state, pins in [("text-with-pin", "paused", 1), ("whole-counts", "done", 0)]:
        user.visit(page, lessons[name]["fragment"], state)
        (then,) = lessons[name]["shown"]
        np.testing.assert_allclose(user.weights(page), list(then["weights"].values()), atol=1e-5)
        expect(page.locator("body")).to_contain_text(then["headline"][1])
        expect(page.get_by_role("button", name="Unpin")).to_have_count(pins)


def test_lessons_with_retired_settings_show_what_they_did(page):
    lessons = json.loads((FIXTURES / "version-2" / "lessons.json").read_text(encoding="utf-8"))
    for name in ("choose-by-mean", "raw-cells-workbook", "raw-cells-durations"):
        user.visit(page, lessons[name]["fragment"])
        (then,) = lessons[name]["shown"]
        np.testing.assert_allclose(user.weights(page), list(then["weights"].values()), atol=1e-4)
        expect(page.locator("body")).to_contain_text(then["headline"][1])


def test_an_older_address_and_its_steps_keep_their_headline(page):
    user.visit(page, "example=imbalanced&headline=holdout")
    expect(page.locator("body")).to_contain_text("Hold-out accuracy")
    page.reload()
    expect(user.wait(page).locator("body")).to_contain_text("Hold-out accuracy")

    steps = [{"text": "One"}, {"text": "Two", "settings": {"headline": "auto"}}, {"text": "Three"}]
    lesson = {
        **{"format": "linclass-lesson", "version": 2, "table": {"kind": "example", "id": "moons"}},
        **{"settings": {"headline": "holdout"}, "note": "", "pins": [], "iteration": None},
        **{"typed": [], "tab": "scores", "steps": steps},
    }
    user.visit(page, f"lesson={packed(lesson)}")
    folds = page.get_by_text("Cross-validated accuracy").first
    expect(folds).to_have_count(0)
    user.press(page, "Next")
    expect(folds).to_be_attached()
    user.press(page, "Next")
    expect(folds).to_have_count(0)


def test_what_an_older_page_kept_in_the_tab_is_migrated(page):
    user.visit(page)
    user.paste(page, PRIVATE)
    expect(page.locator("body")).to_contain_text("Cross-validated accuracy")
    page.add_init_script(r"""
        for (const key of Object.keys(sessionStorage)) {
            const kept = JSON.parse(sessionStorage[key]);
            if (!kept.settings) continue;
            delete kept.settings.older_rules;
            Object.assign(kept.settings, { headline: "holdout", unseen: "zero", raw_cells: false });
            Object.assign(kept, { version: 2, chosen: { unseen: "zero" } });
            sessionStorage[key] = JSON.stringify(kept);
        }""")
    page.reload()
    expect(user.field(user.wait(page), "Data")).to_have_value(PRIVATE)
    expect(page.locator("body")).to_contain_text("Hold-out accuracy")
    expect(page.get_by_text("Cross-validated accuracy")).to_have_count(0)


def test_the_address_holds_settings_and_nothing_from_the_table(page, new_page):
    user.visit(page, "example=moons")
    user.enter(page, "Degree", 5)
    page.get_by_role("slider", name="Seed").fill("7")
    page.wait_for_url("**/#example=moons&seed=7&degree=5")
    sent = user.weights(user.wait(page))
    assert user.weights(user.visit(new_page(), page.url.split("#")[1])).tolist() == sent.tolist()

    user.paste(page, PRIVATE)
    user.choose(page, "Positive class", "quit")
    user.choose(page, "Kind of tenure", "category")
    page.get_by_text("More", exact=True).click()
    user.choose(page, "Class weights", "custom")
    user.enter(page, "Weight of quit", 2)
    user.enter(page, "Degree", 2)
    page.wait_for_url("**/#seed=7&degree=2")


def test_reload_keeps_the_table_and_closing_leaves_nothing(page):
    user.visit(page)
    user.open_file(page, "staff.csv", PRIVATE.encode())
    user.choose(page, "Positive class", "quit")
    before = user.weights(page)
    page.reload()
    assert user.weights(user.wait(page)).tolist() == before.tolist()

    user.choose(page, "Example", "iris")
    page.reload()
    user.wait(page)
    user.bring_back(page, "staff.csv")
    assert user.weights(page).tolist() == before.tolist()

    context = page.context
    page.close()
    later = user.visit(context.new_page())
    expect(user.field(later, "Example")).to_have_value("penguin-bills")
    left = later.evaluate(
        "async () => [localStorage.length, document.cookie, await indexedDB.databases()]"
    )
    assert left == [0, "", []]
    assert "salary" not in later.evaluate("JSON.stringify(sessionStorage)")


def test_a_table_too_large_for_a_link_goes_as_a_file(page, new_page):
    values = np.random.default_rng(0).normal(size=(4000, 2))
    text = "a,b,class\n" + "".join(f"{a:.9f},{b:.9f},{int(a > b * b)}\n" for a, b in values)
    user.visit(page)
    user.open_file(page, "large.csv", text.encode())
    sent = user.weights(page)
    user.press(page, "Share")
    expect(page.get_by_role("dialog")).to_contain_text("too large for a link")
    expect(user.field(page, "Link")).to_have_count(0)
    lesson = user.download(page, "Save as a file")

    student = user.visit(new_page())
    file = {"name": "lesson.json", "mimeType": "application/json", "buffer": lesson}
    user.field(student, "Open a file").set_input_files(file)
    expect(student.get_by_text("4,000 rows, 3 columns")).to_be_visible()
    assert user.weights(user.wait(student)).tolist() == sent.tolist()


def test_damaged_links_get_a_message_and_lose_nothing(page):
    fragment = json.loads((FIXTURES / "link-v1.json").read_text())["fragment"]
    lesson = json.loads(zlib.decompress(base64.urlsafe_b64decode(fragment[7:] + "==")))
    user.visit(page)
    user.paste(page, PRIVATE)
    for bad, message in [
        (fragment[:-20], "damaged or cut short"),
        ("lesson=%%%", "damaged or cut short"),
        (f"lesson={packed('[' * 100_000)}", "damaged or cut short"),
        (f"lesson={packed(lesson | {'settings': {'ignore': [[[]]]}})}", "damaged or cut short"),
        (f"lesson={packed(lesson | {'pins': [{'label': 1}]})}", "damaged or cut short"),
        (f"lesson={packed(lesson | {'version': 4})}", "newer linclass"),
        (f"lesson={packed(' ' * 20_000_000)}", "too large"),
        ("example=nothing", "no example called"),
    ]:
        page.evaluate("fragment => { location.hash = fragment; }", bad)
        expect(page.get_by_role("alert")).to_contain_text(message)
        expect(user.field(page, "Data")).to_have_value(PRIVATE)
        user.press(page, "Dismiss", "done")

    page.evaluate("location.hash = 'degree=99'")
    expect(page.get_by_role("alert")).to_contain_text("Degree must be a whole number from 1 to 6")
    user.press(page, "Restore the settings", "done")


def test_nothing_that_replaces_a_table_loses_it(page):
    user.visit(page)
    user.open_file(page, "staff.csv", PRIVATE.encode())
    user.choose(page, "Positive class", "quit")
    user.press(page, "Pin this run")
    user.press(page, "Share")
    page.get_by_role("dialog").get_by_role("textbox").first.fill("Week 3")
    page.keyboard.press("Escape")
    before = user.weights(page)

    user.field(page, "Data").press("Space")
    user.wait(page, "error")
    user.paste(page, user.THREE_CLASS)
    user.choose(page, "Example", "moons")
    user.paste(page, user.field(page, "Data").input_value() + "0,0,A\n")
    fragment = json.loads((FIXTURES / "link-v1.json").read_text())["fragment"]
    page.evaluate("fragment => { location.hash = fragment; }", fragment)
    user.wait(page, "paused")

    pasted = f"Pasted: {user.THREE_CLASS.splitlines()[0]}"
    listed = [line.split(", opened")[0] for line in user.earlier_tables(page)]
    assert listed == ["Moons, edited 121 rows", f"{pasted} 60 rows", "staff.csv 40 rows"]
    user.bring_back(page, pasted)
    expect(user.field(page, "Data")).to_have_value(user.THREE_CLASS)
    user.bring_back(page, "staff.csv")
    assert user.weights(page).tolist() == before.tolist()
    expect(page.get_by_role("region", name="Note")).to_have_text("Week 3")
    expect(page.get_by_role("button", name="Unpin")).to_have_count(1)


def test_a_lesson_holds_its_codebook(page, new_page):
    rows = (f"{999 if n < 2 else 20 + n},{n * 7 % 11},{'ab'[n % 5 < 2]}\n" for n in range(40))
    user.visit(page)
    user.paste(page, "age,tenure,left\n" + "".join(rows))
    count = user.weights(page).size
    user.press(page, "Share")
    expect(page.get_by_role("dialog")).to_contain_text("Your data is inside the link")
    fragment = user.field(page, "Link").input_value().split("#lesson=")[1]
    lesson = json.loads(zlib.decompress(base64.urlsafe_b64decode(fragment + "==")))
    codebook = json.loads(lesson["settings"]["codebook"])
    assert codebook["fields"][0]["missingValues"][0] == "999"

    # As if its release had guessed otherwise.
    codebook["fields"][0]["role"] = "ignored"
    lesson["settings"]["codebook"] = json.dumps(codebook)
    student = user.visit(new_page(), f"lesson={packed(lesson)}")
    assert user.weights(student).size == count - 1
