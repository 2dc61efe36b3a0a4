"""Several ticks in one cell, such as "bus; tram": each option is a column of 0 and 1."""

from collections.abc import Iterable, Sequence

import numpy as np

from linclass.codebook.column import Column, Tick
from linclass.codebook.levels import in_order
from linclass.codebook.remarks import as_categories
from linclass.core.arrays import Floats
from linclass.core.messages import Message, Note, quote, quoted_list
from linclass.read.limits import FEATURES
from linclass.read.table import Table, tidy


def options_in(cell: str, delimiter: str) -> list[str]:
    return list(filter(None, map(tidy, cell.split(delimiter))))


def options_among(cells: Iterable[str], delimiter: str) -> tuple[str, ...]:
    """In order, with one spelling for those that differ only in case."""
    found = {it.casefold(): it for cell in cells for it in options_in(cell, delimiter)}
    return tuple(in_order(list(found.values())))


def is_ticked(cells: Sequence[str], tick: Tick) -> Floats:
    wanted = tick.option.casefold()
    return np.array([wanted in options_in(it.casefold(), tick.delimiter) for it in cells], float)


def source_of_option(name: str, table: Table) -> str | None:
    """The column that a name such as travel=bus speaks of, unless the table has that name."""
    if "=" not in name or table.find(name) is not None:
        return None
    return next((it for it in table.names if name.startswith(f"{it}=")), None)


def indicators(column: Column, table: Table) -> list[Column]:
    """A blank cell is no answer, so it is missing in them all."""
    where = Message("It is column {name}.", name=quote(column.name))
    FEATURES.check(len(column.options), table.limit_factor, where)
    found = []
    for option in column.options:
        tick = Tick(column.name, table.index(column.name), column.delimiter, option)
        values = np.append(is_ticked(column.levels, tick), np.nan)[column.values]
        title = column.title and f"{column.title}: {option}"
        name = f"{column.name}={option}"
        while name in table.names:
            name += "_"
        found.append(
            Column(
                name,
                "number",
                "ignored" if option in column.ignored_options else "feature",
                title=title,
                missing_codes=column.missing_codes,
                values=values,
                missing=column.missing,
                tick=tick,
            )
        )
    return found


def ticks_note(column: Column) -> Note:
    text = Message(
        "Column {column} lists several options in a cell, so each has an indicator: {options}.",
        column=quote(column.name),
        options=quoted_list(column.options),
    )
    return Note("ticks", text, column.name, offers=[as_categories(column.name)])
