"""The measurements of the fitting benchmark. The same code runs natively and inside Pyodide."""

import platform
import sys
import time
import tracemalloc
import warnings
from functools import cache

import numpy as np
import sklearn
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier
from threadpoolctl import threadpool_limits

from linclass.core.matrix import Matrix, Numbers
from linclass.fit import LinearClassifier
from tests.fit.cases import example, mixed_scales, objective, with_categories

ROUNDS = 3
# Other programs on the machine do not count in CPU time, which the browser cannot measure.
clock = time.perf_counter if sys.platform == "emscripten" else time.process_time
digits = cache(lambda: example("digits.csv.gz"))
# Solvers that take minutes in the browser are left out: newton-cholesky on the wide tables, the
# other two on the table of mixed scales, and sag and saga on everything.
ITERATIVE = ("lbfgs", "newton-cg")
JOBS = {
    "Digits, 5,000 x 400, softmax": (digits, "softmax", ITERATIVE),
    "Digits, one-vs-rest": (digits, "ovr", ITERATIVE),
    "100,000 x 20, two classes": (
        lambda: mixed_scales(100_000, 20, 2),
        "logistic",
        ("newton-cholesky",),
    ),
    "100,000 x 5 and 1,000 levels": (
        lambda: with_categories(100_000, [1000], numbers=5),
        "logistic",
        ITERATIVE,
    ),
    "20,000 x 5 and 1,000 levels, ten classes": (
        lambda: with_categories(20_000, [1000], classes=10, numbers=5),
        "softmax",
        ITERATIVE,
    ),
    "Raw wine, 178 x 13": (lambda: example("wine.csv"), "softmax", ("newton-cholesky", *ITERATIVE)),
}


def measure(names):
    with threadpool_limits(1):
        return {"versions": versions(), "jobs": {name: race(*JOBS[name]) for name in names}}


def versions():
    return (
        f"Python {platform.python_version()}, NumPy {np.__version__}, "
        f"scikit-learn {sklearn.__version__}"
    )


def race(load, model, solvers):
    X, y = load()
    plain = one_hot(X) if isinstance(X, Matrix) else X

    def ours():
        return LinearClassifier(model).fit(X, y)

    def theirs(solver):
        rival = LogisticRegression(solver=solver, max_iter=300)
        with warnings.catch_warnings():
            warnings.simplefilter("error", ConvergenceWarning)
            try:
                return (OneVsRestClassifier(rival) if model == "ovr" else rival).fit(plain, y)
            except ConvergenceWarning:
                return None

    trials = [(*timed(lambda solver=solver: theirs(solver)), solver) for solver in solvers]
    first, rival, solver = min((it for it in trials if it[1]), key=lambda it: it[0])
    our_seconds, their_seconds = [best_time(ours)], [first]
    for _ in range(ROUNDS - 1):
        their_seconds.append(best_time(lambda: theirs(solver)))
        our_seconds.append(best_time(ours))
    return {
        "solver": solver,
        "ours": {"seconds": our_seconds, "objective": reached(ours(), model, plain, y)},
        "theirs": {"seconds": their_seconds, "objective": reached(rival, model, plain, y)},
    }


def one_hot(X):
    def of(block):
        if isinstance(block, Numbers):
            return sparse.csr_matrix(block.values)
        cells = np.ones(len(X)), (np.arange(len(X)), block.codes)
        return sparse.csr_matrix(cells, shape=(len(X), len(block.columns)))

    return sparse.hstack([of(block) for block in X.blocks], format="csr")


def reached(fitted, model, X, y):
    parts = getattr(fitted, "estimators_", [fitted])
    coef = np.vstack([part.coef_ for part in parts])
    intercept = np.hstack([part.intercept_ for part in parts])
    return objective(model, coef, intercept, X, y)


def timed(work):
    start = clock()
    result = work()
    return clock() - start, result


def best_time(work):
    """The best of ten runs, or of as many as start within a third of a second."""
    times = []
    while len(times) < 10 and sum(times) < 1 / 3:
        times.append(timed(work)[0])
    return min(times)


def peak_bytes(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
