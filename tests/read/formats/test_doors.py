"""Every format through training, statistics, prediction, editing and scripts."""

import numpy as np
import pytest
import statsmodels.formula.api as smf

import linclass
from linclass.experiment.settings import Settings
from linclass.experiment.sources import read_dataset
from linclass.export.script_tables import Tables, to_write
from tests.bridge.calls import call
from tests.pyodide_harness import pyodide
from tests.read.formats.files import LABELS, cells, every_format, npz, sav, trial, worded

FILES = every_format(trial())
WITH_LABELS = [name for name in FILES if name.endswith(("sav", "dta", "parquet"))]


@pytest.mark.parametrize("name", WITH_LABELS)
def test_the_first_level_is_the_reference_as_in_statsmodels(name):
    frame = worded(trial()).assign(relapse=trial()["relapse"])
    expected = smf.logit("relapse ~ stage + age", frame).fit(disp=0).params
    estimates = linclass.stats(FILES[name]).estimates
    np.testing.assert_allclose([it.estimate for it in estimates], expected.iloc[[0, 3, 1, 2]], 1e-5)


@pytest.mark.parametrize("name", FILES)
def test_a_test_table_and_rows_to_predict_may_be_in_any_format(name):
    some = every_format(trial()[:30])[name]
    run = linclass.train(FILES[name], test=some)
    every = run.model.predict_proba(FILES[name])
    np.testing.assert_allclose(run.model.predict_proba(some), every[:30])


def test_a_matrix_without_labels_is_predicted():
    model = linclass.train(FILES["trial.npz"]).model
    X = trial()[["age", "stage"]].to_numpy()
    expected = model.predict_proba(FILES["trial.npz"])
    for source in npz(X_test=X), npz(rows=X):
        np.testing.assert_allclose(model.predict_proba(source), expected)


def opened(data):
    call("open", data, kind="file")
    assert "value" in call("configure", settings={})


def test_a_table_that_is_edited_in_the_page_keeps_its_levels_and_titles():
    opened(FILES["plain.sav"])
    edited = call("edit_point", action="erase", row=0)["value"]
    age, stage = read_dataset(edited["text"], Settings().updated(edited["settings"])).features
    assert (age.title, stage.levels) == ("Age at entry", ("mild", "moderate", "grave"))


def test_a_lesson_carries_no_other_array():
    X, y = trial()[["age", "stage"]].to_numpy(), trial()["relapse"].to_numpy()
    opened(npz(X=X, y=y, names=np.array(["secret", "other"])))
    assert cells(call("sheet_in_use")["value"]["text"]) == cells(FILES["trial.npz"])


def test_a_script_holds_the_levels_but_no_unused_column():
    data = sav(trial().assign(name="secret"), variable_value_labels=LABELS)
    settings = Settings(label="relapse")
    written = to_write(Tables(data, None, settings), read_dataset(data, settings), None)
    assert "secret" not in written.table
    assert written.settings.levels["stage"] == ("mild", "moderate", "grave")


def test_the_browser_s_python_reads_the_same_cells():
    with pyodide(pandas=True) as python:
        python.run("from pathlib import Path\nfrom linclass.read import read_table")
        for name, data in FILES.items():
            python.write(name, data)
            found = python.run(f"list(read_table(Path({name!r})))")
            assert list(map(list, zip(*found, strict=True))) == list(cells(data).values()), name
