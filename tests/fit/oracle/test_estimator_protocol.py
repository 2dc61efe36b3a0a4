import pickle
import re
import subprocess
import sys

import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn import exceptions
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator, parametrize_with_checks

from linclass.core.messages import InputError
from linclass.fit import LinearClassifier, NotFittedError
from tests.fit.cases import EXAMPLES, example


def checks_of(estimator):
    """The checks that scikit-learn's own `parametrize_with_checks` would run, in any version."""
    return [getattr(it, "values", it)[1] for it in parametrize_with_checks([estimator]).args[1]]


def name_of(check):
    return getattr(check, "func", check).__name__


@pytest.mark.filterwarnings("ignore:Estimator LinearClassifier does not inherit")
@pytest.mark.parametrize(
    "settings",
    [{}, {"model": "ovr"}, {"solver": "lbfgs"}, {"l1_ratio": 0.5}],
    ids=["default", "ovr", "lbfgs", "l1"],
)
def test_check_estimator(settings):
    check_estimator(LinearClassifier(**settings))


@pytest.mark.filterwarnings("ignore:Estimator LinearClassifier does not inherit")
def test_it_passes_the_further_checks_that_logistic_regression_gets():
    ours = set(map(name_of, checks_of(LinearClassifier())))
    for check in checks_of(LogisticRegression()):
        # It has no sparsify, and computes with NumPy alone.
        if name_of(check) not in ours and not re.search("sparsify|array_api", name_of(check)):
            check(LinearClassifier())


def test_grid_search_over_a_pipeline_in_two_processes():
    pipeline = make_pipeline(StandardScaler(), LinearClassifier())
    grid = {"linearclassifier__C": [1e-6, 1]}
    search = GridSearchCV(pipeline, grid, scoring="neg_log_loss", cv=3, n_jobs=2)
    assert search.fit(*example("wine.csv")).best_params_ == {"linearclassifier__C": 1}


def test_data_frames_are_matched_by_column_name():
    table = pd.read_csv(EXAMPLES / "iris.csv").convert_dtypes()
    X, y = table.iloc[:, :-1], table.iloc[:, -1].astype("category")
    fitted = pickle.loads(pickle.dumps(LinearClassifier().fit(X, y)))
    assert list(fitted.feature_names_in_) == list(X.columns)
    assert_allclose(fitted.coef_, LinearClassifier().fit(*example("iris.csv")).coef_)
    with pytest.raises(InputError, match="feature names should match"):
        fitted.predict(X.iloc[:, ::-1])
    X.iloc[3, 1] = pd.NA
    with pytest.raises(InputError, match=r"X\[3, 1\] is NaN"):
        fitted.predict(X)


def test_its_errors_and_warnings_are_also_scikit_learns():
    with pytest.raises(exceptions.NotFittedError) as caught:
        LinearClassifier().predict([[1]])
    assert isinstance(pickle.loads(pickle.dumps(caught.value)), NotFittedError)
    with pytest.warns(exceptions.ConvergenceWarning):
        LinearClassifier(max_iter=1).fit(*example("iris.csv"))


def test_fitting_imports_no_heavy_library():
    code = (
        "import sys; from linclass.fit import LinearClassifier;"
        "LinearClassifier().fit([[0], [1]], [0, 1]).predict([[2]]);"
        "print({'sklearn', 'scipy', 'pandas', 'matplotlib'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
