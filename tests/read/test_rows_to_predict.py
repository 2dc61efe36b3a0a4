"""Each row under the header gets one prediction, in its place."""

import csv
import io

import pandas as pd
import pytest
from click.testing import CliRunner

import linclass
from linclass.cli.commands import main
from linclass.core.messages import InputError
from linclass.read import Expected, read_table
from tests.outside import outside_table
from tests.read.test_cases import BODY, CASES
from tests.read.test_workbooks import xlsx

ROWS = ["30,22", "41,25", "35,21.5", "50,30", "28,19"]


@pytest.fixture(scope="module")
def model():
    return linclass.train("age,bmi,y\n30,22,a\n40,25,b\n35,21,a\n50,30,b\n", holdout=0).model


@pytest.mark.parametrize(
    ("at", "line", "kind"),
    [
        (2, ",", "empty-row"),
        (0, ",", "empty-row"),
        (5, ",", "empty-row"),
        (2, "", "empty-row"),
        (0, "-,-", "units"),
        (5, "Total,117.5", "footer"),
        (5, "184,117.5", "total"),
        (3, "age,bmi", "repeated-header"),
        (3, "# second day", "comment"),
        (3, "# second day, late", "wide-comment"),
    ],
)
def test_a_row_that_training_leaves_out_is_flagged_in_its_place(model, at, line, kind):
    lines = [*ROWS[:at], line, *ROWS[at:]]
    found = model.predictions("\n".join(["Title", "age,bmi", *lines, "", "", ""]))
    clean = model.predictions("\n".join(["age,bmi", *ROWS])).probabilities.tolist()
    answers = found.probabilities.tolist()
    assert answers[:at] + answers[at + 1 :] == clean
    assert (found.flags.found[0].kind, found.flags.found[0].rows.tolist()) == (kind, [at])
    assert len(list(csv.reader(io.StringIO(found.to_csv())))) == 7


def test_workbooks_frames_and_markdown_keep_their_rows(model):
    rows = [[30, 22], [None, None], [41, 25], [35, 21], [50, 30], [156, 98]]
    lines = "".join(f"| {age or ''} | {bmi or ''} |\n" for age, bmi in rows)
    for source in (
        xlsx(Data=[["age", "bmi"], *rows]),
        pd.DataFrame(rows, columns=["age", "bmi"]),
        f"| age | bmi |\n|-|-|\n{lines}",
    ):
        found = model.predictions(source)
        assert (len(found.predicted), list(found.flags.by_row)) == (6, [1, 5])


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("Age", ["", "22", "", "", "38"]),
        ("Home town", ["New York", "", "San Jose", "Paris, France"]),
        ("450", ["451", "", "449"]),
        ("yes", ["no", "yes", "no"]),
    ],
)
def test_one_column_keeps_its_blank_lines(name, cells):
    table = read_table("\n".join([name, *cells, "", ""]), expected=Expected((name,), header=True))
    assert (table.names, [row[0] for row in table]) == ((name,), cells)


@pytest.mark.parametrize("first", ["-,-,-", "0,1,2", ",,"])
def test_without_a_header_the_first_row_is_a_row(first):
    model = linclass.train(BODY, holdout=0).model
    rows = "".join(line[:-2] + "\n" for line in BODY.split())
    assert len(model.predictions(f"{first}\n{rows}").predicted) == 13
    with pytest.raises(InputError, match="leave the header out"):
        model.predictions(f"a,b,c\n{rows}")


def test_columns_named_by_numbers():
    model = linclass.train(CASES / "number-names.csv", holdout=0).model
    new = pd.read_csv(CASES / "number-names-new.csv")
    assert model.predict(CASES / "number-names-new.csv") == model.predict(new)


@pytest.mark.parametrize("header_rows", [None, 1])
def test_a_header_of_two_rows_is_read_as_in_training(header_rows):
    path, label = CASES / "survey-two-rows.csv", "Response_2" if header_rows else None
    run = linclass.train(path, label=label, header_rows=header_rows, holdout=0)
    assert len(run.model.predictions(path).predicted) == read_table(path).row_count


def test_the_ages_of_the_titanic_alone(tmp_path):
    path = outside_table("titanic_train.csv")
    linclass.train(path, features=["Age"]).model.save(tmp_path / "model.json")
    ages = [row["Age"] for row in csv.DictReader(io.StringIO(path.read_text()))]
    (tmp_path / "ages.csv").write_text("\n".join(["Age", *ages, ""]))
    files = [str(tmp_path / name) for name in ("model.json", "ages.csv")]
    printed = CliRunner().invoke(main, ["predict", *files]).stdout
    assert len(ages) == 891
    assert [row["Age"] for row in csv.DictReader(io.StringIO(printed))] == ages
