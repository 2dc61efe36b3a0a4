import csv
import io

import numpy as np
import pytest

from linclass.core.messages import InputError
from linclass.read import (
    AppendRow,
    DeleteRow,
    Expected,
    ReadOptions,
    SetCells,
    edit_rows,
    read_table,
)
from linclass.read.cell_block import number_cells, table_cells, text_cells
from linclass.read.spelling import spelled_number
from linclass.read.writing import csv_lines, quoted_cell
from tests.read.test_forms import EXPECTED, WITH_HEADER, WITH_ROWS_LEFT_OUT, WITHOUT_HEADER
from tests.reading import contents, dataset_of, warnings_of


def cells_in(lines):
    return list(csv.reader(io.StringIO(lines.decode(), newline="")))


def test_text_cannot_become_a_formula_and_numbers_stay_numbers():
    spaces = [chr(code) for code in range(0x3001) if chr(code).isspace()]
    formulas = ["=1+1", "+A1", "-2+3", "@SUM(A1)", "-cmd|x", "＝1", '="a",b']
    formulas += [space + "=1" for space in spaces]
    harmless = ["-1.5", "-1,5", "+2", "-3e-7", "-", 'a,"b"\nc', "a;=1", '"', "", "是"]
    lines = csv_lines(text_cells([*formulas, *harmless], len(formulas) + len(harmless)))
    assert cells_in(lines) == [[*("'" + cell for cell in formulas), *harmless]]
    assert b'"a;=1"' in lines


def test_numbers_are_read_back_to_twelve_digits_however_small():
    numbers = np.random.default_rng(0).normal(size=(300, 2)) * 10.0 ** -np.arange(300)[:, None]
    read_back = np.array(cells_in(csv_lines(number_cells(numbers))), float)
    np.testing.assert_allclose(read_back, numbers, rtol=1e-12, atol=0)
    assert csv_lines(number_cells(np.array([[np.nan, -0.0, 1, 0.25]]))) == b",0,1,0.25\n"


def safe(cell):
    """The rule, for one cell."""
    is_formula = cell[:1] in [*"=+-@＝＋－＠"] and cell not in "+-" and not spelled_number(cell)
    return quoted_cell("'" * is_formula + cell, ",;\t")


def assert_written_as_read(table):
    for rows in (slice(None), slice(1, 3)):
        expected = "".join(",".join(map(safe, row)) + "\n" for row in list(table.rows())[rows])
        assert csv_lines(table_cells(table, rows)).decode() == expected


@pytest.mark.parametrize("separator", [",", ";", "\t", "|", "，"])
def test_awkward_cells_are_written_as_they_were_read(separator):
    random = np.random.default_rng(0)
    parts = [*"-+=@' ,;\t\n\"\\*1a\xa0\u3000是＝", "", "-1.5", "1,500", " -   ", " " * 20, "x" * 90]

    def cell(column):
        if column == 0:
            return random.choice(["-1:30:00", "0:00:05"])
        if column == 1 and random.random() < 0.8:
            return random.choice(["-1.5", " -2 ", '"-3"', "-$4", "+5e-3"])
        text = "".join(random.choice(parts, random.integers(4)))
        text = (
            '"' + text.replace('"', '""') + '"'
            if random.random() < 0.3
            else quoted_cell(text, separator)
        )
        return " " * random.integers(2) + text

    rows = [[cell(at) for at in range(5)] for _ in range(1500)]
    text = "\n".join(separator.join(row) for row in [list("abcde"), *rows])
    table = read_table(text, ReadOptions(separator=separator, header=True))
    assert table.row_count > 1400
    assert_written_as_read(table)


def test_short_rows_and_a_data_frame_are_written_as_they_were_read():
    assert_written_as_read(
        read_table("a,b,c\n" + "1,-2,=x\n" * 9 + "\n1,,\nTotal\n", None, Expected(("a",), True))
    )
    frame = pytest.importorskip("pandas").DataFrame({"a": [-1.5, None, 2], "b": ["=1", "a,b", -1]})
    assert_written_as_read(read_table(frame))


FORMS = {
    **WITH_HEADER,
    **{f"noted {name}": case[0] for name, case in WITH_ROWS_LEFT_OUT.items()},
    **{f"headerless {name}": text for name, text in WITHOUT_HEADER.items()},
}


@pytest.mark.parametrize("name", FORMS)
def test_every_form_is_written_as_it_was_read(name):
    assert_written_as_read(read_table(FORMS[name]))


@pytest.mark.parametrize("name", FORMS)
def test_editing_changes_only_what_was_asked(name):
    text = FORMS[name]
    table = read_table(text)
    age, dose, ok = table.names
    changes = [SetCells(1, {dose: 1.234}), DeleteRow(2), AppendRow({age: 9.0, ok: "may, be"})]
    edited = dataset_of(edit_rows(text, table, changes))
    assert list(contents(edited).values()) == [
        [31, 42, 64, 9],
        [0.5, 1.234, 3.5, None],
        [*EXPECTED["ok"][:2], "no", "may, be"],
    ]
    assert (edited.table.names, edited.table.form) == (table.names, table.form)
    assert not warnings_of(edited)


def test_the_rest_of_the_text_stays_as_typed():
    text = 'Title\r\nx; note; y\r\n0,50; "a; b"; u\r\n 1,5 ; 007; v\r\n'
    edited = edit_rows(text, read_table(text), SetCells(1, {"x": -2.25}))
    assert edited == text.replace("1,5", "-2,25")


def test_a_row_that_is_not_there_is_refused():
    with pytest.raises(InputError, match="no row"):
        edit_rows("x,y\n1,a", read_table("x,y\n1,a"), DeleteRow(1))
