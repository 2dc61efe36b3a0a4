"""Files as other programs save them, each against statsmodels' fit of the clean table."""

import gzip
import pickle
from pathlib import Path

import numpy as np
import pytest

import linclass
from linclass.core.messages import InputError
from linclass.read import ReadOptions, SetCells, edit_rows, read_table, reading_table
from tests.read.test_workbooks import xlsx, zipped
from tests.reading import contents, dataset_of, note_of, warnings_of

CASES = Path(__file__).parents[1] / "fixtures" / "cases"
BODY = "".join(f"{20 + 7 * at % 31},{5 + at % 4},{at * at % 3},{at % 2}\n" for at in range(12))
CLEAN = "a,b,c,y\n" + BODY


@pytest.mark.parametrize(
    ("name", "log_likelihood"),
    [
        ("counting-header.csv", -27.701119),
        ("orange-header.tab", -30.743186),
        ("row-names.csv", -25.515936),
        ("doubled-tabs.txt", -27.310518),
        ("arff.arff", -27.865228),
    ],
)
def test_a_case_gives_the_fit_of_the_clean_table(name, log_likelihood):
    assert read_table(CASES / name).row_count == 48
    found = linclass.stats(CASES / name).to_json()
    assert found["log_likelihood"] == pytest.approx(log_likelihood, abs=1e-5)


@pytest.mark.parametrize(
    ("name", "rows"),
    [("named-otherwise", 60), ("of-means", 60), ("unnamed", 30), ("above-header", 30)],
)
def test_a_summary_row_is_no_class(name, rows):
    dataset = dataset_of(CASES / f"total-{name}.xlsx")
    assert (dataset.table.row_count, len(dataset.label.levels)) == (rows, 2)
    assert dataset.label.name in ("Churned", "Won")


@pytest.mark.parametrize("path", sorted(CASES.glob("*.csv")), ids=lambda it: it.name)
def test_the_reader_has_no_question_about_a_plain_case(path):
    locale = "zh" if path.name.startswith("gbk") else "de"
    assert not any(note.asks for note in read_table(path, ReadOptions(locale=locale)).notes)


def test_a_survey_is_named_by_question_and_item():
    dataset = dataset_of(CASES / "survey-two-rows.csv", label="Would you come back?")
    names = ("Respondent ID", "Did you book online?", "How did you find each of these? - Pool")
    assert (dataset.table.names[:3], set(dataset.label.levels)) == (names, {"Yes", "No"})


@pytest.mark.parametrize(
    ("header", "names"),
    [
        (
            "Before,,After,Result\nlow,high,,\n",
            ["Before - low", "Before - high", "After", "Result"],
        ),
        ("L,,R,\nx,y,x,y\n", ["L - x", "L - y", "R - x", "R - y"]),
        ("L,L,R,R\nx,y,x,y\n", ["L - x", "L - y", "R - x", "R - y"]),
        ("Trial 7,,,\nL,,R,\nx,y,x,y\n", ["L - x", "L - y", "R - x", "R - y"]),
        (
            "Age,Rate,,Buy\nResponse,Tea,Cake,Response\n",
            ["Age", "Rate - Tea", "Rate - Cake", "Buy"],
        ),
        ("L,,R,\na,b,c,y\n", ["a", "b", "c", "y"]),
        ("Report,,,draft\n,b,c,y\n", ["col1", "b", "c", "y"]),
    ],
)
def test_two_rows_name_the_columns_where_one_cannot(header, names):
    table = read_table(header + BODY)
    assert (list(table.names), table.row_count) == (names, 12)


def test_two_header_rows_can_be_asked_for():
    table = read_table("L,,R,\na,b,c,y\n" + BODY, ReadOptions(header_rows=2))
    assert (table.names, table.row_count) == (("L - a", "L - b", "R - c", "R - y"), 12)


@pytest.mark.parametrize("header", ["0,1,2,3", "1,2,3,4", "0,1,2,0"])
def test_a_header_that_counts_the_columns(header):
    table = read_table(f"{header}\n{BODY}")
    assert (table.row_count, note_of(table, "counting-header").rows) == (12, (1,))


def test_a_row_that_counts_and_fits_in_is_data():
    rows = np.random.default_rng(0).integers(0, 4, (30, 4))
    assert (
        read_table("0,1,2,3\n" + "\n".join(",".join(map(str, it)) for it in rows)).row_count == 31
    )


@pytest.mark.parametrize(
    "lines",
    ["c,c,d,d\n,,,class\n", "continuous,continuous,0 1 2,discrete\n,,,class\n", "c,c,d,d\n,,,\n"],
)
def test_the_types_and_roles_of_orange(lines):
    table = read_table(f"a,b,c,y\n{lines}{BODY}".replace(",", "\t"))
    assert (list(table), table.declared.categories) == (list(read_table(CLEAN)), (2, 3))


def test_letters_that_orange_uses_may_be_data():
    assert read_table("cap,y\nc,d\nc,c\ns,d\nt,c\ns,c\nt,d\n").row_count == 6


@pytest.mark.parametrize(
    ("name", "separator"),
    [(lambda at: at + 1, ","), ("car{}".format, ","), (lambda at: 3 * at, ";")],
)
def test_rows_have_names_if_the_header_is_one_short(name, separator):
    text = "a,b,c,y\n" + "".join(f"{name(at)},{row}\n" for at, row in enumerate(BODY.split()))
    table = read_table(text.replace(",", separator))
    assert (table.names[1:], [row[1:] for row in table]) == (tuple("abcy"), list(read_table(CLEAN)))


@pytest.mark.parametrize("row", ["{0}1,50,{0}", "n{0},Paris, France"])
def test_an_unquoted_comma_makes_no_row_names(row):
    with pytest.raises(InputError, match="Row 2 has 3 cells"):
        read_table("a,b\n" + "\n".join(map(row.format, range(1, 9))))


def test_two_tabs_are_one_only_if_every_row_then_fits():
    text = CLEAN.replace(",", "\t")
    assert list(read_table(text.replace("\t5", "\t\t\t5"))) == list(read_table(CLEAN))
    assert read_table(text.replace("\t5\t", "\t\t")).preview(1) == [["20", "", "0", "0"]]
    with pytest.raises(InputError, match="Row 3 has 5 cells"):
        read_table(text.replace("\t5\t", "\t\t").replace("\t6", "\t\t6"))


def test_arff_with_quotes_comments_and_gaps():
    table = read_table(
        "% a, b\n@RELATION 'a b'\n@ATTRIBUTE 'wind speed' REAL\n@attribute\tsea\t{1,2}\n"
        "@attribute sail {'no, never', yes}\n\n@DATA\n1.5, 1, 'no, never'\n% c\n?,2,yes % d\n"
    )
    assert (table.names, table.declared.categories) == (("wind speed", "sea", "sail"), (1, 2))
    assert (list(table), table.row_number(1)) == (
        [["1.5", "1", "no, never"], ["", "2", "yes"]],
        10,
    )
    assert read_table(edit_rows("", table, SetCells(1, {"sea": 1}))).preview()[1][1] == "1"


@pytest.mark.parametrize(
    ("data", "name"),
    [
        (CASES / "libsvm.txt", "LIBSVM"),
        ("1 1:0.5 3:-1e-3\n2 2:1 \n", "LIBSVM"),
        (b"MATLAB 7.3 MAT-file, Platform: GLNXA64" + bytes(99), "MATLAB 7.3"),
        (b"<stata_dta><header><release>120", "Stata alias"),
        (b"\x6c\x02\x01\x00\x03\x00", "Stata 5 or 6"),
        (gzip.compress(b"RDX3\nX\n"), "R"),
        (pickle.dumps([1]), "pickle"),
    ],
    ids=lambda it: it if isinstance(it, str) and it.isalpha() else "",
)
def test_another_format_is_named_with_the_way_out(data, name):
    with pytest.raises(InputError, match=f"in the {name} format.*as CSV"):
        read_table(data)


def test_times_of_day_are_not_libsvm():
    assert read_table("1 10:30\n0 11:45\n1 12:00\n").row_count == 3


@pytest.mark.parametrize(
    "data",
    [
        zipped({"t/": "", "t/a.csv": CLEAN, "__MACOSX/t/._a.csv": "\0", ".DS_Store": "\0"}),
        zipped({"a.xlsx": xlsx(Data=[line.split(",") for line in CLEAN.split()])}),
        CLEAN.encode() + b"\x1a",
        CLEAN.encode() + b"\x1a\r\n",
        CLEAN.strip().encode() + b"\x1a" * 60,
    ],
    ids=["zip", "zipped workbook", "ctrl-z", "ctrl-z line", "ctrl-z padding"],
)
def test_a_wrapped_table_is_the_clean_table(data):
    assert list(read_table(data)) == list(read_table(CLEAN))


def test_a_zip_that_cannot_be_read_says_why():
    with pytest.raises(InputError, match=r'holds "a\.csv" and "b\.csv"'):
        read_table(zipped({"a.csv": CLEAN, "b.csv": CLEAN}))
    with pytest.raises(InputError, match="unpacked file is over the limit of 1 MB"):
        read_table(zipped({"a.csv": " " * 2**21}), ReadOptions(limit_factor=1 / 256))
    data = zipped({"a.csv": CLEAN})
    with pytest.raises(InputError, match="zip file is damaged"):
        read_table(data[:40] + bytes(9) + data[49:])


def test_durations_are_seconds():
    text = "t,y\n0:01:30,a\n26:00:00,b\n1 days 00:00:01.5,a\n,b\n-0:00:02,a\n1:00:00,b\n90,a\n"
    dataset = dataset_of(text)
    assert contents(dataset)["t"] == [90, 93600, 86401.5, None, -2, 3600, None]
    assert warnings_of(dataset) == ["stray-word"]
    assert "0:01:01.5,a" in edit_rows(text, dataset.table, SetCells(0, {"t": 61.5}))
    assert "0:01:30" in contents(dataset_of(text, categorical=("t",)))["t"]


def test_reading_is_a_job_of_steps():
    shares = dict.fromkeys(step.fraction for step in reading_table(CLEAN))
    assert list(shares) == [None, 0, 0.5, 0.625, 0.75, 0.875, 1]
    long = "x,name,y\n" + "".join(f"{row % 97}.5,n{row},{row % 2}\n" for row in range(70_000))
    shares = [step.fraction for step in reading_table(long) if step.fraction is not None]
    assert shares == sorted(shares)
    assert len(shares) > 70_000 / 5_000


def test_what_a_file_declares_holds_unless_the_user_says_otherwise():
    text = f"a,b,c,y\nc,d,d,d\nmeta,,class,\n{BODY}".replace(",", "\t")
    dataset = dataset_of(text)
    assert [it.role for it in dataset.columns] == ["ignored", "feature", "label", "feature"]
    assert dataset.columns[1].kind == "category"
    dataset = dataset_of(text, label="y", numeric=("a", "b"))
    assert [it.kind for it in dataset.features] == ["number", "number", "category"]
