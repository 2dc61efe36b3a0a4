"""The weights and the losses from a weak penalty to a strong one, for L2 and for L1."""

from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from linclass.core.jobs import Job, Progress, Working, reported
from linclass.core.messages import Fix, Homonym, InputError, Message, sentences
from linclass.experiment.prepared import Prepared, make_classifier, preparing_rows
from linclass.experiment.run import Run
from linclass.experiment.settings import Settings
from linclass.experiment.training import Training
from linclass.fit import Step
from linclass.present.row_losses import Curve
from linclass.present.surface.landscape import stacked, weight_names

MOST_WEIGHTS = 8
STRENGTHS = np.linspace(3, -3, 19)
"""log10 of λ = 1 / C. The strongest comes first, since each fit starts from the last."""
# Beyond this many rows times weights, only whole powers of ten are fitted.
_QUICK_FIT = 200_000


@dataclass(frozen=True)
class PenaltyPath:
    """Each curve's x is log10 of λ."""

    title: Message
    l1_ratio: float
    weights: list[Curve]
    losses: list[Curve]
    """On the training rows, then on the validation rows."""


@dataclass(frozen=True)
class PenaltyRange:
    caption: Message
    weights_label: Message
    paths: list[PenaltyPath]


def penalty_range(run: Run) -> Job[PenaltyRange]:
    if reason := replace(run.settings, choose_C=False).why_idle("C"):
        if run.model.rule.has_probabilities:
            raise InputError(reason, Fix(Message("Use logistic regression"), {"model": "auto"}))
        raise InputError(reason, Fix(Message("Use the hinge model"), {"model": "hinge"}))
    prepared, held_out = run.prepared, Message("The validation rows are those held out.")
    if not len(prepared.test.y):
        prepared = yield from preparing_rows(prepared.dataset, replace(run.settings, holdout=0.2))
        held_out = Message("A fifth of the rows is set aside for validation, here only.")
    exact = replace(run.settings, solver="auto", max_iter=None, tol=1e-4, start_weights=None)
    is_quick = len(prepared.training.y) * run.step.coef.size <= _QUICK_FIT
    strengths = (STRENGTHS if is_quick else STRENGTHS[:13:3]).tolist()

    fits: dict[float, list[Step]] = {0.0: []} if run.model.has_ties else {0.0: [], 1.0: []}
    for l1_ratio, ends in fits.items():
        for strength in strengths:
            done = Progress(
                Message("Fitting each penalty"), (l1_ratio + len(ends) / len(strengths)) / len(fits)
            )
            settings = replace(exact, C=10**-strength, l1_ratio=l1_ratio)
            ends.append((yield from _fitting(prepared, settings, ends[-1] if ends else None, done)))

    training = Training(prepared, exact)
    part = prepared.training
    names = weight_names(replace(run.model, spec=prepared.spec))
    middle = run.model.rule.family.slopes(fits[0.0][len(strengths) // 2].coef)
    sizes = np.pad(np.abs(middle), ((0, 0), (1, 0)), constant_values=-1)
    shown = [at for at in np.argsort(-sizes.ravel())[:MOST_WEIGHTS].tolist() if sizes.flat[at] >= 0]
    sides = [(Homonym("rows", "Training"), part), (Message("Validation"), prepared.test)]

    def path(title: Message, l1_ratio: float) -> Working[PenaltyPath]:
        ends = fits[l1_ratio]
        flat = stacked(ends).reshape(len(ends), -1)
        losses = [Curve(name, strengths, []) for name, side in sides if len(side.y)]
        for (curve, (_, side)), step in product(zip(losses, sides, strict=False), ends):
            curve.y.append((yield from training.objective.loss(side, step)))
        weights = [Curve(names[at], strengths, flat[:, at].tolist()) for at in shown]
        return PenaltyPath(title, l1_ratio, weights, losses)

    paths = [(yield from reported(path(Message("L2 shrinks weights"), 0.0), done))]
    if 1.0 in fits:
        paths.append((yield from reported(path(Message("L1 sets them to 0"), 1.0), done)))
    total = middle.size
    some = Message(
        "The {shown} largest of {total:,} weights are drawn.", shown=len(shown), total=total
    )
    scaled = Message(
        "The weights are those of the standardised columns, on which the penalty acts."
    )
    return PenaltyRange(
        sentences(
            Message("A larger λ is a stronger penalty."),
            scaled if run.settings.standardize else None,
            held_out if len(prepared.test.y) else None,
            None
            if 1.0 in fits
            else Message("The {model} model takes no L1 penalty.", model=run.model.kind),
            some if len(shown) < total else None,
        ),
        Message("Standardised weight") if run.settings.standardize else Message("Weight"),
        paths,
    )


def _fitting(
    prepared: Prepared, settings: Settings, near: Step | None, done: Progress
) -> Job[Step]:
    part = prepared.training
    steps = make_classifier(settings, prepared.classes).steps(
        part.X, part.y, part.weights, near=near
    )
    while (step := next(steps)) is None or step.ending is None:
        yield done
    return step
