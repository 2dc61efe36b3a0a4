"""One odd cell is a stray. It never decides how its column, or another, is read."""

from datetime import date, datetime

import pytest

import linclass
from linclass import Model
from tests.reading import column_of, contents, dataset_of, note_of, warnings_of

COSTS = [1003 + 97 * at for at in range(60)]
MONTHS = [f"{month}/1/2020" for month in range(1, 13)]


def table(separator, **columns):
    rows = zip(*columns.values(), strict=True)
    lines = [[*(f'"{it}"' for it in row), "ab"[at % 2]] for at, row in enumerate(rows)]
    return "\n".join(map(separator.join, [[*columns, "label"], *lines]))


def days(*when):
    return (date(*when) - date(1970, 1, 1)).days


def dates_of(cells, **settings):
    dataset = column_of(cells, include=("v",), **settings)
    return contents(dataset)["v"], dataset


@pytest.mark.parametrize("decimal", [None, "."])
@pytest.mark.parametrize("separator", [",", "\t", ";"])
@pytest.mark.parametrize(("rows", "slips"), [(5, 1), (60, 1), (60, 3)])
def test_slips_among_thousands_are_strays(rows, slips, separator, decimal):
    cost = [f"{it:,}" for it in COSTS[:rows]] + ["12,50"] * slips
    text = table(separator, bmi=[20.5 + at for at in range(len(cost))], cost=cost)
    dataset = dataset_of(text, decimal=decimal)
    assert contents(dataset)["cost"] == COSTS[:rows] + [None] * slips
    note = note_of(dataset, "stray-word")
    assert note.rows[0] == rows + 2
    assert "decimal mark" in note.message


@pytest.mark.parametrize("separator", [",", "\t"])
def test_a_slip_among_three_decimals_is_a_stray(separator):
    doses = [it / 1000 for it in COSTS]
    dataset = dataset_of(table(separator, dose=[*map("{:.3f}".format, doses), "2,5"]))
    assert contents(dataset)["dose"] == [*doses, None]


def test_a_slip_decides_no_other_column():
    text = table("\t", visits=[*range(59), "2,5"], cost=[f"{it:,}" for it in COSTS])
    assert contents(dataset_of(text))["cost"] == COSTS
    assert contents(dataset_of(text, decimal="."))["visits"][-1] is None


def test_a_slip_does_not_silence_a_doubt():
    cells = [f"{it:,}" for it in COSTS]
    assert warnings_of(column_of([*cells, "12,50"])) == ["ambiguous-number"]


def test_the_chosen_mark_holds_against_any_number_of_cells():
    text = table(";", a=[0.5] * 9, b=["1,500", *["2,5"] * 8])
    assert contents(dataset_of(text, decimal=".", numeric=("b",)))["b"] == [1500, *[None] * 8]
    assert note_of(dataset_of(text, decimal="."), "other-mark").warning
    visits = table(";", a=[0.5] * 40, b=[*range(38), "2,5", "3,5"])
    assert contents(dataset_of(visits, decimal="."))["b"][-3:] == [37, None, None]


def test_one_unit_does_not_become_the_columns():
    ages = [20 + at % 50 for at in range(100)]
    dataset = column_of([*ages, 999, 999, "30%"])
    assert contents(dataset)["v"][-3:] == [None, None, 30]
    assert dataset.columns[0].unit == ""


def test_the_chosen_date_order_holds():
    values, dataset = dates_of([*MONTHS, "13/1/2020"], date_order="month")
    assert values == [*(days(2020, month, 1) for month in range(1, 13)), None]
    assert "date order" in note_of(dataset, "stray-word").message
    assert dates_of(["1/2/2020", *["1/13/2020"] * 3], date_order="day")[0][0] == days(2020, 2, 1)


@pytest.mark.parametrize("form", ["{}/1/2020", "1/{}/2020"])
def test_a_late_day_that_contradicts_nothing_is_followed_with_a_warning(form):
    values, dataset = dates_of([form.format(day) for day in range(1, 14)])
    assert values == [days(2020, 1, day) for day in range(1, 14)]
    assert warnings_of(dataset) == ["ambiguous-date"]
    assert not warnings_of(dates_of([form.format(day) for day in range(1, 20)])[1])


def test_one_date_among_very_many_is_a_stray():
    firsts = [(year, month, 1) for year in range(2010, 2020) for month in range(1, 13)]
    values, dataset = dates_of([*(f"1/{month}/{year}" for year, month, _ in firsts), "1/13/2020"])
    assert values == [*(days(*it) for it in firsts), None]
    assert warnings_of(dataset) == ["stray-word", "ambiguous-date"]


def test_one_written_date_leaves_the_day_counts_alone():
    values, _ = dates_of([*range(20200101, 20200121), "2020-01-21"], dates=("v",))
    assert values == [days(2020, 1, day) for day in range(1, 22)]


@pytest.mark.parametrize(
    "years",
    [
        range(1945, 1991, 5),
        range(1935, 2016, 4),
        range(1995, 2006),
        range(1938, 1961, 2),
        range(2015, 2041),
        [*range(2018, 2025), 1971],
    ],
)
def test_two_digit_years_stay_together(years):
    values, _ = dates_of([f"05/20/{year % 100:02}" for year in years])
    assert values == [days(year, 5, 20) for year in years]


def test_whole_years_give_the_century_to_short_ones():
    values, dataset = dates_of(["20/05/1911", "20/05/1915", "20/05/13"])
    assert values[2] == days(1913, 5, 20)
    assert "1913" in note_of(dataset, "two-digit-years").message


@pytest.mark.parametrize("form", ["05/20/{}", "19{}-05-20"])
def test_a_saved_model_keeps_its_century(form):
    text = table(",", born=[form.format(year) for year in range(45, 91, 5)])
    model = Model.from_text(linclass.train(text, include=["born"], holdout=0).model.to_text())
    values, _ = model.spec.read(model.predictions("born\n05/20/50\n05/20/05").table)
    assert values.ravel().tolist() == [days(1950, 5, 20), days(2005, 5, 20)]


@pytest.mark.parametrize("copies", [1, 20])
@pytest.mark.parametrize(
    "time", ["99:99:99", "24:00:01", "25:00", "12:60", "12:00:61", "13:00 am", "12:00+99:00"]
)
def test_a_time_that_no_clock_shows_is_a_stray(time, copies):
    good = [datetime(2020, 1, 1, hour, 59) for hour in range(24)] * 4
    cells = [*good, "2020-01-01 24:00", *(f"2020-01-{1 + at:02} {time}" for at in range(copies))]
    values, _ = dates_of(cells, dates=("v",))
    assert values[len(good) :] == [days(2020, 1, 2), *[None] * copies]


SPELLINGS = [["1.1", "1.10", "1.2"], ["007", "07", "7"], ["Red", "red", "red."], ["a b", "a  b"]]


@pytest.mark.parametrize("levels", SPELLINGS)
def test_a_literal_column_merges_nothing_and_nor_does_its_model(levels):
    text, settings = table(",", v=levels * 6), {"categorical": ("v",), "literal": ("v",)}
    assert contents(dataset_of(text, **settings))["v"] == levels * 6
    model = Model.from_text(linclass.train(text, holdout=0, **settings).model.to_text())
    new = model.predictions(table(",", v=[*levels, "1.100", "0007", "RED"])).table
    known = model.spec.columns[0].levels
    assert model.spec.read(new)[0].ravel().tolist() == [*map(known.index, levels), -1, -1, -1]


@pytest.mark.parametrize("role", ["categorical", "label", "group"])
@pytest.mark.parametrize("levels", [["1", "1.0", "2"], ["007", "07", "7", "8"], *SPELLINGS[2:]])
def test_any_other_merge_has_a_note_that_undoes_it(levels, role):
    text = table(",", v=[*levels, "3"] * 6, x=range(6 * len(levels) + 6))
    settings = {role: ("v",) if role == "categorical" else "v"}
    note = note_of(dataset_of(text, **settings), "merged-levels")
    assert all(f'"{it}"' in " ".join(note.message.split()) for it in levels[:2] if "  " not in it)
    (fix,) = note.fixes.values()
    assert contents(dataset_of(text, **settings, **fix))["v"] == [*levels, "3"] * 6


def test_a_literal_model_that_was_saved_with_merged_levels_still_merges():
    text = table(",", v=["1.1", "7", "red"] * 6)
    saved = linclass.train(text, categorical=["v"], literal=["v"], holdout=0).model.to_text()
    model = Model.from_text(saved.replace('"exact": true,', ""))
    assert not model.predictions("v\n1.10\n007\nRED").flags.found


def test_literal_classes_stay_apart_in_rows_to_test():
    text = table(",", x=range(30), v=["1.1"] * 15 + ["1.10"] * 15)
    settings = {"label": "v", "categorical": ["v"], "literal": ["v"], "features": ["x"]}
    model = linclass.train(text, holdout=0, **settings).model
    assert linclass.evaluate(model, text).accuracy == 1


def test_one_unit_among_bare_numbers_is_a_warning():
    table = "weight,y\n" + "".join(f"{55 + at},{at % 2}\n" for at in range(30)) + "176 lb,1\n"
    with pytest.warns(UserWarning, match="lb sign.*30 numbers with no such sign"):
        linclass.train(table)


def test_old_peoples_birthdays_are_in_the_past():
    values, _ = dates_of([f"05/20/{year}" for year in range(25, 50)])
    assert (values[0], values[-1]) == (days(1925, 5, 20), days(1949, 5, 20))
