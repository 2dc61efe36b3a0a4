"""No table is lost: pastes, files, reloads, the history and frames."""

import json

import numpy as np
from playwright.sync_api import expect

import linclass
from tests.browser import user
from tests.browser.test_sharing import packed
from tests.browser.test_tables import BASE, workbook

STAFF = "id,salary,grade,left\n" + "".join(
    f"{n},{41000 + 937 * (n * 11 % 40)},{n * 7 % 3},{'quit' if n % 5 < 2 else 'stayed'}\n"
    for n in range(1, 41)
)
DOSES = "dose,age,cured\n" + "".join(f"{x},{y},{label}\n" for x, y, label in BASE)
PHOTO = b"\x89PNG\r\n\x1a\n" + bytes(4_000_000)


def box(page):
    return user.field(page, "Data")


def select(page, text):
    start = box(page).input_value().index(text)
    box(page).focus()
    box(page).evaluate("(box, ends) => box.setSelectionRange(...ends)", [start, start + len(text)])


def paste(page, text, keys="ControlOrMeta+End"):
    """Through the clipboard, with the line ends that Windows puts there."""
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.evaluate("text => navigator.clipboard.writeText(text)", text.replace("\n", "\r\n"))
    if keys:
        box(page).press(keys)
    page.keyboard.press("ControlOrMeta+v")


def shows(page, text):
    expect(box(page)).to_have_value(text)
    user.wait(page)


def earlier(page):
    return [line.split(", opened at ")[0] for line in user.earlier_tables(page)]


def lesson(text, note, **more):
    usual = {"format": "linclass-lesson", "version": 2, "origin": None, "settings": {}}
    empty = {"pins": [], "iteration": None, "typed": []}
    table = {"table": {"kind": "text", "text": text}, "note": note}
    return f"lesson={packed(usual | empty | table | more)}"


def note(page):
    return page.get_by_role("region", name="Note")


def test_a_paste_replaces_appends_or_corrects(page):
    user.visit(page)
    user.press(page, "Erase")
    point = user.markers(page)[0]
    page.mouse.click(*user.on_screen(page, (point["x"], point["y"])))
    user.wait(page)
    paste(page, STAFF)
    shows(page, STAFF)

    user.choose(page, "Kind of grade", "category")
    user.choose(page, "Positive class", "quit")
    select(page, "51307")
    page.keyboard.type("51300")
    select(page, "61614")
    paste(page, "61600\n", keys=None)
    corrected = STAFF.replace("51307", "51300").replace("61614", "61600")
    shows(page, corrected)
    paste(page, "41\t50000\t1\tquit\n42\t60000\t2\tstayed\n", "ControlOrMeta+Home")
    longer = corrected + "41,50000,1,quit\n42,60000,2,stayed\n"
    shows(page, longer)
    expected = linclass.train(longer, categorical="grade", positive="quit")
    np.testing.assert_allclose(user.weights(page), user.weights_of(expected), atol=1e-6)
    assert len(earlier(page)) == 1

    shorter = "".join(longer.splitlines(keepends=True)[:31])
    paste(page, shorter, "ControlOrMeta+a")
    shows(page, shorter)
    expect(user.field(page, "Kind of grade")).to_have_value("category")
    paste(page, DOSES)
    shows(page, DOSES)
    name = "Pasted: id,salary,grade,left"
    assert earlier(page)[:2] == [f"{name} 30 rows", f"{name} 42 rows"]

    user.bring_back(page, "42 rows")
    box(page).press("ControlOrMeta+a")
    box(page).press("Delete")
    user.wait(page, "error")
    paste(page, longer)
    shows(page, longer)
    np.testing.assert_allclose(user.weights(page), user.weights_of(expected), atol=1e-6)


def test_tables_given_before_python_has_loaded_are_judged_when_it_has(page):
    release = user.hold_python(page)
    user.visit(page, state="loading")
    paste(page, STAFF)
    expect(box(page)).to_have_value(STAFF)
    paste(page, DOSES)
    page.reload()
    expect(box(page)).to_have_value(DOSES)
    user.offer_file(page, "photo.png", PHOTO)
    expect(page.get_by_text("Your paste is read once Python starts")).to_be_visible()
    release()
    expect(page.get_by_role("alert")).to_contain_text("“photo.png” was not opened")
    expect(box(page)).to_have_value(DOSES)
    assert earlier(page) == ["Pasted: id,salary,grade,left 40 rows"]

    release = user.hold_python(page)
    page.reload()
    paste(page, "17,3,yes\n18,1,no\n")
    release()
    shows(page, DOSES + "17,3,yes\n18,1,no\n")


def test_a_reload_keeps_each_table_that_fits_and_names_the_rest(page):
    page.on("dialog", lambda leaving: leaving.accept())
    user.paste(user.visit(page), STAFF)
    user.paste(page, DOSES)
    user.offer_file(page, "photo.png", PHOTO)
    expect(page.get_by_role("alert")).to_contain_text("picture")
    expect(box(page)).to_have_value(DOSES)
    rows = "".join(f"{n % 97},{n % 2},{'x' * 4300}\n" for n in range(1000))
    user.open_file(page, "large.csv", f"a,class,remark\n{rows}".encode())
    expect(page.get_by_text("This table is too large to keep")).to_be_visible()
    user.bring_back(page, "dose")
    expect(page.get_by_text("Too large to keep through a reload: large.csv.")).to_be_visible()
    user.bring_back(page, "large.csv")

    page.reload()
    user.wait(page)
    expect(page.get_by_text("gone since the reload: large.csv.")).to_be_visible()
    assert earlier(page) == [
        "Pasted: dose,age,cured 16 rows",
        "Pasted: id,salary,grade,left 40 rows",
    ]
    user.press(page, "Earlier tables")
    user.press(page, "Remove Pasted: id,salary,grade,left")
    page.wait_for_function("() => !JSON.stringify(sessionStorage).includes('salary')")


def test_each_dropped_file_goes_where_it_belongs(page):
    user.visit(page)
    user.drop(user.plot(page), {"doses.csv": DOSES.encode(), "staff.csv": STAFF.encode()})
    expect(page.get_by_text("Under Earlier tables: staff.csv.")).to_be_visible()
    user.wait(page)
    user.open_tab(page, "Predict")
    user.drop(user.field(page, "Rows to predict"), {"new.csv": b"dose,age\n3,1\n14,2\n"})
    expect(page.get_by_role("button", name="Download predictions")).to_be_visible()
    expect(page.get_by_text("16 rows, 3 columns")).to_be_visible()

    user.open_tab(page, "Export")
    model = user.download(page, "Download model")
    user.drop(user.plot(page), {"model.json": model, "three.csv": user.THREE_CLASS.encode()})
    expect(page.get_by_text("Predicting with model.json")).to_be_visible()
    page.reload()
    expect(page.get_by_text("Predicting with model.json")).to_be_visible()
    expect(page.get_by_role("tabpanel").get_by_label("dose", exact=True)).to_be_visible()

    user.offer_file(page, "ragged.csv", (DOSES + "1,2,3,4,no\n" + DOSES[15:]).encode())
    expect(page.get_by_role("alert")).to_contain_text("was not opened")
    expect(page.get_by_text("60 rows, 3 columns")).to_be_visible()
    user.press(page, "Choose how it is read")
    expect(user.field(page, "Separator")).to_be_visible()

    user.open_file(page, "book.xlsx", workbook(full=[["dose", "age", "cured"], *BASE], empty=[]))
    user.choose(page, "Sheet", "empty", "error")
    user.choose(page, "Sheet", "full")


def test_choices_follow_a_renamed_column_and_stay_with_their_table(page):
    user.paste(user.visit(page), STAFF)
    user.choose(page, "Kind of grade", "category")
    user.choose(page, "Positive class", "quit")
    before = user.weights(page)
    for old, new in [("id", "n2"), ("grade", "pay band"), ("left", "a")]:
        select(page, old)
        page.keyboard.press("Delete")
        page.keyboard.type(new, delay=60)
    expect(user.field(page, "Role of a")).to_have_value("label")
    assert user.weights(user.wait(page)).tolist() == before.tolist()

    user.field(page, "Terms").fill("log(salary) + `pay band`")
    user.field(page, "Terms").press("Enter")
    user.wait(page)
    select(page, "salary")
    page.keyboard.type("pay", delay=60)
    expect(user.field(page, "Terms")).to_have_value("log(pay) + `pay band`")

    user.choose(page, "Solver", "newton")
    user.open_tab(page, "Export")
    user.press(page, "Refit on all rows", "done")
    user.press(page, "Share")
    user.field(page, "Note for the reader").fill("About the staff")
    page.keyboard.press("Escape")
    user.paste(page, user.THREE_CLASS)
    expect(note(page)).to_have_count(0)
    expected = linclass.train(user.THREE_CLASS, solver="newton")
    np.testing.assert_allclose(user.weights(page), user.weights_of(expected), atol=1e-6)


def test_back_and_forward_give_each_lesson_whole(page):
    user.visit(page, lesson(STAFF, "First", settings={"solver": "newton"}))
    page.goto("./#" + lesson(DOSES, "Second", settings={"degree": 2}))
    expect(note(page)).to_have_text("Second")
    page.reload()
    user.wait(page)
    for move, text, words, solver, degree in [
        (page.go_back, STAFF, "First", "newton", "1"),
        (page.go_forward, DOSES, "Second", "auto", "2"),
    ]:
        move()
        shows(page, text)
        expect(note(page)).to_have_text(words)
        expect(user.field(page, "Solver")).to_have_value(solver)
        expect(user.field(page, "Degree")).to_have_value(degree)
        assert len(earlier(page)) == 1


def test_each_frame_keeps_its_own_lesson(page):
    user.hold_python(page)  # Notes are shown without Python.
    courses = {"one": ["First", "Second"], "two": ["Third"]}
    for name, notes in courses.items():
        frames = (f'<iframe src="./#{lesson(DOSES, it)}&embed=1"></iframe>' for it in notes)
        html = "".join(frames)
        page.route(
            f"**/{name}.html",
            lambda route, _, html=html: route.fulfill(body=html, content_type="text/html"),
        )

    def shows_course(name):
        for index, words in enumerate(courses[name]):
            expect(note(page.frame_locator("iframe").nth(index))).to_have_text(words)

    for name in courses:
        page.goto(f"./{name}.html")
        shows_course(name)
    page.go_back()
    shows_course("one")
    page.reload()
    shows_course("one")
    page.go_forward()
    shows_course("two")


def test_tables_stored_by_the_first_release_outlast_an_update(page):
    work = {"origin": None, "settings": {}, "note": "", "pins": []}
    table = {"table": {"kind": "text", "text": DOSES}, "iteration": None, "typed": []}
    stored = {
        "hash": "",
        "lesson": {"format": "linclass-lesson", "version": 1} | work | table,
        "shelved": [work | {"source": {"kind": "text", "text": STAFF}}],
    }
    page.add_init_script(f"sessionStorage['linclass:/'] = {json.dumps(json.dumps(stored))}")
    shows(user.visit(page), DOSES)
    user.bring_back(page, "salary")
    shows(page, STAFF)
