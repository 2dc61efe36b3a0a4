"""Older lessons took a workbook's 12% as 0.12 and its errors as blanks, and h:mm:ss as text."""

from dataclasses import replace

import numpy as np

from linclass.codebook import Entry
from linclass.codebook.choices import chosen_kinds
from linclass.codebook.reading import read_column
from linclass.experiment.settings import Settings
from linclass.read import Source, Table, read_table
from linclass.read.editing import edit_rows
from linclass.read.grid import Percent, ValueGrid

_ERRORS = ("#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#GETTING_DATA")


def with_raw_cells(source: Source, settings: Settings) -> tuple[Source, Settings]:
    """A table and settings that give those cells today."""
    table = read_table(source, settings.read_options())
    if any(note.kind in ("percent-format", "cell-errors") for note in table.notes):
        source = _stored_cells_as_csv(table)
        header = table.form.header
        settings = replace(settings, separator=",", header=header, sheet=None, label_sheet=None)
        settings = replace(settings, header_rows=1 if header else None)
        if table.form.label_sheet and not settings.label:
            settings = replace(settings, label=table.names[-1])
        table = read_table(source, settings.read_options())
    return source, _durations_as_words(table, settings)


def _stored_cells_as_csv(table: Table) -> str:
    assert isinstance(table.grid, ValueGrid)
    columns = [np.array([_stored(cell) for cell in it], object) for it in table.grid.columns]
    return edit_rows("", replace(table, grid=ValueGrid(columns)), [])


def _stored(cell: object) -> object:
    if isinstance(cell, Percent):
        return float(f"{cell / 100:.15g}")
    return "" if cell in _ERRORS else cell


def _durations_as_words(table: Table, settings: Settings) -> Settings:
    """Words make a category, or free text, which is left out."""
    chosen = chosen_kinds(settings.column_choices())
    for index, name in enumerate(table.names):
        if not table.cells(index).are_durations or name in chosen or name in settings.ignore:
            continue
        column = read_column(table, index, Entry(name, "text"))
        count, filled = len(column.levels), table.row_count - column.missing
        is_text = (filled >= 4 and count >= 0.9 * filled) or (count > 20 and 2 * count > filled)
        if is_text and name not in (settings.label, settings.group, *settings.include):
            settings = replace(settings, ignore=(*settings.ignore, name))
        else:
            settings = replace(settings, categorical=(*settings.categorical, name))
    return settings
