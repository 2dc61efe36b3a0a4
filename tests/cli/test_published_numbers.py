"""The tutorials' printed weights and other tools' fits of real tables, through the commands."""

import csv
import io
import math

import numpy as np
import pytest

from tests.outside import outside_table

# Rows are the intercept, x1 and x2, with a column for each output.
PRINTED = {
    "softmax-batch": """-0.76478209 12.94845658 -9.18367448
        -10.22934766 -1.38818119 14.61752885
        5.38500348 5.07899946 -7.46400295""",
    "softmax-stochastic": """-0.86015701 4.56667081 -4.7265138
        -0.4547426 3.74717339 10.49808187
        3.26510843 1.9243891 -3.50245892""",
    "sigmoid-batch": "-25.38603398 25.43723638\n-3.98349475 3.99351765\n3.60847635 -3.61579463",
    "sigmoid-stochastic": "-23.98429667 27.70302552\n-3.8623706 4.56685091\n3.36581925 -3.90760748",
    "boundary-line": "-23.98429667\n-3.8623706\n3.36581925",
}
EXACT = ("--C", "inf", "--holdout", 0)


def weights(result):
    return np.column_stack([result["intercept"], result["coef"]]).T


def printed(example):
    return np.loadtxt(io.StringIO(PRINTED[example]), ndmin=2)


@pytest.mark.parametrize("example", ["softmax-batch", "sigmoid-stochastic", "boundary-line"])
def test_the_terminal_shows_every_printed_digit(cli, example):
    result = cli("train", "--example", example, "--decimals", 8)
    rows = [line.split() for line in result.stdout.splitlines()]
    for term, values in zip(("intercept", "x1", "x2"), printed(example), strict=True):
        assert [term, *(f"{it:.8f}" for it in values)] in rows
    assert result.stderr == ""


def test_stochastic_softmax_matches_once_centred(cli):
    gap = weights(cli.json("train", "--example", "softmax-stochastic")) - printed(
        "softmax-stochastic"
    )
    assert np.ptp(gap, axis=1).max() < 2e-8


def test_the_chaotic_run_matches_loosely(cli):
    result = cli.json("train", "--example", "sigmoid-batch")
    assert weights(result) == pytest.approx(printed("sigmoid-batch"), rel=0.03)


@pytest.mark.parametrize(
    ("example", "accuracy"), [("digits-descent", 0.8834), ("digits-optimizer", 0.9802)]
)
def test_the_digits(cli, example, accuracy):
    result = cli.json("train", "--example", example)
    assert result["train_accuracy"] == pytest.approx(accuracy, abs=3e-4)
    assert result["holdout_accuracy"] is None


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("binary.csv", 400),
        ("Default.xlsx", 10_000),
        ("SAheart.data", 462),
        ("titanic_train.csv", 891),
        ("ex2data1.txt", 100),
        ("ex2data2.txt", 118),
        ("watermelon3.0_gbk.csv", 17),
        ("iris.data", 150),
        ("penguins.csv", 344),
        ("winequality-red.csv", 1599),
    ],
)
def test_every_command_takes_a_real_table_as_it_is(cli, name, rows):
    path = outside_table(name)
    assert f"{rows:,} rows and" in cli("inspect", path).stdout
    assert "Log-likelihood" in cli("stats", path).stdout
    assert "Hold-out" in cli("train", path).stdout
    result = cli.json("train", path, "--holdout", 0, "--save", "model.json")
    assert (result["rows_used"], result["converged"]) == (rows, True)
    predicted = list(csv.DictReader(io.StringIO(cli("predict", "model.json", path).stdout)))
    right = [row["predicted"] == row[result["label"]].strip() for row in predicted]
    assert np.mean(right) == pytest.approx(result["train_accuracy"])


def test_admissions_as_r_has_them(cli):
    arguments = "stats", outside_table("binary.csv"), "--categorical", "rank"
    found = {it["term"]: it for it in cli.json(*arguments)["estimates"]}
    assert found["intercept"]["estimate"] == pytest.approx(-3.989979, abs=1e-6)
    assert found["gpa"]["std_error"] == pytest.approx(0.331819, abs=1e-5)
    assert found["rank=4"]["odds_ratio"] == pytest.approx(math.exp(-1.551464), rel=1e-5)
    turned = cli.json(*arguments, "--reference", "rank=4", "--reference", "admit=1")["estimates"]
    assert {it["term"]: it["estimate"] for it in turned}["rank=1"] == pytest.approx(-1.551464)


def test_separation_is_named_and_firth_offered(cli):
    path = outside_table("Endometrial.dat")
    assert cli.json("stats", path, "--label", "HG")["unbounded"] == ["NV"]
    assert "--firth" in cli("stats", path, "--label", "HG", "--json").stderr
    assert "2.92927" in cli("stats", path, "--label", "HG", "--firth").stdout


def test_exam_scores(cli):
    result = cli.json("train", outside_table("ex2data1.txt"), *EXACT, "--save", "model.json")
    assert weights(result).ravel() == pytest.approx([-25.161334, 0.206232, 0.201472], rel=1e-5)
    line = cli("predict", "model.json", "-", stdin="45,85\n").stdout.splitlines()[1]
    assert float(line.split(",")[-1]) == pytest.approx(0.776291, abs=1e-6)


def test_microchips_need_curves(cli):
    flags = "--degree", 6, "--no-standardize", "--holdout", 0
    assert cli.json("train", outside_table("ex2data2.txt"), *flags)["train_accuracy"] == 98 / 118


def test_watermelons(cli):
    result = cli.json(
        "train", outside_table("watermelon3.0_gbk.csv"), "--features", "密度,含糖率", *EXACT
    )
    assert weights(result).ravel() == pytest.approx(
        [-4.42886451, 3.15832966, 12.52119579], rel=1e-5
    )
