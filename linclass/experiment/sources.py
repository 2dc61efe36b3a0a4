"""From a source and the settings to a Dataset."""

from dataclasses import replace

from linclass.codebook import ColumnChoices, Dataset
from linclass.codebook.choices import added_to
from linclass.core.jobs import Job, complete
from linclass.core.messages import InputError
from linclass.core.questions import settled
from linclass.experiment.settings import Settings
from linclass.guess import typing_columns
from linclass.read import Source, Table, reading_table


def reading_dataset(source: Source, settings: Settings) -> Job[Dataset]:
    table = yield from reading_table(source, settings.read_options())
    return (yield from typing_columns(table, column_choices(table, settings)))


def reading_settled(source: Source, settings: Settings) -> Job[Dataset]:
    """A dataset that may be fitted, since no question about it is open."""
    table = yield from reading_table(source, settings.read_options())
    try:
        dataset = yield from typing_columns(table, column_choices(table, settings))
    except InputError:
        settled(table.notes, vars(settings))  # The wrong sheet, say, would explain the error.
        raise
    return settled_dataset(dataset, settings)


def settled_dataset(dataset: Dataset, settings: Settings) -> Dataset:
    return replace(dataset, notes=settled(dataset.notes, vars(settings)))


def without_questions(dataset: Dataset) -> Dataset:
    """For a built-in table, whose first reading is known to be right."""
    return replace(dataset, notes=tuple(it for it in dataset.notes if not it.asks))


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
