"""Training goes on from typed weights."""

import numpy as np
import pytest
from scipy.special import softmax
from sklearn.metrics import log_loss

from linclass import bridge
from tests.bridge.calls import call, fit
from tests.browser.user import THREE_CLASS

TYPED = [{"output": 1, "term": 2, "value": 0.5}]
PLAIN = {"standardize": False, "holdout": 0}


@pytest.fixture(autouse=True)
def _three_classes():
    call("open", THREE_CLASS.encode(), kind="text")


def as_numbers(table):
    return np.array([row[1:] for row in table["rows"]], float)


def weights_at(iteration, detours=(), typed=()):
    call("advance", iteration=iteration, detours=detours)
    call("frame", iteration=iteration, typed=typed, rough=True)
    return as_numbers(call("weights", decimals=8)["value"]["table"])


@pytest.mark.parametrize(
    ("settings", "iteration"),
    [
        ({"solver": "gd"}, 0),
        ({"solver": "gd", "schedule": "decay"}, 3),
        ({"solver": "gd"}, 5),
        ({"solver": "sgd", "step_unit": "update", "batch_size": 7, "schedule": "decay"}, 13),
    ],
    ids=["at the start", "in mid-run", "at the end", "in mid-pass"],
)
def test_the_next_step_is_the_update_that_arithmetic_works_out(settings, iteration):
    fit(**PLAIN, **settings, max_iter=5)
    ordinary = weights_at(iteration + 1)
    assert weights_at(iteration, typed=TYPED)[2, 1] == 0.5
    promised = call("arithmetic", decimals=8)["value"]["quantities"][-1]["table"]
    assert promised["name"] == "New weights"
    onward = weights_at(iteration + 1, [{"iteration": iteration, "typed": TYPED}])
    np.testing.assert_allclose(onward, as_numbers(promised), atol=1e-8)
    assert np.abs(onward - ordinary).max() > 0.01
    np.testing.assert_array_equal(weights_at(iteration + 1), ordinary)


@pytest.mark.parametrize("unit", ["pass", "update"])
def test_typing_a_weights_own_value_changes_nothing(unit):
    fit(**PLAIN, solver="sgd", step_unit=unit, batch_size=7, schedule="decay", max_iter=6)
    same = [{"output": 0, "term": 0, "value": weights_at(4)[0, 0]}]
    onward = weights_at(None, [{"iteration": 4, "typed": same}])
    np.testing.assert_allclose(onward, weights_at(None), atol=1e-7)


@pytest.mark.parametrize("solver", ["newton", "lbfgs"])
def test_a_solver_finds_its_way_back_and_keeps_the_past(solver):
    fit(solver=solver)
    optimum, first = weights_at(None), weights_at(1)
    far = [{"output": 1, "term": 2, "value": 8}]
    detours = [{"iteration": 2, "typed": far}, {"iteration": 3, "typed": TYPED}]
    np.testing.assert_array_equal(weights_at(1, detours), first)
    assert weights_at(2, detours)[2, 1] == 8
    assert weights_at(3, detours)[2, 1] == 0.5
    np.testing.assert_allclose(weights_at(None, detours), optimum, atol=1e-3)
    frame = call("frame", rough=True)["value"]
    assert frame["curve"]["iterations"] == list(range(frame["last"] + 1))
    assert not frame["accuracy"]["is_of_finished_fit"]


def frame_at(iteration, detours=()):
    call("advance", detours=detours)
    return call("frame", iteration=iteration, rough=True)["value"]


def typed_at(*iterations, value=3):
    return [{"iteration": it, "typed": [TYPED[0] | {"value": value}]} for it in iterations]


def losses_by_hand():
    """Of the weights on show, on the training rows and on those held out."""
    table = np.loadtxt(THREE_CLASS.splitlines()[1:], delimiter=",")
    W = as_numbers(call("weights", decimals=8)["value"]["table"])
    P, y = softmax(W[0] + table[:, :2] @ W[1:], axis=1), table[:, 2]
    prepared = bridge._session.run.prepared
    return [log_loss(y[it.rows], P[it.rows]) for it in (prepared.training, prepared.test)]


@pytest.mark.parametrize(
    ("settings", "detours", "iterations"),
    [
        ({"solver": "gd", "max_iter": 2000}, typed_at(1501), [1500, 1501, 1502, 1700, 1701]),
        ({"solver": "gd", "max_iter": 900}, typed_at(5, 700, 900), [5, 6, 701, 901, 1003, 1004]),
        ({"solver": "sgd", "max_iter": 2, "step_unit": "update"}, [], [1, 7, 47, 48, 60]),
        ({"solver": "sgd", "max_iter": 2, "step_unit": "update"}, typed_at(7), [7, 8, 20]),
        ({"solver": "lbfgs"}, typed_at(2, 4), range(7)),
        ({"solver": "newton"}, typed_at(2, 4), range(7)),
    ],
)
def test_the_losses_are_those_of_the_step_on_show(settings, detours, iterations):
    fit(**settings, tol=0 if "max_iter" in settings else None)
    for iteration in iterations:
        frame = frame_at(iteration, detours)
        assert frame["iteration"] == iteration
        assert [float(it) for it in frame["losses"]] == pytest.approx(losses_by_hand(), rel=0.006)
        objective = losses_by_hand()[0] + bridge._session.run.penalty
        assert float(frame["objective"]) == pytest.approx(objective, rel=0.006)


def test_a_thinned_curve_keeps_the_leap_at_each_typed_weight():
    fit(solver="gd", max_iter=2000, tol=0)
    call("advance")
    detours = typed_at(701, 1502, 2000)
    frame = frame_at(None, detours)
    curve = dict(zip(frame["curve"]["iterations"], frame["curve"]["training"], strict=True))
    assert (frame["last"], len(curve) <= 601) == (4000, True)
    for iteration in (700, 701, 702, 1501, 1502, 1503, 2000, 2001):
        frame_at(iteration, detours)
        assert curve[iteration] == pytest.approx(losses_by_hand()[0], rel=1e-5)
    assert frame["pin_label"].endswith("typed at 2,000")


def advice(frame):
    (note,) = (it for it in frame["notes"] if it["kind"] == "not-converged")
    return note["text"], [offer["label"] for offer in note["offers"]]


@pytest.mark.parametrize("iterations", [(15,), (19,), (3, 17), (20,)])
def test_a_typed_weight_is_not_blamed_on_the_rate(iterations):
    fit(solver="gd", learning_rate=0.05, max_iter=20)
    assert advice(frame_at(None, typed_at(*iterations, value=30)))[1] == ["Run longer"]


def test_nor_is_a_loss_that_the_penalty_raises():
    fit(solver="gd", learning_rate=0.05, max_iter=20, C=0.01)
    call("frame", rough=True)
    larger = ", ".join(map(str, 5 * weights_at(None).T.ravel()))
    fit(solver="gd", learning_rate=0.05, max_iter=5, C=0.01, start_weights=larger)
    frame = frame_at(None)
    assert frame["curve"]["training"][-1] > frame["curve"]["training"][0]
    assert advice(frame)[1] == ["Run longer"]


def test_a_rate_that_overshoots_is_still_blamed():
    fit(solver="gd", learning_rate=12, max_iter=40)
    assert advice(frame_at(None, typed_at(5)))[1] == ["Try a rate of 1.2"]


@pytest.mark.parametrize(
    ("solver", "limit", "iterations", "last", "count"),
    [
        ("gd", 20, (3, 15), 20, "after 5 passes"),
        ("gd", 20, (3, 20), 40, "after 20 passes"),
        ("lbfgs", 2, (1, 3), 5, "limit of 2 iterations"),
    ],
)
def test_each_count_says_where_it_counts_from(solver, limit, iterations, last, count):
    fit(solver=solver, learning_rate=0.05, max_iter=limit)
    frame = frame_at(None, typed_at(*iterations))
    assert frame["status"] == f"Stopped short after {last} iterations"
    text = advice(frame)[0]
    assert text.startswith(f"From the weights typed at iteration {iterations[-1]}: ")
    assert count in text
    both = "At iterations {} and {}, training went on from typed weights.".format(*iterations)
    assert both in [it["text"] for it in frame["notes"]]


@pytest.mark.parametrize(
    "settings", [{"solver": "newton"}, {"solver": "lbfgs"}, {"model": "hinge"}]
)
def test_typing_the_optimums_own_weight_ends_there(settings):
    fit(**settings)
    last, optimum = frame_at(None)["last"], weights_at(None)
    same = [{"iteration": last, "typed": [TYPED[0] | {"value": optimum[2, 1]}]}]
    np.testing.assert_allclose(weights_at(None, same), optimum, atol=1e-3)


def test_the_live_update_goes_on_from_weights_typed_at_the_end():
    fit(**PLAIN, solver="gd", max_iter=5)
    weights_at(5, typed=TYPED)
    promised = call("formula", name="update")["value"]["lines"][1][-1]["parts"][-1]["text"]
    onward = weights_at(6, [{"iteration": 5, "typed": TYPED}])
    assert float(promised.replace("−", "-")) == pytest.approx(onward[1, -1], abs=5e-4)


@pytest.mark.parametrize(
    "settings", [{"model": "hinge"}, {"solver": "newton"}, {"solver": "lbfgs"}, {"solver": "adam"}]
)
def test_iterations_are_counted_on_one_by_one(settings):
    fit(**settings, max_iter=30)
    frame = frame_at(3, typed_at(2, 3))
    assert frame["curve"]["iterations"] == list(range(frame["last"] + 1))
    assert weights_at(3, typed_at(2, 3))[2, 1] == 3


@pytest.mark.parametrize("seed", [2, 4, 5])
def test_wavering_about_good_typed_weights_is_not_too_large_a_rate(seed):
    fit(solver="sgd", max_iter=50, seed=seed)
    same = typed_at(50, value=weights_at(None)[2, 1])
    assert "too large" not in advice(frame_at(None, same))[0]
