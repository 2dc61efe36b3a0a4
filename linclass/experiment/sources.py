"""What a Python caller may give as a table."""

import os
from dataclasses import replace
from pathlib import Path

from linclass.columns import ColumnChoices, Dataset, typing_columns
from linclass.columns.choices import added_to
from linclass.experiment.files import protect
from linclass.experiment.settings import Settings
from linclass.jobs import Job, complete
from linclass.messages import InputError
from linclass.read import Source, Table, reading_table


def as_source(table: Source) -> Source:
    """A string is a file's name, unless it has several lines or is a list as Python prints it."""
    if isinstance(table, str) and not ("\n" in table or "\r" in table):
        is_list = "[[" in table.replace(" ", "") and not os.path.exists(table)  # noqa: PTH110 (Path.exists raises on a long name)
        table = table if is_list else Path(table)
    if isinstance(table, os.PathLike):
        protect(Path(table))
    return table


def reading_dataset(source: Source, settings: Settings) -> Job[Dataset]:
    table = yield from reading_table(source, settings.read_options())
    return (yield from typing_columns(table, column_choices(table, settings)))


def read_dataset(source: Source, settings: Settings) -> Dataset:
    return complete(reading_dataset(source, settings))


def column_choices(table: Table, settings: Settings) -> ColumnChoices:
    """With a formula, the features are the columns that it names."""
    choices = settings.column_choices()
    if not settings.terms:
        return choices
    from linclass.terms.parsing import parse_formula

    try:
        return replace(choices, features=parse_formula(settings.terms, table).columns)
    except InputError as error:
        error.offers = tuple(added_to(choices, error.offers))
        raise
