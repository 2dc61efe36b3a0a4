"""Which score leads: one that neither a lucky split nor a rare class can flatter."""

import numpy as np

from linclass.codebook import Targets
from linclass.core.arrays import distinct
from linclass.core.jobs import Job
from linclass.core.messages import InputError
from linclass.experiment.chosen_test import untested
from linclass.experiment.prepared import Prepared
from linclass.experiment.settings import Settings
from linclass.experiment.validation import Validation, cross_validate
from linclass.scoring.cases import Cases

FEW_CASES = 1000
"""A fifth of this many gives an accuracy to within about six points."""
MANY_ROWS = 20_000
"""Past this, folds take long enough that they must be asked for."""


def fold_count(prepared: Prepared, settings: Settings) -> int | None:
    """The folds asked for or, where a hold-out is too small to trust, five."""
    is_wanted = settings.cv is None and settings.holdout > 0 and not prepared.is_test_chosen
    return settings.cv or (5 if is_wanted and is_small(prepared.cases) else None)


def validating(prepared: Prepared, settings: Settings) -> Job[Validation | None]:
    """Cross-validation that nobody asked for must not be the reason why a run fails."""
    if not (count := fold_count(prepared, settings)):
        return None
    dataset, targets = prepared.dataset, prepared.targets
    if dataset.test_rows is not None:
        targets = untested(dataset, targets)
    try:
        return (yield from cross_validate(dataset, targets, settings.updated({"cv": count})))
    except InputError:
        if settings.cv:
            raise
        return None


def rare_class(targets: Targets, settings: Settings) -> int | None:
    """The rarest class, if accuracy could be high while that class is missed."""
    cases = np.bincount(targets.y, targets.weights).astype(float)
    is_rare = settings.is_rare(cases)
    is_tested = (cases > 1) | (np.bincount(targets.y) > 1)
    if not (is_rare & is_tested).any():
        return None
    return int(np.where(is_tested, cases, np.inf).argmin())


def is_small(cases: Cases) -> bool:
    """Rows that belong together count once, and a counted row as often as it says."""
    if cases.groups is not None:
        return len(cases.y) < MANY_ROWS and len(distinct(cases.groups)) < FEW_CASES
    return cases.size < FEW_CASES
