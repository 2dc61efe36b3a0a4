import json

import pytest

import linclass
from linclass.core.messages import InputError
from tests.columns.tables import table_of
from tests.reading import column_of, contents, dataset_of, feature_names, note_of, warnings_of

BASE_Y = [0, 0, 1, 0, 1, 0, 1, 1]


def base(labels=(0, 1), x=range(1, 9)):
    return table_of(x=x, y=[labels[y] for y in BASE_Y])


@pytest.mark.parametrize(
    "labels",
    [
        ("False", "True"),
        ("no", "yes"),
        ("1", "2"),
        ("-1", "1"),
        ("9", "10"),
        ("否", "是"),
        ("-", "+"),
        ("control", "case"),
        ("rejected", "admitted"),
        ("not spam", "junk"),
        ("unhappy", "happy"),
        ("nein", "ja"),
        ("low", "high"),
    ],
)
def test_the_positive_class_comes_second_and_is_named(labels):
    targets = dataset_of(base(labels)).targets()
    assert (targets.classes, targets.y.tolist()) == (labels, BASE_Y)
    assert f'positive class is "{labels[1]}"' in note_of(targets, "positive-class").message


def test_the_positive_class_can_be_chosen():
    targets = dataset_of(base(), positive="0.0").targets()
    assert (targets.classes, targets.y.tolist()) == (("1", "0"), [1 - y for y in BASE_Y])
    with pytest.raises(InputError, match='no class "7"'):
        dataset_of(base(), positive="7").targets()


def test_numeric_classes_are_in_numeric_order():
    dataset = dataset_of(table_of(x=range(8), y=[40, 7, -1, "7.0", 100, " 40", -1, 100]))
    assert dataset.targets().classes == ("-1", "7", "40", "100")


@pytest.mark.parametrize(
    "x",
    [
        range(1, 9),
        range(20240101, 20240109),
        [n * 1e-6 for n in range(8)],
        [n * 1e9 for n in range(8)],
    ],
)
def test_a_sorted_measurement_is_a_feature(x):
    for text in (base(x=x), base(x=x).split("\n", 1)[1]):
        (feature,) = dataset_of(text).features
        assert (feature.kind, feature.values.tolist()) == ("number", list(x))


@pytest.mark.parametrize(
    ("name", "rows", "is_id"),
    [
        ("x", 8, False),
        ("visits", 8, False),
        ("x", 100, False),
        ("hours", 100, False),
        ("paid", 8, False),
        ("id", 8, True),
        ("PatientID", 8, True),
        ("PASSENGERID", 8, True),
        ("s", 8, False),
        ("No.", 8, True),
        ("", 8, True),
        ("Unnamed: 0", 8, True),
        ("lfd", 100, True),
    ],
)
def test_row_numbers_are_left_out(name, rows, is_id):
    columns = {
        name: range(1, rows + 1),
        "z": [n * n % 7 for n in range(rows)],
        "y": "ab" * (rows // 2),
    }
    dataset = dataset_of(table_of(**columns))
    assert feature_names(dataset) == (["z"] if is_id else [name, "z"])


def test_useless_columns_are_left_out_with_a_note_and_can_be_brought_back():
    text = table_of(
        name=["Ann", "Bob", "Cy", "Di", "Ed", "Flo"],
        site=[3] * 6,
        rare=[1, 2, "", "", "", ""],
        seen=[f"1970-01-0{day}" for day in range(1, 7)],
        x=[1, 2, 3, 4, 5, 6],
        y="ababab",
    )
    dataset = dataset_of(text)
    assert feature_names(dataset) == ["x"]
    settings = {}
    for kind, name in {
        "text": "name",
        "constant": "site",
        "mostly-blank": "rare",
        "date": "seen",
    }.items():
        note = note_of(dataset, kind)
        assert note.column == name
        settings |= next(iter(note.fixes.values()))
        dataset = dataset_of(text, **settings)
    assert feature_names(dataset) == ["name", "site", "rare", "seen", "x"]
    assert contents(dataset)["seen"] == [0, 1, 2, 3, 4, 5]
    assert feature_names(dataset_of(text, features=("SITE", "x"), ignore=("x",))) == ["site"]


@pytest.mark.parametrize(
    ("cells", "levels"),
    [
        (["Yes", "yes", " YES", "No", "no", "yes", "no"], ("no", "yes")),
        (["AA", "Aa", "aa"] * 2, ("AA", "Aa", "aa")),
        (["AABB", "AaBb", "aabb"] * 2, ("AABB", "AaBb", "aabb")),
        (["M", "m", "F", "f", "M", "F"], ("F", "M")),
        (["None", "Mild", "Severe"] * 2, ("Mild", "None", "Severe")),
        (["café", "cafe\u0301", "a  b", "a b"], ("a b", "café")),
        (["2", "2.0", " 2", "few", "many", "lots", "few"], ("2", "few", "lots", "many")),
        (["north", "north.", "ｎｏｒｔｈ", "north", "east"], ("east", "north")),
        (["c10", "c9", "c10", "c1"], ("c1", "c9", "c10")),
    ],
)
def test_levels(cells, levels):
    column = column_of(cells).columns[0]
    assert (column.kind, column.levels, column.missing) == ("category", levels, 0)


def test_merged_spellings_get_a_note():
    assert (
        '"Yes" and "yes"' in note_of(column_of(["Yes", "yes", "No", "No"]), "merged-levels").message
    )


def test_long_codes_stay_apart():
    codes = ["90071992547409921", "90071992547409922"]
    assert column_of(codes, categorical=("v",)).columns[0].levels == tuple(codes)


@pytest.mark.parametrize(
    "labels", [["None", "Mild", "Severe"], ["None", "1", "2"], ["1", "2", "other"]]
)
def test_words_that_recur_in_a_label_are_classes(labels):
    targets = dataset_of(table_of(x=range(9), y=labels * 3)).targets()
    assert (sorted(targets.classes), len(targets.rows)) == (sorted(labels), 9)


def test_na_can_be_a_level():
    cells = ["EU", "NA", "", "EU", "NA", "ASIA"]
    dataset = column_of(cells)
    assert dataset.columns[0].missing == 3
    (fix,) = note_of(dataset, "missing-marker").fixes.values()
    assert contents(column_of(cells, **fix))["v"] == [cell or None for cell in cells]


@pytest.mark.parametrize(
    "cells",
    [
        ["1970-01-31", "1970-02-01"],
        ["31/01/1970", "01/02/1970"],
        ["1/31/70", "2/1/70"],
        ["31.01.1970", "01.02.1970"],
        ["31 Jan 1970", "February 1, 1970"],
        ["1970-01-31T02:30:00+02:30", "1970/02/01 12:00 AM"],
    ],
)
def test_dates_are_days(cells):
    assert column_of(cells).columns[0].role == "ignored"
    dataset = column_of(cells, include=("v",))
    assert (dataset.features[0].kind, contents(dataset)["v"]) == ("date", [30, 31])
    assert not warnings_of(dataset)


def test_dates_that_could_be_either_way_round_are_pointed_out():
    assert warnings_of(column_of(["01/02/2024", "03/04/2024"], include=("v",))) == [
        "ambiguous-date"
    ]


def test_numbers_are_dates_only_when_the_user_says_so():
    assert contents(column_of(["19700131", "25600"], dates=("v",)))["v"] == [30, 31]


@pytest.mark.parametrize(
    ("columns", "label"),
    [
        ({"won": "010101", "x": "123456", "z": [1.5, 2, 3, 4, 5, 6.5]}, "won"),
        ({"a": "010101", "b": "001101", "c": "111000"}, "c"),
        ({"x": "112233", "y": "121212", "colour": "rgbrgb"}, "colour"),
        ({"y": "010101", "x1": "123456", "x2": "001101"}, "y"),
        ({"x": "123456", "Outcome": "abcabc", "smoker": "010101"}, "Outcome"),
        ({"id": "123456", "sick": "010101", "x": "135792", "sex": "mfmffm"}, "sick"),
        ({"sex": "mfmffm", "x": "135792", "grade": "abcabc"}, "grade"),
        ({"x": "123456", "g": "ababab", "remark": ["p", "", "", "", "", ""]}, "g"),
        ({"x1": "0011", "x2": "0101", "out": "0120"}, "out"),
        ({"x1": "014", "x2": "235", "out": "012"}, "out"),
        ({"x": "12345", "animal": ["cat", "dog", "eel", "fox", "gnu"]}, "animal"),
    ],
)
def test_the_label_is_guessed(columns, label):
    dataset = dataset_of(table_of(**columns))
    assert dataset.label.name == note_of(dataset, "label-guess").column == label


@pytest.mark.parametrize(
    ("text", "settings", "sentence"),
    [
        ("x,y\n1,a\n2,a\n3,a", {}, 'same label, "a", in column "y"'),
        ("1,2,0\n1,3,0\n2,4,0\n3,3,0", {}, 'same label, "0", in column "col3"'),
        ("0,0,1\n0,1,1\n1,0,1\n1,1,1", {}, 'same label, "1", in column "col3"'),
        ("x,y\n1,\n2,\n3,", {}, "No row has a label"),
        (table_of(x=range(6), y=range(0, 12, 2)), {}, '"y".*continuous'),
        ("x\n1\n2\n3", {}, "only one column"),
        ("id,y\n1,a\n2,b\n3,a", {}, 'No column is left.*"id"'),
        (table_of(a=range(300), price=[n / 7 for n in range(300)]), {}, '"price".*continuous'),
        (table_of(a="01" * 150, y=[n / 7 for n in range(300)]), {}, '"y".*continuous'),
        (table_of(a="01" * 150, b=range(300)), {"label": "b"}, "continuous.*300 different"),
        (table_of(a=range(2010), b=[f"c{n % 201}" for n in range(2010)]), {}, "200 classes"),
        ("x,w,y\n1,1,a\n2,-1,b", {"weight_column": "w"}, '"w" is negative in row 3'),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_table_that_cannot_be_trained_on_is_still_described(text, settings, sentence):
    dataset = dataset_of(text, **settings)
    assert json.loads(json.dumps(dataset.to_json(), allow_nan=False))["columns"]
    with pytest.raises(InputError, match=sentence):
        dataset.targets()


def test_rows_without_a_label_or_weight_are_counted():
    text = table_of(x=range(7), n=[1, 2, 3, 0, 5, 6, 7], y=[0, "", 1, 2, "l", 0, 1])
    dataset = dataset_of(text, weight_column="n")
    targets = dataset.targets()
    assert (targets.classes, targets.rows.tolist()) == (("0", "1"), [0, 2, 5, 6])
    assert (targets.y.tolist(), targets.weights.tolist()) == ([0, 1, 0, 1], [1, 3, 6, 7])
    assert (note_of(targets, "no-label").rows, note_of(targets, "no-weight").rows) == ((3, 6), (5,))
    assert (note_of(dataset, "stray-word").rows, feature_names(dataset)) == ((6,), ["x"])


def test_a_fix_takes_back_the_choice_that_it_contradicts():
    cells, chosen = ["1", "2", "few", "many"], {"numeric": ("v",)}
    (fix,) = note_of(column_of(cells, **chosen), "stray-word").fixes.values()
    assert column_of(cells, **chosen | fix).columns[0].levels == tuple(cells)


def test_an_unknown_column_is_named():
    with pytest.raises(InputError, match=r'no column "z".*"x" and "y"'):
        dataset_of(base(), label="z")


def test_a_message_holds_no_terminal_codes():
    message = note_of(column_of(["1", "\x1b[31mred", "3"]), "stray-word").message
    assert "red" in message
    assert message.isprintable()


def test_the_inspect_shape():
    described = dataset_of("x,y\n1.5,a\n,b\n4,a").to_json()
    assert (described["rows"], described["label"]) == (3, "y")
    x, y = described["columns"]
    assert (
        x.items()
        >= {"kind": "number", "role": "feature", "missing": 1, "min": 1.5, "max": 4}.items()
    )
    assert (
        y.items()
        >= {"name": "y", "kind": "category", "role": "label", "levels": ["a", "b"]}.items()
    )


@pytest.mark.parametrize("last", ["3+", ">2", "≥ 3", "3 or more", "5more", "more"])
def test_an_open_ended_count_is_a_level(last):
    dataset = column_of([*"0102010201", last, last])
    assert contents(dataset)["v"] == [*"0102010201", last, last]
    assert not warnings_of(dataset)


def test_a_detection_limit_among_measurements_stands_in():
    dataset = column_of(["1.5", "2.25", "4", "<1", "3.5", "7"])
    assert contents(dataset)["v"] == [1.5, 2.25, 4, 1, 3.5, 7]


def test_the_order_of_day_and_month_can_be_chosen():
    cells = ["01/02/1970", "03/01/1970", "01/02/1970", "03/01/1970"]
    fixes = note_of(column_of(cells, dates=("v",)), "ambiguous-date").fixes
    days = []
    for fix in fixes.values():
        dataset = column_of(cells, dates=("v",), **fix)
        assert not warnings_of(dataset)
        days.append(contents(dataset)["v"][:2])
    assert days == [[31, 2], [1, 59]]


def test_dates_to_predict_are_not_guessed_at_silently():
    days = [f"1970-0{month}-01,{'ab'[month > 3]}" for month in range(1, 8)]
    model = linclass.train("\n".join(["day,y", *days]), dates=["day"], holdout=0).model
    assert warnings_of(model.predictions("day\n01/07/1970\n").flags) == ["ambiguous-date"]
    assert model.predict("day\n01/07/1970\n", date_order="day") == ["b"]
    assert model.predict("day\n01/07/1970\n", date_order="month") == ["a"]
