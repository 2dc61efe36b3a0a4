"""Watching a run, stepping through it, and checking a step by hand."""

import numpy as np
from playwright.sync_api import expect

import linclass
from tests.browser import user


def iteration(page):
    return int(user.field(page, "Iteration").input_value())


def test_step_step_back_is_one_step_for_every_solver(page):
    user.visit(page, "example=blobs&max_iter=20&learning_rate=0.1")
    for solver in ("gd", "sgd", "lbfgs", "newton"):
        user.choose(page, "Solver", solver)
        fitted = user.weights(page)
        user.press(page, "Reset", "ready")
        start = user.weights(page)
        one_step = user.weights(user.press(page, "Step", "paused"))
        two_steps = user.weights(user.press(page, "Step", "paused"))
        assert user.weights(user.press(page, "Back", "paused")).tolist() == one_step.tolist()
        assert len({it.tobytes() for it in (start, one_step, two_steps, fitted)}) == 4
        user.enter(page, "Iteration", 2, "paused")
        assert user.weights(page).tolist() == two_steps.tolist()


def test_train_plays_pause_holds_and_train_goes_on(page):
    user.visit(page, "example=softmax-batch")
    final = user.weights(page)
    user.press(page, "Train", "training")
    page.wait_for_function("() => /Iteration ([3-9]|\\d\\d\\d?) of/.test(document.body.innerText)")
    user.press(page, "Pause", "paused")
    held = iteration(page)
    page.wait_for_timeout(400)
    assert 0 < held == iteration(page) < 1000
    expected = linclass.train(example="softmax-batch", max_iter=held)
    np.testing.assert_allclose(user.weights(page), user.weights_of(expected), atol=1e-7)

    user.press(page, "Train", "training")
    assert iteration(page) >= held
    user.choose(page, "Speed", "fast")
    user.choose(page, "Speed", "normal")
    assert user.weights(page).tolist() == final.tolist()


def test_a_stale_result_is_never_shown_as_current(page):
    user.visit(page, "example=blobs")
    accuracy = page.get_by_role("region", name="Accuracy")
    seen = user.field(page, "Solver").evaluate(
        """async (select) => {
          select.value = "sgd";
          select.dispatchEvent(new Event("change", { bubbles: true }));
          await new Promise((resolve) => setTimeout(resolve));
          return [document.body.dataset.state, !!document.querySelector(".accuracy .stale")];
        }"""
    )
    assert seen == ["training", True]
    user.choose(page, "Solver", "newton")
    expect(accuracy.locator(".stale")).to_have_count(0)


def test_a_pinned_run_stays_beside_the_next(page):
    user.visit(page, "example=blobs")
    curves = page.get_by_role("img", name="Loss curve").locator("path")
    first = curves.first.get_attribute("d")
    user.press(page, "Pin this run")
    user.enter(page, "Learning rate", 0.01)
    expect(curves).to_have_count(2)
    assert curves.last.get_attribute("d").count("L") == first.count("L")
    user.enter(page, "Learning rate", 3)
    user.press(page, "Pin this run")
    user.enter(page, "Noise", 0.4)
    user.press(page, "Pin this run")
    expect(page.get_by_role("button", name="Unpin")).to_have_count(2)
    user.press(page, "Unpin gd, rate 3, Noise: 0.4")
    user.enter(page, "Learning rate", 0.01)
    page.get_by_role("button", name="Unpin gd, rate 3, Noise").click()
    assert curves.last.get_attribute("d").count("L") != first.count("L")


def test_the_arithmetic_can_be_followed_by_hand(page):
    table = np.loadtxt(user.THREE_CLASS.splitlines()[1:], delimiter=",")
    X, Y = np.column_stack([np.ones(60), table[:, :2]]), np.eye(3)[table[:, 2].astype(int)]
    user.visit(page, "example=softmax-batch")
    user.open_tab(page, "Arithmetic")
    user.press(page, "Reset", "ready")
    user.press(page, "Next", "paused")

    W = 1 - 0.2 * X.T @ (1 / 3 - Y)
    P = np.exp(X @ W) / np.exp(X @ W).sum(axis=1, keepdims=True)
    by_hand = {
        "Inputs": X[:5],
        "Targets": Y[:5],
        "Weights": W,
        "Scores": (X @ W)[:5],
        "Probabilities": P[:5],
        "Error": (P - Y)[:5],
        "Gradient": X.T @ (P - Y),
        "New weights": W - 0.2 * X.T @ (P - Y),
    }
    for title, expected in by_hand.items():
        np.testing.assert_allclose(user.numbers(page, title), expected, atol=1e-8, err_msg=title)

    user.choose(page, "Solver", "newton")
    expect(page.get_by_role("region", name="Gradient", exact=True)).to_be_visible()
    expect(page.get_by_role("region", name="New weights")).to_have_count(0)


def test_a_stochastic_step_can_be_one_row(page):
    user.visit(page, "example=boundary-line&step_unit=update&max_iter=3")
    user.open_tab(page, "Arithmetic")
    user.press(page, "Reset", "ready")
    user.press(page, "Step", "paused")
    assert user.table_cells(page, "Inputs") == [["row 3", "1", "-0.75215700", "6.53862000"]]
    expect(page.get_by_role("tabpanel")).to_contain_text("W - 5.01 G")
    promised = user.numbers(page, "New weights")
    user.press(page, "Step", "paused")
    assert user.numbers(page, "Weights").tolist() == promised.tolist()


def test_the_explorer_gives_the_tutorials_softmax(page):
    user.visit(page)
    panel = user.open_tab(page, "Arithmetic")
    user.field(page, "Eight decimals").check()
    for scale, printed in [
        ("× 1", ["0.65900114", "0.24243297", "0.09856589"]),
        ("× 1/100", ["0.33656104", "0.33321221", "0.33022675"]),
        ("× 100", ["1.00000000", "3.72007598e-44", "3.04823495e-83"]),
    ]:
        user.press(page, scale)
        expect(panel.locator(".explorer td:nth-child(3)")).to_have_text(printed)
    user.field(page, "Score B").fill("2")
    expect(panel.locator(".explorer td:nth-child(3)").first).to_have_text("0.50000000")


def test_outliers_pull_least_squares_and_not_logistic(page):
    user.visit(page, "example=outliers&holdout=0")
    pulled = sum(marker["ringed"] for marker in user.markers(page))
    user.choose(page, "Model", "logistic")
    assert sum(marker["ringed"] for marker in user.markers(page)) < pulled / 3
