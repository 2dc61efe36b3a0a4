"""Touching the plot, and its views for any number of features."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

import linclass
from linclass.examples import TABLES
from tests.browser import user

SMALL = "x,y,class\n1,1,a\n2,3,a\n3,1.5,a\n7,8,b\n8,6,b\n9,9,b\n"


def rows(page):
    return [line.split(",") for line in user.field(page, "Data").input_value().split()[1:]]


def spot(page, x, y):
    return user.on_screen(page, user.place_of(page, x, y))


def test_points_are_added_dragged_erased_and_undone(page):
    user.visit(page, "holdout=0")
    user.paste(page, SMALL)
    before = user.weights(page)

    page.mouse.move(*spot(page, 2, 3))
    page.mouse.down()
    picture = "document.querySelector('canvas.regions').toDataURL()"
    page.mouse.move(*spot(page, 2.5, 4), steps=4)
    page.wait_for_timeout(500)
    held_at_first = page.evaluate(picture)
    page.mouse.move(*spot(page, 4, 8), steps=12)
    page.wait_for_function(f"earlier => {picture} !== earlier", arg=held_at_first)
    page.mouse.up()
    user.wait(page)
    np.testing.assert_allclose(np.array(rows(page)[1][:2], float), [4, 8], atol=0.03)
    dragged = user.field(page, "Data").input_value()
    expected = user.weights_of(linclass.train(dragged, holdout=0))
    np.testing.assert_allclose(user.weights(page), expected, atol=1e-6)

    user.press(page, "Add")
    user.choose(page, "Class to add", "c")
    for x, y in [(8, 2), (8.5, 2.5), (7.5, 1.5)]:
        page.mouse.click(*spot(page, x, y))
    user.wait(page)
    assert [row[2] for row in rows(page)] == list("aaabbbccc")
    assert user.regions_at(page, [user.place_of(page, 8, 2)]) == ["c"]

    user.press(page, "Erase")
    page.mouse.click(*spot(page, 9, 9))
    user.wait(page)
    assert ["9", "9", "b"] not in rows(page)
    assert len(user.markers(page)) == 8

    for _ in range(5):
        user.press(page, "Undo", "done")
    expect(user.field(page, "Data")).to_have_value(SMALL)
    assert user.weights(page).tolist() == before.tolist()


def test_a_finger_drags_and_adds_points(new_page):
    page = user.visit(new_page(**user.PHONE))
    user.paste(page, SMALL)
    user.press(page, "Move")
    touch = page.context.new_cdp_session(page)
    start, end = np.array(spot(page, 7, 8)), np.array(spot(page, 5, 4))
    scrolled = page.evaluate("scrollY")
    for share in np.linspace(0, 1, 8):
        x, y = start + share * (end - start)
        kind = "touchMove" if share else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    user.wait(page)
    np.testing.assert_allclose(np.array(rows(page)[3][:2], float), [5, 4], atol=0.1)
    assert page.evaluate("scrollY") == scrolled

    user.press(page, "Add")
    page.touchscreen.tap(*spot(page, 2, 8))
    user.wait(page)
    assert len(rows(page)) == 7


def test_hovering_shows_the_probabilities_there(page):
    user.visit(page)
    user.paste(page, SMALL)
    page.mouse.move(*spot(page, 6, 5))
    expect(page.get_by_role("tooltip")).to_contain_text("At ")
    shown = [
        float(text[:-1]) for text in page.get_by_role("tooltip").locator("b").all_inner_texts()
    ]
    expected = linclass.train(SMALL).predict_proba({"x": 6, "y": 5})[0]
    np.testing.assert_allclose(shown, 100 * expected, atol=0.5)


def test_typing_over_a_weight_moves_the_boundary(page):
    user.visit(page, "holdout=0")
    user.paste(page, SMALL)
    place = user.place_of(page, 6, 6)
    assert user.regions_at(page, [place]) == ["b"]
    user.open_tab(page, "Weights")
    page.get_by_title("Change intercept for b").click()
    user.enter(page, "intercept for b", -5, "paused")
    page.keyboard.press("Enter")
    assert user.regions_at(page, [user.place_of(page, 6, 6)]) == ["a"]
    expect(page.locator(".equation")).to_contain_text("Boundary: -5 +")
    expect(page.locator("header")).to_contain_text("Weights typed over")
    loss = re.search(r"training ([\d.]+)", page.locator(".loss").inner_text())[1]
    user.open_tab(page, "Scores")
    scored = page.get_by_role("row", name="Training").get_by_role("cell").last.inner_text()
    assert float(loss) == pytest.approx(float(scored), rel=0.01)
    user.open_tab(page, "Weights")
    user.press(page, "Restore the fitted weights", "done")
    assert user.regions_at(page, [user.place_of(page, 6, 6)]) == ["b"]


def test_every_iris_lies_in_its_predicted_region(page):
    user.visit(page, "example=iris")
    for model in ("softmax", "ovr", "least-squares"):
        user.choose(page, "Model", model)
        run = linclass.train(example="iris", model=model)
        places = [(marker["x"], marker["y"]) for marker in user.markers(page)]
        found = np.array(user.regions_at(page, places))
        predictions = run.model.predictions(TABLES / "iris.csv")
        # A pixel is one colour, so it can speak only for rows that are not within it of a tie.
        leads = np.diff(np.sort(predictions.logits)[:, -2:])[:, 0]
        clear = (leads > 0.004 * np.ptp(predictions.logits)) | (model == "softmax")
        assert clear.sum() > 140
        assert found[clear].tolist() == np.array(predictions.predicted)[clear].tolist()
        expect(page.locator("#plot-caption")).to_contain_text("Decision plane: every row lies")

    page.mouse.move(*user.on_screen(page, places[15]))
    expect(page.get_by_role("tooltip")).to_contain_text('Row 17, truly "setosa"')


def test_a_slice_follows_its_sliders_and_so_does_the_figure(page):
    user.visit(page, "example=iris")
    user.choose(page, "View", "slice")
    user.choose(page, "Upwards", "petal length")
    run = linclass.train(example="iris")
    found = []
    for width in (0.2, 2.4):
        user.enter(page, "petal width", width)
        user.enter(page, "sepal width", 3)
        row = {"sepal length": 6, "sepal width": 3, "petal length": 5.5, "petal width": width}
        found += user.regions_at(page, [user.place_of(page, 6, 5.5)])
        assert found[-1:] == run.predict(row)
    assert found[0] != found[1]
    caption = "Slice at sepal width = 3 and petal width = 2.4"
    expect(page.locator("#plot-caption")).to_contain_text(caption)
    user.open_tab(page, "Figure")
    assert caption in user.download(page, "Download SVG").decode()


def test_one_feature_gets_probability_curves(page):
    user.visit(page, "holdout=0&C=inf")
    user.paste(page, "x,y\n" + "".join(f"{x},{y}\n" for x, y in enumerate("00101011", 1)))
    expect(user.plot(page)).to_contain_text("Probability")
    np.testing.assert_allclose(user.weights(page), [[-2.673380], [0.594084]], atol=1e-6)
    assert user.regions_at(page, [user.place_of(page, x, 0.5) for x in (4.4, 4.6)]) == ["0", "1"]


def test_generated_data_follows_its_sliders_and_powers_bend_the_boundary(page):
    user.visit(page, "example=circles")
    ring = [(0, 0), (2, 0), (-2, 0), (0, 2), (0, -2)]
    assert user.regions_at(page, [user.place_of(page, *at) for at in ring]) == list("BAAAA")
    user.enter(page, "Size", 60)
    texts = {user.field(page, "Data").input_value()}
    user.enter(page, "Noise", 0.5)
    texts.add(user.field(page, "Data").input_value())
    page.get_by_role("slider", name="Seed").fill("3")
    user.wait(page)
    texts.add(user.field(page, "Data").input_value())
    assert len(texts) == 3
    assert len(user.markers(page)) == 60

    user.enter(page, "Degree", 6)
    mistakes = []
    for strength in (-4, 1):
        user.enter(page, "Strength", strength)
        mistakes.append(sum(it["ringed"] and not it["hollow"] for it in user.markers(page)))
    assert mistakes[0] < mistakes[1]
