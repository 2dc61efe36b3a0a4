"""Paste a table, train, and see the regions."""

import numpy as np
import pytest
from playwright.sync_api import expect

import linclass
from linclass.examples import TABLES
from tests.browser import user
from tests.outside import outside_table
from tests.tutorials import PRINTED, assert_as_printed


def assert_regions_match(page, text, **settings):
    """Each row of x, y, class is drawn where the axes say, on its predicted class's colour."""
    run = linclass.train(text, **settings)
    rows = [line.split(",") for line in text.splitlines()[-run.rows_used :]]
    places = [user.place_of(page, float(x), float(y)) for x, y, _ in rows]
    markers = user.markers(page)
    np.testing.assert_allclose([(it["x"], it["y"]) for it in markers], places, atol=0.51)

    predicted = np.array(run.predict(text))
    right = predicted == [label for _, _, label in rows]
    assert [not marker["ringed"] for marker in markers] == right.tolist()
    assert np.array(user.regions_at(page, places))[right].tolist() == predicted[right].tolist()
    return right


def test_three_pasted_classes_lie_on_their_own_colours(page):
    user.visit(page)
    user.paste(page, user.THREE_CLASS)
    user.press(page, "Train", "training")
    user.wait(page)
    assert assert_regions_match(page, user.THREE_CLASS).sum() > 50
    assert sum(marker["hollow"] for marker in user.markers(page)) == 12
    expect(user.plot(page)).to_contain_text("x1x2")
    expect(page.get_by_role("region", name="Accuracy")).to_contain_text("Cross-validated accuracy")
    np.testing.assert_allclose(
        user.weights(page), user.weights_of(linclass.train(user.THREE_CLASS)), atol=1e-6
    )


def test_a_real_file_is_89_percent_right(page):
    path = outside_table("ex2data1.txt")
    user.visit(page)
    user.open_file(page, path)
    user.open_more(page)
    user.field(page, "No penalty").check()
    user.enter(page, "Hold-out", 0)
    accuracy = page.get_by_role("region", name="Accuracy")
    expect(accuracy).to_contain_text("Training accuracy 89.0%")
    expect(accuracy).not_to_contain_text("Cross-validated")
    expect(page.locator(".equation")).to_contain_text("-25.16 + 0.2062·col1 + 0.2015·col2 = 0")
    assert assert_regions_match(page, path.read_text(), C=np.inf, holdout=0).sum() == 89


def test_colours_hold_for_odd_labels_many_classes_and_any_scale(page):
    user.visit(page, "holdout=0")
    random = np.random.default_rng(0)
    sides = [
        (sign * x, y, label)
        for x, y in random.uniform(1, 2, (20, 2))
        for sign, label in [(-1, -1), (1, 40)]
    ]
    never_wins = [*sides, (1.5, 1.5, 7), (-1.5, 1.5, 7)]
    angles = np.repeat(np.arange(12), 12)
    ring = np.column_stack([np.cos(angles * np.pi / 6), np.sin(angles * np.pi / 6)])
    twelve = np.column_stack([ring + random.normal(0, 0.02, ring.shape), angles])
    income, age = random.uniform(2e4, 2e5, 60), random.uniform(20, 70, 60)
    people = np.column_stack([income, age, income / 3e3 + random.normal(0, 8, 60) > age])
    pictures = []
    for rows in (never_wins, twelve, people, people * [1e-8, 1e-8, 1]):
        text = "a,b,class\n" + "".join(f"{x:.8g},{y:.8g},{int(label)}\n" for x, y, label in rows)
        user.paste(page, "", "error")
        user.paste(page, text)
        assert assert_regions_match(page, text, holdout=0).mean() > 0.8
        pictures.append(
            user.regions_at(page, [(x, y) for x in range(200, 700, 25) for y in (99, 300)])
        )
    assert "7" not in pictures[0]
    assert np.mean(np.array(pictures[2]) == pictures[3]) > 0.9


def test_the_tutorial_runs_give_the_printed_weights(page):
    user.visit(page, "example=softmax-batch")
    for example in PRINTED:
        user.choose(page, "Example", example)
        assert_as_printed(example, user.weights(page))
        expect(page.get_by_role("region", name="Accuracy")).to_contain_text("Training accuracy")


def test_a_python_list_with_words_trains_like_the_same_csv(page):
    rows = [line.split(",") for line in user.THREE_CLASS.split()[1:]]
    listed = [[float(x), float(y), "abc"[int(label)]] for x, y, label in rows]
    user.visit(page, "example=softmax-batch")
    user.paste(page, f"data = {listed}")
    expect(page.get_by_role("list", name="Legend")).to_contain_text("abc")
    # The tutorial's solver and rate went with its table.
    np.testing.assert_allclose(
        user.weights(page), user.weights_of(linclass.train(user.THREE_CLASS)), atol=1e-6
    )


def test_bad_input_gets_a_sentence_and_keeps_the_text(page):
    user.visit(page)
    for text, sentence in [
        ("", "no data"),
        ("x,y,class\n1,2,a\n3,4,a\n5,7,a\n", 'same label, "a", in column "class"'),
        ("x,y,class\n1,2,a\n3,4\n5,6,b\n7,8,b\n", "Row 3"),
    ]:
        user.paste(page, text, "error")
        expect(page.get_by_role("alert")).to_contain_text(sentence)
        expect(user.field(page, "Data")).to_have_value(text)
        expect(page.get_by_role("region", name="Accuracy").get_by_role("strong")).to_have_count(0)
    user.paste(page, user.THREE_CLASS.replace("-2.7464372", "oops"))
    expect(page.get_by_role("region", name="Plot")).to_contain_text('"oops"')
    expect(page.locator(".warning")).to_contain_text('"x1"')
    expect(page.locator(".warning")).to_contain_text("row 5")


def test_divergence_gets_a_sentence_and_a_way_on(page):
    user.visit(page, "example=blobs&model=least-squares&learning_rate=5", "error")
    expect(page.get_by_role("alert")).to_contain_text("learning rate is too large")
    user.open_tab(page, "Weights")
    expect(page.locator("body")).not_to_contain_text("NaN", use_inner_text=True)
    user.press(page, "Try a rate of 0.5", "done")

    user.choose(page, "Model", "softmax")
    user.enter(page, "Degree", 2)
    user.enter(page, "Learning rate", "1e6", "error")
    user.press(page, "Restore the settings", "done")
    expect(user.field(page, "Degree")).to_have_value("2")

    user.field(page, "Learning rate").fill("-1")
    page.keyboard.press("Tab")
    expect(page.get_by_role("alert")).to_contain_text("not “-1”. It stays 0.5.")
    expect(user.field(page, "Data")).not_to_be_empty()
    user.choose(page, "Solver", "lbfgs")


def test_a_fit_that_stops_short_says_so(page):
    user.visit(page, "example=wine&max_iter=2")
    expect(page.locator(".warning")).to_contain_text("short of the optimum")
    user.press(page, "Run longer", "done")
    expect(page.locator("header")).to_contain_text("Converged")


def test_penalty_and_weight_controls_give_pythons_numbers(page):
    user.visit(page, "example=wine")
    user.open_more(page)
    user.enter(page, "L1 share", 1)
    user.enter(page, "Strength", 1)
    user.choose(page, "Class weights", "custom")
    user.enter(page, "Weight of 2", 3)
    expected = linclass.train(example="wine", l1_ratio=1, C=0.1, class_weight={"2": 3})
    found = user.weights(page)
    np.testing.assert_allclose(found, user.weights_of(expected), atol=1e-5)
    assert (found == 0).sum() == (expected.coef == 0).sum() > 20
    user.choose(page, "Solver", "gd", "error")
    expect(page.get_by_role("alert")).to_contain_text("cannot fit an L1 penalty")


def test_the_digits_show_progress_pause_and_draw_pictures(page):
    user.visit(page)
    user.field(page, "Example").select_option("digits-descent")
    expect(page.locator("header")).to_contain_text("Training, iteration")
    expect(page.get_by_role("progressbar")).to_be_visible()
    user.press(page, "Pause", "paused")
    assert 0 <= int(user.field(page, "Iteration").input_value()) < 1500

    user.choose(page, "Example", "digits")
    expected = linclass.train(TABLES / "digits.csv.gz", standardize=False)
    shown = page.get_by_role("region", name="Accuracy").get_by_role("strong").inner_text()
    assert float(shown[:-1]) == pytest.approx(100 * expected.holdout_accuracy, abs=0.3)
    expect(page.locator("#plot-caption")).to_contain_text("% of the rows lie in the region")
    expect(page.locator("#plot-caption")).to_contain_text("A sample of 2,000 of the 5,000 rows")
    panel = user.open_tab(page, "Weights")
    expect(panel.locator(".gallery").first.locator("canvas")).to_have_count(10)
    expect(panel).to_contain_text("read as")

    user.choose(page, "View", "slice")
    assert len({(it["x"], it["y"]) for it in user.markers(page)}) > 500
