"""A row's prediction depends on that row and the model alone."""

import random
from datetime import date

import numpy as np
import pandas as pd
import pytest

import linclass
from linclass import Model

TRAINED = {
    "thousands": lambda at: f"{1003 + 97 * at:,}" + ".00" * (at % 2),
    "points": lambda at: f"{at / 4}",
    "commas": lambda at: f"{at / 4}".replace(".", ","),
    "kilograms": lambda at: f"{50 + at} kg",
    "percents": lambda at: f"{2 * at}%",
    "fractions": lambda at: f"{at / 50}",
    "ages": lambda at: "999" if at % 20 == 0 else f"{20 + at}",
    "ones": lambda at: f"{at % 3 % 2}",
    "durations": lambda at: f"0:{at + 10}:30",
    "months": lambda at: f"{1 + at % 12}/{1 + at % 28}/{45 + at}",
    "days": lambda at: f"{1 + at % 28}.{1 + at % 12}.2020",
    "iso": lambda at: f"2020-{1 + at % 12:02}-15",
    "counted": lambda at: f"{43_831 + at}",
    "codes": lambda at: ["1.5", "1500", "7", "2,5", "5 kg"][at % 5],
    "padded": lambda at: ["07", "08", "23"][at % 3],
    "literal": lambda at: ["1.1", "1.10", "NA"][at % 3],
    "answers": lambda at: ["yes", "no", "no"][at % 3],
    "ticks": lambda at: ["x", "", ""][at % 3],
}
CELLS = [
    *("8,500", "12,50", "1.500", "1.5", "2,5", "1.234,5", "1,234.5", "1 500", "7", "007", "1.10"),
    *("0.12", "0", "1", "45", "999", "-99", "12%", "0,5%", "900%", "12345678901234567"),
    *("5 kg", "700 g", "$5", "1,500 €", "<1.5", ">2,500", "<5 kg", "0:20:30", "99:99:99"),
    *("1/2/2020", "13/1/2020", "1/13/2020", "05/06/45", "05/06/20", "2020-03-04", "43840"),
    *("20200131", "TRUE", "no", "x", "NA", "", "#N/A", "oops"),
]


def text_of(names, rows, separator):
    lines = [names, *([f'"{cell}"' for cell in row] for row in rows)]
    return "\n".join(map(separator.join, lines))


@pytest.fixture(scope="module")
def model():
    rows = [[*(cell(at) for cell in TRAINED.values()), "ab"[at % 7 % 2]] for at in range(45)]
    run = linclass.train(
        text_of([*TRAINED, "y"], rows, "\t"),
        label="y",
        features=list(TRAINED),
        dates=["counted"],
        categorical=["codes", "literal"],
        literal=["literal"],
        holdout=0,
    )
    return Model.from_text(run.model.to_text())


def answers(model, rows, separator, settings):
    """Each row's values, logit and flags."""
    names = list(TRAINED)
    source = text_of(names, rows, separator) if separator else pd.DataFrame(rows, columns=names)
    found = model.predictions(source, **settings)
    values, flags = model.spec.read(found.table)
    on_cells = [it for it in flags.found if hasattr(it, "column")]
    kinds = [{(it.column, it.kind) for it in on_cells if at in it.rows} for at in range(len(rows))]
    return values, found.logits, kinds


@pytest.mark.parametrize("seed", range(16))
def test_rows_predicted_one_at_a_time_give_what_they_give_together(model, seed):
    chance = random.Random(seed)
    separator = [",", ";", "\t", None][seed % 4]
    chosen = [{"decimal": ",", "date_order": "month"}, {"decimal": "."}]
    settings = [{}, {}, *chosen][seed // 4]
    # A column draws on a few spellings, so that any of them may be the majority.
    pools = [[cell(chance.randrange(45)), *chance.sample(CELLS, 3)] for cell in TRAINED.values()]
    rows = [[chance.choice(pool) for pool in pools] for _ in range(chance.choice([3, 10, 80]))]
    values, logits, kinds = answers(model, rows, separator, settings)
    for at, row in enumerate(rows[:10]):
        alone = answers(model, [row], separator, settings)
        np.testing.assert_array_equal(alone[0][0], values[at], err_msg=str(row))
        np.testing.assert_allclose(alone[1][0], logits[at], rtol=1e-9)
        assert alone[2][0] == kinds[at]


def day(*when):
    return (date(*when) - date(1970, 1, 1)).days


@pytest.mark.parametrize(
    ("name", "cells", "settings", "values", "flag"),
    [
        ("thousands", ["8,500", "12,50"], {}, [8500, 12.5], "other-mark"),
        ("thousands", ["8,500", "12,50"], {"decimal": "."}, [8500, np.nan], "stray-word"),
        ("commas", ["8,500", "2.5"], {}, [8.5, 2.5], "other-mark"),
        ("points", ["5", "6 kg"], {}, [5, 6], "unit"),
        ("kilograms", ["60", "700 g"], {}, [60, np.nan], "stray-word"),
        ("percents", ["45", "0.5"], {}, [45, 50], "rescaled"),
        ("months", ["2/1/60", "13/1/60"], {}, [day(1960, 2, 1), day(1960, 1, 13)], "other-order"),
        ("iso", ["20200131", "5"], {}, [day(2020, 1, 31), np.nan], "stray-word"),
    ],
)
def test_the_odd_row_is_flagged_and_the_other_is_not(model, name, cells, settings, values, flag):
    rows = [[cell if it == name else make(1) for it, make in TRAINED.items()] for cell in cells]
    found, _, kinds = answers(model, rows, "\t", settings)
    np.testing.assert_array_equal(found[:, list(TRAINED).index(name)], values)
    assert [(name, flag) in it for it in kinds] == [False, True]
