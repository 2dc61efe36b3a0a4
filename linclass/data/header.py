"""Tell the header from the titles above it and the data below, by looking at the first rows."""

import re
from collections import Counter
from functools import cached_property

from linclass.data.dates import is_date
from linclass.data.spelling import is_missing_number, spelled_number
from linclass.data.vocabulary import is_label_name

_PLAIN_NUMBER = re.compile(r"-?\d+(?:\.\d*)?")
_COLUMNS_CONSULTED = 30


class Top:
    """The first rows that are not empty, by their place in the grid."""

    def __init__(self, rows: dict[int, list[str]], width: int) -> None:
        self.rows = rows
        self.width = width
        regular = [cells for cells in rows.values() if len(cells) == width] or [[""] * width]
        # The later half is taken to be data, and shows what each column holds.
        self._body = regular[len(regular) // 2 :][-12:]
        self._usual_fill = sorted(map(filled, self._body))[(len(self._body) - 1) // 2]
        used = [column for column in range(width) if any(cells[column] for cells in self._body)]
        self._columns = sorted({*used[:_COLUMNS_CONSULTED], *used[-5:]})

    @cached_property
    def _holds_values(self) -> dict[int, bool]:
        """Whether each column holds numbers or dates, as opposed to words."""
        holds = {}
        for column in self._columns:
            cells = [row[column] for row in self._body if not is_missing_number(row[column])]
            holds[column] = bool(cells) and 2 * sum(map(_is_value, cells)) >= len(cells)
        return holds

    def header(self, wanted: bool | None) -> int | None:
        above = []
        first_data = None
        for row, cells in self.rows.items():
            if len(cells) == self.width and self._is_full(cells) and self.is_like_data(row):
                first_data = row
                break
            above.append(row)
        candidates = [row for row in above if self._may_be_header(row)]
        if not candidates:
            if not wanted:
                return None
            return next(iter(self.rows)) if first_data is None else first_data
        candidates = [row for row in candidates if len(self.rows[row]) == self.width] or candidates
        # Group names above the header repeat or leave gaps, so the header has the most names.
        names = {row: len(set(self.rows[row]) - {""}) for row in candidates}
        best = [row for row in candidates if names[row] == max(names.values())]
        # Of equals it is the first, unless an empty row sets that one apart as a title.
        if first_data is not None and any(self._holds_values.values()):
            best = [row for row in best if row - 1 not in self.rows][-1:] or best
        return best[0]

    def is_like_data(self, row: int) -> bool:
        cells = self.rows[row]
        if self._are_numbered_names(cells) or cells[0].endswith(":"):
            return False
        for_data = against = 0.0
        for column, holds_values in self._holds_values.items():
            if column >= len(cells) or is_missing_number(cells[column]):
                continue
            if holds_values:
                for_data += _is_value(cells[column])
                against += not _is_value(cells[column])
                continue
            others = Counter(
                other[column].casefold()
                for other in self.rows.values()
                if len(other) > column and other != cells
            )
            if cells[column].casefold() in others:
                for_data += 1
            elif len(others) < others.total():
                against += 0.5  # A word seen once, in a column whose words repeat.
        return for_data > 0 and for_data >= against

    def is_units(self, row: int) -> bool:
        """Whether a row under the header has only words, such as kg, over the numbers."""
        cells = self.rows[row]
        if len(cells) != self.width or row == max(self.rows) or self.is_like_data(row):
            return False
        over_values = [cells[column] for column, holds in self._holds_values.items() if holds]
        words = [cell for cell in over_values if not is_missing_number(cell)]
        return bool(words) and not any(map(_is_value, words))

    def _is_full(self, cells: list[str]) -> bool:
        return 2 * filled(cells) > self._usual_fill

    def _may_be_header(self, row: int) -> bool:
        cells = self.rows[row]
        is_title = filled(cells) == 1 and bool(cells[0]) and len(self._columns) > 1
        return not is_title and 2 * filled(cells) >= self._usual_fill and not self.is_like_data(row)

    def _are_numbered_names(self, cells: list[str]) -> bool:
        """Headers such as "0, 1, 2, label", as pandas writes them, or "2022, 2023, 2024"."""
        numbered = [column for column, cell in enumerate(cells) if _PLAIN_NUMBER.fullmatch(cell)]
        names = [cells[column] for column in numbered]
        if len(names) < 2 or not names[0].isdigit() or len(names[0]) > 4:
            return False
        first = int(names[0])
        if names != [str(first + step) for step in range(len(names))] or cells in self._body:
            return False
        below = [row[column] for row in self._body for column in numbered if column < len(row)]
        if 1900 < first < 2100:
            return not any(re.fullmatch(r"(19|20)\d\d", cell) for cell in below)
        has_name = any(is_label_name(cell) and len(cell) > 1 for cell in cells)
        over_fractions = not cells[0] or not any(cell.isdigit() for cell in below)
        is_long = len(names) >= (3 if any("." in cell for cell in below[:: len(names)]) else 8)
        return first <= 1 and (has_name or (first == 0 and (over_fractions or is_long)))


def filled(cells: list[str]) -> int:
    return len(cells) - cells.count("")


def _is_value(cell: str) -> bool:
    return bool(_PLAIN_NUMBER.fullmatch(cell) or spelled_number(cell)) or is_date(cell)
