"""The measurements of the fitting benchmark. The same code runs natively and inside Pyodide."""

import platform
import time
import tracemalloc
import warnings
from itertools import pairwise

import numpy as np
import sklearn
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier
from threadpoolctl import threadpool_limits

from linclass.fit import LinearClassifier
from tests.fit.cases import example, mixed_scales, objective

# newton-cholesky takes minutes on the digits in the browser, and sag and saga on everything.
ITERATIVE = ("lbfgs", "newton-cg")
JOBS = {
    "Digits, 5,000 x 400, softmax": (lambda: example("digits.csv.gz"), "softmax", ITERATIVE),
    "Digits, one-vs-rest": (lambda: example("digits.csv.gz"), "ovr", ITERATIVE),
    "100,000 x 20, two classes": (
        lambda: mixed_scales(100_000, 20, 2),
        "logistic",
        ("newton-cholesky", *ITERATIVE),
    ),
    "Raw wine, 178 x 13": (lambda: example("wine.csv"), "softmax", ("newton-cholesky", *ITERATIVE)),
}
SCALING = [(100_000, 20, 2), (2_000, 200, 5)]


def measure():
    with threadpool_limits(1):
        return {
            "versions": f"Python {platform.python_version()}, NumPy {np.__version__}, "
            f"scikit-learn {sklearn.__version__}",
            "jobs": {name: race(*job) for name, job in JOBS.items()},
            "scaling": [scaling(*shape) for shape in SCALING],
        }


def race(load, model, solvers):
    X, y = load()
    seconds, ours = best_time(lambda: LinearClassifier(model).fit(X, y))
    rivals = [rival(X, y, model, solver) for solver in solvers]
    return {
        "seconds": seconds,
        "objective": objective(model, ours.coef_, ours.intercept_, X, y),
        "rival": min((run for run in rivals if run["converged"]), key=lambda run: run["seconds"]),
        "memory": peak_bytes(lambda: LinearClassifier(model).fit(X, y)) / X.nbytes,
        "longest_wait": min(longest_wait(LinearClassifier(model).steps(X, y)) for _ in range(2)),
    }


def rival(X, y, model, solver):
    theirs = LogisticRegression(solver=solver, max_iter=300)
    theirs = OneVsRestClassifier(theirs) if model == "ovr" else theirs
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        seconds, _ = best_time(lambda: theirs.fit(X, y))
    parts = theirs.estimators_ if model == "ovr" else [theirs]
    coef = np.vstack([part.coef_ for part in parts])
    intercept = np.hstack([part.intercept_ for part in parts])
    return {
        "solver": solver,
        "seconds": seconds,
        "objective": objective(model, coef, intercept, X, y),
        "converged": not any(issubclass(each.category, ConvergenceWarning) for each in caught),
    }


def scaling(rows, columns, classes):
    X, y = mixed_scales(10 * rows, columns, classes)
    few, _ = best_time(lambda: LinearClassifier().fit(X[:rows], y[:rows]))
    many, _ = best_time(lambda: LinearClassifier().fit(X, y))
    return {"shape": [rows, columns, classes], "few": few, "many": many}


def best_time(work):
    """The best of 30 runs, or of as many as start within three seconds."""
    times = []
    while len(times) < 30 and sum(times) < 3:
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    return min(times), result


def peak_bytes(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def longest_wait(steps):
    moments = [time.perf_counter()] + [time.perf_counter() for _ in steps]
    return max(later - earlier for earlier, later in pairwise(moments))
