"""Lessons of format version 2, which had five more settings.

Those that were not at their defaults arrive in `older_rules`. Each is put in today's terms where
that gives the same numbers, and is dropped where it made no difference to the lesson's table.
"""

from dataclasses import replace

import numpy as np

from linclass.codebook import Dataset
from linclass.core.jobs import complete
from linclass.core.messages import InputError
from linclass.experiment.chosen_test import tested_rows, untested
from linclass.experiment.headline import is_small, rare_class
from linclass.experiment.prepared import cases_of
from linclass.experiment.settings import Settings
from linclass.experiment.sources import reading_dataset
from linclass.migrations.lessons.decided import Guesses, with_codebook
from linclass.migrations.lessons.older_rules import rules_of, with_rules
from linclass.migrations.lessons.raw_cells import with_raw_cells
from linclass.read import Source


def from_version_2(
    source: Source, settings: Settings, guesses: Guesses, has_test_table: bool
) -> tuple[Source, Settings]:
    """A table that cannot be read keeps its rules, and opening it explains the fault."""
    rules, settings = rules_of(settings), with_rules(settings, ())
    try:
        if "raw_cells" in rules:
            source, settings = with_raw_cells(source, settings)
        settings = with_codebook(source, settings, guesses)
        if rules - {"raw_cells"}:
            dataset = complete(reading_dataset(source, settings))
            if "headline" in rules:
                settings = _without_unasked_folds(dataset, settings)
            rules &= _rules_that_matter(dataset, settings, rules, has_test_table)
    except InputError:
        pass
    return source, with_rules(settings, rules - {"raw_cells"})


def _without_unasked_folds(dataset: Dataset, settings: Settings) -> Settings:
    is_drawn = settings.holdout > 0 and dataset.test_rows is None
    if settings.cv is None and is_drawn and is_small(cases_of(dataset.targets(), settings)):
        return replace(settings, cv=0)
    return settings


def _rules_that_matter(
    dataset: Dataset, settings: Settings, rules: set[str], has_test_table: bool
) -> set[str]:
    targets = dataset.targets()
    matters = {
        "choose_by": settings.choose_C,
        "headline": bool(settings.cv) or rare_class(targets, settings) is not None,
        "split_counts": cases_of(targets, settings).are_counted,
        "unseen": has_test_table or _tests_unseen_level(dataset, with_rules(settings, rules)),
    }
    return {rule for rule, does in matters.items() if does}


def _tests_unseen_level(dataset: Dataset, settings: Settings) -> bool:
    """Whether the hold-out or a fold tests a level that its training rows lack."""
    categories = [column.values for column in dataset.features if column.levels]
    if categories and settings.choose_C:
        return True  # Its folds within folds are too many to go through.
    targets = dataset.targets()
    cases = cases_of(targets, settings)
    if dataset.test_rows is None:
        splits = [cases.holdout(settings.holdout, settings.seed)]
    else:
        splits = [cases.parted(tested_rows(dataset, targets))]
        cases = cases_of(untested(dataset, targets), settings)
    if settings.cv != 0:
        splits += cases.folds(settings.cv or 5, settings.seed)
    return any(
        not np.isin(levels[test.rows], levels[training.rows]).all()
        for levels in (np.nan_to_num(values, nan=-1) for values in categories)
        for training, test in splits
    )
