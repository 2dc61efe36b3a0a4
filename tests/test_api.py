import subprocess
import sys
import warnings

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression

import linclass
from linclass.examples import TABLES

pytestmark = pytest.mark.filterwarnings("error")
IRIS = TABLES / "iris.csv"
BASE = "x,y\n" + "\n".join(f"{x},{y}" for x, y in enumerate("00101011", start=1))


def test_importing_loads_nothing_heavy():
    heavy = (
        "sklearn matplotlib pandas click rich chardet linclass.figures linclass.export "
        "linclass.experiment.estimation linclass.inference.infer"
    )
    code = f"import sys, linclass; print(sys.modules.keys() & {heavy.split()})"
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert result.stdout == "set()\n", result.stderr


def test_figures_are_there_after_a_plain_import():
    code = (
        "import linclass; run = linclass.train(example='iris'); "
        "print(linclass.figures.available_plots(run)['roc'], "
        "linclass.figures.render(run, 'roc', 'pdf')[:4], hasattr(linclass, 'figurines'))"
    )
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert result.stdout == "ROC curve b'%PDF' False\n", result.stderr


def test_every_kind_of_table_gives_scikit_learns_weights():
    frame = pd.read_csv(IRIS)
    oracle = LogisticRegression(solver="newton-cg", tol=1e-10).fit(
        frame.iloc[:, :4], frame.iloc[:, 4]
    )
    settings = {"holdout": 0, "standardize": False}
    for table in (IRIS, str(IRIS), IRIS.read_text(), IRIS.read_bytes(), frame):
        assert linclass.train(table, **settings).coef == pytest.approx(oracle.coef_, abs=1e-3)
    assert linclass.train(example="iris", **settings).coef == pytest.approx(oracle.coef_, abs=1e-3)


def test_stats():
    slope = linclass.stats(BASE).estimates[1]
    assert (slope.estimate, slope.std_error) == pytest.approx((0.594084, 0.432242), abs=1e-6)
    with pytest.warns(UserWarning, match="separates the classes.*firth=True"):
        assert "x" in linclass.stats("x,y\n1,0\n2,0\n3,0\n7,1\n8,1\n9,1").unbounded


def test_a_fit_that_stops_short_warns_at_the_callers_line():
    with pytest.warns(linclass.ConvergenceWarning, match="max_iter=5") as caught:
        assert not linclass.train(IRIS, max_iter=1).converged
    assert caught[0].filename == __file__


def test_a_fixed_number_of_passes_does_not_warn():
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        linclass.train(example="softmax-batch")
    assert caught == []


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"learning_rate": 0.5}, "solver is gd, sgd, momentum or adam"),
        ({"C": 5, "choose_C": True}, "chosen by cross-validation"),
        ({"size": 50}, "generated example"),
    ],
)
def test_a_setting_with_no_effect_warns(settings, message):
    with pytest.warns(UserWarning, match=f"no effect.*{message}"):
        linclass.train(BASE, **settings)


def test_saving(tmp_path):
    run = linclass.train(BASE)
    run.save(tmp_path / "model.json")
    model = linclass.load(str(tmp_path / "model.json"))
    assert np.array_equal(model.predict_proba(BASE), run.predict_proba(BASE))
    linclass.save_figure(run, tmp_path / "loss.SVG", plot="loss", width=4)
    assert 'width="288pt"' in (tmp_path / "loss.SVG").read_text(encoding="utf-8")
    linclass.save_report(run, tmp_path / "report.html")
    assert "<h1>Predicting y</h1>" in (tmp_path / "report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (linclass.train, "either a table or an example"),
        (lambda: linclass.train(BASE, example="iris"), "not both"),
        (lambda: linclass.train(BASE, lable="y"), "no setting called 'lable'"),
        (lambda: linclass.train("absent.csv"), "Cannot open"),
        (lambda: linclass.load("absent.json"), "Cannot open"),
        (lambda: linclass.load(IRIS), "not a whole linclass model"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(linclass.InputError, match=message):
        call()


@pytest.mark.parametrize(
    "setting",
    [
        {"model": "hinge"},
        {"C": 0.001},
        {"class_weight": "balanced"},
        {"degree": 2},
        {"holdout": 0.3},
    ],
)
def test_a_setting_that_cannot_apply_to_the_statistics_is_refused(setting):
    with pytest.raises(linclass.InputError, match=f"(?i){next(iter(setting))}"):
        linclass.stats(BASE, **setting)
    with pytest.raises(linclass.InputError, match=f"(?i){next(iter(setting))}"):
        linclass.train(BASE, reported=True, **setting)


def test_nor_do_other_functions_ignore_one():
    with pytest.raises(linclass.InputError, match="compare takes no setting 'firth'"):
        linclass.compare(BASE, "1 2", firth=True)
    with pytest.raises(linclass.InputError, match="Predicting takes no setting 'threshold'"):
        linclass.train(BASE).predict({"x": 1}, threshold=0.2)
    with pytest.warns(UserWarning, match="Firth.*has no effect"):
        linclass.train(BASE, firth=True)


def test_a_condition_says_which_column_it_takes_out():
    frame = pd.read_csv(IRIS)[50:]
    name = frame.columns[0]
    settings = {"test_where": f"`{name}` >= 7", "ignore": list(frame.columns[2:4])}
    with pytest.warns(UserWarning, match=f"{name}.*left out of the model.*include="):
        assert name not in linclass.stats(frame, **settings).terms
    assert name in linclass.stats(frame, **settings, include=[name]).terms


@pytest.mark.parametrize("fit", [linclass.train, linclass.stats])
@pytest.mark.parametrize(
    "setting", [{"weights_are": "sampling"}, {"sheet": "a"}, {"by": "nope"}, {"size": 50}]
)
def test_a_setting_that_this_table_gives_no_use_warns(fit, setting):
    with pytest.warns(UserWarning, match="has no effect"):
        fit(BASE, **setting)
