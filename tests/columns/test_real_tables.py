import numpy as np
import pytest

from tests.outside import outside_table
from tests.reading import dataset_of, encoded, feature_names, warnings_of

# The label, the rows, the features, and the columns that are left out.
FILES = {
    "binary.csv": ("admit", 400, 3, []),
    "Default.xlsx": ("default", 10_000, 3, ["col1"]),
    "SAheart.data": ("chd", 462, 9, ["row.names"]),
    "Endometrial.dat": ("HG", 79, 3, []),
    "titanic_train.csv": ("Survived", 891, 7, ["PassengerId", "Name", "Ticket", "Cabin"]),
    "ex2data1.txt": ("col3", 100, 2, []),
    "ex2data2.txt": ("col3", 118, 2, []),
    "watermelon3.0_gbk.csv": ("好瓜", 17, 8, []),
    "iris.data": ("col5", 150, 4, []),
    "penguins.csv": ("species", 344, 7, []),
    "winequality-red.csv": ("quality", 1599, 11, []),
}
# Nothing in the endometrial table says that it is HG, last, and not NV, first.
WARNINGS = {"watermelon3.0_gbk.csv": ["encoding"], "Endometrial.dat": ["label-guess"]}


@pytest.mark.parametrize("name", FILES)
def test_a_real_table_opens_with_no_settings(name):
    dataset = dataset_of(outside_table(name))
    _, matrix = encoded(dataset)
    ignored = [column.name for column in dataset.columns if column.role == "ignored"]
    assert (dataset.label.name, len(matrix), len(feature_names(dataset)), ignored) == FILES[name]
    assert warnings_of(dataset) == WARNINGS.get(name, [])


@pytest.mark.parametrize(
    ("name", "settings", "weights"),
    [
        ("Default.xlsx", {}, [-10.869045, -0.646776, 0.005737, 3.03345e-6]),
        ("ex2data1.txt", {}, [-25.161334, 0.206232, 0.201472]),
        (
            "watermelon3.0_gbk.csv",
            {"features": ("密度", "含糖率")},
            [-4.428865, 3.15833, 12.521196],
        ),
    ],
)
def test_what_is_read_gives_the_published_weights(name, settings, weights):
    linear_model = pytest.importorskip("sklearn.linear_model")
    dataset = dataset_of(outside_table(name), **settings)
    encoder, matrix = encoded(dataset)
    oracle = linear_model.LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-12)
    oracle.fit(matrix, dataset.targets().y)
    coef, intercept = encoder.scaling.to_own_units(oracle.coef_, oracle.intercept_)
    np.testing.assert_allclose([*intercept, *coef[0]], weights, rtol=1e-4)


def test_the_27_monomials_give_the_published_accuracy():
    linear_model = pytest.importorskip("sklearn.linear_model")
    dataset = dataset_of(outside_table("ex2data2.txt"))
    _, matrix = encoded(dataset, standardize=False, degree=6)
    y = dataset.targets().y
    predicted = linear_model.LogisticRegression(tol=1e-10).fit(matrix, y).predict(matrix)
    assert (matrix.shape[1], (predicted == y).sum()) == (27, 98)


def test_penguins_missing_values():
    missing = {it.name: it.missing for it in dataset_of(outside_table("penguins.csv")).columns}
    assert (missing["bill_length_mm"], missing["sex"], missing["year"]) == (2, 11, 0)
