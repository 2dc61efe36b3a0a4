"""Short ways to read a table in a test."""

import numpy as np

from linclass.codebook import ColumnChoices
from linclass.guess import type_columns
from linclass.read import ReadOptions, read_table
from linclass.terms import TermOptions, learn_spec


def dataset_of(source, **settings):
    reading = {key: settings.pop(key) for key in vars(ReadOptions()) if key in settings}
    return type_columns(read_table(source, ReadOptions(**reading)), ColumnChoices(**settings))


def contents(dataset):
    """Each column's values as plain Python, with None for missing."""
    return {column.name: _values(column) for column in dataset.columns}


def _values(column):
    if column.is_numeric:
        return [None if np.isnan(value) else value for value in column.values.tolist()]
    return [None if code < 0 else column.levels[code] for code in column.values]


def column_of(cells, separator=";", **settings):
    """The dataset of a table whose column v holds these cells."""
    rows = [f"{cell}{separator}{'ab'[at % 2]}" for at, cell in enumerate(cells)]
    return dataset_of("\n".join([f"v{separator}label", *rows]), **settings)


def note_of(holder, kind):
    (note,) = (note for note in holder.notes if note.kind == kind)
    return note


def warnings_of(holder):
    return [note.kind for note in holder.notes if note.warning]


def feature_names(dataset):
    return [column.name for column in dataset.features]


def encoded(dataset, **settings):
    rows = dataset.targets().rows
    encoder = learn_spec(dataset, rows, TermOptions(**settings))
    return encoder, encoder.encode(encoder.values_of(dataset, rows)).dense()
