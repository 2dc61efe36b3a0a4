"""An analyst's path: scores, statistics, figures, exports and predictions."""

import csv
import io
import subprocess
import sys

import numpy as np
import pytest
from playwright.sync_api import expect

import linclass
from linclass.examples import TABLES
from tests.browser import user

PENGUINS = TABLES / "penguins.csv"
NEW_ROWS = (
    "tag,year,species,body_mass_g,flipper_length_mm,bill_depth_mm,bill_length_mm,island\n"
    "=1+1,2008,Adelie,3400,188,17.2,36.5,Dream\n"
    "-1.5,2009,Gentoo,5800,,16.1,50.2,Biscoe\n"
    "b7,2009,Emperor,30000,222,16.1,50.2,Biscoe\n"
)


@pytest.mark.filterwarnings("ignore:.*See row 4")
def test_from_an_untidy_file_to_report_to_predictions(page, new_page, tmp_path):
    user.visit(page)
    user.open_file(page, PENGUINS)
    user.choose(page, "Label", "sex")
    expect(page.locator("main")).to_contain_text("Left out 11 rows with no label")
    user.enter(page, "Threshold", 0.3)
    user.choose(page, "Folds", "10")
    run = linclass.train(PENGUINS, label="sex", threshold=0.3, cv=10)
    panel = page.get_by_role("tabpanel")
    expect(panel).to_contain_text(f"Cross-validated accuracy {run.cv_accuracy:.2%}")
    assert user.numbers(page, "Confusion matrix").tolist() == run.holdout_scores.confusion

    user.open_tab(page, "Export")
    report = user.download(page, "Download report").decode()
    for expected in ("penguins.csv", "species=Gentoo", "<img", f"{run.holdout_accuracy:.2%}"):
        assert expected in report
    (tmp_path / "model.json").write_bytes(user.download(page, "Download model"))
    (tmp_path / "repeat.py").write_bytes(user.download(page, "Download script"))
    (tmp_path / "penguins.csv").write_bytes(PENGUINS.read_bytes())
    subprocess.run([sys.executable, "repeat.py"], cwd=tmp_path, check=True, capture_output=True)

    user.open_tab(page, "Predict")
    user.field(page, "Rows to predict").fill(NEW_ROWS.replace("island", "isle"))
    expect(page.get_by_role("alert")).to_contain_text('lack the column "island"')
    user.field(page, "Rows to predict").fill(NEW_ROWS)
    rows = list(csv.DictReader(io.StringIO(user.download(page, "Download predictions").decode())))
    assert [row["tag"] for row in rows] == ["'=1+1", "-1.5", "b7"]
    assert [row["predicted"] for row in rows] == run.predict(NEW_ROWS)
    shown = user.table_cells(page, "Predictions")
    assert [cells[1] for cells in shown] == run.predict(NEW_ROWS)
    assert "Emperor" in shown[2][-1]
    assert "Emperor" in rows[2]["flags"]
    assert "far outside" in rows[2]["flags"]
    in_page = [float(row["p(male)"]) for row in rows]
    np.testing.assert_allclose(in_page, run.predict_proba(NEW_ROWS)[:, 1], atol=1e-6)
    loaded = linclass.load(tmp_path / "model.json")
    np.testing.assert_allclose(in_page, loaded.predict_proba(NEW_ROWS)[:, 1], atol=1e-12)
    assert loaded.threshold == 0.3

    run.save(tmp_path / "from-python.json")
    colleague = user.visit(new_page())
    user.field(colleague, "Open a file").set_input_files(tmp_path / "from-python.json")
    user.field(colleague, "Rows to predict").fill(NEW_ROWS)
    again = csv.DictReader(io.StringIO(user.download(colleague, "Download predictions").decode()))
    np.testing.assert_allclose([float(row["p(male)"]) for row in again], in_page, atol=1e-6)
    deep = {"name": "deep.json", "mimeType": "text/plain", "buffer": b"[" * 200_000}
    user.field(colleague, "Use a saved model").set_input_files(deep)
    expect(colleague.get_by_role("alert").first).to_contain_text("not a whole linclass model")


def test_a_long_job_shows_its_progress_and_yields_to_a_changed_setting(page):
    user.visit(page, "example=wine&solver=sgd&max_iter=60&tol=0&cv=100")
    panel = page.get_by_role("tabpanel")
    expect(panel.get_by_role("progressbar", name="Cross-validating")).to_be_visible()

    user.open_tab(page, "Export")
    user.press(page, "Download report")
    expect(panel.get_by_role("progressbar", name="Cross-validating")).to_be_visible()
    user.choose(page, "Solver", "newton")
    expect(page.get_by_role("alert")).to_contain_text("the download was stopped")

    user.open_tab(page, "Scores")
    user.choose(page, "Folds", "3")
    run = linclass.train(example="wine", solver="newton", max_iter=60, tol=0, cv=3)
    expect(panel).to_contain_text("In each of 3 stratified folds")
    expect(panel.get_by_role("row", name="Cross-validation")).to_contain_text(
        f"{run.cv_accuracy:.2%}"
    )


def test_the_threshold_moves_matrix_boundary_and_prediction_together(page):
    user.visit(page, "example=imbalanced")
    found = []
    for threshold in (0.5, 0.1):
        user.open_tab(page, "Scores")
        user.enter(page, "Threshold", threshold)
        run = linclass.train(example="imbalanced", threshold=threshold)
        assert user.numbers(page, "Confusion matrix").tolist() == run.holdout_scores.confusion
        found += user.regions_at(page, [user.place_of(page, 0.4, 0.4)])
        panel = user.open_tab(page, "Predict")
        user.field(page, "x1").fill("0.4")
        user.field(page, "x2").fill("0.4")
        expect(panel.get_by_role("status")).to_have_text(f"Predicted: {found[-1]}")
    assert found == ["A", "B"]


def test_one_typed_row_gives_the_tutorials_outputs(page):
    user.visit(page, "example=sigmoid-stochastic")
    panel = user.open_tab(page, "Predict")
    user.field(page, "x1").fill("0.317029")
    user.field(page, "x2").fill("14.739025")
    expect(panel.locator("td:last-child")).to_contain_text(["1.00000000", "4.437679"])


def test_c_is_chosen_as_in_python_and_the_refit_uses_all_rows(page):
    user.visit(page, "example=moons")
    user.press(page, "Choose C", "done")
    run = linclass.train(example="moons", choose_C=True)
    expect(page.get_by_role("tabpanel")).to_contain_text(f"C = {run.C:g} did best")
    np.testing.assert_allclose(user.weights(page), user.weights_of(run), atol=1e-5)
    expect(user.open_tab(page, "Export")).to_contain_text("96 rows, with 24 held out")
    user.press(page, "Refit on all rows", "done")
    expect(page.get_by_role("tabpanel")).to_contain_text("learned from 120 rows")


def test_a_column_that_gives_the_label_away_is_pointed_out(page):
    values = np.random.default_rng(1).normal(size=(80, 2))
    rows = "".join(f"{a:.3f},{b:.3f},{50 * (n % 2)},{n % 2}\n" for n, (a, b) in enumerate(values))
    user.visit(page)
    user.paste(page, f"a,b,refund,returned\n{rows}")
    expect(page.locator(".warning")).to_contain_text('"refund" alone')
    user.press(page, "Leave it out", "done")
    expect(user.field(page, "Role of refund")).to_have_value("ignored")


def test_statistics_name_separation_and_offer_firth(page):
    text = "flag,y\n" + "".join(f"{a},{b}\n" for a, b in zip("00000111", "00011111", strict=True))
    user.visit(page)
    user.paste(page, text)
    panel = user.open_tab(page, "Statistics")
    intercept, flag = user.table_cells(page, "Estimates for y: 1 against 0")
    assert [float(cell) for cell in intercept[1:3]] == pytest.approx(
        [-0.405465, 0.912871], abs=1e-6
    )
    assert flag == ["flag", "unbounded", *"-" * 6]

    panel.get_by_role("button", name="Firth").click()
    expect(panel.get_by_role("img", name="Forest plot")).to_be_visible()
    # With one binary column, Firth's correction adds a half to each cell of the 2 x 2 table.
    log_odds_ratio = np.log((3.5 / 0.5) / (2.5 / 3.5))
    flag = user.table_cells(page, "Estimates for y: 1 against 0")[1]
    assert float(flag[1]) == pytest.approx(log_odds_ratio, abs=1e-6)
    expect(panel).to_contain_text("Intervals and p-values are by the profile likelihood.")
    user.choose(page, "Intervals", "wald")
    expect(panel).to_contain_text("Intervals and p-values are Wald's.")
    assert user.table_cells(page, "Estimates for y: 1 against 0")[1][-1] != flag[-1]
    user.choose(page, "Reference for y", "1")
    flag = user.table_cells(page, "Estimates for y: 0 against 1")[1]
    assert float(flag[1]) == pytest.approx(-log_odds_ratio, abs=1e-6)


def test_matplotlib_draws_every_plot_and_format_in_the_page(page):
    user.visit(page, "example=imbalanced&choose_C=true")
    user.open_tab(page, "Figure")
    figure = page.get_by_role("img", name="Figure", exact=True)
    expect(figure).to_be_visible()
    page.wait_for_function("() => document.querySelector('img').naturalWidth > 300")
    svg = user.download(page, "Download SVG").decode()
    assert "Matplotlib" in svg
    assert ">x1<" in svg
    assert user.download(page, "Download PDF").startswith(b"%PDF")
    for label, value in [
        ("Width (inches)", "4"),
        ("Height (inches)", "3"),
        ("Dots per inch", "150"),
    ]:
        user.field(page, label).fill(value)
        page.keyboard.press("Enter")
    png = user.download(page, "Download PNG")
    assert np.frombuffer(png[16:24], ">u4").tolist() == [600, 450]

    plots = page.get_by_role("combobox", name="Plot")
    drawn = set()
    for option in plots.locator("option").all():
        plots.select_option(option.get_attribute("value"))
        drawn.add(user.download(page, "Download SVG"))
    assert len(drawn) == plots.locator("option").count() >= 7


def test_a_format_without_the_glyphs_says_so(page):
    user.visit(page)
    user.paste(page, user.THREE_CLASS.replace("x1,x2", "밀도,_$10%-$20%"))
    user.open_tab(page, "Figure")
    svg = user.download(page, "Download SVG").decode()
    assert "밀도" in svg
    assert "_$10%-$20%" in svg
    user.press(page, "Download PDF")
    expect(page.get_by_role("alert")).to_contain_text("Choose PNG or SVG")
