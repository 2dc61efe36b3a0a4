"""The ordinal and discriminant models, as a student meets them."""

import numpy as np
from playwright.sync_api import expect

import linclass
from tests.browser import user


def type_weight(page, name, value):
    page.get_by_title(f"Change {name} for A → C", exact=True).click()
    user.field(page, f"{name} for A → C").fill(value)
    page.keyboard.press("Enter")


def test_ordered_classes_share_a_slope_and_lda_has_nothing_to_tune(page):
    user.visit(page)
    user.choose(page, "Example", "grades")
    table = user.field(page, "Data").input_value()
    run = linclass.train(table, model="ordinal", levels={"class": ["A", "B", "C"]})
    expected = np.r_[run.intercept, run.coef[0]]
    np.testing.assert_allclose(user.weights(page)[:, 0], expected, atol=1e-6)
    expect(page.get_by_text("The cut points")).to_contain_text(
        f"{run.model.cut_points[0]:.4f}"[:-1]
    )

    type_weight(page, "intercept, for ≥ C", "50")
    expect(page.get_by_role("alert")).to_contain_text("cut points must rise")
    type_weight(page, "intercept, for ≥ C", "-5")
    expect(page.get_by_text("The cut points, or")).to_contain_text("5.00000000")
    type_weight(page, "x2", "-1")
    expect(page.get_by_title("Change x2 for A → C")).to_contain_text("1.00000000")
    user.press(page, "Train", "done")
    np.testing.assert_allclose(user.weights(page)[:, 0], expected, atol=1e-4)

    user.press(page, "Reset", "ready")
    user.choose(page, "Model", "lda")
    expect(user.field(page, "Solver")).to_have_count(0)
    expect(page.get_by_role("button", name="Train", exact=True)).to_have_count(0)
    expect(page.get_by_text("Each ellipse holds 95%")).to_be_visible()
    lda = linclass.train(table, model="lda")
    np.testing.assert_allclose(user.weights(page), user.weights_of(lda), atol=1e-6)


def test_choosing_the_ordinal_model_never_takes_the_alphabet_for_the_order(page):
    rows = [f"{x},{['low', 'middle', 'high'][(x + 3 * (x % 2)) // 12]}" for x in range(33)]
    user.visit(page)
    user.field(page, "Data").fill("\n".join(["x,class", *rows]))
    expect(page.get_by_role("button", name="Order of class")).to_be_visible()
    user.field(page, "Model").select_option("ordinal")
    expect(page.get_by_role("alert")).to_contain_text("needs the order of the classes")
