"""A workbook's cells read as the spreadsheet shows them, and so as its CSV does."""

import io
from datetime import time, timedelta

import openpyxl
import pytest
import xlwt

from linclass import Settings
from linclass.migrations.lessons import migrated
from linclass.read import edit_rows, read_table
from tests.read.test_workbooks import ods, ods_row, xlsx
from tests.reading import contents, dataset_of, note_of, warnings_of

ROWS = [[0.07, 0.5, "a"], [0.125, 0.25, "b"], [1, 0.75, "a"], [0.01234, 2, "b"]]
HEADER = ["rate", "plain", "y"]
TEXT = "rate,plain,y\n7%,0.5,a\n12.5%,0.25,b\n100%,0.75,a\n1.234%,2,b\n"


def as_xlsx(code):
    book = openpyxl.load_workbook(io.BytesIO(xlsx(About=[[0.5]], Data=[HEADER, *ROWS])))
    for rate, plain, _ in book["Data"].iter_rows():
        rate.number_format, plain.number_format = code, '0.0"%"'
    book.save(content := io.BytesIO())
    return content.getvalue()


def as_xls(code):
    book = xlwt.Workbook()
    book.add_sheet("About").write(0, 0, 0.5)
    sheet = book.add_sheet("Data")
    styles = [xlwt.easyxf(num_format_str=it) for it in (code, r"0.0\%", "General")]
    for row, cells in enumerate([HEADER, *ROWS]):
        for column, cell in enumerate(cells):
            sheet.write(row, column, cell, styles[column])
    book.save(content := io.BytesIO())
    return content.getvalue()


def as_ods(code):
    rows = (ods_row(*row).replace('"float"', '"percentage"', 1) for row in ROWS)
    return ods(ods_row(*HEADER), *rows)


@pytest.mark.parametrize("code", ["0%", "0.000%;[Red]-0.000%"])
@pytest.mark.parametrize("workbook", [as_xlsx, as_xls, as_ods])
def test_a_percentage_is_the_same_from_a_workbook_and_from_text(workbook, code):
    dataset = dataset_of(workbook(code))
    assert contents(dataset) == contents(dataset_of(TEXT))
    assert ([it.unit for it in dataset.features], warnings_of(dataset)) == (["%", ""], [])
    assert edit_rows("", dataset.table, []) == TEXT
    assert note_of(dataset, "percent-format")
    text, _ = migrated(workbook(code), Settings(older_rules="raw_cells"), 2)
    assert contents(dataset_of(text))["rate"] == [row[0] for row in ROWS]


def test_a_formulas_error_is_the_same_from_a_workbook_and_from_text():
    text = "x,y\n1,a\n#DIV/0!,b\n3,a\n4,b\n"
    rows = [["x", "y"], [1, "a"], ["#DIV/0!", "b"], [3, "a"], [4, "b"]]
    failed = (
        'office:value-type="string" office:string-value="" calcext:value-type="error"><text:p>#'
    )
    calc = [ods_row(*row).replace('office:value-type="string"><text:p>#', failed) for row in rows]
    for data in (xlsx(Data=rows), ods(*calc)):
        assert list(read_table(data)) == list(read_table(text))
        assert warnings_of(dataset_of(data)) == warnings_of(dataset_of(text))


def test_a_duration_is_the_same_from_a_workbook_and_from_text():
    rows = [["t", "y"], [time(0, 1, 30), "a"], [timedelta(hours=26), "b"], [time(2, 0, 5), "a"]]
    assert contents(dataset_of(xlsx(Data=rows)))["t"] == [90, 93600, 7205]
