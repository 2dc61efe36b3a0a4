"""The measurements of others.py. Both sides start from a table that has been read."""

import re
import sys
import warnings
from functools import partial

import numpy as np
from sklearn.linear_model import LogisticRegression, LogisticRegressionCV, SGDClassifier
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from threadpoolctl import threadpool_limits

from linclass import Settings
from linclass.core.jobs import complete
from linclass.experiment.run import running
from linclass.experiment.validation import CANDIDATES
from tests.benchmarks.fit_jobs import timed, versions
from tests.fit.cases import overlapping
from tests.reading import dataset_of

# A job gets up to three rounds, as long as it has not yet taken this many seconds.
ROUNDS, PATIENCE = 3, 5


def few_matter(rows, columns):
    random = np.random.default_rng(0)
    X = random.normal(size=(rows, columns))
    return X, (2 * X[:, :5].sum(axis=1) + random.logistic(size=rows) > 0).astype(int)


def descent(rows):
    same = {"learning_rate": "constant", "eta0": 0.01, "max_iter": 20, "tol": None}
    rival = SGDClassifier("log_loss", alpha=1 / rows, **same)
    settings = {"solver": "sgd", "learning_rate": 0.01, "max_iter": 20}
    return partial(overlapping, rows, 20, 2), settings, [rival]


def choice(rows, columns, l1_ratio):
    rival = LogisticRegressionCV(
        Cs=CANDIDATES,
        l1_ratios=[l1_ratio],
        solver="liblinear" if l1_ratio else "lbfgs",
        scoring="neg_log_loss",
    )
    return partial(few_matter, rows, columns), {"choose_C": True, "l1_ratio": l1_ratio}, [rival]


def folds(rows, classes, **settings):
    return partial(overlapping, rows, 20, classes), settings, [LogisticRegression()]


def degree_six(rows):
    rival = [PolynomialFeatures(6, include_bias=False), LogisticRegression(max_iter=1000)]
    return partial(overlapping, rows, 4, 2), {"degree": 6}, rival


JOBS = {
    "sgd, 20 passes, 10,000 x 20": descent(10_000),
    "sgd, 20 passes, 100,000 x 20": descent(100_000),
    "Choosing C under L1, 200 x 5,000": choice(200, 5000, 1.0),
    "Choosing C under L1, 2,000 x 200": choice(2000, 200, 1.0),
    "Choosing C, 10,000 x 20": choice(10_000, 20, 0.0),
    "Choosing C, 100,000 x 20": choice(100_000, 20, 0.0),
    "Five folds, 10,000 x 20, three classes": folds(10_000, 3, cv=5),
    "Five folds, 100,000 x 20, three classes": folds(100_000, 3, cv=5),
    "Degree 6, 2,000 x 4": degree_six(2000),
    "Degree 6, 20,000 x 4": degree_six(20_000),
}


def measure(names):
    if sys.platform == "emscripten":  # The tenfold tables would take minutes there.
        names = [name for name in names if not re.search("100,000|20,000", name)]
    with threadpool_limits(1), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return {"versions": versions(), "jobs": {name: race(*JOBS[name]) for name in names}}


def race(load, changes, rival):
    X, y = load()
    X = X.round(4)
    lines = (",".join(map(str, [*row, "abc"[k]])) for row, k in zip(X.tolist(), y, strict=True))
    header = ",".join([*(f"x{at}" for at in range(X.shape[1])), "label"])
    dataset = dataset_of("\n".join([header, *lines]))
    settings = Settings(**{"cv": 0} | changes)

    def ours():
        run = complete(running(dataset, settings))
        return run, run.cv_accuracy or run.holdout_accuracy

    def theirs(run):
        trained, tested = run.prepared.training.rows, run.prepared.test.rows
        pipeline = make_pipeline(StandardScaler(), *rival).fit(X[trained], y[trained])
        accuracy = np.mean(pipeline.predict(X[tested]) == y[tested])
        return cross_val_score(pipeline, X, y, cv=5).mean() if run.validation else accuracy

    found = {"ours": [], "theirs": []}
    while len(found["ours"]) < ROUNDS and sum(found["ours"] + found["theirs"]) < PATIENCE:
        seconds, (run, accuracy) = timed(ours)
        their_seconds, their_accuracy = timed(partial(theirs, run))
        found["ours"].append(seconds)
        found["theirs"].append(their_seconds)
    return {**found, "accuracies": [accuracy, their_accuracy]}
