"""Further tables of each kind: what is plain, what is asked, and what is left alone."""

import pytest

import linclass
from linclass.examples import examples
from linclass.experiment.sources import read_dataset
from tests.columns.tables import beside_a_label, noise, picks, table_of
from tests.reading import contents, dataset_of

SCALE, COUNT = picks(range(1, 6), 90), picks(range(12), 90)


@pytest.mark.parametrize(
    ("values", "codes"),
    [
        (SCALE, [-8] * 5),
        (SCALE, [-3, -2, -1, -1]),
        (SCALE, [8] * 4),
        (SCALE, [88, 88]),
        (SCALE, [98]),
        (SCALE, [-8] * 80),
        (SCALE, [7, 8, 9, 9]),
        (picks(range(1, 8), 90), [9] * 6),
        ([*picks([1, 2, 3, 4], 90), 5], [9] * 8),
        (picks([0, 1], 60), [9] * 30),
        (picks([1, 2], 90), [-1] * 5),
        (picks(range(11), 90), [66, 77, 88]),
        (picks(range(-2, 3), 90), [-9] * 5),
        (SCALE, [-8] * 120),
        (COUNT, [-1] * 5),
        (COUNT, [-9, -8]),
    ],
)
def test_a_possible_code_is_asked_about_only_where_it_is_used(values, codes):
    text = beside_a_label("v", values + codes)
    (asked,) = dataset_of(text).questions
    read = {name: contents(dataset_of(text, **it))["v"] for name, it in asked.fixes.items()}
    missing = values + [None] * len(codes)
    assert read == {"It means missing": missing, "It is a real value": values + codes}
    assert not dataset_of(text, ignore=("v",)).questions
    assert not dataset_of(text, features=("z",)).questions


@pytest.mark.parametrize(
    "values",
    [
        picks(range(-2, 3), 90),
        [*range(-5, 12)] * 5,
        picks([-1, 1], 90),
        picks([-1, 7, 40], 90),
        COUNT,
    ],
)
def test_a_scale_or_a_difference_is_left_alone(values):
    dataset = dataset_of(beside_a_label("v", values))
    assert (contents(dataset)["v"], dataset.questions) == (values, [])


def test_a_code_in_the_label_is_asked_about():
    text = table_of(x=noise(44), y=[0, 1] * 20 + [-8] * 4)
    assert [it.column for it in dataset_of(text).questions] == ["y"]
    assert dataset_of(text).targets().classes == ("0", "1")


@pytest.mark.parametrize("word", ["None", "无", "-"])
def test_a_word_for_nought_is_asked_about_and_remembered(word):
    text = beside_a_label("falls", picks([word, 1, 1, 2, 3, 4], 90))
    zero, missing = dataset_of(text).questions[0].offers
    assert dataset_of(text, **missing.settings).columns[0].known.min() == 1
    model = linclass.Model.from_text(linclass.train(text, **zero.settings).model.to_text())
    worded, nought = model.predict_proba(f"falls,z\n{word},0\n0,0\n")
    assert (worded == nought).all()
    assert not dataset_of(beside_a_label("falls", picks([word, 0, 1, 2, 3], 90))).questions


@pytest.mark.parametrize("unit", [" months", "秒", " mmol/L"])
def test_a_unit_that_a_column_shares_is_taken_off_also_in_new_rows(unit):
    values = picks([12, 24, 36.5, 60], 60)
    text = beside_a_label("v", [f"{it}{unit}" for it in values])
    assert contents(dataset_of(text))["v"] == values
    model = linclass.Model.from_text(linclass.train(text).model.to_text())
    worded, bare = model.predict_proba(f"v,z\n30{unit},0\n30,0\n")
    assert (worded == bare).all()


@pytest.mark.parametrize("cells", [["7A", "8A", "9A"], ["1级", "2级"], ["3 days", "2 weeks"]])
def test_numbers_that_are_names_or_have_several_units_stay_levels(cells):
    assert dataset_of(beside_a_label("v", picks(cells, 60))).columns[0].kind == "category"


@pytest.mark.parametrize(
    "levels",
    [
        ("<25", "25-44", "45-64", "65+"),
        ("3000元以下", "3000-8000元", "8000-20000元", "2万元以上"),
        ("under 5", "5 to 9", "10 to 19", "over 19"),
        ("0", "1", "2", "3+"),
    ],
)
def test_bands_stand_in_order(levels):
    column = dataset_of(beside_a_label("v", picks(levels, 60))).columns[0]
    assert (column.levels, column.is_ordered) == (levels, True)


@pytest.mark.parametrize(
    ("classes", "asks"),
    [
        (("正常", "异常"), False),
        (("留存", "流失"), False),
        (("bad", "good"), True),
        (("坏", "好"), True),
    ],
)
def test_the_modelled_class_is_plain_or_asked(classes, asks):
    text = table_of(x=noise(30), y=picks(classes, 30))
    dataset = dataset_of(text)
    assert (dataset.targets().classes, bool(dataset.questions)) == (classes, asks)
    assert not dataset_of(text, positive=classes[0]).questions


@pytest.mark.parametrize("name", ["病案号", "schoolid", "patient_nbr"])
def test_a_repeated_number_with_a_hint_of_an_id_is_the_group(name):
    assert dataset_of(beside_a_label(name, picks(range(4000, 9000, 111), 150))).group.name == name


@pytest.mark.parametrize("example", examples().values(), ids=lambda it: it.id)
def test_an_example_gets_no_question(example):
    dataset = read_dataset(example.source(example.settings), example.settings)
    assert [it.message for it in dataset.questions] == []


def test_patients_names_that_repeat_are_the_group_without_a_question():
    dataset = dataset_of(beside_a_label("patient", [f"Ann {it}son" for it in "abcdefghijkl"] * 3))
    assert (dataset.group.name, dataset.questions) == ("patient", [])


@pytest.mark.parametrize("first", [45_292, 20_240_101])
def test_dates_that_were_saved_as_numbers_are_dates(first):
    days = [first + at % 28 for at in range(90)]
    (column, *_) = dataset_of(beside_a_label("Visit date", days)).columns
    assert (column.kind, column.role, column.to_json()["first"]) == (
        "date",
        "ignored",
        "2024-01-01",
    )
    assert dataset_of(beside_a_label("Days since date", COUNT)).columns[0].kind == "number"


def test_a_count_beside_a_total_is_asked_about_where_nothing_has_classes():
    rows = [f"{9 + at / 3:.2f},{90 + 7 * (at % 20)},{3 * at}" for at in range(25)]
    (asked,) = dataset_of("\n".join(["age,Total,grown", *rows])).questions
    assert asked.offers[0].settings == {"label": "grown", "trials": "Total"}


@pytest.mark.parametrize("values", [picks(range(-2, 3), 90), [*range(-3, 25)] * 4])
def test_a_far_code_takes_no_negative_value_with_it(values):
    dataset = dataset_of(beside_a_label("v", [*values, -999, -999]))
    assert contents(dataset)["v"] == [*values, None, None]


def test_a_code_that_the_codebook_never_met_is_pointed_out():
    codebook = str(dataset_of(beside_a_label("v", SCALE)).codebook)
    later = beside_a_label("v", [*SCALE, -9, -9])
    (note,) = (it for it in dataset_of(later, codebook=codebook).notes if it.warning)
    mended = dataset_of(later, codebook=codebook, **note.offers[0].settings)
    assert contents(mended)["v"] == [*SCALE, None, None]
    assert not any(it.warning for it in mended.notes)
