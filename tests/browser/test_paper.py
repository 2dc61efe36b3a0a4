"""From a file to a paper's tables, a test on other rows, and a calculator for its readers."""

import csv
import io

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from playwright.sync_api import expect

import linclass
from tests.bridge.clinic import FORMULA, TERMS, as_csv, clinic
from tests.browser import user

FRAME, OTHER = (it.drop(columns="grade") for it in (clinic(), clinic(seed=4, size=120)))
ORACLE = smf.logit(f"ill ~ {FORMULA}", FRAME).fit(disp=0)
ROW = {"age": 61, "dose": 2.5, "ward": "west", "smoke": 1}
PREDICTED = ORACLE.get_prediction(pd.DataFrame([ROW])).summary_frame().iloc[0]


def open_clinic(page, terms=TERMS):
    user.visit(page)
    user.open_file(page, "clinic.csv", as_csv(FRAME).encode())
    submit(page, "Terms", terms)
    return user.open_tab(page, "Statistics")


def submit(page, label, text):
    user.field(page, label).fill(text)
    page.keyboard.press("Enter")
    user.wait(page)


def row_of(page, table, name):
    region = page.get_by_role("region", name=table, exact=True)
    return region.get_by_role("row").filter(
        has=page.get_by_role("rowheader", name=name, exact=True)
    )


def test_each_question_has_statsmodels_answer_and_its_table_can_be_taken_away(page):
    panel = open_clinic(page, "age + log(dose) + ward + smoke")
    user.press(page, "Does it matter?")
    user.press(page, "Pin this model", "done")
    submit(page, "Terms", TERMS)
    smaller = smf.logit("ill ~ age + np.log(dose) + C(ward) + smoke", FRAME).fit(disp=0)
    ratio = f"{2 * (ORACLE.llf - smaller.llf):.4f}"
    expect(row_of(page, "Tests of whole terms", "ward:smoke")).to_contain_text(ratio)
    expect(row_of(page, "The two models", "The other")).to_contain_text(f"{smaller.aic:.4f}")
    expect(panel).to_contain_text(f"Likelihood ratio: {ratio} on 2 df")

    user.press(page, "By how much?")
    slope = ORACLE.params["age"] * np.mean(ORACLE.predict() * (1 - ORACLE.predict()))
    age = user.table_cells(page, "Average marginal effects")[0]
    assert float(age[1]) == pytest.approx(slope, rel=1e-5)
    user.choose(page, "Effect by", "ward")
    expect(panel.get_by_role("img", name="Effect plot").locator(".band")).to_have_count(3)

    user.press(page, "Does it fit?")
    brier = np.mean((ORACLE.predict() - FRAME.ill) ** 2)
    expect(row_of(page, "Scores", "Brier score")).to_contain_text(f"{brier:.4f}")
    expect(panel.get_by_role("img", name="Calibration plot").locator("circle")).to_have_count(10)
    worst = int(ORACLE.get_influence().cooks_distance[0].argmax())
    user.press(page, f"Row {worst + 2}")
    expect(panel.get_by_role("region", name=f"Row {worst + 2}")).to_contain_text(
        FRAME.patient[worst]
    )
    expect(page.locator(".link-ring")).to_be_visible()
    assert not user.serious_violations(page, "#tab-panel")

    user.press(page, "To print")
    submit(page, "Step of age", "10")
    low, high = np.exp(10 * ORACLE.conf_int().loc["age"])
    per_decade = f"{np.exp(10 * ORACLE.params['age']):.2f} ({low:.2f} to {high:.2f})"
    name = "Odds ratios for ill: 1 against 0"
    expect(row_of(page, name, "age")).to_contain_text(per_decade)
    shown = user.table_cells(page, name)
    ways = panel.get_by_role("group", name=name)
    with page.expect_download() as started:
        ways.get_by_role("button", name="CSV").click()
    assert list(csv.reader(io.StringIO(started.value.path().read_text("utf-8"))))[1:] == shown
    clipboard = user.copy_as_older_safari(page)
    ways.get_by_role("button", name="Copy table").click()
    expect(ways.get_by_role("button", name="Copied")).to_be_focused()
    assert [line.split("\t") for line in clipboard("text/plain").splitlines()[1:]] == shown
    assert clipboard("text/html").count("<tr>") == len(shown) + 1
    model = linclass.Model.from_text(user.download(page, "Download model"))
    assert model.predictions(ROW).intervals[0, 0, 1] == pytest.approx(PREDICTED.ci_lower)

    user.open_file(page, "rare.csv", as_csv(FRAME.assign(smoke=(FRAME.index == 7) * 1)).encode())
    user.press(page, "Results")
    user.field(page, "Firth's correction").check()
    user.press(page, "To print")
    assert b"covariance" not in user.download(page, "Download model")
    expect(panel.get_by_role("alert")).to_contain_text('estimate for "smoke"')


def test_a_test_table_and_the_reported_model_outlast_a_reload_and_a_calculator(page):
    panel = open_clinic(page)
    user.press(page, "Does it hold elsewhere?")
    submit(page, "Terms", "")
    submit(page, "Test rows", "Age > 75")
    fitted = smf.logit("ill ~ age + dose + C(ward) + smoke", FRAME[FRAME.age <= 75]).fit(disp=0)
    old = FRAME[FRAME.age > 75]
    expect(panel).to_contain_text(f"On {len(old)} test rows")
    brier = np.mean((fitted.predict(old) - old.ill) ** 2)
    expect(row_of(page, "Scores", "Brier score")).to_contain_text(f"{brier:.4f}")
    submit(page, "Terms", TERMS)
    user.drop(user.field(page, "Test table"), {"later.csv": as_csv(OTHER).encode()})
    expect(panel).to_contain_text("Testing on later.csv")
    user.field(page, "Use the reported model").check()
    user.wait(page)
    user.press(page, "To print")
    page.get_by_text("A calculator for readers").click()
    link = user.field(page, "Calculator link").input_value()
    user.press(page, "Does it hold elsewhere?")

    # First within the running page, and then as a visitor who arrives by the link.
    page.goto(link)
    expect(page.get_by_role("heading", name="Calculator for ill")).to_be_visible()
    page.reload()
    stored = page.evaluate("JSON.stringify(sessionStorage)")
    page.set_viewport_size({"width": 360, "height": 740})
    for name, value in ROW.items():
        field = user.field(page, name)
        (field.fill if name in ("age", "dose") else field.select_option)(str(value))
    result = page.get_by_role("status", name="Result")
    ends = f"{PREDICTED.ci_lower:.1%} to {PREDICTED.ci_upper:.1%}"
    expect(result).to_contain_text(f"{PREDICTED.predicted:.1%} 95% interval {ends}")
    user.field(page, "age").fill("120")
    expect(page.locator(".warning")).to_contain_text("outside the range")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert not user.serious_violations(page)
    assert page.url == link
    page.goto(link[:-20])
    expect(page.get_by_role("alert")).to_contain_text("damaged or cut short")
    expect(result).to_be_hidden()
    assert page.evaluate("JSON.stringify(sessionStorage)") == stored

    page.evaluate("history.go(-2)")
    expect(page.locator(".rail")).to_contain_text("300 rows")
    user.wait(page)
    chances = ORACLE.predict(OTHER)
    brier = np.mean((chances - OTHER.ill) ** 2)
    expect(row_of(page, "Scores", "Brier score")).to_contain_text(f"{brier:.4f}")
    accuracy = np.mean((chances > 0.5) == OTHER.ill)
    expect(page.get_by_role("region", name="Accuracy")).to_contain_text(f"{accuracy:.1%}")


def test_an_effect_with_nothing_to_draw_says_why(page):
    user.visit(page)
    user.paste(page, "x,y\n" + "".join(f"{x},{int(x > 5)}\n" for x in range(12)))
    panel = user.open_tab(page, "Statistics")
    user.press(page, "By how much?")
    expect(panel).to_contain_text("There is nothing to draw")
    expect(panel.get_by_role("img", name="Effect plot")).to_have_count(0)
    note = panel.locator(".note", has_text="There is nothing to draw")
    note.get_by_role("button", name="Use Firth's correction").click()
    expect(panel.get_by_role("img", name="Effect plot").locator(".band")).to_have_count(1)


def test_a_narrow_panel_keeps_each_odds_ratio_in_view_and_the_rest_a_click_away(page):
    panel = open_clinic(page, "spline(age, 3) * ward")
    page.set_viewport_size({"width": 390, "height": 844})
    for question, name, spare in (("Results", "Estimates for", "z"), ("To print", "Odds", "Total")):
        user.press(page, question)
        table = panel.get_by_role("region", name=name)
        expect(table).to_have_attribute("data-spared", "")
        expect(table.get_by_role("columnheader", name="Odds ratio")).to_be_visible()
        expect(table.get_by_role("columnheader", name=spare, exact=True)).to_be_hidden()
        assert table.evaluate("box => box.scrollWidth <= box.clientWidth")
        assert table.get_attribute("data-stacked") is None
        panel.get_by_role("button", name="All columns").first.click()
        expect(table.get_by_role("columnheader", name=spare, exact=True)).to_be_visible()
        panel.get_by_role("button", name="Fewer columns").first.click()
