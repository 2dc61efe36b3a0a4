"""Published results for real tables, to the digits that were published."""

import pytest

from tests.analyses.test_statistics import note, stats_json, term
from tests.outside import outside_table

# file, settings, rows used, {term: "estimate error"}
PUBLISHED = [
    (
        "binary.csv",
        {"categorical": ("rank",)},
        400,
        {
            "intercept": "-3.989979 1.139951",
            "gre": "0.002264 0.001094",
            "gpa": "0.804038 0.331819",
            "rank=2": "-0.675443",
            "rank=3": "-1.340204",
            "rank=4": "-1.551464",
        },
    ),
    (
        "Default.xlsx",
        {},
        10_000,
        {
            "intercept": "-10.869045 0.492273",
            "balance": "0.005737 0.000232",
            "income": "0.00000303345",
            "student=Yes": "-0.646776 0.236257",
        },
    ),
    (
        "SAheart.data",
        {"features": ("tobacco", "ldl", "famhist", "age")},
        462,
        {
            "intercept": "-4.204 0.498",
            "tobacco": "0.081 0.026",
            "ldl": "0.168 0.054",
            "famhist=Present": "0.924 0.223",
            "age": "0.044 0.010",
        },
    ),
    ("Endometrial.dat", {}, 79, {"intercept": "4.3045178", "PI": "-0.0421834", "EH": "-2.9026056"}),
    (
        "Endometrial.dat",
        {"firth": True},
        79,
        {
            "intercept": "3.77456 1.48869",
            "NV": "2.92927 1.55076",
            "PI": "-0.03475 0.03958",
            "EH": "-2.60416 0.77602",
        },
    ),
    ("ex2data1.txt", {}, 100, {"intercept": "-25.161334", "col1": "0.206232", "col2": "0.201472"}),
    (
        "watermelon3.0_gbk.csv",
        {"features": ("密度", "含糖率")},
        17,
        {"intercept": "-4.42886451", "密度": "3.15832966", "含糖率": "12.52119579"},
    ),
]


def assert_printed(estimate, printed):
    for field, text in zip(("estimate", "std_error"), printed.split(), strict=False):
        assert f"{estimate[field]:.{len(text.partition('.')[2])}f}" == text


@pytest.mark.parametrize(("name", "changes", "rows", "expected"), PUBLISHED)
def test_estimates_and_errors(name, changes, rows, expected):
    result = stats_json(outside_table(name), **changes)
    assert result["rows_used"] == rows
    assert set(result["terms"]) - set(result["unbounded"]) == set(expected)
    for term_name, printed in expected.items():
        assert_printed(term(result, term_name), printed)


def test_admissions_deviance():
    result = stats_json(outside_table("binary.csv"), categorical=("rank",))
    assert result["deviance"] == pytest.approx(458.52, abs=0.005)


def test_endometrial_names_its_unbounded_term():
    result = stats_json(outside_table("Endometrial.dat"))
    assert (result["unbounded"], note(result, "separation")["column"]) == (["NV"], "NV")


def test_titanic_drops_only_rows_that_lack_a_chosen_column():
    result = stats_json(
        outside_table("titanic_train.csv"),
        features=("Pclass", "Sex", "Age", "SibSp", "Embarked"),
        categorical=("Pclass",),
    )
    assert (result["rows_used"], round(result["log_likelihood"], 2)) == (712, -316.40)
    assert_printed(term(result, "Sex=male"), "-2.6239 0.218")


def test_two_irises_have_large_estimates_and_no_alarm():
    lines = outside_table("iris.data").read_text().splitlines()
    result = stats_json("\n".join(lines[50:]))
    assert_printed(term(result, "intercept"), "-42.637804 25.707661")
    assert result["separation"] is None
    assert not any(each["warning"] for each in result["notes"])


def test_three_irises_give_the_same_estimates_once_setosa_is_not_the_reference():
    separation = note(stats_json(outside_table("iris.data")), "separation")
    assert '"Iris-setosa" from the other classes' in separation["message"]
    (fix,) = separation["fixes"].values()
    estimates = stats_json(outside_table("iris.data"), **fix)["estimates"]
    assert [each["status"] for each in estimates] == ["unbounded"] * 5 + ["estimated"] * 5
    assert_printed(estimates[5], "-42.637804 25.707661")


def test_penguins_say_why_rows_are_left_out():
    result = stats_json(outside_table("penguins.csv"))
    left_out = [(each["column"], each["count"]) for each in result["left_out"]]
    assert (result["rows_used"], left_out) == (333, [("bill_length_mm", 2), ("sex", 9)])


def test_wine_with_rare_classes_and_a_narrow_column():
    result = stats_json(outside_table("winequality-red.csv"))
    assert result["log_likelihood"] == pytest.approx(-1459.511424, abs=1e-6)
    assert {each["status"] for each in result["estimates"]} == {"estimated"}
