"""The estimate of a training's memory, against peaks that are measured."""

import tracemalloc

import numpy as np
import pytest

import linclass
from linclass.core.jobs import complete
from linclass.core.messages import InputError
from linclass.experiment.memory import needed_bytes
from linclass.experiment.run import running
from linclass.terms import size
from tests.reading import dataset_of


def table(rows, numbers, classes, levels=0):
    random = np.random.default_rng(0)
    columns = {f"x{at}": random.normal(size=rows).round(2) for at in range(numbers)}
    if levels:
        columns["kind"] = np.char.add("k", random.integers(levels, size=rows).astype(str))
    columns["label"] = np.char.add("c", random.integers(classes, size=rows).astype(str))
    lines = zip(*(column.astype(str).tolist() for column in columns.values()), strict=True)
    return "\n".join(map(",".join, [columns, *lines]))


@pytest.mark.parametrize(
    ("shape", "settings"),
    [
        ((20_000, 4, 60), {}),
        ((20_000, 6, 2), {"degree": 4}),
        ((15_000, 6, 2), {"degree": 4, "cv": 3}),
        ((20_000, 3, 30, 500), {}),
    ],
)
def test_the_estimate_is_above_the_peak_but_not_twice_it(shape, settings):
    text, chosen = table(*shape), linclass.Settings(max_iter=4, **settings)
    dataset = dataset_of(text)
    tracemalloc.start()
    try:
        run = complete(running(dataset, chosen))
        run.to_json()
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    estimate = needed_bytes(dataset.table, run.prepared.spec, run.prepared.targets, chosen)
    assert peak < estimate < 2 * peak


def test_rows_times_classes_is_refused_before_it_is_allocated(monkeypatch):
    monkeypatch.setattr(size, "MOST_GIGABYTES", 0.1)
    dataset = dataset_of(table(20_000, 2, 200))
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=r"about 0\.1\d+ GB.*20,000 rows times 200 classes"):
            complete(running(dataset, linclass.Settings()))
        assert tracemalloc.get_traced_memory()[1] < 8 * 20_000 * 200 / 4
    finally:
        tracemalloc.stop()


def test_levels_count_as_one_number_a_row(monkeypatch):
    monkeypatch.setattr(size, "MOST_GIGABYTES", 0.02)
    assert linclass.train(table(20_000, 2, 2, levels=1000)).converged


def test_too_many_predictions_are_refused(monkeypatch):
    run = linclass.train(table(2000, 2, 50))
    monkeypatch.setattr(size, "MOST_GIGABYTES", 0.01)
    assert len(run.predict(table(2000, 2, 50))) == 2000
    with pytest.raises(InputError, match=r"GB of memory.*fewer rows at a time"):
        run.predict(table(10_000, 2, 50))
