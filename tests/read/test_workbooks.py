import io
import zipfile
from datetime import date, datetime
from xml.sax.saxutils import escape

import pytest

from linclass.core.messages import InputError
from linclass.read import ReadOptions, SetCells, edit_rows, read_table
from tests.reading import contents, dataset_of, note_of, warnings_of

FEATURES = [[0.5, 1], [1.234, 0], [2.5, 1], [3.5, 0]]
LABELS = [[10], [1], [2], [10]]


def xlsx(**sheets):
    book = pytest.importorskip("openpyxl").Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


def zipped(members):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return content.getvalue()


def ods_row(*cells, attributes=""):
    def cell(value):
        if isinstance(value, str):
            return f'office:value-type="string"><text:p>{escape(value)}</text:p>'
        return f'office:value-type="float" office:value="{value}">'

    inside = "".join(f"<table:table-cell {cell(value)}</table:table-cell>" for value in cells)
    padding = '<table:table-cell table:number-columns-repeated="16000"/>'
    return f"<table:table-row {attributes}>{inside}{padding}</table:table-row>"


def ods(*rows):
    body = f'<table:table table:name="Data">{"".join(rows)}</table:table>'
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:document-content>{body}</office:document-content>",
        }
    )


def test_a_sheet_as_people_lay_it_out():
    rows = [
        ["Trial"],
        [],
        [None, "x", "typed", "day", "ok"],
        [None, 1.234, "0,5", date(1970, 1, 2), True],
        [None, 2, 1.5, datetime(1970, 1, 3, 12), False],
        [None, "oops", "#N/A", None, True],
    ]
    dataset = dataset_of(xlsx(Data=rows))
    assert contents(dataset) == {
        "x": [1.234, 2, None],
        "typed": [0.5, 1.5, None],
        "day": [1, 2.5, None],
        "ok": ["True", "False", "True"],
    }
    assert (warnings_of(dataset), note_of(dataset, "stray-word").rows) == (["stray-word"], (6,))


def test_the_sheet_with_a_table_is_read_and_another_can_be_chosen():
    data = xlsx(About=[["Read me"]], First=[["a", "b"], *FEATURES], Second=[["c", "d"], *FEATURES])
    table = read_table(data)
    assert (table.names, table.form.sheets) == (("a", "b"), ("About", "First", "Second"))
    assert {"sheet": "Second"} in note_of(table, "sheet").fixes.values()
    assert read_table(data, ReadOptions(sheet="second")).names == ("c", "d")
    with pytest.raises(InputError, match='no sheet "Third"'):
        read_table(data, ReadOptions(sheet="Third"))


@pytest.mark.parametrize(
    "sheets",
    [
        {"X": FEATURES, "y": LABELS},
        {"y": LABELS, "X": FEATURES},
        {"Sheet1": FEATURES, "Sheet2": LABELS},
        {"X": FEATURES, "y": [[10, 1, 2, 10]]},
        {"X": [["a", "b"], *FEATURES], "y": [["digit"], *LABELS]},
        {"X": FEATURES, "y": [["digit"], *LABELS]},
    ],
)
def test_features_on_one_sheet_and_labels_on_another(sheets):
    dataset = dataset_of(xlsx(**sheets))
    assert list(contents(dataset).values()) == [
        [0.5, 1.234, 2.5, 3.5],
        [1, 0, 1, 0],
        ["10", "1", "2", "10"],
    ]
    assert (dataset.targets().classes, len(dataset.features)) == (("1", "2", "10"), 2)


@pytest.mark.parametrize("labels", [LABELS[:3], [*LABELS, [1]]])
def test_sheets_of_different_lengths_are_not_joined(labels):
    data = xlsx(X=FEATURES, y=labels)
    with pytest.raises(InputError, match=f"4 rows.*{len(labels)} labels") as refusal:
        read_table(data)
    (fix,) = refusal.value.fixes.values()
    assert len(read_table(data, ReadOptions(**fix)).names) == 2


def test_an_edited_workbook_becomes_csv():
    table = read_table(xlsx(Data=[["Title"], ["x", "y"], [1.5, "a"], [2, "b"]]))
    assert edit_rows("", table, SetCells(1, {"x": 7.5})) == "x,y\n1.5,a\n7.5,b\n"


def test_ods_with_its_usual_empty_padding():
    padding = ods_row(attributes='table:number-rows-repeated="1048000"')
    data = ods(ods_row("x", "y"), ods_row(1.5, "a"), ods_row(2, "b"), padding)
    assert contents(dataset_of(data)) == {"x": [1.5, 2], "y": ["a", "b"]}


def test_broken_workbooks_get_a_sentence():
    for data in (
        xlsx(X=FEATURES)[:-200],
        zipped({"content.xml": "a"}),
        b"\xd0\xcf\x11\xe0" + bytes(600),
    ):
        with pytest.raises(InputError, match="cannot be opened as a workbook"):
            read_table(data)
    with pytest.raises(InputError, match="no data"):
        read_table(xlsx(Empty=[]))


def with_sheet_data(cells, **members):
    with zipfile.ZipFile(io.BytesIO(xlsx(Data=[["a"]]))) as archive:
        members = {name: archive.read(name) for name in archive.namelist()} | members
    sheet = f"<worksheet><sheetData>{cells}</sheetData></worksheet>"
    return zipped(members | {"xl/worksheets/sheet1.xml": sheet})


def test_a_small_workbook_cannot_claim_a_huge_sheet():
    corners = '<row><c r="A1"><v>1</v></c></row><row><c r="XFD1048576"><v>1</v></c></row>'
    repeated = ods_row(*range(100), attributes='table:number-rows-repeated="1000000"')
    for data in (with_sheet_data(corners), ods(repeated)):
        with pytest.raises(InputError, match=r"limit of 50 million cells.*reaches [A-Z]+\d+"):
            read_table(data)


def with_a_far_cell(kind):
    rows = [["x", "y"], *([at, "ab"[at % 2]] for at in range(30))]
    if kind == "ods":
        gap = '<table:table-row table:number-rows-repeated="59968"/>'
        far = ods_row(1).replace(
            "><", '><table:table-cell table:number-columns-repeated="48"/><', 1
        )
        return ods(*(ods_row(*row) for row in rows), gap, far)
    cells = {(at, column): it for at, row in enumerate(rows) for column, it in enumerate(row)}
    cells[59_999, 48] = 1
    if kind == "xls":
        book = pytest.importorskip("xlwt").Workbook()
        sheet = book.add_sheet("Data")
        for place, value in cells.items():
            sheet.write(*place, value)
    else:
        book = pytest.importorskip("openpyxl").Workbook()
        for (row, column), value in cells.items():
            book.active.cell(row + 1, column + 1, value)
        clean = book.create_sheet("Clean")
        for row in rows:
            clean.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_a_far_cell_is_named_before_its_sheet_is_loaded(kind):
    with pytest.raises(InputError, match=r"nearly empty sheet.*reaches AW60000\.") as refusal:
        read_table(with_a_far_cell(kind))
    assert list(refusal.value.fixes.values()) == [{"limit_factor": 2}]


def test_a_far_cell_does_not_bar_another_sheet():
    assert read_table(with_a_far_cell("xlsx"), ReadOptions(sheet="Clean")).row_count == 30


def test_formatting_far_from_the_data_does_not_count():
    cells = '<row><c r="A1"><v>1</v></c></row><row><c r="XFD1048576" s="0"/></row>'
    assert read_table(with_sheet_data(cells)).preview() == [["1"]]


def test_a_small_workbook_cannot_unpack_past_the_limit():
    with pytest.raises(InputError, match="unpacked file is over the limit of 1 MB"):
        read_table(with_sheet_data(" " * 2**21), ReadOptions(limit_factor=1 / 256))
    texts = {"xl/sharedStrings.xml": f"<sst><si><t>{'a' * 2**20}</t></si></sst>"}
    with pytest.raises(InputError, match="limit of 256 MB"):
        read_table(with_sheet_data('<row><c t="s"><v>0</v></c></row>' * 300, **texts))


def test_an_ods_cell_merged_down_stands_in_each_row():
    def group(name, *rows):
        spans = f'table:number-columns-spanned="1" table:number-rows-spanned="{len(rows)}" '
        yield ods_row(name, *rows[0]).replace("office:", spans + "office:", 1)
        for row in rows[1:]:
            yield ods_row(*row).replace("><", "><table:covered-table-cell/><", 1)

    rows = [*group("a", (1, 0), (2, 1), (3, 0)), *group("b", (4, 1), (5, 1))]
    assert contents(dataset_of(ods(ods_row("g", "x", "y"), *rows)))["g"] == [*"aaabb"]
