"""What the user may say about how a model is judged."""

from dataclasses import dataclass

import numpy as np

from linclass.core.arrays import Floats, Mask
from linclass.core.messages import Message
from linclass.core.options import Condition, option
from linclass.scoring.cases import can_be_counts

RARE = 0.4
"""Of an even share: under 20% of the cases for two classes, and under 4% for ten."""


@dataclass(frozen=True, kw_only=True)
class SplitOptions:
    """Which rows are kept aside."""

    holdout: float = option(
        0.2,
        "number",
        Message("Hold-out"),
        Message("The share of rows kept aside for testing."),
        low=0,
        high=0.9,
        when=[Condition("test_where", (None, ""), Message("The condition chooses the test rows."))],
    )
    seed: int = option(
        0,
        "integer",
        Message("Seed"),
        Message("Fixes the hold-out, folds, shuffling and generated data."),
        low=0,
        high=2**31 - 1,
    )
    test_sheet: str | None = option(
        None, "text", Message("Test sheet"), Message("The sheet of the test table to read.")
    )
    older_rules: str | None = option(
        None,
        "text",
        Message("Older rules"),
        Message("The rules of an older release that a stored lesson still follows."),
    )
    reported: bool = option(
        False,
        "flag",
        Message("Use the reported model"),
        Message(
            "Score, plot, predict with and save the statistics' fit, in the place of a trained one."
        ),
    )

    def splits_cases(self, weights: Floats | None) -> bool:
        """Whether a row's cases are held out one by one, unless these are sampling weights."""
        return can_be_counts(weights)

    def capped(self, losses: Floats, caps: Floats) -> Floats:
        """What the rows left out of a fold are charged when C is chosen."""
        return np.minimum(losses, caps)


@dataclass(frozen=True, kw_only=True)
class ScoreOptions:
    """These change the scores, and leave the fit as it is."""

    threshold: float = option(
        0.5,
        "number",
        Message("Threshold"),
        Message("Of two classes, predict the positive one above this probability."),
        low=0.001,
        high=0.999,
    )
    cv: int | None = option(
        None,
        "integer",
        Message("Folds"),
        Message("Stratified folds to cross-validate in, or 0 for none. A small table gets five."),
        low=0,
        high=100,
    )

    def is_rare(self, cases: Floats) -> Mask:
        """For each class, given its cases, whether plain accuracy could hide that it is missed."""
        return cases < RARE * float(cases.mean())

    def folds_lead(self, is_test_chosen: bool) -> bool:
        """Whether cross-validation, if there is any, gives the leading score."""
        return not is_test_chosen
