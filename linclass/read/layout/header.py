"""Tell the header from the titles above it and the data below, by looking at the first rows."""

import re
from collections import Counter
from functools import cached_property

import numpy as np

from linclass.core.arrays import Indices
from linclass.core.messages import InputError, Message
from linclass.read.grid import Grid
from linclass.read.layout.value_names import (
    are_a_scale,
    are_named_by_values,
    count_columns,
    count_up,
    is_value,
    rise,
)
from linclass.read.spelling import is_missing_number
from linclass.read.vocabulary import is_non_answer

_DIGITS = re.compile(r"\d+")
# What Qualtrics and SurveyMonkey write in the last line of their headers.
_SURVEY_MARK = re.compile(r'\{"ImportId":.*|(?:Open-Ended )?Response')
_ROWS_CONSULTED, _COLUMNS_CONSULTED = 40, 30


class FirstRows:
    """The first rows that are not empty, by their place in the grid."""

    def __init__(self, grid: Grid) -> None:
        self.every_row = np.flatnonzero(~grid.empty_rows())
        if not self.every_row.size:
            raise InputError(Message("There is no data. Give a table with a row for each example."))
        rows: dict[int, list[str]] = {
            row: grid.row(row) for row in self.every_row[:_ROWS_CONSULTED].tolist()
        }
        self.rows, self._grid = rows, grid
        self._counted: dict[int, tuple[float, float]] = {}
        self.width = width = _usual(grid.widths[self.every_row])
        regular = [cells for cells in rows.values() if len(cells) == width] or [[""] * width]
        # The later half is taken to be data, and shows what each column holds.
        self._body = regular[len(regular) // 2 :][-12:]
        self._usual_fill = sorted(map(filled, self._body))[(len(self._body) - 1) // 2]
        used = [column for column in range(width) if self.is_used(column)]
        self._columns = sorted({*used[:_COLUMNS_CONSULTED], *used[-5:]})

    @cached_property
    def _holds_values(self) -> dict[int, bool]:
        """Whether each column holds numbers or dates, as opposed to words."""
        holds = {}
        for column in self._columns:
            cells = [row[column] for row in self._body if not is_missing_number(row[column])]
            holds[column] = bool(cells) and 2 * sum(map(is_value, cells)) >= len(cells)
        return holds

    def header(self, wanted: bool | None) -> int | None:
        if (below_facts := self._header_below_facts()) is not None:
            return below_facts
        candidates: list[int] = []
        first_data = None
        for row, cells in self.rows.items():
            if len(cells) == self.width and 2 * filled(cells) > self._usual_fill:
                for_data, against = self._votes(row)
                # "x,spam" over rows of spam and ham is a header; "oops,spam" below it is not.
                if for_data > against or (for_data and for_data == against and candidates):
                    first_data = row
                    break
            if self._may_be_header(row):
                candidates.append(row)
        if not candidates:
            if not wanted:
                return None
            # A header needs a row below it.
            if first_data is None or first_data == max(self.rows):
                return next(iter(self.rows))
            return first_data
        candidates = [row for row in candidates if len(self.rows[row]) == self.width] or candidates
        # Group names above the header repeat or leave gaps, so the header has the most names.
        names = {row: len(set(self.rows[row]) - {""}) for row in candidates}
        best = [row for row in candidates if names[row] == max(names.values())]
        # Of equals it is the first, unless an empty row sets that one apart as a title.
        if first_data is not None and any(self._holds_values.values()):
            best = [row for row in best if row - 1 not in self.rows][-1:] or best
        return best[0]

    def _header_below_facts(self) -> int | None:
        """A statement may open with lines such as "Balance, 120", which look like short rows."""
        fullest, has_values = 0, False
        for row, cells in list(self.rows.items())[:-2]:
            if filled(cells) >= self._usual_fill:
                for_data, against = self._votes(row)
                is_words = len(cells) == self.width and not for_data
                over_values = any(self._holds_values.values()) and against >= 1
                stands_apart = row - 1 not in self.rows or against >= 2
                is_header = is_words and over_values and stands_apart and filled(cells) > fullest
                return row if is_header and has_values else None
            fullest = max(fullest, filled(cells))
            has_values |= filled(cells) <= 3 and any(map(is_value, cells))
        return None

    def lone_word(self, row: int) -> str | None:
        """A word that may name its column in a row of numbers, as it never comes again there."""
        cells = self.rows[row]
        below = [it for at, it in self.rows.items() if at > row and len(it) == self.width]
        if len(cells) != self.width or len(below) < 4:
            return None
        for at in reversed(self._columns) if rise(cells) else [self.width - 1]:
            repeat = 2 * len({it[at].casefold() for it in below}) <= len(below)
            is_word = not is_value(cells[at]) and not is_missing_number(cells[at])
            if is_word and (repeat or (rise(cells) and self._holds_values[at])):
                later = self._grid.texts(self.every_row[self.every_row > row], at)
                if cells[at].casefold() not in map(str.casefold, later):
                    return cells[at]
        return None

    def is_clearly_a_header(self, row: int) -> bool:
        """Whether it has words over the numbers, and nothing in common with the rows below."""
        cells = self.rows[row]
        if len(cells) != self.width or self.is_partly_like_data(row):
            return False
        over_values = [cells[at] for at, holds in self._holds_values.items() if holds]
        return any(not is_missing_number(cell) and not is_value(cell) for cell in over_values)

    def is_doubtful_header(self, row: int) -> bool:
        """Whether it shares a word with the rows below, and has no word over their numbers."""
        return self.is_partly_like_data(row) and not any(
            self._holds_values.get(at) and not is_missing_number(it) and not is_value(it)
            for at, it in enumerate(self.rows[row])
        )

    def numbers_the_columns(self, row: int) -> bool:
        below = [it for at, it in self.rows.items() if at > row and len(it) == self.width]
        cells = self.rows[row]
        if len(cells) != self.width or len(below) < 6:
            return False
        return count_columns(cells, below) or are_a_scale(cells, below)

    def is_used(self, column: int) -> bool:
        return any(cells[column] for cells in self._body)

    def is_like_data(self, row: int) -> bool:
        for_data, against = self._votes(row)
        return for_data > against

    def is_partly_like_data(self, row: int) -> bool:
        return self._votes(row)[0] > 0

    def _votes(self, row: int) -> tuple[float, float]:
        if row not in self._counted:
            self._counted[row] = self._count_votes(row)
        return self._counted[row]

    def _count_votes(self, row: int) -> tuple[float, float]:
        """How many of a row's cells are like those below them, and how many are unlike."""
        cells = self.rows[row]
        if self.are_numbered_names(cells) or cells[0].endswith(":"):
            return 0, 1
        for_data = against = 0.0
        for column, holds_values in self._holds_values.items():
            if column >= len(cells) or is_missing_number(cells[column]):
                continue
            if holds_values:
                for_data += is_value(cells[column])
                against += not is_value(cells[column])
                continue
            others = Counter(
                other[column].casefold()
                for other in self.rows.values()
                if len(other) > column and other != cells
            )
            # Under a tick box, a form repeats the box's name or leaves a blank.
            if others.keys() == {cells[column].casefold(), ""}:
                continue
            if cells[column].casefold() in others:
                for_data += 1
            elif len(others) < others.total():
                against += 0.5  # A word seen once, in a column whose words repeat.
        return for_data, against

    def further_header_lines(self, header: int) -> int:
        """How many rows under the header hold units, or a survey's questions and codes."""
        below = [row for row in self.rows if row > header][:2]
        for count, row in reversed(list(enumerate(below, start=1))):
            marks = filter(_SURVEY_MARK.fullmatch, self.rows[row])
            later = [cells for other, cells in self.rows.items() if other > row]
            if later and any(all(mark not in cells for cells in later) for mark in marks):
                return count
        return int(bool(below) and self._is_units(below[0]))

    def _is_units(self, row: int) -> bool:
        """Whether a row under the header has only words, such as kg, over the numbers."""
        cells = self.rows[row]
        if len(cells) != self.width or row == max(self.rows) or self._votes(row)[0]:
            return False
        written = {at: cells[at] for at in self._columns if not is_missing_number(cells[at])}
        words = [cell for at, cell in written.items() if self._holds_values[at]]
        if any(is_non_answer(word) for word in words) or self._has_a_code(written):
            return False
        # One word beside a new class is more likely a row of data with a slip in it.
        is_one_slip = len(words) == 1 and len(written) > 1 and words[0][0] not in "(["
        is_one_slip = is_one_slip and not words[0].endswith("?")
        only_dashes = all(cell in ("", "-", "–", "—") for cell in cells)
        return only_dashes or (bool(words) and not is_one_slip)

    def _has_a_code(self, written: dict[int, str]) -> bool:
        """Such as P1, above P2 and P3."""
        return any(
            _DIGITS.search(cell)
            and all(_DIGITS.sub("0", it[at]) == _DIGITS.sub("0", cell) for it in self._body)
            for at, cell in written.items()
        )

    def _may_be_header(self, row: int) -> bool:
        cells = self.rows[row]
        is_title = filled(cells) == 1 and bool(cells[0]) and len(self._columns) > 1
        return not is_title and 2 * filled(cells) >= self._usual_fill and not self.is_like_data(row)

    def are_numbered_names(self, cells: list[str]) -> bool:
        return count_up(cells, self._body, self.width) or are_named_by_values(
            cells, self.rows.values(), self.width
        )


def filled(cells: list[str]) -> int:
    return len(cells) - cells.count("")


def _usual(widths: Indices) -> int:
    """The commonest width. Titles and remarks are one cell wide, and do not get a vote."""
    several = widths[widths > 1]
    if 3 * len(several) >= len(widths):
        widths = several
    counts = np.bincount(widths)
    return int(widths[(counts == counts.max())[widths].argmax()])
