"""The surface, the rows' losses, one class and the penalty's range, against plain formulas."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import LogisticRegression

import linclass
from linclass.bridge import lecture
from linclass.bridge.plot import frame
from linclass.bridge.session import Session
from linclass.bridge.surface import start_at, surface
from linclass.core.jobs import complete
from linclass.examples import examples
from linclass.present.row_losses import usual_losses

SMALL = [
    name for name, it in examples().items() if not it.served_file and it.settings.solver != "sgd"
]


def shown(example, session=None, **changes):
    if session is None:
        session = Session()
        session.open("example", example)
    complete(session.configure(examples()[example].settings.updated(changes).to_json()))
    complete(session.advance())
    complete(frame(session, rough=True))
    return session


def softmax_objective(run, weights):
    part = run.prepared.training
    logits = weights[:, 0] + part.X.dense() @ weights[:, 1:].T
    if len(weights) == 1:
        logits = np.c_[0 * logits, logits]
    losses = np.logaddexp.reduce(logits, axis=1) - logits[np.arange(len(logits)), part.y]
    share, coef = run.settings.l1_ratio, weights[:, 1:]
    penalty = (1 - share) * (coef**2).sum() / 2 + share * np.abs(coef).sum()
    return losses.mean() + penalty / run.C / len(logits)


@pytest.mark.parametrize(
    ("example", "changes", "picked", "error"),
    [
        ("penguin-bills", {}, (), 0.02),
        ("penguin-bills", {"standardize": False}, (), 0.04),  # Its walls are nearly upright.
        ("moons", {"l1_ratio": 0.5}, (1, 2), 0.02),
        ("blobs", {"size": 5000}, (), 0.1),
    ],
)
def test_the_objective_on_a_contour_is_its_level(example, changes, picked, error):
    session = shown(example, **changes)
    ground, plane = complete(surface(session, picked)).ground, session.surface.landscape.plane
    left, right, *_ = ground.extent
    assert len(ground.levels) >= 6
    for level, ring in zip(ground.levels, ground.rings, strict=True):
        inside = ring[np.hypot(*(ring - ground.optimum).T) < right - left]
        heights = [softmax_objective(session.run, it) for it in plane.weights(inside)]
        assert_allclose(heights, float(level), rtol=error)
    best = softmax_objective(session.run, plane.weights(np.array([ground.optimum]))[0])
    assert best == pytest.approx(shown(example, **changes, solver="newton").run.objective, rel=1e-4)


@pytest.mark.parametrize("example", SMALL)
def test_every_example_has_a_surface(example):
    found = complete(surface(shown(example)))
    left, right, bottom, top = found.ground.extent
    assert right - left == pytest.approx(top - bottom)
    assert left < found.trail.places[0, 0] < right
    assert np.isfinite([*found.ground.rings]).all()
    assert np.isfinite(found.downhill).all()


@pytest.mark.parametrize(
    "changes",
    [
        {"model": "perceptron"},
        {"model": "hinge", "solver": "auto"},
        {"model": "least-squares", "learning_rate": 1e6},
        {"features": ["x1"], "max_iter": 1},
        {"solver": "sgd", "step_unit": "update", "max_iter": 2, "learning_rate": 0.1},
    ],
)
def test_odd_runs_have_one_too(changes):
    changes = {"solver": "gd"} | changes
    found = complete(surface(shown("xor", **changes)))
    assert np.isfinite([*found.ground.rings]).all()
    assert np.isfinite(found.trail.places).all()


@pytest.mark.parametrize("solver", ["auto", "gd", "adam"])
@pytest.mark.parametrize("example", ["penguin-bills", "wine", "iris"])
def test_turning_standardising_off_stretches_the_bowl(example, solver):
    scaled, plain = (
        complete(surface(shown(example, solver=solver, standardize=it))).ground.stretch
        for it in (True, False)
    )
    assert plain > 2 * scaled


def test_a_click_starts_there_on_the_same_ground_beside_the_pinned_path():
    session = shown("blobs")
    before, pin = complete(surface(session)), session.settings.to_json()
    shown("blobs", session, start_weights=start_at(session, 1.5, -2), solver="momentum")
    after = complete(surface(session, pins=[pin, pin | {"degree": 2}, {}]))
    assert after.ground is before.ground
    assert_allclose(after.trail.places[0], [1.5, -2], atol=1e-8)
    assert_allclose(after.pinned[0].places, before.trail.places, atol=1e-8)
    assert after.pinned[1:] == [None, None]


def test_the_arrow_points_the_way_that_descent_steps():
    found = complete(surface(shown("imbalanced", features=["x1"], solver="gd", max_iter=9)))
    assert (str(found.ground.x_label), found.ground.y_label) == ("intercept", "x1")
    strides = np.diff(found.trail.places, axis=0)
    assert_allclose(found.downhill[:-1], strides / np.hypot(*strides.T)[:, None], atol=1e-6)


@pytest.mark.parametrize("model", ["softmax", "ovr", "hinge", "least-squares"])
def test_the_rows_losses_average_to_the_loss_with_the_costliest_first(model):
    session = shown("penguin-bills", model=model)
    run, found = session.run, lecture.loss_by_row(session).rows
    assert found.losses.mean() == pytest.approx(run.loss)
    assert (found.margins > 0).mean() == run.train_accuracy
    assert found.costliest == found.rows[np.argsort(-found.losses)[:8]].tolist()
    assert found.table.rows[0][3] in str(lecture.cost_of_row(session, found.costliest[0]))
    if model == "softmax":
        chances = run.predict_proba(session.source)
        assert_allclose(found.x, chances[found.rows, found.labels])


def test_the_four_losses():
    at = [[np.interp(m, it.x, it.y) for m in (-1, 2)] for it in usual_losses()]
    assert_allclose(at, [[1.313262, 0.126928], [2, 0], [4, 1], [1, 0]], atol=1e-6)


def test_one_class_is_the_logistic_regression_of_that_class_against_the_rest():
    assert lecture.one_class(shown("penguin-bills"), 1) is None
    session = shown("penguin-bills", model="ovr", holdout=0)
    found, part = lecture.one_class(session, 1), session.run.prepared.training
    theirs = LogisticRegression(tol=1e-10).fit(part.X.dense(), part.y == 1)
    assert_allclose(found.logits, theirs.decision_function(part.X.dense()), atol=1e-4)
    assert found.scene.labels.tolist() == (part.y == 1).tolist()
    on_line = found.scene.boundary[:, :2] @ session.run.coef[1] + session.run.intercept[1]
    assert np.abs(on_line).max() < 1e-9


def test_the_penaltys_range_holds_the_fit_at_each_penalty():
    found = complete(lecture.penalties(shown("circles")))
    for path in found.paths:
        run = linclass.train(example="circles", C=0.1, l1_ratio=path.l1_ratio)
        fitted = dict(zip(run.terms, run.step.coef[0], strict=True))
        at = int(np.abs(np.array(path.losses[0].x) - 1).argmin())
        assert {it.name: it.y[at] for it in path.weights} == pytest.approx(fitted, abs=1e-3)
        wanted = [run.loss, run.holdout_scores.log_loss]
        assert [it.y[at] for it in path.losses] == pytest.approx(wanted, abs=1e-3)
    assert not any(it.y[0] for it in found.paths[1].weights)


@pytest.mark.parametrize("standardize", [True, False])
def test_the_penalty_chart_names_its_weights_units(standardize):
    session = shown("exam", standardize=standardize, solver="auto", C=1)
    found, run = complete(lecture.penalties(session)), session.run
    assert ("standardised columns" in str(found.caption)) == standardize
    assert str(found.weights_label) == ("Standardised weight" if standardize else "Weight")
    curve = found.paths[0].weights[0]
    own = run.coef[0, run.terms.index(curve.name)]
    assert (np.interp(0, curve.x[::-1], curve.y[::-1]) != pytest.approx(own, 0.01)) == standardize


def test_the_surface_has_the_step_on_show_and_a_pins_typed_weights():
    session = shown("exam", solver="gd", max_iter=500, tol=0)
    detours = [{"iteration": 301, "typed": [{"output": 0, "term": 1, "value": 4}]}]
    complete(session.advance(detours=detours))
    complete(frame(session, 444, rough=True))
    panel = complete(surface(session, pins=[{"solver": "gd", "detours": detours}]))
    own = dict(zip(panel.trail.iterations, panel.trail.places, strict=True))
    assert {300, 301, 302, 444} <= set(own)
    (pinned,) = panel.pinned
    assert_allclose(pinned.places, [own[it] for it in pinned.iterations])
    assert 301 in pinned.iterations
