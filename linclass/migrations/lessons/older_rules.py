"""The rules of older lessons that no setting of today can state.

The setting `older_rules` names them, each by the setting that chose it in format version 2.
"""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from linclass.core.arrays import Floats, Mask
from linclass.experiment.settings import Settings


def rules_of(settings: Settings) -> set[str]:
    return set((settings.older_rules or "").split())


def with_rules(settings: Settings, rules: Iterable[str]) -> Settings:
    """The same settings, which follow these older rules and no others."""
    names = " ".join(sorted(rules)) or None
    return (OlderSettings if names else Settings)(**vars(replace(settings, older_rules=names)))


class OlderSettings(Settings):
    """Settings that answer as an older release did."""

    def stand_in(self, cases: Floats) -> Floats:
        """An unseen level set no indicator."""
        return np.zeros(len(cases)) if "unseen" in rules_of(self) else super().stand_in(cases)

    def splits_cases(self, weights: Floats | None) -> bool:
        """A row stayed whole, though its weight was a count."""
        return "split_counts" not in rules_of(self) and super().splits_cases(weights)

    def capped(self, losses: Floats, caps: Floats) -> Floats:
        """C was chosen by the plain mean of the losses."""
        return losses if "choose_by" in rules_of(self) else super().capped(losses, caps)

    def is_rare(self, cases: Floats) -> Mask:
        """Plain accuracy led, however rare a class."""
        return super().is_rare(cases) & ("headline" not in rules_of(self))

    def folds_lead(self, is_test_chosen: bool) -> bool:
        """The hold-out led, even beside folds that were asked for."""
        return "headline" not in rules_of(self) and super().folds_lead(is_test_chosen)
