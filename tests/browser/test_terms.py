import json
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

import linclass
from tests.browser import user
from tests.outside import outside_study

FIXTURES = Path(__file__).parents[1] / "fixtures"
TRIAL = FIXTURES / "terms" / "trial.csv"


def terms_box(page):
    return page.get_by_role("textbox", name="Terms")


def assert_weights(page, formula, **settings):
    run = linclass.train(TRIAL, label="ill", terms=formula, **settings)
    np.testing.assert_allclose(user.weights(page), user.weights_of(run), atol=1e-7)
    assert [row[0] for row in user.table_cells(page, "Weights")] == ["intercept", *run.terms]


def test_a_formula_is_typed_mended_and_shared(page, new_page):
    user.open_file(user.visit(page), TRIAL)
    box = terms_box(page)
    box.press_sequentially("spline(a")
    expect(page.get_by_role("option", selected=True).and_(page.locator("div"))).to_have_text("age")
    box.press("Enter")
    box.press_sequentially(", 3) + log(do")
    page.get_by_role("listbox").get_by_text("dose").click()
    box.press_sequentially(")")
    expect(box).to_have_value("spline(age, 3) + log(dose)")
    user.wait(page)
    assert_weights(page, "spline(age, 3) + log(dose)")
    expect(page.get_by_role("slider", name="Degree")).to_be_hidden()
    # Risk is high at both ends of age, which no straight boundary could show.
    places = [user.place_of(page, age, 3) for age in (19, 50, 83)]
    assert user.regions_at(page, places) == ["yes", "no", "yes"]

    box.fill("spline(age, 3) + log(visits)")
    expect(page.get_by_role("alert")).to_contain_text("»log(visits)«")
    assert_weights(page, "spline(age, 3) + log(dose)")
    user.press(page, "Write log(visits + 1)", "done")
    expect(page.get_by_role("alert")).to_be_hidden()
    assert_weights(page, "spline(age, 3) + log(visits + 1)")

    user.press(page, "Share")
    link = page.get_by_role("textbox", name="Link").input_value()
    reader = user.visit(new_page(), link.split("#")[1])
    expect(terms_box(reader)).to_have_value("spline(age, 3) + log(visits + 1)")
    assert_weights(reader, "spline(age, 3) + log(visits + 1)")


def test_the_columns_lines_write_the_formula(page):
    user.open_file(user.visit(page), TRIAL)
    user.choose(page, "Role of visits", "ignored")
    terms_box(page).press_sequentially("si")
    expect(page.get_by_role("listbox").get_by_role("option")).to_have_text(["site"])
    terms_box(page).fill("")
    user.wait(page)
    user.choose(page, "Shape of dose", "log")
    user.choose(page, "Shape of age", "spline")
    user.choose(page, "Shape of dose", "interact with sex")
    formula = "spline(age, 3) + log(dose) + site + sex + smoke + log(dose):sex"
    expect(terms_box(page)).to_have_value(formula)
    user.press(page, "Widen the table")
    page.wait_for_function(
        "box => box.scrollHeight <= box.clientHeight", arg=terms_box(page).element_handle()
    )
    user.press(page, "Widen the table")
    assert_weights(page, formula)
    user.choose(page, "Role of visits", "feature")
    expect(terms_box(page)).to_have_value(f"{formula} + visits")

    user.enter(page, "Terms", "age + ill")
    expect(page.get_by_role("alert")).to_contain_text('"ill" is the label')
    user.enter(page, "Terms", "")
    assert_weights(page, None)


def test_the_birth_weight_study_matches_r(page):
    user.open_file(user.visit(page), outside_study("birthwt.csv"))
    user.choose(page, "Label", "low")
    user.choose(page, "Kind of race", "category")
    user.enter(page, "Terms", "age + log(lwt) + race*smoke + ht")
    panel = user.open_tab(page, "Statistics")
    for term, estimate, error in [
        ("log(lwt)", "-2.26897", "0.930364"),
        ("race=3:smoke", "-1.126513", "0.917671"),
    ]:
        row = panel.get_by_role("row").filter(has=page.get_by_text(term, exact=True))
        expect(row).to_contain_text(estimate)
        expect(row).to_contain_text(error)
    expect(panel).to_contain_text("-103.1964")
    user.enter(page, "Terms", "spline(lwt, 3) + smoke")
    expect(panel).to_contain_text("-111.286")


def test_lessons_of_version_1_show_what_they_showed(page):
    user.visit(page)
    for lesson in json.loads((FIXTURES / "version-1" / "lessons.json").read_text()).values():
        page.evaluate("fragment => { location.hash = fragment; }", lesson["fragment"])
        expect(
            page.get_by_role("button", name=f"Unpin {lesson['pin']}", exact=True)
        ).to_be_visible()
        page.wait_for_function(
            "() => !/lesson/.test(location.hash) && /done|paused/.test(document.body.dataset.state)"
        )
        np.testing.assert_allclose(user.weights(page), lesson["weights"], atol=1e-7)
        assert [row[0] for row in user.table_cells(page, "Weights")] == lesson["terms"]
        user.open_tab(page, "Scores")
        shown = {row[0]: row[2] for row in user.table_cells(page, "Scores")}
        for part, accuracy in zip(
            ("Training", "Hold-out"), lesson["accuracy"].values(), strict=True
        ):
            assert float(shown[part].rstrip("%")) == pytest.approx(100 * accuracy, abs=0.01)
