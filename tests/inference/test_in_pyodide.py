"""At 120,000 rows, products of counts pass 2**31, which the browser's NumPy wraps silently."""

import io
from dataclasses import asdict

import numpy as np
import pytest

import linclass
from linclass.guess.leakage import gives_label_away
from linclass.scoring.curves import ranking_curves
from linclass.scoring.metrics import score
from tests.benchmarks.large_tables import study
from tests.inference.cases import infer
from tests.scoring.rows import cases, folds, holdout_split

ROWS = 120_000


def splits(y):
    by_row = [holdout_split(y, 0.2, 2**31 - 1), *folds(y, 3, 7)]
    groups = np.arange(len(y)) // 4
    by_group = [holdout_split(y, 0.2, 1, groups), *folds(y, 3, 7, groups)]
    counted = [cases(y[:50], np.full(50, count)).holdout(0.2, 1)[1] for count in (7.0, 3e9)]
    tested = [test.tolist() for _, test in [*by_row, *by_group]]
    return [*tested, *([test.size, *test.counts.tolist()] for test in counted)]


def summary(fit):
    estimates = [[asdict(term) for term in terms] for terms in fit.estimates]
    return {
        "estimates": estimates,
        "unbounded": fit.unbounded,
        "log_likelihood": fit.log_likelihood,
    }


def clustered(X, y):
    fit = infer(X[:3000], y[:3000], firth=True, groups=np.arange(3000) // 150, profile=True)
    return [[it.std_error, it.estimate_low, it.p_value] for it in fit.estimates[0]]


def answers():
    """Three classes, with a category kept as codes and a level that lacks a class."""
    found = linclass.stats(study(2000, 3, 30, 3, rarity=3), label="y", group="")
    assert found.unbounded
    return [
        [it.statistic for it in found.tests],
        [it.std_error or 0 for it in found.effects],
        [it.auc.low for it in found.scores.against_rest],
        [it.cooks_distance for it in found.diagnostics.influential],
    ]


def measure():
    """Runs inside Pyodide."""
    data = np.load("data.npz")
    X, y, three = data["X"], data["y"].astype(np.intp), data["three"].astype(np.intp)
    logs = data["log_probabilities"]
    flagged = np.c_[X, (np.arange(ROWS) % 1000 == 0) & (y == 1)]
    fits = {"two": infer(X, y), "three": infer(X, three), "flagged": infer(flagged, y)}
    return {
        "integer_bits": 8 * np.arange(1).itemsize,
        "scores": asdict(score(y, logs.argmax(axis=1), 2, logs[np.arange(ROWS), y])),
        "curves": asdict(ranking_curves(y == 1, logs[:, 1].round(2))),
        "splits": splits(three),
        "giveaways": [gives_label_away(values, False, y) for values in (X[:, 0], X[:, 0] + 99 * y)],
        "firth": [term.estimate for term in infer(X[:, 3:], y, firth=True).estimates[0]],
        "clustered": clustered(X, y),
        "answers": answers(),
        "fits": {name: summary(fit) for name, fit in fits.items()},
    }


@pytest.fixture(scope="module")
def data():
    random = np.random.default_rng(0)
    X = np.c_[random.normal(size=(ROWS, 3)) * [1, 1000, 0.01], random.integers(0, 2, ROWS)]
    scores = X @ [[0, 1, 0.5], [0, 1e-5, -1e-3], [0, -30, 0], [0, 0.1, 0.3]]
    noisy = scores + random.gumbel(size=scores.shape)
    return {
        "X": X,
        "y": noisy[:, :2].argmax(axis=1),
        "three": noisy.argmax(axis=1),
        "log_probabilities": scores[:, :2] - np.logaddexp(0, scores[:, 1:2]),
    }


@pytest.fixture(scope="module")
def ours(data, in_pyodide):
    archive = io.BytesIO()
    np.savez(archive, **data)
    in_pyodide.write("data.npz", archive.getvalue())
    measured = in_pyodide.call("tests.inference.test_in_pyodide", "measure")
    assert measured["integer_bits"] == 32
    return measured


def test_scores_agree_with_scikit_learn(data, ours):
    # The oracles are imported late, because Pyodide imports this module too.
    from sklearn import metrics

    y, logs = data["y"], data["log_probabilities"]
    predicted, ranks = logs.argmax(axis=1), logs[:, 1].round(2)
    assert ours["scores"]["confusion"] == metrics.confusion_matrix(y, predicted).tolist()
    expected = {
        "accuracy": metrics.accuracy_score(y, predicted),
        "balanced_accuracy": metrics.balanced_accuracy_score(y, predicted),
        "log_loss": metrics.log_loss(y, np.exp(logs)),
        "f1": metrics.f1_score(y, predicted),
        "auc": metrics.roc_auc_score(y, ranks),
        "average_precision": metrics.average_precision_score(y, ranks),
    }
    found = ours["scores"] | ours["scores"]["by_class"][1] | ours["curves"]
    assert {name: found[name] for name in expected} == pytest.approx(expected, rel=1e-10)


def test_splits_and_giveaways_are_the_same_as_natively(data, ours):
    assert ours["splits"] == splits(data["three"])
    assert ours["giveaways"] == [False, True]


@pytest.mark.parametrize("name", ["two", "three", "flagged"])
def test_statistics_agree_with_statsmodels(data, ours, name):
    import statsmodels.api as sm

    X, y, fit = data["X"], data["three" if name == "three" else "y"], ours["fits"][name]
    assert fit["unbounded"] == ([[1, 5]] if name == "flagged" else [])
    if name == "flagged":
        unflagged = (np.arange(ROWS) % 1000 != 0) | (y == 0)
        X, y = X[unflagged], y[unflagged]
    theirs = sm.MNLogit(y, sm.add_constant(X)).fit(disp=0, tol=1e-10)
    assert fit["log_likelihood"] == pytest.approx(theirs.llf, rel=1e-11)
    expected = {"estimate": theirs.params, "std_error": theirs.bse, "p_value": theirs.pvalues}
    for field, values in expected.items():
        found = [[term[field] for term in terms[:5]] for terms in fit["estimates"]]
        np.testing.assert_allclose(found, values.T, rtol=1e-6, atol=1e-300)


def test_clustered_profiles_are_the_same_as_natively(data, ours):
    np.testing.assert_allclose(ours["clustered"], clustered(data["X"], data["y"]), rtol=1e-6)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_what_is_built_on_a_fit_is_the_same_as_natively(ours):
    for found, expected in zip(ours["answers"], answers(), strict=True):
        assert found == pytest.approx(expected, rel=1e-6)


def test_firth_adds_half_a_row_to_each_cell(data, ours):
    cells = np.bincount(2 * data["X"][:, 3].astype(int) + data["y"]).reshape(2, 2) + 0.5
    log_odds = np.log(cells[:, 1] / cells[:, 0])
    assert ours["firth"] == pytest.approx([log_odds[0], log_odds[1] - log_odds[0]], abs=1e-10)
