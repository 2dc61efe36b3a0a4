"""Some rows of a dataset, such as those to train on."""

from typing import Any

from numpy.typing import NDArray

from linclass.arrays import Indices
from linclass.columns.column import Column
from linclass.columns.dataset import Dataset
from linclass.picking import picker


class ChosenRows:
    """Picks them from each column once, though learning and encoding both need them."""

    def __init__(self, dataset: Dataset, rows: Indices) -> None:
        self.dataset, self.rows = dataset, rows
        self._pick = picker(rows, dataset.table.row_count)
        self._picked: dict[str, NDArray[Any]] = {}

    def values(self, column: Column) -> NDArray[Any]:
        """They must not be written to."""
        if column.name not in self._picked:
            self._picked[column.name] = self._pick(column.values)
        return self._picked[column.name]
