"""Find a model's columns in a new table: by name, or by position if there are no names."""

from collections.abc import Sequence
from dataclasses import replace

from linclass.codebook.spec import ColumnSpec, TableShape
from linclass.core.messages import InputError, Message, Plural, quoted_list, sentences
from linclass.read.table import Table


def match_columns(
    table: Table, specs: Sequence[ColumnSpec], shape: TableShape
) -> tuple[Table, list[int]]:
    if not shape.header and not table.form.header:
        return _match_by_position(table, specs, shape)
    found = [table.find(spec.name) for spec in specs]
    # "Age" may stand in for "age", but not if the model has both.
    exact = {spec.name for spec in specs}
    missing = [
        spec.name
        for spec, at in zip(specs, found, strict=True)
        if at is None or (table.names[at] != spec.name and table.names[at] in exact)
    ]
    if not missing:
        return table, [at for at in found if at is not None]
    if not table.form.header:
        hint = Message("They have no header: put the columns' names in the first row.")
    elif not shape.header:
        hint = Message("It was trained without a header, so leave the header out here too.")
    else:
        hint = Message("They have {columns}.", columns=quoted_list(table.names))
    lack = Plural(
        "The new rows lack the column {columns}, which the model needs.",
        "The new rows lack the columns {columns}, which the model needs.",
        len(missing),
        columns=quoted_list(missing),
    )
    raise InputError(sentences(lack, hint))


def _match_by_position(
    table: Table, specs: Sequence[ColumnSpec], shape: TableShape
) -> tuple[Table, list[int]]:
    """The rows may be like the training rows, or lack the label, or hold the features alone."""
    positions = [spec.position for spec in specs]
    label = shape.width if shape.label_position is None else shape.label_position
    layouts = {
        len(specs): list(range(len(specs))),
        shape.width - (label < shape.width): [at - (at > label) for at in positions],
        shape.width: positions,
    }
    # In a few rows, a column may be blank throughout and still be one of the model's.
    every = tuple(range(len(table.grid_cells)))
    if table.form.format != "markdown" and len(every) in layouts:
        holes = set(every) - set(table.grid_columns)
        is_trailing_separator = holes == {every[-1]} and len(table.names) in layouts
        if not is_trailing_separator:
            return replace(table, grid_columns=every), layouts[len(every)]
    if len(table.names) in layouts:
        return table, layouts[len(table.names)]
    mismatch = Plural(
        "The new rows have {count:,} column, but the model needs {needed}: {columns}.",
        "The new rows have {count:,} columns, but the model needs {needed}: {columns}.",
        len(table.names),
        needed=len(specs),
        columns=quoted_list([spec.name for spec in specs]),
    )
    raise InputError(
        sentences(mismatch, Message("With no header, columns are matched by their order."))
    )
