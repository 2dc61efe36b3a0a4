"""The reported model: the statistics' fit in the place of a trained one, to score and to plot."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from linclass.columns import ChosenRows, Targets
from linclass.columns.levels import match_levels
from linclass.experiment.chosen_test import tested_rows
from linclass.experiment.model import Model
from linclass.experiment.prepared import Part, Prepared
from linclass.experiment.run import Run
from linclass.experiment.settings import Settings
from linclass.experiment.statistics_fit import Fitted, modelling
from linclass.experiment.training import Training
from linclass.fit import Step
from linclass.jobs import Job, Progress, complete, reported
from linclass.messages import Fix, InputError, Message
from linclass.scoring.cases import Cases, can_be_counts

if TYPE_CHECKING:
    from linclass.inference.uncertainty import Uncertainty

SHOW_TRAINED = Fix(Message("Show the trained model"), {"reported": False})
_PREPARING = Progress(Message("Preparing the rows"))


class Estimation(Training):
    """Its one step holds the estimates."""

    def __init__(self, prepared: Prepared, settings: Settings, model: Model) -> None:
        super().__init__(prepared, settings)
        self._model = model

    def work(self) -> Job[None]:
        part, model = self.prepared.training, self._model
        # No step is taken. This tells the classifier its family, which a run asks it for.
        self.classifier.steps(part.X, part.y, part.weights)
        step = Step(0, model.encoded_coef, model.encoded_intercept, None, "converged")
        step = replace(step, loss=(yield from reported(self.loss_on(part, step), self.progress)))
        yield from reported(self._extending_curve(step), self.progress)
        self.history.add(step)
        yield self.progress

    def uncertainty_at(self, step: Step) -> "Uncertainty | None":
        return self._model.uncertainty if step is self.last else None


def as_reported(settings: Settings) -> Settings:
    """With what is true of the statistics' fit in the place of the choices for training."""
    plain = {"C": math.inf, "holdout": 0, "degree": 1, "standardize": False, "reported": True}
    # Folds are fitted by maximum likelihood, so they would not score Firth's estimates.
    folds = {"cv": None} if settings.firth else {}
    return settings.updated(Settings().of_stage("fit") | plain | folds)


def held_out_cases(fitted: Fitted) -> Cases:
    """The rows that meet `test_where`, with their classes numbered as the fit numbers them."""
    targets = fitted.dataset.targets()
    are_counted = not targets.is_sampled and can_be_counts(targets.weights)
    every = Cases(targets.rows, targets.y, targets.weights, targets.groups, are_counted)
    cases = every.parted(tested_rows(fitted.dataset, targets))[1]
    y = np.array(match_levels(targets.classes, fitted.classes), np.intp)[cases.y]
    if (y < 0).any():
        raise InputError(Message("The held-out rows have a class that no complete row has."))
    return replace(cases, y=y)


def preparing_reported(fitted: Fitted, with_held_out: bool = True) -> Job[Prepared]:
    try:
        spec, dataset, own = (yield from fitted.once(modelling)).spec, fitted.dataset, fitted.cases
    except InputError as error:
        raise InputError(error.text, *error.offers, *[SHOW_TRAINED] * with_held_out) from None
    sides = [own, Cases(own.rows[:0], own.y[:0])]
    if with_held_out and dataset.test_rows is not None:
        sides[1] = held_out_cases(fitted)
    parts = []
    for side in sides:
        X = yield from reported(spec.encoding(ChosenRows(dataset, side.rows)), _PREPARING)
        parts.append(Part(**vars(side), X=X))
    return Prepared(dataset, _targets(fitted, parts), own, spec, parts[0], parts[1])


def _targets(fitted: Fitted, parts: Sequence[Part]) -> Targets:
    """Of both parts, in the table's order."""
    rows, every = np.concatenate([it.rows for it in parts]), fitted.dataset.targets()
    order = np.argsort(rows)
    kept = np.searchsorted(every.rows, rows[order])
    return Targets(
        fitted.classes,
        rows[order],
        np.concatenate([it.y for it in parts])[order],
        None if every.weights is None else every.weights[kept],
        tuple(fitted.rows.notes),
        None if every.groups is None else every.groups[kept],
        every.is_sampled,
    )


def as_run(fitted: Fitted) -> Run:
    """On the rows that were fitted."""
    prepared = complete(preparing_reported(fitted, with_held_out=False))
    training = Estimation(prepared, settings := as_reported(fitted.settings), fitted.model)
    complete(training.work())
    return Run(settings, training, training.history.steps[-1])
