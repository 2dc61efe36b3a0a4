"""Rows that sum up other rows.

Arithmetic alone proves nothing, since a row of data may happen to be a sum, and nor does a name,
since Total is also a firm. A row is plainly a summary if it adds up and is also named so, or is
unlike the data. One that only looks like a summary is asked about.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import compress, takewhile
from typing import NamedTuple

import numpy as np

from linclass.core.arrays import Floats, Indices, distinct, tallied
from linclass.read.cells import Cells
from linclass.read.spelling import number_text

_NAME = re.compile(r"(?i)\b(?:sub-?)?totals?\b|summe?\b|ergebnis\b|\bgesamt|[合总總小][计計]")
_STEMS = ("total", "sum", "ergebnis", "gesamt", "计", "計")
_COLUMNS_CONSULTED = 30
_SAMPLE, _GLANCE = 200, 4000
_MOST_CLASSES = 30
_MOST_AT_AN_END = 6
_FEWEST_ROWS = 4
_NUMBER, _BLANK = -1, -2
_Rows = slice | Indices


class _Column:
    def __init__(self, cells: Cells) -> None:
        self.cells, self.numbers = cells, cells.numbers
        self.is_measured = 2 * len(cells.word_rows) < len(cells.numbers)
        sample = (self.numbers if self.is_measured else self.codes)[
            :: len(self.numbers) // _SAMPLE + 1
        ]
        count = len(set(sample[sample == sample].tolist()))
        self.has_classes = 3 * count <= 2 * len(sample) and (
            count <= _MOST_CLASSES or not self.is_measured
        )

    @cached_property
    def codes(self) -> Indices:
        """Each row's index into the words, or _NUMBER, or _BLANK."""
        cells, codes = self.cells, self.cells.word_codes
        if len(codes) < len(self.numbers):
            codes = np.full(len(self.numbers), _NUMBER, dtype=np.intp)
            codes[cells.word_rows] = cells.word_codes
        for code in np.flatnonzero(cells.is_blank).tolist():
            if not cells.words[code]:
                codes = np.where(codes == code, _BLANK, codes)
        return codes

    def recurs(self, row: int, others: _Rows) -> bool:
        values = self.numbers if self.is_measured else self.codes
        is_value = self.is_measured or values[row] >= 0
        return is_value and any(values[row] in it for it in _glance_then_all(values[others]))

    def varies(self, rows: slice) -> bool:
        values = (self.numbers if self.is_measured else self.codes)[rows]
        return any((it != values[0]).any() for it in _glance_then_all(values))

    def is_misfit(self, row: int, others: _Rows) -> bool:
        """Whether the cell is of a sort (blank, number or word) that is rare in the others."""
        if not self.cells.words:
            return False
        sorts = np.minimum(self.codes[others], 0)
        return bool(10 * np.count_nonzero(sorts == min(self.codes[row], 0)) < len(sorts))

    def is_alone(self, row: int, others: slice) -> bool:
        """Whether none of the others is of its sort."""
        return self.is_misfit(row, others) and min(self.codes[row], 0) not in np.minimum(
            self.codes[others], 0
        )

    def has_word(self, row: int) -> bool:
        """NA and its like are none."""
        code = self.codes[row] if self.cells.words else _NUMBER
        return code >= 0 and not self.cells.is_blank[code]

    def is_third_class(self, row: int, others: slice) -> bool:
        """Whether it has a value of its own, where the others have two common ones."""
        if not self.has_classes:
            return False
        if self.has_word(row):
            word = self.cells.words[self.codes[row]].casefold()
            spellings = [it.casefold() == word for it in self.cells.words]
            is_lone = self.cells.word_counts[spellings].sum() == 1
        else:
            is_lone = np.count_nonzero(self.numbers == self.numbers[row]) == 1
        if not is_lone:
            return False
        values = (self.numbers if self.is_measured else self.codes)[others]
        classes, sizes = tallied(values[values >= 0 if not self.is_measured else values == values])
        return len(classes) == 2 and 10 * sizes.min() >= len(values)


def _glance_then_all(values: Floats | Indices) -> tuple[Floats | Indices, ...]:
    return (values[:_GLANCE], values) if len(values) > _GLANCE else (values,)


class _Agreement(NamedTuple):
    agrees: bool
    telling: bool
    """Whether it would seldom agree by chance."""


@np.errstate(over="ignore", invalid="ignore")
def total_rows(cells: Sequence[Cells]) -> Indices:
    """Named totals and subtotals in any place, and a last row of nothing but sums."""
    columns, count = _consulted(cells), len(cells[0].numbers)
    measured = [it for it in columns if it.is_measured]
    named = [rows for it in columns if (rows := _named_rows(it.cells)).size]
    is_total = np.zeros(count, bool)
    for rows in named if measured else ():
        # A row that is as full as any other takes more to prove.
        needed = 1 if any(it.codes[rows[0]] == _BLANK for it in columns) else 2
        # A subtotal and a grand total may be named in different columns.
        groupings = [rows, distinct(np.concatenate(named))][: len(named)]
        is_total[rows] |= any(_add_up(measured, rows, it, needed) for it in groupings)
    written = [it for it in columns if not it.cells.words or it.codes[-1] != _BLANK]
    if count > _FEWEST_ROWS and not is_total[-1]:
        above = np.flatnonzero(~is_total[:-1]) if is_total.any() else slice(0, -1)
        if all(it.is_measured and _is_sum(it, count - 1, above).agrees for it in written):
            telling = sum(_is_sum(it, count - 1, above).telling for it in written)
            is_total[-1] = telling >= (1 if len(written) < len(columns) else 2)
    return np.flatnonzero(is_total)


def _named_rows(cells: Cells) -> Indices:
    words = cells.lines.casefold()
    if not any(stem in words for stem in _STEMS):
        return cells.word_rows[:0]
    is_name = np.array([len(it) <= 60 and bool(_NAME.search(it)) for it in cells.words])
    return cells.word_rows.compress(is_name[cells.word_codes])


def _add_up(measured: list[_Column], rows: Indices, totals: Indices, needed: int) -> bool:
    """Whether most numbers in each of `rows` are sums of one stretch of the other rows."""
    data = np.delete(np.arange(len(measured[0].numbers), dtype=np.intp), totals)
    cuts, telling = np.searchsorted(data, totals), 0
    for row in rows[:_SAMPLE].tolist():
        # A stretch reaches from the row to a near total or to an end, or is the whole table.
        here, place = np.searchsorted(data, row), np.searchsorted(totals, row)
        near = sorted(cuts[max(0, place - 50) : place + 51], key=lambda it: abs(it - here))
        stretches = [slice(*sorted((here, it))) for it in (*near, 0, len(data)) if it != here]
        stated = [it for it in measured if not np.isnan(it.numbers[row])]
        for stretch in (*stretches, slice(None)):
            sums = [_is_sum(it, row, data[stretch]) for it in stated]
            if 2 * sum(it.agrees for it in sums) >= max(len(stated) + needed - 1, 1):
                agreeing = compress(stated, [it.telling and telling < needed for it in sums])
                telling += sum(it.numbers[row] not in it.numbers[data] for it in agreeing)
                break
        else:
            return False
    return telling >= needed and len(totals) <= len(data)


def _is_sum(column: _Column, row: int, others: _Rows) -> _Agreement:
    """The cells may have been rounded since. A zero, or one cell again, is too easily a sum."""
    stated, data = column.numbers[row], column.numbers[others]
    agrees = bool(abs(np.nansum(data) - stated) <= 0.002 * abs(stated) + 1e-9)
    return _Agreement(agrees, agrees and stated != 0 and stated not in data)


@np.errstate(over="ignore", invalid="ignore")
def summary_rows(cells: Sequence[Cells]) -> Indices:
    """Those at either end of the table, and those that close or open each group of rows."""
    count, columns = len(cells[0].numbers), _consulted(cells)
    if count <= _FEWEST_ROWS or not any(column.is_measured for column in columns):
        return np.empty(0, np.intp)
    for rows in _rows_of_one_form(columns):
        if _are_subtotals(columns, rows, count):
            return rows
    for size in range(1, min(_MOST_AT_AN_END, count - _FEWEST_ROWS) + 1):
        end = count - size
        if _sums_up(columns, end, slice(0, end)):
            # Under a sum or a mean may stand a minimum, a deviation and so on.
            rest = range(end + 1, count)
            if all(_describes(columns, row, slice(0, end)) for row in rest):
                return np.arange(end, count, dtype=np.intp)
        if size <= 2 and all(_sums_up(columns, row, slice(size, count)) for row in range(size)):
            return np.arange(size, dtype=np.intp)
    return np.empty(0, np.intp)


@np.errstate(over="ignore", invalid="ignore")
def opens_with_summary(cells: Sequence[Cells]) -> bool:
    """For a first row that is known to stand apart from the others."""
    columns = [column for column in _consulted(cells) if column.is_measured]
    return _telling_count(columns, 0, slice(1, None)) > 0


def _consulted(cells: Sequence[Cells]) -> list[_Column]:
    """The last first: a label is usually there, and it settles most rows at once."""
    chosen = [*cells[: _COLUMNS_CONSULTED - 5], *cells[_COLUMNS_CONSULTED - 5 :][-5:]]
    return [_Column(it) for it in reversed(chosen)]


def _rows_of_one_form(columns: list[_Column]) -> Iterator[Indices]:
    """Sets of rows that might be subtotals: alike in one column, and unlike most."""
    for column in (it for it in columns if it.cells.words):
        codes = column.codes - _BLANK
        sizes = np.bincount(codes)
        every = np.arange(len(sizes)) + _BLANK  # A form marks some of these codes.
        forms = [every == _BLANK, every >= 0 if column.is_measured else every == _NUMBER]
        ends = codes[[0, -2, -1]]
        if column.has_classes and not column.is_measured:
            forms.append(sizes == 1)
            forms += [every == code for code in distinct(every[ends]) if 0 <= code < 10]
        for form in forms:
            # Subtotals begin or end the table.
            if form[ends].any() and 2 <= sizes @ form <= 0.4 * len(codes):
                yield np.flatnonzero(form[codes])


def _are_subtotals(columns: list[_Column], rows: Indices, count: int) -> bool:
    """Whether each sums up the rows since the one before it, or else up to the next."""
    if rows[-2] == count - 2:
        rows = rows[:-1]  # The grand total.
    if rows[0] == 0:
        starts, ends = rows + 1, np.append(rows[1:], count)
    else:
        starts, ends = np.append(0, rows[:-1] + 1), rows
    checked = np.flatnonzero(ends - starts > 1)[:_SAMPLE]
    if len(checked) < 2 or (ends == starts).any():
        return False
    groups = ((int(rows[at]), slice(starts[at], ends[at])) for at in checked)
    return all(_sums_up(columns, row, group, fewest=2) for row, group in groups)


def _sums_up(columns: list[_Column], row: int, others: slice, fewest: int = 8) -> bool:
    """A row that has no cell of a wrong sort takes more to prove, and `fewest` other rows."""
    classes = [column for column in columns if column.has_classes]
    known = []
    for column in classes:
        known.append(column.recurs(row, others))
        if known[-1] and column.varies(others) and not _agreement(column, row, others).agrees:
            return False
    telling = _telling_count([it for it in columns if it.is_measured], row, others)
    if telling and any(column.is_misfit(row, others) for column in columns):
        return True
    return telling >= 2 and not all(known) and others.stop - others.start >= fewest


def _telling_count(measured: list[_Column], row: int, others: slice) -> int:
    """None count unless half of the row's numbers agree. The rest may be ratios of sums."""
    found = [_agreement(it, row, others) for it in measured if not np.isnan(it.numbers[row])]
    return sum(it.telling for it in found) * (2 * sum(it.agrees for it in found) >= len(found))


def _agreement(column: _Column, row: int, others: slice) -> _Agreement:
    stated = float(column.numbers[row])
    if np.isnan(stated) or not (data := _known(column, others)).size:
        return _Agreement(False, False)
    total, rounding = float(data.sum()), _rounding(stated)
    # A summary's cell often lacks the percent format of those above it.
    for scale in (1, 100) if column.cells.unit == "%" else (1,):
        value, slack = stated * scale, rounding * scale
        if abs(total - value) <= slack:
            return _Agreement(True, value != 0 and value not in data and 10 * slack < abs(value))
        if abs(total / len(data) - value) <= slack:
            is_new = column.has_classes and value not in data
            if column.has_classes and not is_new:
                break  # Any class is the mean of the classes, if rounded far enough.
            return _Agreement(True, is_new or bool(50 * slack < data.std()))
    return _Agreement(stated == len(data), False)


def _describes(columns: list[_Column], row: int, others: slice) -> bool:
    """Whether the row's numbers are one statistic of the others."""
    matches = []
    for column in columns:
        stated, data = float(column.numbers[row]), _known(column, others)
        if column.is_measured and not np.isnan(stated) and len(distinct(data)) > 1:
            middle = np.sort(data)[[(len(data) - 1) // 2, len(data) // 2]].mean()
            spreads = [data.std(), data.std(ddof=1), data.var(), data.var(ddof=1)]
            usual = [data.sum(), data.mean(), middle, data.min(), data.max(), len(data), *spreads]
            matches.append(np.abs(np.array(usual) - stated) <= 2 * _rounding(stated))
    return not matches or bool(np.all(matches, axis=0).any())


def _known(column: _Column, rows: slice) -> Floats:
    data = column.numbers[rows]
    return data[~np.isnan(data)]


def _rounding(stated: float) -> float:
    """How far a number may have been moved by rounding it to the digits that it shows."""
    text = number_text(stated)
    return (0 if "e" in text else 0.5 / 10 ** len(text.partition(".")[2])) + 1e-9 * abs(stated)


def odd_rows(cells: Sequence[Cells], has_header: bool) -> Indices:
    """The rows at either end that look like summaries, whether or not they add up.

    Such a row is a class of its own in the last column, where the label usually is. Or it has a
    gap where no other row has one, and also a total's name, a word among numbers or such a class.
    """
    count, columns = len(cells[0].numbers), _consulted(cells)
    if count < 3 * _FEWEST_ROWS:
        return np.empty(0, np.intp)
    inner = slice(1, count - 3)

    def is_odd(row: int) -> bool:
        misfits = [it for it in columns if it.is_alone(row, inner)]
        words = [it.cells.words[it.codes[row]] for it in columns if it.has_word(row)]
        is_named = any(_NAME.search(word) for word in words)
        is_worded = any(it.is_measured and it.has_word(row) for it in misfits)
        has_gap = any(it.codes[row] == _BLANK for it in misfits)
        is_class = [it.is_third_class(row, inner) for it in columns[: None if has_gap else 1]]
        return any(is_class) or (has_gap and (is_named or is_worded))

    last = takewhile(is_odd, range(count - 1, inner.stop - 1, -1))
    return np.array(sorted([*last, *filter(is_odd, [0] * has_header)]), np.intp)
