import gzip

import pytest

from linclass.core.messages import InputError
from linclass.experiment.settings import Settings
from linclass.migrations.lessons import migrated
from linclass.read import ReadOptions, read_table
from tests.reading import contents, dataset_of, note_of, warnings_of

CLEAN = "age,dose,ok\n31,0.5,yes\n42,-1.25,no\n53,2,yes\n64,3.5,no\n"
VALUES = [[31, 42, 53, 64], [0.5, -1.25, 2, 3.5], ["yes", "no", "yes", "no"]]
EXPECTED = dict(zip(["age", "dose", "ok"], VALUES, strict=True))
HEADER, BODY = CLEAN.split("\n", 1)

WITH_HEADER = {
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "tabs and decimal commas": CLEAN.replace(",", "\t").replace(".", ","),
    "spaces and decimal commas": CLEAN.replace(",", " ").replace(".", ","),
    "pipes": CLEAN.replace(",", " | "),
    "padding": CLEAN.replace(",", " , "),
    "full-width commas": CLEAN.replace(",", "，"),
    "full-width semicolons": CLEAN.replace(",", "；"),
    "a stray full-width comma": CLEAN.replace("42,", "42，"),
    "full-width commas in the header": f"{HEADER.replace(',', '，')}\n{BODY}",
    "full-width commas but in the header": f"{HEADER}\n{BODY.replace(',', '，')}",
    "full-width list": "【［‘age’，“dose”，'ok'］，（31，.5，'yes'），"
    "[42，-1.25，‘no’]，[53,2,'yes'],[64,3.5,'no']】",
    "aligned": " age   dose  ok \n  31    0.5  yes\n  42  -1.25  no\n  53\t2  yes\n  64    3.5  no",
    "windows": CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "double spaced": CLEAN.replace("\n", "\n\n"),
    "byte-order mark": "\ufeff" + CLEAN,
    "all quoted": "".join('"' + line.replace(",", '", "') + '"\n' for line in CLEAN.split()),
    "trailing separators": CLEAN.replace("\n", ",,\n") + ",,,,\n",
    "trailing separator in the data": f"{HEADER}\n" + BODY.replace("\n", ",\n"),
    "trailing separator in the header": f"{HEADER},\n{BODY}",
    "starts at B3": ",,,\n,,,\n" + "".join(f",{line}\n" for line in CLEAN.split()),
    "excel's hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "code fence": f"```csv\n{CLEAN}```\n",
    "savetxt": "# " + CLEAN.replace(",", " "),
    "savetxt with commas": "# " + CLEAN,
    "markdown": "| age | **dose** | ok |\n|:--|--:|:-:|\n"
    + "".join(f"| {line.replace(',', ' | ')} |\n" for line in BODY.split()),
    "bare markdown": CLEAN.replace(",", "|").replace("ok\n", "ok\n-|-|-\n"),
    "psql": CLEAN.replace(",", " | ").replace("ok\n", "ok\n----+------+---\n") + "(4 rows)\n",
    "list": "[['age','dose','ok'],[31,.5,'yes'],[42,-1.25,'no'],[53,2,'yes'],[64,3.5,'no']]",
    "single quotes": "".join("'" + line.replace(",", "', '") + "'\n" for line in CLEAN.split()),
    "unicode minus": CLEAN.replace("-", "−"),
}
WITH_ROWS_LEFT_OUT = {
    "title": ("Trial 7\n" + CLEAN, "title", (1,)),
    "title with commas": ("Trial 7, ward 3, spring\n\n" + CLEAN, "title", (1,)),
    "padded title": ("Trial 7,,\n,,\n" + CLEAN, "title", (1,)),
    "export details": ("Exported,2024-01-05\nRows:,4\nBy,Ann\n" + CLEAN, "title", (1, 2, 3)),
    "group names": ("Patient,Patient,Result\n" + CLEAN, "title", (1,)),
    "comment and group names": ("# a\nPatient,Patient,Result\n" + CLEAN, "title", (1, 2)),
    "units": (f"{HEADER}\nyears,mg,\n{BODY}", "units", (2,)),
    "dashes for units": (f"{HEADER}\n-,-,\n{BODY}", "units", (2,)),
    "totals": (CLEAN + "Total,4.75,\n", "footer", (6,)),
    "remark": (CLEAN + "\nSource: our ward\n", "footer", (7,)),
    "comment": (CLEAN.replace("53", "# second day\n53"), "comment", (4,)),
    "wide comment": (CLEAN.replace("53", "# seen, by Ann, twice\n53"), "wide-comment", (4,)),
    "row commented out": (CLEAN.replace("53", "# 52,1,yes\n53"), "wide-comment", (4,)),
    "comment above": ("# exported 2026, by Ann, v2\n" + CLEAN, "wide-comment", (1,)),
    "comments above": ("## 2026, 1, 2\n# more\n" + CLEAN, "wide-comment", (1,)),
    "two files joined": (CLEAN.replace("53", f"{HEADER}\n53"), "repeated-header", (4,)),
}
WITHOUT_HEADER = {
    "csv": BODY,
    "title": "Trial 7\n" + BODY,
    "list": "data = [[31, 0.5, 'yes'], # [first]\n [42, -1.25, \"no\"],\\\n"
    "[53,2,'yes'],[64,3.5,'no'],]",
    "tuples": "[(31, .5, 'yes'), (42, -1.25, 'no'), (53, 2, 'yes'), (64, 3.5, 'no')]",
    "pairs": "[([31, .5], 'yes'), ([42, -1.25], 'no'), ([53, 2], 'yes'), ([64, 3.5], 'no')]",
    "a row per line": "[31, .5, 'yes'],\n[42, -1.25, 'no'],\n[53, 2, 'yes'],\n[64, 3.5, 'no']",
    "printed array": "[[31.  0.5 'yes']\n [42. -1.25\n  'no']\n"
    " [53. 2e+00 'yes']\n [64. 3.5 'no']]",
    "array repr": "array([['31', '0.5', 'yes'],\n ['42', '-1.25', 'no'], ['53', '2', 'yes'],\n"
    " ['64', '3.5', 'no']], dtype='<U5')",
    "X and y": "import numpy as np\nX = np.array([[31, np.float64(.5)], [42, -1.25], [53, 2],"
    " [64, 3.5]])\ny = ['yes', 'no', 'yes', 'no']",
}


@pytest.mark.parametrize("name", WITH_HEADER)
def test_a_form_reads_like_the_clean_table(name):
    dataset = dataset_of(WITH_HEADER[name])
    assert contents(dataset) == EXPECTED
    assert not warnings_of(dataset)


@pytest.mark.parametrize("name", WITH_ROWS_LEFT_OUT)
def test_rows_that_are_not_data_are_left_out_with_a_note(name):
    text, kind, rows = WITH_ROWS_LEFT_OUT[name]
    dataset = dataset_of(text)
    assert contents(dataset) == EXPECTED
    assert note_of(dataset, kind).rows == rows


@pytest.mark.parametrize("firsts", [["#1", "#2", "#3", "#4"], ["# 1", "# 2", "3", "# 4"]])
def test_a_hash_may_open_the_rows_of_a_table(firsts):
    assert read_table("no,y\n" + "".join(f"{it},a\n" for it in firsts)).row_count == 4


def test_a_wide_comment_stays_a_row_in_a_lesson_of_version_1():
    text = CLEAN.replace("53", "# 52,1,yes\n53")
    assert read_table(text, migrated(text, Settings(), 1)[1].read_options()).row_count == 5


@pytest.mark.parametrize(
    ("separator", "header", "row"),
    [
        (";", "net pay;body mass;ok", "1{},50 €;70,1 kg;no"),
        (";", None, "1{},50 €;70,1 kg;no"),
        (",", "dose,sleep time,ok", "{},7 h,no"),
        (", ", "dose, sleep time, ok", "{}, 7 h, no"),
        (",", "net pay,body mass,ok", "101{}.38 USD,88.3kg,yes"),
        (",", "home street,n,ok", "1200{} A,3,1"),
        ("|", "net pay|ok|n", "10{} $|1|0"),
        (" ", "length,cm width,cm ok", "{},5 2,5 no"),
        ("\t", "net pay\tok", "1 20{}\tno"),
        (" ", "name x y", "Li,Na {} 2"),
        (" ", "last,first x y", "Li,Na {} 2"),
        (";", "net monthly pay;ok", "1 20{} €;no"),
    ],
)
@pytest.mark.parametrize("count", [4, 60])
def test_spaces_inside_cells_do_not_pass_for_the_separator(separator, header, row, count):
    rows = [row.format(number % 10) for number in range(count)]
    table = read_table("\n".join([header, *rows] if header else rows))
    assert list(table) == [it.split(separator) for it in rows]


@pytest.mark.parametrize("name", WITHOUT_HEADER)
def test_columns_without_a_header_are_numbered(name):
    dataset = dataset_of(WITHOUT_HEADER[name])
    assert contents(dataset) == dict(zip(["col1", "col2", "col3"], VALUES, strict=True))


@pytest.mark.parametrize(
    ("text", "names", "row_count"),
    [
        ("0,0,0\n0,1,1\n1,0,1\n1,1,0", "col1 col2 col3", 4),
        ("0,1,1\n0,0,0\n1,0,1\n1,1,0", "col1 col2 col3", 4),
        ("1,2,a\n3,4,b\n5,6,b\n7,8,b", "col1 col2 col3", 4),
        ("0,1,a\n3.5,4.5,b\n5.5,6.5,b\n7.5,8.5,a", "col1 col2 col3", 4),
        ("0,1,2\n3,4,0\n5,6,1\n7,8,2", "col1 col2 col3", 4),
        ("oops,2,a\n3,4,b\n5,6,a\n7,8,b", "col1 col2 col3", 4),
        ("NA,2,a\n3,4,b\n5,6,a", "col1 col2 col3", 3),
        (",,a\n3,4,b\n5,6,a", "col1 col2 col3", 3),
        ("sun,hot,no\nsun,mild,no\nrain,hot,yes\nrain,mild,yes", "col1 col2 col3", 4),
        ("sky,air,play\nfog,cold,maybe\nsun,hot,no\nsun,hot,no\nrain,hot,yes", "sky air play", 4),
        ("x,spam\n1,spam\n2,ham\n3,spam", "x spam", 3),
        ("sky,air\nsun,hot", "sky air", 1),
        ("x,y\nabc,no\n2,yes\n3,no\n4,yes", "x y", 4),
        ("x,y\nabc,maybe\n2,yes\n3,no\n4,yes\n5,no", "x y", 5),
        ("0,1,2\n0.5,1.5,0\n2.5,3.5,1\n4.5,1.5,0", "0 1 2", 3),
        (",0,1\n0,0.5,1\n1,2.5,0\n2,4.5,1", "col1 0 1", 3),
        ("0,1,label\n5,7,a\n6,8,b\n7,9,a", "0 1 label", 3),
        ("2022,2023,grew\n5,7,1\n6,4,0\n7,9,1", "2022 2023 grew", 3),
        ("x,x,,x_2\n1,2,3,4", "x x_3 col3 x_2", 1),
        ("   a    b  c\n0  1.5  2  u\n1  2.5  3  v\n\n[2 rows x 3 columns]", "col1 a b c", 2),
        ('"a","b"\n"1",1.5,"u"\n"2",2.5,"v"', "col1 a b", 2),
        ("firm,x,y\nShell,1,a\nBP,2,b\nTotal,3,a", "firm x y", 3),
        ("dose\n1,5\n2,25\n3", "dose", 3),
        ("Trial\n1,0\n2,1\n3,0", "col1 col2", 3),
        ("45, 85", "col1 col2", 1),
        ("[45, 85]", "col1 col2", 1),
        ("[mg],[kg],y\n1,2,a\n3,4,b", "[mg] [kg] y", 2),
        ("(a),(b)\n1,2\n3,4", "(a) (b)", 2),
    ],
)
def test_the_header_is_told_from_the_data(text, names, row_count):
    table = read_table(text)
    assert (table.names, table.row_count) == (tuple(names.split()), row_count)


def test_the_header_and_separator_can_be_set():
    assert read_table("1,2\n3,4\n5,6", ReadOptions(header=True)).names == ("1", "2")
    assert read_table(CLEAN, ReadOptions(header=False)).row_count == 5
    assert read_table("a::b\n1::2", ReadOptions(separator="::")).preview() == [["1", "2"]]
    assert read_table("a,b\tc\n1,5\t2", ReadOptions(separator="tab")).names == ("a,b", "c")


def test_aligned_cells_may_hold_single_spaces():
    table = read_table("home town   net pay  ok\nNew York    12       yes\nRome        7        no")
    assert table.names == ("home town", "net pay", "ok")
    assert table.preview() == [["New York", "12", "yes"], ["Rome", "7", "no"]]


def test_quotes_protect_separators_and_a_loose_quote_is_a_character():
    table = read_table('a,b\n"x, ""y""\nz",1\n5\'10",2\n6" pipe,3\n"p,q",4\n')
    assert [row[0] for row in table] == ['x, "y"\nz', "5'10\"", '6" pipe', "p,q"]


def test_a_quote_that_never_closes_swallows_no_rows():
    dataset = dataset_of('x,y\n1,a\n2,"a\n3,b\n4,a\n')
    assert (dataset.table.row_count, note_of(dataset, "unclosed-quote").rows) == (4, (3,))


def test_rows_are_numbered_as_the_user_sees_them():
    table = read_table("Title\n\nx,y\n1,a\n\n2,b\n")
    assert [table.row_number(0), table.row_number(1)] == [4, 6]


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("", "no data"),
        (" \n,,\n", "no data"),
        ("x,y\n", "no rows of data"),
        ("a,b,c\n1,2,3\n4,5\n6,7,8", 'Row 3 has 2 cells.*column "c"'),
        ("a,b,c\n1,2,3\n4,5,6\n7", 'Row 4 has 1 cell,.*column "b"'),
        ("a,b,c\n1,2\n4,5", 'Row 2 has 2 cells.*column "c"'),
        ("a,b\n1,5,0\n2,5,1", 'Row 2 has 3 cells.*"0" in column 3'),
        ("a,b,c\n1,2,3\n4,5,6,9\n6,7,8", 'Row 3 has 4 cells.*"9" in column 4'),
        ("1,2\n3,4,5\n6,7,8", "Row 1 has 2 cells.*column 3"),
        ("1\n3,4,5\n6,7,8", "Row 1 has 1 cell,.*column 2"),
        ("1 2 0\n3 4\n6 7 1", "Row 2 has 2 cells.*column 3"),
        ("[[1,2,0],[3,4],[5,6,1]]", "Row 2 has 2 cells.*column 3"),
        ("[[1,2,0],[3,4,1],[5,", "never closes"),
        ("[[1 2 0]\n ...\n [3 4 1]]", "Print it whole"),
        ("X = [[1,2],[3,4]]\ny = [0,1,1]", "2 rows.*3"),
        ('[{"a": 1}]', "JSON"),
    ],
)
def test_bad_text_gets_a_sentence(text, sentence):
    with pytest.raises(InputError, match=sentence):
        read_table(text)


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("utf-8", ["Größe in €", "£ café"]),
        ("utf-8-sig", ["Größe", "是"]),
        ("utf-16", ["Größe", "是"]),
        ("utf-16-le", ["Größe", "ja"]),
        ("utf-16-be", ["Größe", "ja"]),
        ("cp1252", ["température élevée", "prix en € payé"]),
        ("gbk", ["颜色青绿", "声音清脆响亮"]),
    ],
)
def test_encodings_are_detected(encoding, words):
    text = f"x,{words[0]}\n1,{words[1]}\n2,{words[0]}\n"
    table = read_table(gzip.compress(text.encode(encoding)))
    assert (table.names[1], table.preview()[0][1]) == tuple(words)
    assert warnings_of(table) == ([] if encoding.startswith("utf") else ["encoding"])


def test_an_accent_far_down_the_file_is_seen():
    data = ("x,y\n" + "1,a\n" * 60_000 + "2,café\n").encode()
    assert dataset_of(data).label.levels == ("a", "café")


def test_a_guessed_encoding_is_shown_and_any_other_can_be_chosen():
    data = "x,température élevée\n1,été\n".encode("cp1252")
    note = note_of(read_table(data), "encoding")
    assert "Windows-1252" in note.message
    assert '"température"' in note.message
    assert {"encoding": "gb18030"} in note.fixes.values()
    assert (
        read_table("x,класс\n1,a".encode("koi8-r"), ReadOptions(encoding="koi8-r")).names[1]
        == "класс"
    )
    for wrong, sentence in (("utf-8", "not text in"), ("klingon", "no text encoding")):
        with pytest.raises(InputError, match=sentence):
            read_table(data, ReadOptions(encoding=wrong))


@pytest.mark.parametrize(
    ("data", "sentence"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "picture"),
        (gzip.compress(CLEAN.encode(), mtime=0)[:-9], "gzip file is damaged"),
        (b"", "empty"),
    ],
)
def test_a_file_that_is_no_table_gets_a_sentence(data, sentence):
    with pytest.raises(InputError, match=sentence):
        read_table(data)


def test_a_path_is_opened(tmp_path):
    (tmp_path / "t.csv").write_text(CLEAN)
    assert contents(dataset_of(tmp_path / "t.csv")) == EXPECTED
    with pytest.raises(InputError, match=r'Cannot open "gone\.csv"'):
        read_table(tmp_path / "gone.csv")


def test_a_dataframe_keeps_its_values():
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame(
        {
            "x": [1.234, float("nan"), 0.1 + 0.2],
            "n": pandas.array([1, None, 3], dtype="Int64"),
            "day": pandas.to_datetime(["1970-01-03", None, "1971-01-01"]),
            "kind": pandas.Categorical(["a", None, "a"]),
            0: [True, False, True],
        }
    )
    dataset = dataset_of(frame)
    assert contents(dataset) == {
        "x": [1.234, None, 0.1 + 0.2],
        "n": [1, None, 3],
        "day": [2, None, 365],
        "kind": ["a", None, "a"],
        "0": ["True", "False", "True"],
    }
    assert not warnings_of(dataset)
