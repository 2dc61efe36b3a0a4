"""One fit, set beside one way of reading the printed weights."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from linclass.core.arrays import Floats
from linclass.core.messages import Message, sentences
from linclass.experiment.comparing.layouts import Units, WeightLayout
from linclass.experiment.comparing.wording import convention
from linclass.experiment.run import Run

# scikit-learn stops once no entry of the gradient exceeds 1e-4.
SMALL_GRADIENT = 2e-4
# How far printed weights may lie from the optimum: by rounding, in a flat valley, or stopped early.
ALL_BUT_EQUAL, CLOSE, NEARBY = 5e-5, 0.01, 0.05


@dataclass(frozen=True, eq=False)
class Trial:
    run: Run
    layout: WeightLayout
    units: Units

    @cached_property
    def fitted(self) -> Floats:
        """In the printed weights' units."""
        step = self.run.step
        return self.units.from_solver(
            self.run.prepared, np.column_stack([step.intercept, step.coef])
        )

    @cached_property
    def offsets(self) -> Floats:
        return self.layout.offsets(self.fitted)

    @cached_property
    def theirs(self) -> Run:
        """The run with the printed weights in place of its own."""
        return self._with(self.fitted - self.offsets)

    @property
    def is_exact(self) -> bool:
        return bool(self.layout.is_rounding_of(self.fitted))

    @property
    def distance(self) -> float:
        """As a share of the largest weight."""
        return float(np.abs(self.offsets).max() / max(np.abs(self.fitted).max(), 1e-300))

    @property
    def is_near(self) -> bool:
        """Whether a solver that stops a little early could have printed them."""
        if self.layout.is_rounding_of(self.fitted, ALL_BUT_EQUAL):
            return True
        if not self.run.converged or self.distance > NEARBY:
            return False
        gradient = _gradient(self.theirs)
        slack = np.where(np.isfinite(self.layout.slack), self.layout.slack, 0)
        blur = np.abs(self.gradient_at(self.fitted - self.offsets + slack) - gradient).max()
        return bool(np.abs(gradient).max() <= SMALL_GRADIENT + min(blur, 5 * SMALL_GRADIENT))

    @property
    def has_all_but_arrived(self) -> bool:
        """Whether a run that was cut short in a flat valley could have printed them."""
        excess = self.theirs.objective - self.run.objective
        is_close = self.distance <= CLOSE and excess <= ALL_BUT_EQUAL * self.run.objective
        return self.run.converged and is_close

    def gradient_at(self, weights: Floats) -> Floats:
        """Of the objective as the solver sees it, at weights in the printed ones' units."""
        return _gradient(self._with(weights))

    def likely_C(self, l1_ratio: float) -> float:
        """At an optimum, enlarging all weights gains as much loss as it costs in penalty."""
        weights = self.fitted - self.offsets
        gain = (self._with(0.9999 * weights).loss - self._with(1.0001 * weights).loss) / 0.0002
        coef = self.run.model.rule.family.slopes(self.theirs.step.coef)
        part = self.run.prepared.training
        cost = float((np.abs(coef) if l1_ratio else coef**2).sum())
        rows = len(part.y) if part.weights is None else float(part.weights.sum())
        return cost / (gain * rows) if gain > 0 else 0.0

    @property
    def description(self) -> Message:
        shifted = None
        if self.layout.has_free_constant:
            as_printed = self.layout._replace(has_free_constant=False).offsets(self.fitted)
            if np.abs(as_printed - self.offsets).max() > 0.01 * np.abs(self.fitted).max():
                shifted = Message(
                    "Yours differ by a constant in each term, which changes no softmax probability."
                )
        return sentences(convention(self.run), self.layout.remark, self.units.remark, shifted)

    def _with(self, weights: Floats) -> Run:
        seen = self.units.to_solver(self.run.prepared, weights)
        step = replace(self.run.step, coef=seen[:, 1:], intercept=seen[:, 0], loss=None)
        return replace(self.run, step=step)


def _gradient(run: Run) -> Floats:
    return run.worked_step().gradient
