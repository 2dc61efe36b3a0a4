import numpy as np
import pytest

from linclass.read import read_table
from tests.reading import column_of, contents, dataset_of, note_of, warnings_of


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1,234.5", "12", "1,500"], [1234.5, 12, 1500]),
        (["1.234,5", "12", "1.500"], [1234.5, 12, 1500]),
        (["1.234.567", "1.500"], [1234567, 1500]),
        (["0.25", "1,500"], [0.25, 1500]),
        (["0,25", "1.500"], [0.25, 1500]),
        (["1 234,5", "2\xa0000", "3\u202f000"], [1234.5, 2000, 3000]),
        (["1'234.5", "12,34,567"], [1234.5, 1234567]),
        (["$1,200.50", "-$3", "$-4", "($5)", "$ 6", "7"], [1200.5, -3, -4, -5, 6, 7]),
        (["1,5 €", "2 €"], [1.5, 2]),
        (["12%", "7.5 %"], [12, 7.5]),
        (["70 kg", "80.5kg"], [70, 80.5]),
        (["−1.5", "(2.5)", "3.5-", "+4", "５．５"], [-1.5, -2.5, -3.5, 4, 5.5]),
        (["1e3", "1.5E-2", ".5", "5."], [1000, 0.015, 0.5, 5]),
        (["1,5e3", "2,5"], [1500, 2.5]),
        (["0." + "3" * 60, "1" + "0" * 50], [1 / 3, 1e50]),
        (["0", "", "NA", "?", "#N/A", "nan", "None", "-", "2"], [0, *[None] * 7, 2]),
    ],
)
def test_numbers_as_people_write_them(cells, numbers):
    dataset = column_of(cells)
    assert contents(dataset)["v"] == numbers
    assert not warnings_of(dataset)


@pytest.mark.parametrize(
    "word", ["oops", "inf", "1e999", "3-4", "1.2.3", "1 2", "1_0", "0x1F", "10²", "#DIV/0!", "2,5"]
)
def test_a_stray_word_is_named_and_missing(word):
    dataset = column_of(["1.5", word, "3.5", "4.5"])
    assert contents(dataset)["v"] == [1.5, None, 3.5, 4.5]
    note = note_of(dataset, "stray-word")
    assert (note.column, note.rows, note.warning) == ("v", (3,), True)
    assert f'"{word}" in row 3' in note.message


def test_a_stray_word_is_named_even_if_it_leaves_too_little_of_its_column():
    assert note_of(column_of(["1", "oops"]), "stray-word").rows == (3,)


def test_amounts_in_different_units_are_not_mixed():
    assert contents(column_of(["5 kg", "6 kg", "700 g", "8 kg"]))["v"] == [5, 6, None, 8]
    assert warnings_of(column_of(["5%", "0.06", "7%"])) == ["unit"]


def test_the_decimal_comma_holds_for_the_whole_table():
    dataset = dataset_of("dose;weight;ok\n0,250;1,500;yes\n0,75;12,125;no\n2;0,008;yes")
    assert contents(dataset)["dose"] == [0.25, 0.75, 2]
    assert contents(dataset)["weight"] == [1.5, 12.125, 0.008]
    lent = dataset_of("a\tb\tok\n0,5\t1,500\tyes\n2\t2,250\tno")
    assert (contents(lent)["b"], lent.table.form.decimal) == ([1.5, 2.25], ",")
    assert not warnings_of(dataset) + warnings_of(lent)


def test_padded_quoted_thousands():
    dataset = dataset_of('closed,shop,net sales\nno,A," 1,200,500 "\nyes,B," 980,000 "')
    assert list(contents(dataset)) == ["closed", "shop", "net sales"]
    assert contents(dataset)["net sales"] == [1200500, 980000]
    assert dataset.label.name == "closed"


@pytest.mark.parametrize(
    ("separator", "cell", "readings"),
    [
        ("\t", "1,500", {".": 1500, ",": 1.5}),
        (";", "1,500", {".": 1500, ",": 1.5}),
        (",", '"1,500"', {".": 1500, ",": 1.5}),
        (";", "1.500", {".": 1.5, ",": 1500}),
        ("\t", "1.500 €", {".": 1.5, ",": 1500}),
    ],
)
def test_an_ambiguous_number_is_never_read_silently(separator, cell, readings):
    note = note_of(column_of([cell, "980"], separator), "ambiguous-number")
    assert (note.column, note.warning, len(note.fixes)) == ("v", True, 2)
    for fix in note.fixes.values():
        settled = column_of([cell, "980"], separator, **fix)
        assert contents(settled)["v"] == [readings[fix["decimal"]], 980]
        assert not warnings_of(settled)


def test_points_between_commas_are_decimal():
    dataset = column_of(["1.500", "2.250"], ",")
    assert (contents(dataset)["v"], warnings_of(dataset)) == ([1.5, 2.25], [])


def test_columns_that_disagree_settle_nothing_for_a_third():
    text = "a;b;c;y\n0.5;0,5;1,500;u\n1.5;1,5;2,500;v"
    assert note_of(dataset_of(text), "ambiguous-number").column == "c"
    # Either answer is about column c, and must not cost the user one of the others.
    for mark, numbers in {",": [1.5, 2.5], ".": [1500, 2500]}.items():
        settled = contents(dataset_of(text, decimal=mark))
        assert [settled[name] for name in "abc"] == [[0.5, 1.5], [0.5, 1.5], numbers]


def test_the_last_cells_of_a_long_column_can_settle_its_mark():
    assert warnings_of(column_of(["1.500", "2.500"] * 1500)) == ["ambiguous-number"]
    for last in ("2.5", "2.5000", "0.500", "1234.500"):
        assert not warnings_of(column_of(["1.500"] * 3000 + [last] * 30))
    assert contents(column_of(["1.500"] * 3000 + ["2,5"] * 30))["v"][::3000] == [1500, 2.5]


def test_a_long_column_is_exact_and_keeps_no_string_per_number():
    random = np.random.default_rng(0)
    numbers = random.normal(size=40_000) * 10.0 ** random.integers(-30, 30, 40_000)
    cells = [repr(number) for number in numbers.tolist()]
    for row, word in {5: "", 16_384: "NA", 20_000: "3-4", 39_999: "oops"}.items():
        cells[row], numbers[row] = word, np.nan
    table = read_table("v,y\n" + "".join(f'{cell},"a,b"\n' for cell in cells))
    np.testing.assert_array_equal(table.cells(0).numbers, numbers)
    assert sorted(table.cells(0).words) == ["", "3-4", "NA", "oops"]
    assert table.cells(1).words == ["a,b"]


@pytest.mark.parametrize("copies", [1, 100])
def test_a_quote_that_is_never_closed_leaves_the_number(copies):
    dataset = column_of(['"1.5'] + ["2.5", "3.5"] * copies)
    assert contents(dataset)["v"][:3] == [1.5, 2.5, 3.5]
    assert not warnings_of(dataset)
