"""Change a few rows of a table's text, as when a point is dragged, and leave the rest as typed."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from linclass.core.jobs import complete
from linclass.core.messages import InputError, Message, quote
from linclass.read.dates import duration_text
from linclass.read.delimited import TextGrid, splitting
from linclass.read.options import ReadOptions
from linclass.read.reader import read_table
from linclass.read.spelling import number_text, spelled_number
from linclass.read.table import Table
from linclass.read.writing import quoted_cell

Values = Mapping[str, float | str]


@dataclass(frozen=True)
class SetCells:
    """New values for some cells of one row."""

    row: int
    values: Values


@dataclass(frozen=True)
class AppendRow:
    """A new last row."""

    values: Values
    """Columns that are not named stay blank."""


@dataclass(frozen=True)
class DeleteRow:
    """The removal of one row."""

    row: int


Change = SetCells | AppendRow | DeleteRow


def edit_rows(text: str, table: Table, changes: Change | Iterable[Change]) -> str:
    """`table` was read from `text`, and rows are indices into it as it was before any change.

    A workbook or a DataFrame has no text, and comes back as CSV.
    """
    changes = [changes] if isinstance(changes, Change) else list(changes)
    if not isinstance(table.grid, TextGrid):
        return edit_rows("", _as_csv(table), changes)
    editor = _Editor(table, table.grid)
    for change in changes:
        if isinstance(change, AppendRow):
            editor.append(change.values)
        elif change.row not in range(table.row_count):
            raise InputError(Message("The table has no row with index {row}.", row=change.row))
        elif isinstance(change, SetCells):
            editor.set_cells(change.row, change.values)
        else:
            editor.delete(change.row)
    edited = editor.text()
    return edited.replace("\n", "\r\n") if "\r\n" in text else edited


class _Editor:
    def __init__(self, table: Table, grid: TextGrid) -> None:
        self._table, self._grid = table, grid
        self._separator = self._grid.separator
        self._lines: dict[int, str] = dict(enumerate(self._grid.raw_lines()))
        # After an edit these would no longer add up, and would be read as data.
        for row in table.total_rows.tolist():
            del self._lines[row]
        self._edited: dict[int, list[str]] = {}
        self._added: list[str] = []

    def set_cells(self, index: int, values: Values) -> None:
        row = int(self._table.grid_rows[index])
        cells = self._edited.setdefault(row, self._grid.raw_row(row))
        if row in self._lines:
            self._lines[row] = self._line(cells, values)

    def append(self, values: Values) -> None:
        blank = "NA" if not self._separator.strip(" ") else ""
        self._added.append(self._line([blank] * len(self._table.grid_cells), values))

    def delete(self, index: int) -> None:
        self._lines.pop(int(self._table.grid_rows[index]), None)

    def text(self) -> str:
        # New rows go under the last row of data, above any totals.
        last = int(self._table.grid_rows[-1])
        lines = [line for row, line in self._lines.items() if row <= last]
        lines += self._added + [line for row, line in self._lines.items() if row > last]
        return _as_list(lines) if self._table.form.format == "list" else "\n".join(lines)

    def _line(self, cells: list[str], values: Values) -> str:
        for name, value in values.items():
            column = self._table.index(name)
            at = self._table.grid_columns[column]
            old = cells[at]
            before, after = len(old) - len(old.lstrip(" ")), len(old.rstrip(" "))
            cells[at] = old[:before] + self._cell(value, column) + old[max(before, after) :]
        # In aligned text, all but the first space of a gap is the next cell's padding.
        if not self._separator.strip(" "):
            gap = len(self._separator) - 1
            return " ".join([cells[0], *(it.rjust(len(it.lstrip()) + gap) for it in cells[1:])])
        return self._separator.join(cells)

    def _cell(self, value: float | str, column: int) -> str:
        cells = self._table.cells(column)
        text = value if isinstance(value, str) else number_text(value)
        if not isinstance(value, str) and not math.isfinite(value):
            raise InputError(
                Message(
                    "Column {name} cannot hold {text}.",
                    name=quote(self._table.names[column]),
                    text=text,
                )
            )
        if cells.are_durations and not isinstance(value, str):
            return duration_text(value)
        # A class such as "0.5" is a number too, and is spelled like the others in its column.
        if (spelled := spelled_number(text)) and number_text(spelled.with_point) == text:
            if spelled.ambiguous and (self._separator != "," or cells.decimal == ","):
                text += "0"  # 1.234 could be read as a thousand and more; 1.2340 cannot.
            text = text.replace(".", cells.decimal) + ("%" if cells.unit == "%" else "")
        if self._grid.markdown:
            return text.replace("|", "\\|")
        return quoted_cell(text, self._separator) or ("" if self._separator.strip(" ") else "NA")


def _as_csv(table: Table) -> Table:
    header = [["" if name in table.unnamed else name for name in table.names]]
    rows = [*(header if table.form.header else []), *table.rows()]
    text = "".join(",".join(quoted_cell(cell, ",") for cell in row) + "\n" for row in rows)
    options = ReadOptions(
        separator=",",
        header=table.form.header,
        header_rows=1,
        find_summaries=False,
        limit_factor=table.limit_factor,
    )
    return read_table(text, options)


def _as_list(lines: list[str]) -> str:
    grid = complete(splitting("\n".join(lines).encode(errors="replace"), ",", False, 1000))
    rows = [grid.row(row) for row, line in enumerate(lines) if line]
    return "[" + ",\n ".join("[" + ", ".join(map(_literal, row)) + "]" for row in rows) + "]\n"


def _literal(cell: str) -> str:
    spelled = spelled_number(cell)
    if (spelled and not spelled.unit and not set(cell) & set(", '(")) or cell in ("True", "False"):
        return cell
    return "'" + cell.replace("\\", "\\\\").replace("'", "\\'") + "'" if cell else "None"
