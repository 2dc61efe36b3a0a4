"""What a workbook says beside its values: sheets, hidden cells, formulas and formats."""

import io
import zipfile

import openpyxl
import pytest
import xlwt

from linclass.core.messages import InputError
from linclass.read import Expected, ReadOptions, read_table
from tests.read.test_cases import CASES
from tests.read.test_workbooks import ods, ods_row, xlsx, zipped
from tests.reading import contents, dataset_of, note_of

ROWS = [["x", "age", "y"], *([at / 8, 20 + at * at % 17, "ab"[at % 2]] for at in range(40))]


def questions(table):
    return [note for note in table.notes if note.asks]


def saved(book):
    book.save(content := io.BytesIO())
    return content.getvalue()


@pytest.mark.parametrize("name", ["summary-sheet-first.xlsx", "dictionary-sheet-first.xlsx"])
def test_a_short_sheet_beside_a_long_one_is_not_the_data(name):
    table = read_table(CASES / name)
    assert (table.form.sheet, table.row_count, questions(table)) == ("Customers", 40, [])


def test_two_tables_are_asked_about():
    data = xlsx(Notes=[["Read me"]], Spring=ROWS, Autumn=ROWS + ROWS[1:] * 5)
    (asked,) = questions(read_table(data))
    answered = [read_table(data, ReadOptions(**it.settings)) for it in asked.offers]
    assert [(it.row_count, questions(it)) for it in answered] == [(40, []), (240, [])]


def hidden_xlsx():
    return (CASES / "hidden.xlsx").read_bytes()


def hidden_xls():
    sheet = (book := xlwt.Workbook()).add_sheet("Data")
    for row, cells in enumerate(ROWS):
        for column, cell in enumerate(cells):
            sheet.write(row, column, cell)
        sheet.row(row).hidden = 1 <= row <= 20
    sheet.col(1).hidden = True
    return saved(book)


def hidden_ods():
    columns = '<table:table-column/><table:table-column table:visibility="collapse"/>'
    rows = (
        ods_row(*cells, attributes='table:visibility="filter"' * (1 <= row <= 20))
        for row, cells in enumerate(ROWS)
    )
    return ods(columns, *rows)


@pytest.mark.parametrize("workbook", [hidden_xlsx, hidden_xls, hidden_ods])
def test_hidden_rows_and_columns_are_asked_about(workbook):
    table = read_table(workbook())
    rows, columns = questions(table)
    assert (table.row_count, rows.rows[0], '"age"' in columns.message) == (40, 2, True)
    whole, shown = (
        read_table(workbook(), ReadOptions(**first.settings, **second.settings))
        for first, second in zip(rows.offers, columns.offers, strict=True)
    )
    assert (list(whole), questions(whole) + questions(shown)) == (list(table), [])
    assert list(shown) == [[x, y] for x, _, y in list(table)[20:]]
    to_predict = read_table(workbook(), expected=Expected(("x", "age"), header=True))
    assert (to_predict.row_count, questions(to_predict)) == (40, [])


def test_what_is_hidden_outside_the_table_is_no_question():
    book = openpyxl.load_workbook(io.BytesIO(xlsx(Data=ROWS)))
    book.active.row_dimensions[50].hidden = book.active.column_dimensions["F"].hidden = True
    assert read_table(saved(book)).notes == ()


@pytest.mark.parametrize(("name", "cell"), [("formula_label", "C2"), ("formula_xw", "A2")])
def test_formulas_without_results_are_refused(name, cell):
    with pytest.raises(InputError, match=f"cell {cell} .*recalculate and save") as refusal:
        read_table(CASES / f"{name}.xlsx")
    (fix,) = refusal.value.fixes.values()
    assert read_table(CASES / f"{name}.xlsx", ReadOptions(**fix)).row_count == 40


def test_formulas_in_a_row_of_totals_need_no_results():
    assert read_table(xlsx(Data=[*ROWS, ["Total", "=SUM(B2:B41)"]])).row_count == 40


@pytest.mark.parametrize(
    ("old", "new"),
    [(b"<f>B3^2</f><v>0<", b"<f>B3^2</f><v>1444<"), (b' fullCalcOnLoad="1"', b"")],
)
def test_a_formula_may_give_zero(old, new):
    with zipfile.ZipFile(CASES / "formula_xw.xlsx") as archive:
        parts = {name: archive.read(name).replace(old, new) for name in archive.namelist()}
    assert read_table(zipped(parts)).row_count == 40


def test_long_durations_are_the_same_in_ods():
    durations = contents(dataset_of(CASES / "dur.ods"))["x"]
    assert (durations[1], durations) == (209_952, contents(dataset_of(CASES / "dur.xlsx"))["x"])


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("arrows.xls", ["0.17", "0.81"]),
        ("sections.xlsx", ["17", "81%"]),
        ("no_r.xlsx", ["17%", "81%"]),
        ("backslash.xlsx", ["17%", "81%"]),
        ("case.xlsx", ["17%", "81%"]),
    ],
)
def test_a_cell_is_a_percentage_if_it_is_shown_as_one(name, cells):
    table = read_table(CASES / name)
    assert [row[0] for row in table.preview(2)] == cells
    assert name == "arrows.xls" or note_of(table, "percent-format")
