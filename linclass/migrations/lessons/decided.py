"""Write into an older lesson's settings what its release decided about the table."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from linclass.codebook import Codebook, ColumnChoices
from linclass.codebook.choices import with_exact_names
from linclass.core.messages import InputError
from linclass.experiment.settings import Settings
from linclass.experiment.sources import column_choices
from linclass.guess import type_columns
from linclass.guess.declared import with_file_choices
from linclass.read import Source, Table, read_table

Guesses = Callable[[Table, ColumnChoices], Codebook]


def with_codebook(source: Source, settings: Settings, guesses: Guesses) -> Settings:
    """They stay as they are if today's guesses agree, and ask nothing."""
    table = read_table(source, settings.read_options())
    choices = column_choices(table, settings)
    then = guesses(table, with_file_choices(with_exact_names(choices, table), table, ()))
    text = then.beside_settings().to_text()
    with suppress(InputError):
        today = type_columns(table, choices)
        kept = type_columns(table, replace(choices, codebook=text))
        if not today.questions and today.codebook.to_text() == kept.codebook.to_text():
            return settings
    return replace(settings, codebook=text)
