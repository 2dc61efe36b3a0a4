"""Headers and summaries that look like data, and data that looks like something else."""

import numpy as np
import openpyxl
import pytest

import linclass
from linclass.core.messages import InputError
from linclass.read import ReadOptions, read_table


def test_one_typed_value_is_predicted_by_a_model_of_one_feature():
    table = "x,y\n1,0\n2,0\n3,1\n4,0\n5,1\n6,0\n7,1\n8,1\n"
    run = linclass.train(table, holdout=0, C=float("inf"))
    expected = 1 / (1 + np.exp(2.673380 - 0.594084 * 3))
    assert run.predict_proba({"x": 3})[0, 1] == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    "header",
    ["400,450,500,class", "1,2,3,label", "2015,2019,2021,y", "2024-01-01,2024-02-01,2024-03-01,ok"],
)
@pytest.mark.parametrize("classes", ["ab", "01"])
def test_columns_named_by_numbers_or_dates(header, classes):
    rows = [f"0.{at},{at + 3},{9 - at},{classes[at % 2]}" for at in range(6)]
    table = read_table("\n".join([header, *rows]))
    assert (table.names, table.row_count) == (tuple(header.split(",")), 6)


@pytest.mark.parametrize(
    ("first", "is_header"),
    [("400,450,500,c", True), ("450,550,650,ripe", True), ("2015,3,2021,rare", False)],
)
def test_a_first_row_of_a_class_of_its_own_is_asked_about(first, is_header):
    text = "\n".join([first, *(f"0.{at},{at + 3},{9 - at},{'ab'[at % 2]}" for at in range(20))])
    table = read_table(text)
    (asked,) = table.notes
    assert (asked.asks, table.form.header) == (True, is_header)
    for answer, header in zip(asked.offers, (is_header, not is_header), strict=True):
        answered = read_table(text, ReadOptions(**answer.settings))
        assert (answered.row_count, answered.notes) == (21 - header, ())


def test_a_class_that_comes_again_far_below_is_data():
    rows = [f"0.{at},{at + 3},{'ab'[at % 2]}" for at in range(99)]
    table = read_table("\n".join(["1,2,c", *rows, "4,1,c", *rows]))
    assert (table.row_count, table.notes) == (200, ())


def test_summaries_below_a_mean_are_left_out():
    rows = "id,x,y\n1,1,0\n2,2,1\n3,3,1\n4,4,0\n5,5,1\n6,6,0\n"
    table = read_table(rows + "Mean,3.5,0.5\nSD,1.8,0.5\nMin,1,0\nMax,6,1\n")
    assert (table.row_count, table.notes[0].rows) == (6, (8, 9, 10, 11))
    assert read_table(rows + "Max,6,1\n").row_count == 7


@pytest.mark.parametrize("separator", ",\t;")
def test_ditto_marks_swallow_no_rows(separator):
    text = 'g,x,y\na,1,0\n",2,1\n",3,1\nb,4,0\n'.replace(",", separator)
    with pytest.raises(InputError, match="Row 3 opens a quote that closes 1 line below"):
        read_table(text)


def test_a_stray_quote_that_makes_a_row_too_wide_is_named():
    text = 'x,note,y\n1,ok,no\n2, "big,no\n3,ok,yes\n4,", b",no\n5,ok,yes\n'
    with pytest.raises(InputError, match=r"Row 3 opens a quote that closes 2 lines below\. Row 3"):
        read_table(text)


def test_a_cell_of_several_lines_stays_one_cell():
    table = read_table('note,y\n"Hi, there\nbye",1\nok,0\nok,1\n')
    assert table.preview()[0] == ["Hi, there\nbye", "1"]


def test_a_name_with_a_number_sign_is_found_in_any_place():
    run = linclass.train("y,# rooms\n0,1\n0,2\n1,3\n0,4\n1,5\n1,6\n", holdout=0)
    assert run.predict({"# rooms": 1}) + run.predict({"# rooms": 6}) == ["0", "1"]


def test_a_header_that_may_be_a_row_of_words_is_asked_about():
    table = read_table("fog,icy,no\nsun,hot,no\nrain,hot,yes\nsun,mild,yes\nrain,mild,yes\n")
    (asked,) = table.notes
    assert (asked.asks, [it.settings["header"] for it in asked.offers]) == (True, [True, False])


def test_a_merged_cell_stands_in_each_of_its_rows(tmp_path):
    book = openpyxl.Workbook()
    for row in [["site", "dose", "y"], ["A", 5, 0], [None, None, 1], ["B", 7, 0], [None, 8, 1]]:
        book.active.append(row)
    book.active.merge_cells("A2:A3")
    book.active.merge_cells("B2:B3")
    book.save(tmp_path / "merged.xlsx")
    table = read_table(tmp_path / "merged.xlsx")
    assert [row[0] for row in table] == ["A", "A", "B", ""]
    assert table.cells(1).numbers.tolist() == [5, 5, 7, 8]
