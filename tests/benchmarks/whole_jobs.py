"""The measurements of the benchmark of whole jobs. The same code runs natively and in Pyodide.

Memory is what tracemalloc sees. It misses the buffers of pandas' parser, which favours pandas.
"""

import gc
import platform
import tempfile
import warnings
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import sklearn
from sklearn.compose import ColumnTransformer
from sklearn.exceptions import ConvergenceWarning
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from threadpoolctl import threadpool_limits

import linclass
from linclass.core.jobs import complete
from tests.benchmarks.fit_jobs import clock, peak_bytes
from tests.benchmarks.large_tables import many_levels, mixed_columns, number_columns

ROWS, REPEATS = 100_000, 4
SOLVERS = ("lbfgs", "newton-cholesky", "newton-cg")


def measure(names):
    with threadpool_limits(1), tempfile.TemporaryDirectory() as folder:
        return {
            "versions": f"Python {platform.python_version()}, NumPy {np.__version__}, "
            f"pandas {pd.__version__}, scikit-learn {sklearn.__version__}",
            "jobs": {name: JOBS[name](Path(folder, "table.csv")) for name in names},
        }


def training(make_table, clean, path):
    path.write_text(make_table(ROWS), "utf-8")
    solver = fastest_solver(path, clean)
    return race(lambda: our_training(path), lambda: their_training(path, clean, solver)[1], solver)


def our_training(path):
    run = linclass.train(path)
    assert run.converged
    assert (run.model.classes, run.rows_used) == (("no", "yes"), ROWS)
    return run.holdout_accuracy


def their_training(path, clean, solver):
    frame = clean(pd.read_csv(path))
    y = frame.pop("label") == "yes"
    numbers = list(frame.select_dtypes("number"))
    categories = [name for name in frame if name not in numbers]
    # Where no cell is blank, an analyst would not impute.
    filling = [SimpleImputer(strategy="median")] if frame[numbers].isna().any(axis=None) else []
    encoder = make_pipeline(*filling, StandardScaler())
    if categories:
        indicators = OneHotEncoder(handle_unknown="ignore")
        encoder = ColumnTransformer([("n", encoder, numbers), ("c", indicators, categories)])
    model = make_pipeline(encoder, LogisticRegression(solver=solver, max_iter=1000))
    X, held_X, y, held_y = train_test_split(frame, y, test_size=0.2, stratify=y, random_state=0)
    return model, model.fit(X, y).score(held_X, held_y)


def as_read(frame):
    return frame


def cleaned(frame):
    for name in ("income", "balance"):
        frame[name] = frame[name].str.replace("$", "").str.replace(",", "").astype(float)
    frame["rate"] = frame["rate"].str.rstrip("%").astype(float)
    joined = pd.to_datetime(frame["joined"], format="%Y-%m-%d")
    frame["joined"] = (joined - pd.Timestamp(0)).dt.days
    return frame.drop(columns=["id", "name"])


def fastest_solver(path, clean):
    seconds = {}
    their_training(path, clean, SOLVERS[0])  # This pays for the imports.
    for solver in SOLVERS:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            taken = timed(partial(their_training, path, clean, solver))[0]
        if not any(issubclass(each.category, ConvergenceWarning) for each in caught):
            seconds[solver] = taken
    return min(seconds, key=seconds.get)


def predicting(with_input, path):
    """linclass always writes the input's columns beside its answers. pandas may spare itself."""
    path.write_text(number_columns(ROWS), "utf-8")
    output, truth = path.with_name("predicted.csv"), pd.read_csv(path)["label"].to_numpy() == "yes"
    our_model = linclass.train(path).model
    their_model = their_training(path, as_read, "lbfgs")[0]

    def ours():
        predictions = our_model.predictions(path)
        with output.open("wb") as file:  # As `linclass predict` does.
            complete(predictions.writing_csv(file.write))
        return np.mean(predictions.class_indices == truth)

    def theirs():
        frame = pd.read_csv(path)
        chances = their_model.predict_proba(frame.drop(columns="label"))
        is_yes = chances[:, 1] > 0.5
        answers = (frame if with_input else frame[[]]).assign(
            predicted=np.where(is_yes, "yes", "no"), no=chances[:, 0], yes=chances[:, 1]
        )
        answers.to_csv(output, index=False)
        return np.mean(is_yes == truth)

    return race(ours, theirs, "lbfgs")


def race(ours, theirs, solver):
    """The two sides take turns, so that a busy moment slows both."""
    sides = {"ours": ours, "theirs": theirs}
    found = {side: {"accuracy": float(work()), "seconds": []} for side, work in sides.items()}
    for _ in range(REPEATS):
        for side, work in sides.items():
            found[side]["seconds"].append(timed(work)[0])
    for side, work in sides.items():
        found[side]["memory"] = peak_bytes(work)
    return found | {"solver": solver}


def timed(work):
    gc.collect()
    start = clock()
    result = work()
    return clock() - start, result


JOBS = {
    "15 mixed columns": partial(training, mixed_columns, cleaned),
    "20 numbers": partial(training, number_columns, as_read),
    "5 numbers, 1,000 levels": partial(training, many_levels, as_read),
    "predict, file to file": partial(predicting, True),
    "predict, pandas writing only the answers": partial(predicting, False),
}
