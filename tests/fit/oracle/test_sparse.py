"""A sparse matrix stays sparse, and gives the weights that its dense form would."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn.compose import make_column_transformer
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

from linclass.core import matrix
from linclass.core.messages import InputError
from linclass.fit import LinearClassifier
from linclass.fit.solvers import design_matrix as columns
from linclass.fit.solvers.speedups import blocked_sgd
from tests.benchmarks.fit_jobs import one_hot
from tests.fit.cases import MODELS, documents, objective, optimality_violation, run, with_categories

with_and_without_intercept = pytest.mark.parametrize("fit_intercept", [True, False])


@pytest.fixture(autouse=True)
def large(monkeypatch):
    """Every table counts as large, and writing out columns that are mostly zero fails."""
    dense = matrix.Sparse.dense

    def if_filled(block):
        assert block.values.nnz > len(block) * len(block.columns) / 2
        return dense(block)

    monkeypatch.setattr(columns, "SMALL", 0)
    monkeypatch.setattr(matrix, "CELLS_AT_A_TIME", 500)
    monkeypatch.setattr(matrix.Sparse, "dense", if_filled)


def table(rows=400, width=40, classes=3, mixed=True):
    """With an empty column. Mixed, it has columns in all units and one that is far from zero."""
    random = np.random.default_rng(0)
    X = random.normal(1, 1, (rows, width)) * (random.random((rows, width)) < 0.15)
    X[:, 3], X[:, 5] = 0, random.normal(size=rows)
    logits = X @ random.normal(size=(width, classes)) / 2
    if mixed:
        X[:, 5] += 2000
        X[:, 10:] *= np.logspace(-3, 4, width - 10)
    return X, (logits + random.gumbel(size=logits.shape)).argmax(axis=1)


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("solver", ["lbfgs", "newton"])
@pytest.mark.parametrize(
    "penalty", [{}, {"l1_ratio": 0.5}, {"l1_ratio": 1}, {"C": np.inf}], ids=str
)
def test_it_reaches_the_optimum(model, solver, penalty):
    X, y = table(900, classes=2 if model == "logistic" else 3)
    fitted = LinearClassifier(model, solver, **penalty).fit(sparse.csr_array(X), y)
    assert fitted.converged_
    assert optimality_violation(fitted, X, y) < 1e-6
    assert not fitted.coef_[:, 3].any()


@with_and_without_intercept
@pytest.mark.parametrize("shape", [(400, 40), (40, 300)], ids=str)
@pytest.mark.parametrize("model", ["softmax", "hinge"])
@pytest.mark.parametrize("l1_ratio", [0, 0.5])
def test_row_weights_give_the_dense_fit(model, l1_ratio, shape, fit_intercept):
    X, y = table(*shape, mixed=False)
    X[:, 10] *= 1000
    weights = np.random.default_rng(0).uniform(-0.5, 2, len(y)).clip(0)
    classifier = LinearClassifier(model, l1_ratio=l1_ratio, fit_intercept=fit_intercept)
    expected = classifier.fit(X, y, weights).coef_
    assert_allclose(classifier.fit(sparse.csr_array(X), y, weights).coef_, expected, atol=1e-4)
    assert classifier.converged_


@with_and_without_intercept
@pytest.mark.parametrize(
    "settings",
    [
        {"solver": "gd"},
        {"solver": "sgd"},
        {"solver": "momentum", "batch_size": 50},
        {"solver": "adam"},
        {"model": "perceptron"},
    ],
    ids=str,
)
def test_descent_takes_the_dense_steps(monkeypatch, settings, fit_intercept):
    X, y = table(mixed=False)
    classifier = LinearClassifier(max_iter=2, start=0.1, fit_intercept=fit_intercept, **settings)
    expected = run(classifier, X, y)[-1]
    monkeypatch.setattr(blocked_sgd, "FEWEST_ROWS", 0)
    last = run(classifier, sparse.csr_array(X), y)[-1]
    assert_allclose(last.coef, expected.coef, atol=1e-10)
    assert_allclose(last.intercept, expected.intercept, atol=1e-10)
    assert last.intercept.any() == fit_intercept


def test_descent_stops_where_it_would_on_the_dense_form():
    X, y = table(mixed=False)
    classifier = LinearClassifier(solver="gd", learning_rate=0.5, tol=1e-2)
    assert classifier.fit(sparse.csr_array(X), y).n_iter_ == classifier.fit(X, y).n_iter_


def test_a_stream_of_sparse_chunks():
    X, y = table(mixed=False)
    ours, expected = LinearClassifier(), LinearClassifier()
    for rows in np.split(np.arange(len(y)), 2):
        ours.partial_fit(sparse.coo_array(X[rows]), y[rows], [0, 1, 2])
        expected.partial_fit(X[rows], y[rows], [0, 1, 2])
    assert_allclose(ours.coef_, expected.coef_, atol=1e-10)


def test_separation_is_found():
    X, y = table(900, classes=2, mixed=False)
    y[X[:, 0] != 0], X[:, 0] = 1, np.abs(X[:, 0])
    assert run(LinearClassifier(C=np.inf), sparse.csr_array(X), y)[-1].unbounded


def test_a_rare_column_that_overshoots_comes_back():
    codes, y = with_categories(30_000, [2000, 300, 20], numbers=2, nested=True)
    last, expected = (run(LinearClassifier(C=np.inf), X, y)[-1] for X in (one_hot(codes), codes))
    assert last.unbounded
    assert last.loss == pytest.approx(expected.loss, abs=1e-8)


@pytest.mark.parametrize("form", ["csr", "csc", "coo", "lil", "dok", "bsr"])
@pytest.mark.parametrize(("kind", "dtype"), [("matrix", np.float32), ("array", bool)])
def test_every_format_fits_and_predicts(form, kind, dtype):
    X, y = table(100, mixed=False)
    X = X.astype(dtype)
    given = getattr(sparse, f"{form}_{kind}")(X)
    expected = LinearClassifier().fit(X, y).predict_proba(X)
    assert_allclose(LinearClassifier().fit(given, y).predict_proba(given), expected, atol=1e-6)


def test_a_data_frame_of_sparse_columns():
    levels = np.random.default_rng(0).choice(list("abcdefgh"), 200)
    X, y = pd.get_dummies(levels, sparse=True), levels < "c"
    fitted = LinearClassifier().fit(X, y)
    assert list(fitted.feature_names_in_) == list("abcdefgh")
    assert_allclose(fitted.coef_, LinearClassifier().fit(X.to_numpy(float), y).coef_, atol=1e-6)
    with pytest.raises(InputError, match="NaN"):
        fitted.predict(X.astype(float).replace(0, np.nan).astype(pd.SparseDtype(float, np.nan)))


@pytest.mark.parametrize("dtype", [int, float])
@pytest.mark.parametrize("model", ["auto", "hinge"])
def test_read_only_unsorted_and_repeated_cells(model, dtype):
    """joblib hands large arrays to its workers read-only."""
    rows, words, y = documents(150, 400, length=20)
    parts = np.ones(len(rows), dtype), words.astype(np.int32), rows.searchsorted(range(151))
    X = sparse.csr_matrix(parts)
    for array in (X.data, X.indices, X.indptr):
        array.flags.writeable = False
    expected = LinearClassifier(model).fit(X.toarray(), y).coef_
    assert_allclose(LinearClassifier(model).fit(X, y).coef_, expected, atol=1e-4)


def test_a_matrix_of_zeros_predicts_the_shares():
    X = sparse.csr_array((4, 3))
    assert_allclose(LinearClassifier().fit(X, [0, 1, 1, 1]).predict_proba(X), [[0.25, 0.75]] * 4)


@pytest.mark.parametrize(
    ("X", "cause"),
    [
        ([[0, 0, 0], [0, 1, np.inf]], r"X\[1, 2\] is NaN or infinite"),
        ([[1j], [0]], "Complex"),
        (np.zeros((2, 0)), "0 feature"),
    ],
)
def test_bad_cells_are_named(X, cause):
    with pytest.raises(InputError, match=cause):
        LinearClassifier().fit(sparse.csc_array(np.array(X)), [0, 1])


def assert_ends_nearer_than_logistic_regression(encoder, rows, y):
    X = encoder.fit_transform(rows)
    tracemalloc.start()
    ours = LinearClassifier().fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < X.shape[0] * X.shape[1] * 8 / 10
    theirs, best = (
        LogisticRegression(solver="newton-cg", tol=tol).fit(X, y) for tol in (1e-4, 1e-10)
    )
    values = [objective(ours.model_, it.coef_, it.intercept_, X, y) for it in (ours, theirs)]
    assert values[0] <= values[1] * (1 + 1e-6)
    pipeline = make_pipeline(encoder, LinearClassifier(tol=1e-8)).fit(rows, y)
    assert_allclose(pipeline[-1].coef_, best.coef_, atol=1e-5)
    assert_array_equal(pipeline.predict(rows), best.predict(X))
    return X


def test_after_a_vectoriser_with_fifty_thousand_terms():
    rows, words, y = documents(1200, 50_000, classes=3, length=45)
    texts = np.split(words, np.flatnonzero(np.diff(rows)) + 1)
    texts = [" ".join(f"w{word}" for word in text) for text in texts]
    X = assert_ends_nearer_than_logistic_regression(TfidfVectorizer(ngram_range=(1, 2)), texts, y)
    assert X.shape[1] > 50_000


def test_after_an_encoder_beside_numbers():
    random = np.random.default_rng(0)
    rows = np.column_stack([random.integers([3, 40, 3000], size=(3000, 3)), random.random(3000)])
    y = (np.sin(rows).sum(axis=1) + random.logistic(size=3000) > 1).astype(int)
    encoder = make_column_transformer((OneHotEncoder(), [0, 1, 2]), remainder="passthrough")
    assert_ends_nearer_than_logistic_regression(encoder, rows, y)
