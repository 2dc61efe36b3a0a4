"""From CSV text to a table of estimates, against pandas with statsmodels, natively."""

import io
import warnings
from functools import partial

import numpy as np
import pandas as pd
import statsmodels.api as sm

import linclass
from linclass.analyses.estimates import estimates_section
from tests.benchmarks.fit import duration, print_table, times_faster
from tests.benchmarks.fit_jobs import timed
from tests.benchmarks.large_tables import study

ROUNDS, PATIENCE = 3, 8
TABLES = {
    "20 numbers": ((10_000, 100_000), {"numbers": 20}),
    "20 numbers, three classes": ((10_000, 100_000), {"numbers": 20, "classes": 3}),
    "400 numbers": ((3000, 30_000), {"numbers": 400}),
    "5 numbers, 40 levels": ((10_000, 100_000), {"numbers": 5, "levels": 40}),
    "5 numbers, 400 levels": ((20_000,), {"numbers": 5, "levels": 400}),
}


def ours(text):
    found = linclass.stats(text, label="y", group="")
    estimates_section(found)
    return found.coef, found.inference.coefficients.std_errors


def theirs(text):
    frame = pd.read_csv(io.StringIO(text))
    y = frame.pop("y")
    X = sm.add_constant(pd.get_dummies(frame, drop_first=True, dtype=float))
    fit = (sm.Logit if y.max() == 1 else sm.MNLogit)(y, X).fit(disp=0)
    fit.conf_int(), fit.pvalues
    return np.atleast_2d(fit.params.T), np.atleast_2d(fit.bse.T)


def race(text):
    our_seconds, their_seconds = [], []
    while len(our_seconds) < ROUNDS and sum(our_seconds + their_seconds) < PATIENCE:
        seconds, (coef, errors) = timed(partial(ours, text))
        our_seconds.append(seconds)
        seconds, (their_coef, their_errors) = timed(partial(theirs, text))
        their_seconds.append(seconds)
    gap = np.maximum(abs(coef - their_coef), abs(errors - their_errors)) / their_errors
    return [
        duration(min(our_seconds)),
        duration(min(their_seconds)),
        times_faster(our_seconds, their_seconds),
        f"{gap.max():.0e}",
    ]


def main():
    warnings.simplefilter("ignore")
    race(study(100, 2))  # This pays for the imports.
    print_table(
        ["Table", "Rows", "linclass", "pandas and statsmodels", "Times faster", "Largest gap / SE"],
        [
            [name, f"{rows:,}", *race(study(rows, **shape))]
            for name, (lengths, shape) in TABLES.items()
            for rows in lengths
        ],
    )
