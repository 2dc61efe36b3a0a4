"""Brings the settings of an older lesson up to date, so that it shows what it showed."""

from dataclasses import replace

from linclass.experiment.settings import Settings
from linclass.read import Source


def migrated(
    source: Source, settings: Settings, version: int, has_test_table: bool = False
) -> tuple[Source, Settings]:
    """The table is another one only if the lesson took a workbook's cells as they are stored."""
    from linclass.migrations.lessons.guesses.roles import codebook_of_version_2
    from linclass.migrations.lessons.older_reading import as_it_was_read
    from linclass.migrations.lessons.version_1 import codebook_of_version_1, from_version_1
    from linclass.migrations.lessons.version_2 import from_version_2

    if version == 1 and isinstance(source, bytes) and settings.locale is None:
        settings = replace(settings, locale="en")  # Whose encodings version 1 tried for everyone.
    settings = as_it_was_read(source, settings, version)
    guesses = codebook_of_version_1 if version == 1 else codebook_of_version_2
    if version == 1:
        source, settings = from_version_1(source, settings)
    return from_version_2(source, settings, guesses, has_test_table)


def following_older_rules(settings: Settings) -> Settings:
    """Settings from outside, made to obey their `older_rules` if they have any."""
    if not settings.older_rules:
        return settings
    from linclass.migrations.lessons.older_rules import rules_of, with_rules

    return with_rules(settings, rules_of(settings))
