import json

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy import optimize, sparse, special
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.utils.estimator_checks import check_estimator
from statsmodels.miscmodels.ordinal_model import OrderedModel

import linclass
from linclass import InputError
from linclass.fit import ConvergenceWarning, LinearClassifier, Step
from linclass.model.fitted_model import FittedModel
from linclass.present.scene import make_scene
from tests.outside import outside_study


def graded(rows=300, columns=3, shares=(0.2, 0.5, 0.9), X=None):
    random = np.random.default_rng(0)
    X = random.normal(size=(rows, columns)) if X is None else X
    score = X @ random.normal(size=X.shape[1])
    score = 2 * score / score.std() + random.logistic(size=X.shape[0])
    return X, np.searchsorted(np.quantile(score, shares), score)


def as_table(X, y):
    names = ",".join(f"x{at}" for at in range(X.shape[1]))
    rows = (",".join(map(str, [*row, k])) for row, k in zip(X.tolist(), y, strict=True))
    return "\n".join([f"{names},y", *rows])


def ordinal_objective(parameters, X, y, C, weights=1.0):
    """With its gradient, by the intercepts and then the slopes."""
    b, w = np.split(parameters, [y.max()])
    ends = np.r_[np.inf, b, -np.inf]
    upper, lower = special.expit(X @ w + ends[y]), special.expit(X @ w + ends[y + 1])
    p = np.maximum(upper - lower, 1e-300)
    up, down = (weights * it * (1 - it) / p for it in (upper, lower))
    of_ends = np.bincount(y + 1, down, len(ends)) - np.bincount(y, up, len(ends))
    value = -(weights * np.log(p)).sum() + w @ w / 2 / C
    return value, np.r_[of_ends[1:-1], X.T @ (down - up) + w / C]


def parameters_of(fit):
    return np.r_[fit.intercept_, fit.coef_.ravel()]


@pytest.mark.parametrize("solver", ["newton", "lbfgs"])
@pytest.mark.parametrize("shares", [(0.4,), (0.3, 0.6), (0.01, 0.5, 0.505, 0.9)])
def test_ordinal_matches_statsmodels_in_any_units(solver, shares):
    X, y = graded(shares=shares)
    theirs = OrderedModel(y, X, distr="logit").fit(method="bfgs", gtol=1e-8, disp=False)
    units = np.array([1e6, 1, 1e-6])
    ours = LinearClassifier("ordinal", solver, C=np.inf).fit((X + 50) * units, y)
    assert_allclose(ours.coef_ * units, [theirs.params[:3]], atol=1e-4)
    assert_allclose(ours.predict_proba((X + 50) * units), theirs.predict(X), atol=1e-4)


@pytest.mark.parametrize("solver", ["newton", "lbfgs", "gd", "momentum", "adam"])
def test_a_shared_slope_is_penalised_once(solver):
    X, y = graded()
    weights = np.random.default_rng(1).uniform(0.5, 2, len(y))
    best = optimize.minimize(
        ordinal_objective, [1, 0, -1, 0, 0, 0], (X, y, 0.02, weights), jac=True
    )
    ours = LinearClassifier("ordinal", solver, C=0.02, tol=1e-7, max_iter=5000).fit(X, y, weights)
    assert_allclose(parameters_of(ours), best.x, atol=1e-4)


@pytest.mark.parametrize("solver", ["newton", "lbfgs"])
@pytest.mark.parametrize("shape", ["long", "wide", "square", "sparse"])
def test_ordinal_reaches_the_optimum_at_any_size(solver, shape):
    if shape == "sparse":
        X, y = graded(X=sparse.random(2000, 1500, 0.01, "csr", random_state=0))
    else:
        X, y = graded(*{"long": (40_000, 5), "wide": (60, 500), "square": (1500, 450)}[shape])
    ours = LinearClassifier("ordinal", solver, tol=1e-8).fit(X, y)
    assert ours.n_iter_ < 100
    assert_allclose(ordinal_objective(parameters_of(ours), X, y, 1.0)[1], 0, atol=1e-3)


@pytest.mark.parametrize("solver", ["newton", "lbfgs"])
@pytest.mark.parametrize("C", [1.0, np.inf])
def test_ordinal_takes_a_category_of_many_levels(solver, C):
    X, y = graded(6000, 1)
    table = "x,town,y\n" + "".join(f"{X[i, 0]},t{i % 90},{y[i]}\n" for i in range(len(y)))
    run = linclass.train(
        table, label="y", model="ordinal", solver=solver, C=C, holdout=0, standardize=False
    )
    dense = run.prepared.training.X.dense()
    gradient = ordinal_objective(np.r_[run.intercept, run.coef[0]], dense, y, C)[1]
    assert run.converged
    assert_allclose(gradient, 0, atol=1e-3)


@pytest.mark.parametrize("solver", ["newton", "lbfgs"])
@pytest.mark.parametrize(
    "intercepts", [[1, 0, -1], [900, 0, -900], [1e-30, 0, -1e-30], [2e-5, 0, -1]]
)
@pytest.mark.parametrize("slope", [0, 3, 1e6])
def test_far_starts_end_at_the_optimum(solver, intercepts, slope):
    X, y = graded()
    start = Step(0, slope * np.arange(9.0).reshape(3, 3), np.array(intercepts, float), 1.0)
    ours = LinearClassifier("ordinal", solver)
    list(ours.steps(X, y, resume=start))
    assert ours.converged_
    assert_allclose(ordinal_objective(parameters_of(ours), X, y, 1.0)[1], 0, atol=1e-4)


def test_what_ordinal_cannot_do_is_refused():
    X, y = graded()
    for settings, reason in [
        ({"l1_ratio": 0.5}, "takes no L1 penalty"),
        ({"fit_intercept": False}, "needs its intercepts"),
        ({"class_weight": {1: 0}}, "has weight 0"),
        ({"solver": "gd", "learning_rate": 50}, "cut points out of order"),
        ({"solver": "sgd", "learning_rate": 5}, "cut points out of order"),
    ]:
        with pytest.raises(InputError, match=reason):
            LinearClassifier("ordinal", **settings).fit(X, y)
    with pytest.raises(InputError, match="cut points must rise"):
        linclass.train(as_table(X, y), model="ordinal", start_weights="0, 1, 2, 0, 0, 0")
    with pytest.warns(ConvergenceWarning, match="separated"):
        LinearClassifier("ordinal", C=np.inf).fit(np.arange(9.0)[:, None], np.arange(9) // 3)


def test_an_ordinal_stream_nears_the_optimum():
    X, y = graded()
    stream = LinearClassifier("ordinal", learning_rate=0.01)
    for _ in range(20):
        stream.partial_fit(X, y, classes=range(4))
    best = LinearClassifier("ordinal").fit(X, y)
    assert_allclose(parameters_of(stream), parameters_of(best), atol=0.2)


def test_an_ordinal_model_shows_one_slope_and_its_file_is_checked():
    table = as_table(*graded())
    run = linclass.train(table, model="ordinal")
    assert np.shape(run.to_json()["coef"]) == (1, 3)
    assert run.to_json()["cut_points"] == sorted(-run.intercept)
    assert_allclose(run.with_weights([(2, 1, 7.0)]).model.weights[:, 1], 7)
    saved = json.loads(run.model.to_text())
    loaded = FittedModel.from_text(json.dumps(saved))
    assert_allclose(loaded.predict_proba(table), run.predict_proba(table))
    for key, damaged in {"intercept": saved["intercept"][::-1], "coef": np.eye(3).tolist()}.items():
        with pytest.raises(InputError, match=key):
            FittedModel.from_text(json.dumps(saved | {key: damaged}))


def test_ordinal_gives_the_answer_of_r():
    run = linclass.train(
        outside_study("housing.csv"),
        label="Sat",
        model="ordinal",
        weight_column="Freq",
        levels={"Sat": ["Low", "Medium", "High"]},
        terms="Infl + Type + Cont",
        reference={"Infl": "Low", "Type": "Apartment", "Cont": "High"},
        textbook=True,
    )
    weight = dict(zip(run.terms, run.coef[0], strict=True))
    assert 1681 * run.loss == pytest.approx(1739.575, abs=1e-3)
    assert weight["Infl=High"] == pytest.approx(1.288819, abs=1e-5)
    assert run.model.cut_points == pytest.approx([-0.284069, 0.902774], abs=1e-5)


@pytest.mark.parametrize("threshold", [0.2, 0.5, 0.9])
def test_probit_matches_statsmodels_at_any_threshold(threshold):
    X, y = graded(columns=2, shares=[0.6])
    theirs = sm.Probit(y, sm.add_constant(X)).fit(disp=False)
    run = linclass.train(
        table := as_table(X, y), model="probit", textbook=True, threshold=threshold
    )
    assert_allclose(run.model.weights[0], theirs.params, atol=1e-6)
    assert run.predict(table) == [str(int(p > threshold)) for p in theirs.predict()]
    scene = make_scene(run)
    on_boundary = theirs.predict(sm.add_constant(scene.boundary[:, :2]))
    assert_allclose(on_boundary, threshold, atol=1e-3)
    assert f"= {special.ndtri(threshold):.4g}," in str(scene.equation)


def pooled_probabilities(X, y):
    """scikit-learn's least-squares solver divides the scatter by n, and R by n - K."""
    theirs = LinearDiscriminantAnalysis(solver="lsqr").fit(X, y)
    priors, shrink = np.log(theirs.priors_), 1 - len(theirs.classes_) / len(y)
    return special.softmax(shrink * (theirs.predict_log_proba(X) - priors) + priors, axis=1)


@pytest.mark.parametrize("shares", [(0.3,), (0.2, 0.5, 0.9)])
def test_lda_matches_scikit_learn_whatever_the_columns(shares):
    X, y = graded(shares=shares)
    indicators = np.eye(3)[np.arange(len(y)) % 3]
    expected = pooled_probabilities(np.hstack([X, indicators[:, 1:]]), y)
    untidy = np.column_stack(
        [X * [1e-90, 1e90, 1] + [0, 0, 2e7], indicators, X[:, 0] - X[:, 1], np.full(len(y), 0.1)]
    )
    assert_allclose(
        LinearClassifier("lda").fit(untidy, y).predict_proba(untidy), expected, atol=1e-7
    )


def test_lda_takes_sparse_input():
    X, y = graded(X=sparse.random(3000, 100, 0.05, "csr", random_state=0))
    ours = LinearClassifier("lda").fit(X, y)
    assert_allclose(ours.predict_proba(X), pooled_probabilities(X.toarray(), y), atol=1e-8)


def test_lda_counts_weights_as_rows():
    X, y = graded()
    counts = np.arange(len(y)) % 3
    ours = LinearClassifier("lda", class_weight={0: 2}).fit(X, y, counts)
    rows = np.repeat(np.arange(len(y)), counts * (1 + (y == 0)))
    assert_allclose(ours.predict_proba(X[rows]), pooled_probabilities(X[rows], y[rows]), atol=1e-9)


def test_what_lda_cannot_do_is_refused():
    X, y = graded()
    for settings, columns, weights, reason in [
        ({"solver": "newton"}, X, None, "only the auto solver"),
        ({"fit_intercept": False}, X, None, "needs its intercepts"),
        ({}, X, np.full(len(y), 1 / len(y)), "more rows than classes"),
        ({}, np.column_stack([X, y - X[:, 0]]), None, "never within one"),
        ({}, np.tile(X, 400), None, "at most 1,000 terms"),
    ]:
        with pytest.raises(InputError, match=reason):
            LinearClassifier("lda", **settings).fit(columns, y, weights)
    assert not hasattr(LinearClassifier("lda"), "partial_fit")


def test_lda_gives_the_answer_of_r():
    table = outside_study("smarket.csv")
    run = linclass.train(
        table, label="Direction", model="lda", terms="Lag1 + Lag2", test_where="Year=2005"
    )
    assert np.array_equal(run.holdout_scores.confusion, [[35, 76], [35, 106]])
    assert run.predict_proba(table)[998, 1] == pytest.approx(0.509821, abs=1e-6)


def test_an_ellipse_lies_at_one_mahalanobis_distance_from_its_class():
    X, y = graded(columns=2)
    X = X @ [[1, 300], [0, 200]]
    scene = make_scene(linclass.train(as_table(X, y), model="lda", holdout=0))
    theirs = LinearDiscriminantAnalysis(store_covariance=True).fit(X, y)
    precision = np.linalg.inv(theirs.covariance_ * 300 / 296)
    for ellipse, mean in zip(scene.ellipses, theirs.means_, strict=True):
        offsets = ellipse[:, :2] - mean
        assert_allclose((offsets @ precision * offsets).sum(axis=1), special.chdtri(2, 0.05))


@pytest.mark.filterwarnings("ignore:Estimator LinearClassifier does not inherit")
@pytest.mark.parametrize(
    ("model", "refusal"),
    [
        ("ordinal", "ordered pandas Categorical"),  # Some have words for classes.
        ("probit", "tells two classes apart"),  # One check wants scikit-learn's own words.
        ("lda", "never within one"),  # Four have tables whose classes have no spread to pool.
    ],
)
def test_scikit_learns_checks_pass_or_meet_a_refusal(model, refusal):
    results = check_estimator(LinearClassifier(model), on_fail=None, on_skip=None)
    errors = [it["exception"] for it in results if it["status"] == "failed"]
    assert len(errors) <= 4
    assert all(refusal in str(it.__cause__ or it) for it in errors)


def rising_scale():
    x = np.random.default_rng(0).normal(size=(200, 1))
    return x, np.digitize(2 * x[:, 0] + np.random.default_rng(1).logistic(size=200), [-1, 1])


def test_an_ordinal_classifier_takes_a_declared_order_and_never_the_alphabet():
    X, y = rising_scale()
    words = pd.Categorical.from_codes(y, ["low", "middle", "high"], ordered=True)
    by_number = LinearClassifier(model="ordinal").fit(X, y)
    by_word = LinearClassifier(model="ordinal").fit(X, pd.Series(words))
    assert by_word.classes_.tolist() == ["low", "middle", "high"]
    np.testing.assert_allclose(by_word.predict_proba(X), by_number.predict_proba(X))
    with pytest.raises(InputError, match="ordered pandas Categorical"):
        LinearClassifier(model="ordinal").fit(X, list(words))


def test_the_scale_of_sampling_weights_changes_no_discriminant():
    X, y = rising_scale()
    frame, w = pd.DataFrame({"x": X[:, 0], "label": y}), 1 + np.arange(200) % 7
    settings = {"model": "lda", "weight_column": "w", "weights_are": "sampling"}
    first, second = (linclass.train(frame.assign(w=w * c), **settings) for c in (30, 1 / w.sum()))
    np.testing.assert_allclose(first.coef, second.coef)
    assert first.cv_accuracy == pytest.approx(second.cv_accuracy)
