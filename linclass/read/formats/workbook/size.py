"""How far a sheet reaches, which is measured before calamine opens it.

Calamine allocates a sheet's whole rectangle and a copy of each cell's text, and ends the process
if it cannot. A file of a few kilobytes can ask for gigabytes in either way.
"""

from dataclasses import dataclass

from linclass.core.messages import Message, listed, sentences
from linclass.read.limits import EMPTY_CELLS


@dataclass
class Extent:
    """How far a sheet reaches. Rows and columns count from 1."""

    lowest: tuple[int, int] = (0, 0)
    rightmost: tuple[int, int] = (0, 0)
    filled: int = 0

    @property
    def area(self) -> int:
        return self.lowest[0] * self.rightmost[1]

    @property
    def table_rows(self) -> int:
        """The most rows of several cells that it can have."""
        return min(self.lowest[0], self.filled // 2) if self.rightmost[1] > 1 else 0

    def add(self, row: int, column: int, count: int = 1) -> None:
        self.filled += count
        self.lowest = max(self.lowest, (row, column))
        if column >= self.rightmost[1]:
            self.rightmost = row, column

    def advice(self) -> Message:
        cells = list(dict.fromkeys(cell_name(*it) for it in (self.lowest, self.rightmost)))
        return Message(
            "A sheet counts from A1 to its last cell, and this one reaches {cells}. "
            "Delete what lies far from the table.",
            cells=listed(cells, len(cells)),
        )

    def refuse_if_hollow(self, sheet: int, factor: float) -> None:
        """An empty cell costs as much to read as a filled one."""
        if self.area > 50 * self.filled:
            which = Message("That is sheet number {number}.", number=sheet + 1)
            EMPTY_CELLS.check(self.area - self.filled, factor, sentences(which, self.advice()))


def cell_name(row: int, column: int) -> str:
    letters = ""
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{row}"
