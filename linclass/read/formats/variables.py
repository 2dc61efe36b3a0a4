"""A table from columns that are stored one by one, each with its name and its type."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from linclass.core.arrays import Floats
from linclass.core.jobs import Job
from linclass.core.messages import InputError, Message, Note
from linclass.read.grid import ValueGrid
from linclass.read.layout import Layout
from linclass.read.limits import CELLS, COLUMNS
from linclass.read.options import Declared, Expected, Form, ReadOptions
from linclass.read.table import Table, making_table

DAY = 86_400
_YEAR_1, _YEAR_10_000 = -719_162 * DAY, 2_932_897 * DAY


class TypedColumn(NamedTuple):
    """A column, and what its file says of it."""

    name: str
    cells: NDArray[Any]
    """Numbers with NaN for missing, or objects with None."""
    title: str = ""
    levels: tuple[str, ...] = ()
    """Those of a category, the reference first."""
    is_ordered: bool = False
    role: Literal["label", "weight"] | None = None
    value_labels: Mapping[str, str] = {}


def check_size(height: int, width: int, options: ReadOptions) -> None:
    CELLS.check(height * width, options.limit_factor)
    COLUMNS.check(width, options.limit_factor)


def tabulating(
    variables: Sequence[TypedColumn],
    form: Form,
    options: ReadOptions,
    expected: Expected | None,
    notes: Sequence[Note] = (),
) -> Job[Table]:
    if not variables or not len(variables[0].cells):
        raise InputError(Message("There is no data: the table is empty."))
    categories = {at: it for at, it in enumerate(variables) if it.levels}
    roles = {it.role: at for at, it in enumerate(variables)}
    declared = Declared(
        label=roles.get("label"),
        weight=roles.get("weight"),
        categories=tuple(categories),
        orders={at: it.levels for at, it in categories.items() if it.is_ordered},
        levels={at: it.levels for at, it in categories.items() if not it.is_ordered},
        titles={at: it.title for at, it in enumerate(variables) if it.title},
        value_labels={at: it.value_labels for at, it in enumerate(variables) if it.value_labels},
    )
    names = [it.name for it in variables]
    rows = np.arange(len(variables[0].cells), dtype=np.intp)
    layout = Layout(names if any(names) else None, rows, len(names), declared=declared)
    grid = ValueGrid([it.cells for it in variables])
    return (yield from making_table(grid, layout, form, options, notes, rows if expected else None))


def date_cells(seconds: Floats) -> NDArray[Any]:
    """Seconds since 1970 as dates. A number that no calendar holds stays as it is."""
    distinct, places = np.unique(seconds, return_inverse=True)
    is_date = (distinct >= _YEAR_1) & (distinct < _YEAR_10_000 - 1)
    cells = distinct.astype(object)
    cells[is_date] = np.rint(1000 * distinct[is_date]).astype(np.int64).view("M8[ms]").tolist()
    return cells[places]
