"""Labelled rows, and what counts as one independent case among them: a row, a group of rows, or
one of the cases that a row counts. Splits and scores both go by that."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from linclass.core.arrays import Floats, Indices, Mask
from linclass.core.messages import InputError, Message
from linclass.scoring import counted_splits, group_splits, splits
from linclass.scoring.metrics import Scores, effective_size, score


@dataclass(frozen=True)
class Cases:
    rows: Indices
    """Positions in the table."""
    y: Indices
    weights: Floats | None = None
    groups: Indices | None = None
    """Rows with the same code belong together."""
    are_counted: bool = False
    """Whether the weights count cases, so that a row stands for that many rows."""

    @property
    def counts(self) -> Floats | None:
        return self.weights if self.are_counted else None

    @property
    def size(self) -> int:
        """The number of rows, with each one repeated as often as it counts."""
        return len(self.y) if self.counts is None else int(self.counts.sum())

    def holdout(self, fraction: float, seed: int) -> "Split":
        """Every class keeps a training case. The test side may be empty."""
        if not 0 <= fraction < 1:
            message = Message(
                "The share held out must be at least 0 and below 1, not {share}.", share=fraction
            )
            raise InputError(message)
        if self.groups is not None:
            return self.parted(
                group_splits.held_out(self.y, self.groups, self.counts, fraction, seed)
            )
        if self.counts is not None:
            return self._share(counted_splits.held_out(self.y, self.counts, fraction, seed))
        return self.parted(splits.held_out(self.y, fraction, seed))

    def folds(self, k: int, seed: int) -> list["Split"]:
        """k splits, or fewer when there is too little to test.

        Every case is tested once, unless training would then lack its class.
        """
        if k < 2:
            raise InputError(Message("Cross-validation needs at least 2 folds, not {k}.", k=k))
        found: Iterable[Split]
        if self.groups is None and self.counts is not None:
            found = map(self._share, counted_splits.folds(self.y, self.counts, k, seed))
        else:
            fold_of_row = (
                splits.folds(self.y, k, seed)
                if self.groups is None
                else group_splits.folds(self.y, self.groups, self.counts, k, seed)
            )
            found = (self.parted(fold_of_row == fold) for fold in range(k))
        return [split for split in found if len(split[1].y)]

    def score(self, predicted: Indices, class_count: int, own_logs: Floats | None = None) -> Scores:
        weights, independent = self.weights, None
        if self.groups is not None and len(self.y):
            independent = effective_size(np.bincount(self.groups, weights).astype(float))
        elif self.counts is not None:
            independent = self.size
        scores = score(self.y, predicted, class_count, own_logs, weights, independent)
        if self.counts is None:
            return scores
        confusion: list[list[float]] = [[int(cell) for cell in row] for row in scores.confusion]
        return replace(scores, rows=self.size, confusion=confusion, observed=confusion)

    def untested_classes(self) -> Indices:
        """Those that have a single case or group, which no split can spare from training."""
        if self.groups is None:
            return np.flatnonzero(np.bincount(self.y, self.counts) == 1)
        some_group = np.zeros(self.y.max() + 1, np.intp)
        some_group[self.y] = self.groups
        return np.flatnonzero(np.bincount(self.y, self.groups != some_group[self.y]) == 0)

    def parted(self, tested: Mask) -> "Split":
        return self._take(~tested, self.weights), self._take(tested, self.weights)

    def _share(self, tested: Floats) -> "Split":
        """A row lies on both sides when its cases do."""
        assert self.counts is not None
        trained = self.counts - tested
        return self._take(trained > 0, trained), self._take(tested > 0, tested)

    def _take(self, chosen: Mask, weights: Floats | None) -> "Cases":
        return Cases(
            self.rows[chosen],
            self.y[chosen],
            None if weights is None else weights[chosen],
            None if self.groups is None else self.groups[chosen],
            self.are_counted,
        )


Split = tuple[Cases, Cases]
"""To train on, and to test."""


def can_be_counts(weights: Floats | None) -> bool:
    """Whether they are whole numbers, whose sum a float still holds exactly."""
    return weights is not None and not (weights % 1).any() and bool(weights.sum() <= 2.0**53)


def pooled(parts: Sequence[Cases]) -> Cases:
    """Sides of splits of the same cases, one after the other."""
    weights = [it.weights for it in parts if it.weights is not None]
    groups = [it.groups for it in parts if it.groups is not None]
    return Cases(
        np.concatenate([it.rows for it in parts]),
        np.concatenate([it.y for it in parts]),
        np.concatenate(weights) if weights else None,
        np.concatenate(groups) if groups else None,
        parts[0].are_counted,
    )
