import numpy as np
import pytest
from sklearn import metrics
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import linclass
from linclass.examples import examples
from linclass.experiment.history import History
from linclass.experiment.validation import CANDIDATES
from linclass.fit import Step
from linclass.present import describe
from tests.outside import outside_table
from tests.scoring.rows import folds
from tests.tables import as_table
from tests.tutorials import PRINTED, assert_as_printed

# The skewed columns below have values far out of range, on purpose.
pytestmark = pytest.mark.filterwarnings("ignore:.*far outside the range")


def untidy(rows=240, classes=2, seed=0):
    random = np.random.default_rng(seed)
    X = random.normal(size=(rows, 3))
    y = (X @ random.normal(size=(3, classes)) + random.gumbel(size=(rows, classes))).argmax(axis=1)
    X = np.exp(X) * [1, 1e4, 1e-3]
    X[random.random(X.shape) < 0.1] = np.nan
    return X, y


def pipeline(C=1.0):
    exact = LogisticRegression(C=C, solver="newton-cholesky", tol=1e-12)
    return make_pipeline(SimpleImputer(strategy="median"), StandardScaler(), exact)


@pytest.mark.parametrize("classes", [2, 4])
def test_a_run_is_scikit_learns_pipeline_on_the_training_rows(classes):
    X, y = untidy(classes=classes)
    run = linclass.train(as_table(X, y))
    train, test = run.prepared.training.rows, run.prepared.test.rows
    oracle = pipeline().fit(X[train], y[train])
    np.testing.assert_allclose(
        run.predict_proba(as_table(X, y)), oracle.predict_proba(X), atol=1e-5
    )
    assert run.holdout_accuracy == oracle.score(X[test], y[test])
    assert run.train_accuracy == oracle.score(X[train], y[train])
    assert run.baseline_accuracy == np.mean(y[test] == np.bincount(y[train]).argmax())

    chances = oracle.predict_proba(X[test])
    assert run.holdout_scores.log_loss == pytest.approx(
        metrics.log_loss(y[test], chances), abs=1e-5
    )
    assert run.training.curve.holdout[-1] == pytest.approx(run.holdout_scores.log_loss)
    assert run.curves[1].auc == pytest.approx(metrics.roc_auc_score(y[test] == 1, chances[:, 1]))


def test_cross_validation_learns_its_preprocessing_inside_each_fold():
    X, y = untidy()
    run = linclass.train(as_table(X, y), cv=4)
    chances = cross_val_predict(pipeline(), X, y, cv=folds(y, 4, 0), method="predict_proba")
    assert run.cv_accuracy == np.mean(chances.argmax(axis=1) == y)
    assert run.validation.scores.log_loss == pytest.approx(metrics.log_loss(y, chances), abs=1e-6)


def test_c_is_chosen_on_the_training_rows_alone():
    X, y = untidy()
    run = linclass.train(as_table(X, y), choose_C=True, holdout=0.25)
    rows = run.prepared.training.rows
    splits = folds(y[rows], 5, 0)
    sizes = [len(test) for _, test in splits]
    scores = [
        cross_val_score(pipeline(C), X[rows], y[rows], cv=splits, scoring="neg_log_loss")
        for C in CANDIDATES
    ]
    losses = -np.average(scores, axis=1, weights=sizes)
    np.testing.assert_allclose(run.training.choice.losses, losses, atol=1e-5)
    assert CANDIDATES[losses.argmin()] == run.C


@pytest.mark.parametrize("choose", [False, True])
def test_shuffled_labels_and_noise_stay_at_chance(choose):
    found = []
    for seed in range(1 if choose else 4):
        random = np.random.default_rng(seed)
        table = as_table(random.normal(size=(160, 100)), random.permutation(np.arange(160) % 2))
        found.append(linclass.train(table, cv=3 if choose else 5, choose_C=choose, label="y"))
    assert np.mean([run.cv_accuracy for run in found]) == pytest.approx(0.5, abs=0.08)
    assert choose or min(run.train_accuracy for run in found) > 0.9


def test_a_class_with_one_row_is_learned_but_not_tested():
    X, y = untidy(60)
    y[7] = 2
    run = linclass.train(as_table(X, y), cv=5)
    assert run.validation.scores.rows == 59
    assert np.isfinite(run.validation.scores.log_loss)
    (note,) = [note for note in run.notes if note.kind == "lone-class"]
    assert "cannot be both learned and tested" in note.message


def test_a_weight_column_counts_as_repeated_rows():
    X, y = untidy(80)
    X, counts = np.nan_to_num(X), np.arange(80) % 3 + 1
    settings = {"holdout": 0, "standardize": False}
    weighted = linclass.train(
        as_table(np.column_stack([X, counts]), y),
        weight_column="x4",
        weights_are="counts",
        **settings,
    )
    repeated = linclass.train(as_table(X.repeat(counts, axis=0), y.repeat(counts)), **settings)
    np.testing.assert_allclose(weighted.coef, repeated.coef, rtol=1e-5)
    assert weighted.train_accuracy == pytest.approx(repeated.train_accuracy)


@pytest.mark.parametrize("model", ["logistic", "softmax", "ovr"])
def test_the_threshold_is_on_the_positive_probability(model):
    table = as_table(*untidy())
    run = linclass.train(
        table, model=model, threshold=0.55, solver="gd", start=1, tol=0, max_iter=30
    )
    assert run.predict(table) == [str(int(p > 0.55)) for p in run.predict_proba(table)[:, 1]]
    assert 0 < run.predict(table).count("1") < np.sum(run.predict_proba(table)[:, 1] > 0.5)


def test_the_equation_keeps_enough_digits_far_from_zero():
    table = as_table(20240101 + np.arange(8)[:, None], [0, 0, 1, 0, 1, 0, 1, 1])
    words = (
        str(describe.equation(linclass.train(table, C=np.inf, holdout=0))).replace("·", " ").split()
    )
    assert -float(words[1]) / float(words[3]) == pytest.approx(20240104.5, abs=0.01)


def test_an_equation_too_long_to_read_is_left_out():
    rows = "".join(f"{x},{y}\n" for x, y in enumerate("aababbab"))
    for name, is_shown in [("age", True), ("age at the last visit", False)]:
        run = linclass.train(f"{name},ill\n{rows}", terms=f"spline(`{name}`, 3)", holdout=0)
        assert (describe.equation(run) is not None) == is_shown


@pytest.mark.parametrize("example", PRINTED)
def test_the_tutorial_runs_give_the_printed_weights(example):
    run = linclass.train(example=example)
    assert_as_printed(example, np.vstack([run.intercept, run.coef.T]))


@pytest.mark.filterwarnings("error")
def test_the_small_examples_train_without_warnings():
    small = [name for name, it in examples().items() if not it.served_file and name not in PRINTED]
    accuracies = {name: linclass.train(example=name).train_accuracy for name in small}
    assert accuracies.pop("xor") < 0.6
    assert min(accuracies.values()) > 0.8
    assert linclass.train(example="xor", degree=2).holdout_accuracy > 0.9


def test_curves_on_real_data_give_the_published_answer():
    path = outside_table("ex2data2.txt")
    run = linclass.train(path, degree=6, standardize=False, holdout=0)
    assert run.train_accuracy == 98 / 118
    objective = run.training_scores.log_loss + np.square(run.coef).sum() / (2 * 118)
    assert objective == pytest.approx(0.529003, abs=1e-6)


def test_history_is_bounded_and_keeps_both_ends_whole():
    history = History(most_steps=100)
    for iteration in range(5001):
        history.add(Step(iteration, np.zeros((1, 1)), np.zeros(1), 0.0))
        assert len(history.steps) <= 100
    kept = [step.iteration for step in history.steps]
    assert kept[:25] + kept[-25:] == [*range(25), *range(4976, 5001)]
    assert max(np.diff(kept)) <= 512
    assert history.at(2500).iteration < 2500 < history.at(2500, later=True).iteration


def test_the_loss_curve_is_bounded_and_reaches_the_end():
    curve = linclass.train(example="blobs", tol=0, max_iter=3000).training.curve
    assert 200 < len(curve.iterations) == len(curve.holdout) <= 601
    assert (curve.iterations[0], curve.iterations[-1]) == (0, 3000)
    assert curve.training[0] == pytest.approx(np.log(3))


@pytest.mark.filterwarnings("ignore:.*(short of the optimum|too large)")
@pytest.mark.parametrize(("rate", "advice"), [(0.01, "Run longer"), (40, "Try a rate of 4")])
def test_a_descent_that_stops_short_gets_the_advice_that_fits(rate, advice):
    run = linclass.train(example="blobs", learning_rate=rate)
    assert [list(note.fixes) for note in run.fit_notes] == [[advice]]


@pytest.mark.parametrize("solver", ["newton", "lbfgs"])
@pytest.mark.parametrize("classes", [2, 3])
def test_without_a_penalty_levels_get_the_weights_that_a_vanishing_one_gives(solver, classes):
    random = np.random.default_rng(3)
    table = "x,site,shift,y\n" + "".join(
        f"{random.normal():.3f},s{random.integers(7)},t{row % 3},k{random.integers(classes)}\n"
        for row in range(400)
    )
    free, weak = (linclass.train(table, label="y", C=C, solver=solver) for C in (np.inf, 1e4))
    np.testing.assert_allclose(free.coef, weak.coef, atol=2e-3)
    np.testing.assert_allclose(free.intercept, weak.intercept, atol=2e-3)
