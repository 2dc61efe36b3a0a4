"""What can still be said of weights that no settings reproduce."""

from collections.abc import Iterator

import numpy as np

from linclass.core.arrays import Floats
from linclass.core.messages import Message, sentences
from linclass.experiment.comparing.layouts import OWN_UNITS, STANDARD_UNITS
from linclass.experiment.comparing.trial import SMALL_GRADIENT, Trial


def nearest_of(usual: list[Trial]) -> Trial:
    """How the weights are to be read shows in their loss; the penalty, in their distance."""

    def unlikeliness(trial: Trial) -> tuple[bool, bool, bool, float, float]:
        run = trial.run
        return (
            run.solver.is_descent or bool(run.step.unbounded),
            # Another program would not have held out the same rows.
            len(run.prepared.test.y) > 0,
            trial.units not in (OWN_UNITS, STANDARD_UNITS),
            round(trial.theirs.loss, 9),
            trial.distance,
        )

    return min(usual, key=unlikeliness)


def how_far(nearest: Trial, usual: list[Trial]) -> Message:
    distance = Message(
        "Under it, your weights have an objective of {theirs:.6g}, where the fit reaches "
        "{fitted:.6g}, and they differ from the fit's by up to {gap:.3g}.",
        theirs=nearest.theirs.objective,
        fitted=nearest.run.objective,
        gap=np.abs(nearest.offsets).max(),
    )
    cause = Message(
        "Their run may have stopped short of the optimum, or used other rows or columns."
    )
    if any(it.run.step.unbounded for it in usual):
        cause = Message(
            "Without a penalty this table has no optimum, so such weights depend on when the "
            "run stopped."
        )
    return sentences(
        Message("No usual convention reproduces these weights. This one comes nearest."),
        nearest.description,
        distance,
        cause,
    )


def foreign_convention(usual: list[Trial]) -> tuple[Trial, Message] | None:
    """One that gives the weights, but that linclass has no setting for."""
    for trial in usual:
        run = trial.run
        is_whole = np.isfinite(trial.layout.slack).all() and not len(run.prepared.test.y)
        if is_whole and run.converged and not run.settings.l1_ratio:
            for reason in _reasons(trial):
                return trial, reason
    return None


def _reasons(trial: Trial) -> Iterator[Message]:
    run, values = trial.run, trial.layout.values
    part = run.prepared.training
    with np.errstate(over="ignore"):
        odds = np.exp(trial.fitted)
    if len(values) == 1 and (np.abs(odds - values) <= trial.layout.slack + 1e-5 * values).all():
        yield sentences(
            Message("These are odds ratios. Their logarithms are the weights of this convention."),
            trial.description,
        )
    pull = 1 / (run.C * (len(part.y) if part.weights is None else float(part.weights.sum())))
    if pull and trial.units in (OWN_UNITS, STANDARD_UNITS):
        # A gradient has a row for each term, the intercept first.
        seen = trial.units.to_solver(run.prepared, values)
        gradient = trial.gradient_at(values)
        gradient[0] += pull * seen[:, 0]
        if _vanishes(gradient, pull * seen[:, 0]):
            yield sentences(
                Message(
                    "These weights come from penalising the intercept too, as scikit-learn's "
                    "liblinear solver does. linclass never does that. The rest is as follows."
                ),
                trial.description,
            )
    if trial.units == OWN_UNITS and not run.settings.standardize and part.X.shape[1] <= 100:
        X = part.X.dense()
        low, span = X.min(axis=0), np.ptp(X, axis=0)
        span[span == 0] = 1
        coef = values[:, 1:] / span
        gradient = trial.gradient_at(np.column_stack([values[:, 0] - coef @ low, coef]))
        of_loss = gradient[1:] - pull * coef.T - np.outer(low, gradient[0])
        gradient[1:] = of_loss / span[:, None] + pull * values[:, 1:].T
        if _vanishes(gradient, trial.gradient_at(values)):
            yield Message(
                "These weights come from columns that were scaled to run from 0 to 1, as by "
                "MinMaxScaler. linclass has no such scaling: paste the scaled table, and compare "
                "again."
            )


def _vanishes(gradient: Floats, at_stake: Floats) -> bool:
    """`at_stake` is what the usual convention would leave of it, and must not vanish too."""
    return bool(np.abs(gradient).max() <= SMALL_GRADIENT < np.abs(at_stake).max() / 2)
