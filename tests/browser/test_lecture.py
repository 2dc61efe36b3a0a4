"""The panels that explain a fit."""

import re

import numpy as np
from playwright.sync_api import expect

import linclass
from tests.browser import user

EIGHT_ROWS = "x,y\n" + "".join(f"{x},{y}\n" for x, y in enumerate([0, 0, 1, 0, 1, 0, 1, 1], 1))


def surface(page):
    return page.get_by_role("img", name="Loss surface")


def centre_of(mark):
    box = mark.bounding_box()
    return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])


def stretch(page):
    corners = surface(page).locator(".contour").first.get_attribute("points").split()
    lengths = np.linalg.svd(np.diff(np.loadtxt(corners, delimiter=","), axis=0))[1]
    return lengths[0] / lengths[1]


def test_the_surface_stretches_starts_a_run_and_shows_pinned_paths(page):
    user.visit(page)
    panel = user.open_tab(page, "Surface")
    expect(panel).to_contain_text("Of 9 weights")
    round_bowl = stretch(page)
    user.press(page, "Standardised", "done")
    expect(panel).not_to_contain_text("standardised columns")
    assert stretch(page) > 3 * round_bowl

    user.choose(page, "Example", "blobs")
    user.press(page, "Pin this run")
    expect(surface(page).locator(".pinned")).to_have_attribute("points", re.compile(r"\d \S+ "))
    user.choose(page, "Solver", "adam")
    places = [(it["x"], it["y"]) for it in user.markers(page)]
    fitted = user.regions_at(page, places)
    surface(page).click(position={"x": 90, "y": 40})
    user.wait(page, "ready")
    box = surface(page).bounding_box()
    assert np.allclose(
        centre_of(surface(page).locator(".now circle")), [box["x"] + 90, box["y"] + 40], atol=2
    )
    assert user.regions_at(page, places) != fitted
    user.press(page, "Step", "paused")
    expect(surface(page).locator(".walked")).to_have_attribute("points", re.compile(r"^\S+ \S+$"))
    user.field(page, "Weight across").select_option(label="x1, for B")
    expect(surface(page)).to_contain_text("x1, for B")
    expect(user.open_tab(page, "Arithmetic")).to_contain_text("0.999^2")

    user.enter(page, "Degree", 2)
    expect(user.open_tab(page, "Surface")).to_contain_text("it has other weights")
    expect(page.get_by_role("button", name="Use the usual start")).to_have_count(0)


def test_rows_classes_and_penalties_are_explained(page):
    user.visit(page)
    run = linclass.train(example="penguin-bills")
    panel = user.open_tab(page, "Surface")
    user.press(page, "Loss by row")
    expect(panel).to_contain_text(f"Objective {run.objective:.6g} = loss {run.loss:.6g} + penalty")
    _, row, _, cost = user.table_cells(page, "Costliest rows")[0]
    panel.get_by_role("button", name=cost, exact=True).hover()
    expect(panel).to_contain_text(re.compile(f"Row {row}, .*: -log .* = {cost}"))
    point = centre_of(user.plot(page).locator(".linked"))
    values = user.field(page, "Data").input_value().splitlines()[int(row) - 1].split(",")
    assert np.allclose(
        point, user.on_screen(page, user.place_of(page, *map(float, values[:2]))), atol=1
    )
    page.mouse.move(0, 0)
    expect(panel.locator(".linked")).to_have_count(0)
    page.mouse.move(*point)
    expect(panel.locator("[aria-current=true]")).to_have_text(cost)
    expect(panel.locator(".linked")).to_have_count(2)

    user.press(page, "One class")
    user.press(page, "Use one-vs-rest", "done")
    user.field(page, "Class against the rest").select_option(label="Gentoo")
    expect(panel).to_contain_text('"Gentoo" has the target 1')
    user.press(page, "Penalties")
    expect(
        panel.get_by_role("img", name="L1 sets them to 0: weights").locator(".line")
    ).to_have_count(6)
    expect(panel.get_by_role("img", name="L2 shrinks weights: weights")).to_contain_text(
        "Standardised weight"
    )

    user.choose(page, "Model", "hinge")
    expect(page.locator("#plot-caption")).to_contain_text("margins")
    expect(user.field(page, "Learning rate")).to_have_count(0)
    user.open_tab(page, "Scores")
    user.choose(page, "Model", "perceptron")
    expect(user.field(page, "Learning rate")).to_be_visible()
    expect(user.field(page, "Strength")).to_have_count(0)


def test_printed_weights_are_traced_and_applied(page):
    user.visit(page)
    user.paste(page, EIGHT_ROWS)
    panel = user.open_tab(page, "Weights")
    user.press(page, "Why do my numbers differ?")
    user.field(page, "Printed weights").fill("1, 2")
    user.press(page, "Compare")
    expect(panel).to_contain_text("No usual convention")
    user.field(page, "Printed weights").fill("[[-0.594084]] [2.67338]")
    user.press(page, "Compare")
    expect(panel).to_contain_text("Yours have the intercept last")
    user.press(page, "Apply these settings", "done")
    assert np.allclose(user.weights(page)[:, 0], [2.673380, -0.594084], atol=1e-6)
    user.open_more(page)
    expect(user.field(page, "Textbook")).to_be_checked()

    user.field(page, "Textbook").uncheck()
    page.keyboard.press("Escape")
    user.wait(page)
    assert np.allclose(
        user.weights(page), user.weights_of(linclass.train(EIGHT_ROWS, positive="0")), atol=1e-7
    )
    user.open_more(page)
    user.field(page, "Textbook").check()
    page.keyboard.press("Escape")
    user.wait(page)
    user.open_tab(page, "Arithmetic")
    assert len(user.table_cells(page, "Error")) == 8
