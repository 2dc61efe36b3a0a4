"""Summary rows under any name are left out, and rows of data that happen to add up stay."""

import numpy as np
import pytest

from linclass.read import ReadOptions, read_table
from tests.read.test_cases import CASES
from tests.reading import dataset_of, note_of

GENERATOR = np.random.default_rng(1)
SALES, VISITS = GENERATOR.normal(50, 9, 24).round(1), GENERATOR.integers(0, 90, 24)
WON = np.arange(24) % 3 == 0
HEADER = "name,sales,visits,won"


def data(labels=("no", "yes")):
    return [f"n{at},{SALES[at]},{VISITS[at]},{labels[int(WON[at])]}" for at in range(24)]


def summary(name, how, label="", rows=slice(None)):
    return f"{name},{how(SALES[rows]):.2f},{how(VISITS[rows]):.2f},{label}"


def read(*lines, **settings):
    return read_table("\n".join(lines), ReadOptions(**settings))


@pytest.mark.parametrize(
    "lines",
    [
        [summary("Итого", np.sum)],
        [summary("Everyone", np.sum, 8)],
        [summary("Everyone", np.sum, "all")],
        [summary("Média", np.mean, "33%")],
        [f",{SALES.sum():.0f},{VISITS.mean():.1f},8"],
        [f"All,{SALES.sum():.1f},,"],
        [summary("Soma", np.sum), summary("Média", np.mean), summary("Maior", np.max)],
    ],
)
def test_summaries_below_the_rows(lines):
    assert list(read(HEADER, *data(), *lines)) == list(read(HEADER, *data()))
    assert read(HEADER, *data(), *lines, find_summaries=False).row_count == 24 + len(lines)


@pytest.mark.parametrize("labels", ["01", ("no", "yes")])
@pytest.mark.parametrize("line", [summary("All", np.sum, 8), summary("All", np.mean, 0.333)])
def test_a_summary_in_any_place(line, labels):
    rows, clean = data(labels), read(HEADER, *data(labels))
    for lines in ([HEADER, *rows, line], [HEADER, line, *rows], ["Q3,,,", line, HEADER, *rows]):
        table = read(*lines)
        assert (table.names, list(table)) == (clean.names, list(clean))
        assert note_of(table, "summary").rows == (lines.index(line) + 1,)


@pytest.mark.parametrize("how", [np.sum, np.mean])
def test_a_summary_of_each_group_and_one_of_all(how):
    lines = []
    for group in (slice(0, 7), slice(7, 15), slice(15, 24)):
        lines += [*data()[group], summary(f"Zone {group.start}", how, rows=group)]
    assert list(read(HEADER, *lines)) == list(read(HEADER, *data()))
    assert list(read(HEADER, *lines, summary("Todo", how))) == list(read(HEADER, *data()))


@pytest.mark.parametrize("labels", ["01", ("no", "yes")])
@pytest.mark.parametrize("how", [np.sum, np.mean])
@pytest.mark.parametrize("name", ["n24", ""])
def test_a_row_that_has_a_class_is_data(name, how, labels):
    assert read(HEADER, *data(labels), summary(name, how, labels[0])).row_count == 25


def test_random_tables_with_gaps_lose_no_row():
    generator = np.random.default_rng(0)
    for _ in range(300):
        shape = generator.integers(6, 40), generator.integers(1, 5)
        cells = generator.integers(0, generator.choice([2, 5, 100]), shape).astype(str)
        cells[generator.random(shape) < 0.1] = ""
        rows = [",".join([*row, generator.choice(["a", "b", "c"])]) for row in cells]
        table = read(",".join("pqrst"[: shape[1] + 1]), *rows)
        assert "summary" not in [note.kind for note in table.notes], rows


@pytest.mark.parametrize("name", ["rounded-summary.xlsx", "rate-under-total.xlsx"])
def test_a_class_of_one_row_at_the_edge_is_asked_about(name):
    dataset = dataset_of(CASES / name)
    (asked,) = dataset.questions
    assert (dataset.table.row_count, len(dataset.label.levels)) == (30, 2)
    left_out, kept = (read_table(CASES / name, ReadOptions(**it.settings)) for it in asked.offers)
    assert (list(left_out), kept.row_count) == (list(dataset.table), 31)
    assert not any(note.asks for note in left_out.notes + kept.notes)


@pytest.mark.parametrize("line", ["Net total,999,77,", "Overall,51,40,8 of 24", ",about 50,40,no"])
def test_a_summary_that_does_not_add_up_is_asked_about(line):
    for lines in ([*data(), line], [line, *data()]):
        table = read(HEADER, *lines)
        assert [note.rows for note in table.notes if note.asks] == [(lines.index(line) + 2,)]


@pytest.mark.parametrize(
    "line", ["n24,,,no", "n24,51,40,", "n24,51,40,NA", "n24,oops,40,no", "n24,51,40,YES"]
)
def test_a_last_row_with_a_gap_or_a_slip_is_data(line):
    table = read(HEADER, *data(), line)
    assert (table.row_count, table.notes) == (25, ())


def test_a_full_row_of_a_new_class_stays_until_the_answer():
    table = read(HEADER, *data(), "n24,51,40,maybe")
    assert (table.row_count, note_of(table, "odd-rows").offers[0].settings) == (
        25,
        {"odd_rows": True},
    )
    assert read(HEADER, *data(), "n24,51,40,maybe", odd_rows=False).row_count == 24
