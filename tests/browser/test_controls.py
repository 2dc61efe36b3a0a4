"""What a control shows is what the model uses."""

import re

import numpy as np
from playwright.sync_api import expect

import linclass
from tests.browser import user


def chosen(page, label):
    return user.field(page, label).locator("option:checked")


def test_the_sentence_says_what_was_chosen_and_a_typed_c_is_used(page):
    user.visit(page, "example=moons")
    sentence = page.get_by_role("region", name="Training")
    expect(chosen(page, "Model")).to_have_text("Automatic: Logistic")
    expect(chosen(page, "Solver")).to_have_text("Automatic: Newton")
    expect(user.field(page, "Learning rate")).to_have_count(0)

    user.press(page, "Choose C", "done")
    user.open_more(page)
    by_folds = linclass.train(example="moons", choose_C=True).C
    expect(user.field(page, "C")).to_have_value(f"{by_folds:g}")
    user.enter(page, "C", "1/4")
    expect(sentence).to_contain_text("λ = 4, C = 0.25")
    expect(page.get_by_role("button", name="Choose C")).to_have_attribute("aria-pressed", "false")
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Choose C")).to_have_attribute("aria-pressed", "true")
    user.enter(page, "λ", 10)
    page.keyboard.press("Enter")
    page.keyboard.press("Escape")
    expected = user.weights_of(linclass.train(example="moons", C=0.1))
    np.testing.assert_allclose(user.weights(page), expected, atol=1e-5)
    user.enter(page, "Strength", -6.25)
    expect(sentence).to_contain_text("with penalty none", use_inner_text=True)

    user.choose(page, "Solver", "gd")
    user.field(page, "Learning rate").select_text()
    page.keyboard.type("2x")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("not “2x”. It stays 0.1.")


def type_weight(page, text, key, state):
    user.open_tab(page, "Weights")
    page.get_by_title("Change x1 for 1").click()
    page.keyboard.type(text)
    page.keyboard.press(key)
    user.wait(page, state)


def test_training_goes_on_from_a_typed_weight(page, new_page):
    user.visit(page, "example=softmax-batch&max_iter=5")
    fitted = user.weights(page)
    type_weight(page, "7", "Escape", "done")
    assert user.weights(page).tolist() == fitted.tolist()
    type_weight(page, "3/", "Enter", "error")
    expect(page.get_by_role("alert")).to_contain_text("not “3/”")
    user.press(page, "Dismiss", "done")
    assert user.weights(page).tolist() == fitted.tolist()

    type_weight(page, "-1/2", "Enter", "paused")
    W = user.weights(page)
    assert W[1, 1] == -0.5
    table = np.loadtxt(user.THREE_CLASS.splitlines()[1:], delimiter=",")
    X, Y = np.column_stack([np.ones(60), table[:, :2]]), np.eye(3)[table[:, 2].astype(int)]

    def stepped(W):
        P = np.exp(X @ W - (X @ W).max(axis=1, keepdims=True))
        return W - 0.2 * X.T @ (P / P.sum(axis=1, keepdims=True) - Y)

    user.open_tab(page, "Arithmetic")
    np.testing.assert_allclose(user.numbers(page, "New weights"), stepped(W), atol=1e-5)
    user.press(page, "Step", "paused")
    np.testing.assert_allclose(user.weights(page), stepped(W), atol=1e-5)

    user.press(page, "Share")
    reader = user.visit(new_page(), user.field(page, "Link").input_value().split("#")[1], "paused")
    user.press(page, "Close")
    assert user.weights(reader).tolist() == user.weights(page).tolist()

    type_weight(page, "2", "Enter", "paused")
    W = user.weights(page)
    user.press(page, "Train", "done")
    expect(page.locator(".counter")).to_have_text("Iteration 10 of 10")
    for _ in range(4):
        W = stepped(W)
    np.testing.assert_allclose(user.weights(page), W, atol=1e-3)
    user.press(page, "Restore the fitted weights", "done")
    assert user.weights(page).tolist() == fitted.tolist()


def test_the_loss_the_pin_and_the_surface_follow_a_weight_typed_late_in_a_run(page):
    user.visit(page, "example=softmax-batch&tol=1e-9&learning_rate=0.005&C=1")
    user.enter(page, "Iteration", 701, "paused")
    type_weight(page, "40", "Enter", "paused")
    W = user.weights(user.press(page, "Step", "paused"))
    table = np.loadtxt(user.THREE_CLASS.splitlines()[1:], delimiter=",")
    Z = W[0] + table[:, :2] @ W[1:]
    loss = np.mean(np.logaddexp.reduce(Z, axis=1) - Z[np.arange(60), table[:, 2].astype(int)])
    expect(page.locator(".loss .key").first).to_have_text(f"training {loss:.3g}")

    expect(page.locator(".counter")).to_have_text("Iteration 702 of 1,000")
    user.press(page, "Pin this run")
    expect(page.get_by_role("button", name="typed at 701")).to_be_visible()
    surface = user.open_tab(page, "Surface").get_by_role("img", name="Loss surface")
    user.enter(page, "Iteration", 1000)
    walked = surface.locator(".walked")
    expect(walked).to_have_attribute("points", re.compile(r"(\S+ ){120}"))
    pinned = surface.locator(".pinned").get_attribute("points")
    expect(walked).to_have_attribute("points", pinned)
    for iteration in (900, 901):
        before = surface.locator(".now").get_attribute("transform")
        user.enter(page, "Iteration", iteration, "paused")
        expect(surface.locator(".now")).not_to_have_attribute("transform", before)

    expect(page.locator(".warning")).to_contain_text("From the weights typed at iteration 701")
    user.press(page, "Run longer", "done")
    user.enter(page, "Iteration", 702, "paused")
    assert user.weights(page).tolist() == W.tolist()


def test_ignoring_a_slices_axis_keeps_the_results(page):
    user.visit(page, "example=iris")
    user.choose(page, "View", "slice")
    user.choose(page, "Across", "petal width")
    user.choose(page, "Role of petal width", "ignored")
    expect(user.field(page, "Across")).not_to_have_value("petal width")
    user.choose(page, "Role of petal width", "feature")
    user.enter(page, "Terms", "`sepal length` + `sepal width` + `petal length`")
    expect(user.plot(page)).not_to_contain_text("petal width")
    expect(user.field(page, "View")).to_have_value("slice")


def test_the_positive_class_and_the_labels_reference_are_one_choice(page):
    user.visit(page)
    user.paste(page, "x,y\n" + "".join(f"{x},{y}\n" for x, y in enumerate("aababababb")))
    panel = user.open_tab(page, "Statistics")
    user.choose(page, "Reference for y", "b")
    expect(user.field(page, "Positive class")).to_have_value("a")
    expect(panel).to_contain_text('being "a" against "b"')
    user.choose(page, "Positive class", "b")
    expect(user.field(page, "Reference for y")).to_have_value("a")
    expect(panel).to_contain_text('being "b" against "a"')


def test_cross_validation_stands_only_beside_the_finished_fit(page):
    user.visit(page)
    expect(page.get_by_role("row", name="Cross-validation")).to_be_visible()
    user.press(page, "Reset", "ready")
    expect(page.locator("main")).not_to_contain_text("Cross-validated")
    expect(page.get_by_role("row", name="Cross-validation")).to_have_count(0)
    user.enter(page, "Iteration", user.field(page, "Iteration").get_attribute("max"))
    expect(page.get_by_role("tabpanel")).to_contain_text("Cross-validated accuracy")
