"""Questions about a table, the answers, and the codebook that keeps them."""

import json

import numpy as np
import pytest
from playwright.sync_api import expect

import linclass
from tests.browser import user
from tests.doubts import IN_GBK, MISSING, TABLE

IS_MISSING, IS_REAL = "It means missing", "It is a real value"


def asked(page):
    return page.get_by_role("region", name="Plot").get_by_role("group", name="-8")


def answer(place, label):
    place.get_by_role("button", name=label).click()
    user.wait(place.page)


def answered(page):
    user.paste(user.visit(page), TABLE)
    answer(asked(page), IS_MISSING)
    answer(asked(page), IS_MISSING)


def assert_fitted(page, table=TABLE, **settings):
    expect(page.get_by_role("button", name="Provisional")).to_have_count(0)
    wanted = user.weights_of(linclass.train(table, **settings))
    assert np.allclose(user.weights(page), wanted, atol=1e-6)


def test_results_are_provisional_until_every_question_is_answered(page):
    user.paste(user.visit(page), TABLE)
    assert len(user.markers(page)) == 60
    expect(asked(page)).to_be_in_viewport(ratio=1)
    assert page.locator(".stage").evaluate("it => it.scrollHeight <= it.clientHeight")
    expect(page.get_by_role("region", name="Accuracy")).to_contain_text("Provisional")
    for tab in ("Figure", "Export", "Statistics"):
        expect(user.open_tab(page, tab)).to_contain_text("wait for your answer")
    assert not user.serious_violations(page)

    page.get_by_role("tabpanel").get_by_role("button", name=IS_REAL).dblclick()
    user.wait(page)
    dialog = user.press(page, "Share").get_by_role("dialog")
    expect(dialog).to_contain_text('"hope" has -8')
    expect(user.field(page, "Link")).to_have_count(0)
    answer(dialog, IS_MISSING)
    expect(user.field(page, "Link")).to_be_visible()
    user.press(page, "Close")
    expect(page.get_by_role("tabpanel")).to_contain_text("Odds ratio")
    assert_fitted(page, literal=["trust"], missing={"hope": "-8"})


def test_the_keyboard_goes_from_one_question_to_the_next(page):
    user.paste(user.visit(page), TABLE)
    page.get_by_role("button", name="Provisional").press("Enter")
    for _ in range(2):
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        user.wait(page)
    assert_fitted(page, **MISSING)


def test_a_phone_leads_from_the_data_to_the_question(new_page):
    page = user.visit(new_page(**user.PHONE))
    user.paste(page, TABLE)
    user.press(page, "Answer a question about this table")
    expect(asked(page)).to_be_in_viewport(ratio=1)
    expect(user.plot(page)).to_be_in_viewport(ratio=1)


def test_answers_are_remembered_and_one_can_be_changed(page, new_page):
    answered(page)
    link = user.field(user.press(page, "Share"), "Link").input_value()
    user.press(page, "Close")
    assert_fitted(user.visit(new_page(), link.partition("#")[2]), **MISSING)

    edited = TABLE.replace("trust", "faith")
    user.paste(page, edited)
    user.choose(page, "Example", "xor")
    user.wait(page.reload() and page)
    user.bring_back(page, "Pasted")
    assert_fitted(page, **MISSING)

    page.get_by_text("2 answered questions").click()
    page.get_by_role("button", name="Change the answer").first.click()
    user.wait(page)
    expect(asked(page)).to_contain_text('"faith" has -8')
    answer(asked(page), IS_REAL)
    assert_fitted(page, literal=["trust"], missing={"hope": "-8"})


def test_an_answer_about_the_file_comes_before_those_about_its_columns(page):
    user.open_file(user.visit(page), "t.csv", IN_GBK)
    answer(page.get_by_role("group", name="encoding"), "GBK")
    expect(asked(page)).to_be_visible()
    expect(page.get_by_role("list", name="Columns")).to_contain_text("阴性")


def test_a_codebook_answers_for_the_next_table(page):
    answered(page)
    page.get_by_text("Codebook", exact=True).click()
    codebook = user.download(page, "Download codebook")
    assert json.loads(codebook)["fields"][1]["missingValues"][0] == "-8"

    later = "\n".join(TABLE.splitlines()[:50])
    user.drop(page.locator(".app"), {"book.json": codebook, "next.csv": later.encode()})
    expect(page.get_by_text("Codebook: in use")).to_be_visible()
    assert_fitted(user.wait(page), later, **MISSING)

    damaged = {"name": "cut.json", "mimeType": "application/json", "buffer": codebook[:-9]}
    user.field(page, "Open a codebook").set_input_files(damaged)
    expect(page.get_by_role("alert")).to_contain_text("“cut.json” was not opened")
    user.press(page, "Do without the codebook", "done")
    expect(asked(page)).to_be_visible()


def test_an_answer_holds_in_the_steps_that_were_recorded_before_it(page, new_page):
    user.open_file(user.visit(page), "t.csv", IN_GBK)
    user.press(user.press(page, "Lessons"), "Record steps")
    user.press(page, "Add a step")
    user.enter(page, "Degree", 2)
    user.press(page, "Done", "done")
    answer(page.get_by_role("group", name="encoding"), "GBK")
    answer(asked(page), IS_REAL)
    answer(asked(page), IS_MISSING)
    settings = {"encoding": "gb18030", "literal": ["trust"], "missing": {"hope": "-8"}}
    assert_fitted(user.press(page, "Previous", "done"), IN_GBK, **settings)

    link = user.field(user.press(page, "Share"), "Link").input_value()
    reader = user.visit(new_page(), link.partition("#")[2])
    assert_fitted(reader, IN_GBK, **settings)
    assert_fitted(user.press(reader, "Next", "done"), IN_GBK, degree=2, **settings)


def test_an_answer_leaves_a_step_with_another_label_alone(page):
    table = TABLE.replace("yes", "good").replace("no", "bad").replace("-8", "3")
    user.paste(user.visit(page), table)
    user.choose(page, "Label", "trust")
    user.press(user.press(page, "Lessons"), "Record steps")
    user.press(page, "Add a step")
    user.choose(page, "Label", "outcome")
    answer(page.get_by_role("region", name="Plot"), 'Make "bad" positive')
    assert_fitted(user.press(page, "Previous", "done"), table, label="trust")


def test_a_column_shows_its_title(page):
    user.paste(user.visit(page), TABLE)
    schema = {"fields": [{"name": "age", "type": "number", "title": "Age <b>at</b> entry"}]}
    user.drop(page.locator(".app"), {"book.json": json.dumps(schema).encode()})
    expect(page.get_by_role("list", name="Columns")).to_contain_text("Age <b>at</b> entry")


VISITS = "site,who,dose,dead,tested,outcome\n" + "".join(
    f"{'abc'[at % 3]},{at // 6},{at % 7 / 2},{at * at % 9},{10 + at % 4},{at * at % 5 < 2}\n"
    for at in range(48)
)


@pytest.mark.parametrize(
    ("choices", "settings"),
    [
        ({"Role of site": "strata"}, {"strata": "site"}),
        ({"Groups within": "site"}, {"group_within": "site"}),
        (
            {"Role of outcome": "ignored", "Label": "dead", "Role of tested": "failures"},
            {"label": "dead", "failures": "tested", "ignore": ["outcome"]},
        ),
    ],
)
def test_the_roles_of_a_codebook_can_be_chosen(page, choices, settings):
    user.paste(user.visit(page), VISITS)
    for label, choice in ({"Role of who": "group"} | choices).items():
        user.choose(page, label, choice)
    expect(user.field(page, label)).to_have_value(choice)
    assert_fitted(page, VISITS, group="who", **settings)
