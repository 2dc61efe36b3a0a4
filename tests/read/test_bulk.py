"""What is read in bulk must equal what Python gives for each cell."""

import csv
import io
import random
from dataclasses import replace
from datetime import UTC, datetime, timedelta, timezone

import numpy as np
import pytest

from linclass.core.jobs import complete
from linclass.read import ReadOptions, read_table
from linclass.read.dates import read_dates, read_durations
from linclass.read.delimited import boundaries
from linclass.read.delimited.packed import packed
from linclass.read.delimited.text_grid import splitting
from linclass.read.spelling import likely_numbers, spelled_number

PLAIN = ReadOptions(separator=",", header=True, find_summaries=False)


def table_of(cells, decimal=None):
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([("v", "y"), *((it, "a") for it in cells)])
    return read_table(text.getvalue(), replace(PLAIN, decimal=decimal))


@pytest.mark.parametrize(
    "form",
    [
        "{!r}",
        "{:.3f}",
        "{:.18e}",
        "{:g}",
        "{:.22f}",
        " {:12.1f} ",
        "${:,.2f}",
        "{:,.1f} kg",
        "{:.0f}",
    ],
)
def test_numbers_are_rounded_as_python_rounds_them(form):
    chance = random.Random(0)
    cells = [form.format(chance.gauss(0, 1) * 10 ** chance.uniform(-9, 21)) for _ in range(3000)]
    expected = [float(cell.strip("$ kg").replace(",", "")) for cell in cells]
    assert table_of(cells).cells(0).numbers.tolist() == expected


def test_numbers_halfway_between_two_floats_go_to_the_even_one():
    cells = [f"{2**53 + odd}.0" for odd in range(1, 99, 2)] + [
        f"{2**52 + it}.5" for it in range(99)
    ]
    cells += [str(2**64 + step) for step in (-1, 0, 1)]
    assert table_of(cells).cells(0).numbers.tolist() == list(map(float, cells))


def test_random_cells_read_as_the_rule_for_one_cell_reads_them():
    chance = random.Random(1)
    parts = [*"0011259.,-+e( )$５−", "000", ",500", "E-", "1.5"]
    cells = ["".join(chance.choices(parts, k=chance.randint(1, 6))).strip() for _ in range(6000)]
    spelled = [spelled_number(cell) for cell in cells]
    assert set(likely_numbers(cells)) >= {at for at, it in enumerate(spelled) if it}
    for mark in ".,":
        expected = [it.value(mark) if it and it.unit in "$" else np.nan for it in spelled]
        assert np.count_nonzero(np.isfinite(expected)) > 1000
        found = table_of(cells, decimal=mark).cells_read_as(0, mark, "$")
        np.testing.assert_array_equal(found.cells.numbers, expected)


def test_numbers_that_a_sample_misses_are_found():
    cells = table_of(["word"] * 700 + ["$1,250.50"] + ["word"] * 700).cells(0)
    assert (cells.numbers[700], cells.words, len(cells.word_rows)) == (1250.5, ["word"], 1400)


def test_numbers_that_a_data_frame_holds_as_text_are_read():
    pd = pytest.importorskip("pandas")
    texts = [f"${1.25 * at:,.2f}" for at in range(2000)] + ["$01,000.00", "$５", "soon"]
    cells = read_table(pd.DataFrame({"v": texts})).cells(0)
    np.testing.assert_array_equal(cells.numbers, [*1.25 * np.arange(2000), np.nan, 5, np.nan])
    assert (cells.words, cells.unit) == (["$01,000.00", "soon"], "$")


def test_words_keep_their_order_of_appearance_through_several_blocks():
    chance = random.Random(2)
    starts = ["", "O'Neil ", 'say "', "是, ", "two\nlines ", "w" * 45]
    cells = [f"{chance.choice(starts)}n{chance.randrange(4000)}" for _ in range(20_000)]
    found = table_of(cells).cells(0)
    assert found.words == list(dict.fromkeys(cells))
    assert [found.words[code] for code in found.word_codes] == cells


def test_cells_far_apart_in_a_long_text_are_packed():
    buffer, starts = np.zeros(2**26, np.uint8), np.array([2**26 - 50, 0, 2**25])
    buffer[starts] = list(b"abc")
    first = packed(buffer, starts, np.ones(3, np.intp), 5)[0]
    assert bytes((~first >> 56).tolist()) == b"abc"


def test_dates_agree_with_the_calendar():
    chance, start = random.Random(3), datetime(1970, 1, 1, tzinfo=UTC)
    zones = [timezone(timedelta(minutes=it)) for it in (-210, 0, 345)]
    steps = [timedelta(seconds=chance.uniform(-2e10, 2e10)) for _ in range(2000)]
    texts = [(start + step).astimezone(chance.choice(zones)).isoformat() for step in steps]
    expected = [step / timedelta(days=1) for step in steps]
    np.testing.assert_allclose(read_dates(texts).by_day, expected, rtol=0, atol=1e-9)
    leap_days = read_dates([f"{year}-02-29" for year in range(1896, 2005)]).by_day
    years = [year for year in range(1896, 2005, 4) if year != 1900]
    assert (np.flatnonzero(np.isfinite(leap_days)) + 1896).tolist() == years


def test_durations_agree_with_python():
    seconds = [step * 1234.25 for step in range(-200, 200)]
    assert read_durations([str(timedelta(seconds=it)) for it in seconds]).tolist() == seconds
    assert np.isnan(read_durations(["1:60:00", "1:00:60"] * 20)).all()


def test_names_that_seldom_repeat_are_coded_in_order_of_appearance():
    names = [f"name {at if at < 19_000 else at % 700}" for at in range(20_000)]
    typed = [f'"{name}"' if at % 3 else f" {name}" for at, name in enumerate(names)]
    found = read_table("who,y\r\n" + "".join(f"{cell},1\r\n" for cell in typed)).cells(0)
    assert found.words == names[:19_000]
    assert [found.words[code] for code in found.word_codes] == names


@pytest.mark.parametrize("stray", ["", "a,5'10\" tall\n"])
@pytest.mark.parametrize("block", [8, 64, 2**18])
def test_quoted_cells_are_those_of_the_csv_module_wherever_a_block_ends(monkeypatch, block, stray):
    monkeypatch.setattr(boundaries, "_BLOCK", block)
    chance, text = random.Random(block), io.StringIO()
    parts = [*'ab,"\n \u3000é中', "word", "x" * 50]
    cells = ["".join(chance.choices(parts, k=chance.choice([0, 1, 3, 8]))) for _ in range(400)]
    cells[99] = "long" * 200
    csv.writer(text, lineterminator="\n").writerows(zip(cells[::2], cells[1::2], strict=True))
    data = text.getvalue() + stray + "last,row"
    grid = complete(splitting(data.encode(), ",", False, 1))
    rows = np.arange(len(grid.widths))
    for at, column in enumerate(zip(*csv.reader(io.StringIO(data)), strict=True)):
        assert grid.texts(rows, at) == [cell.strip() for cell in column]
