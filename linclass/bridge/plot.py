"""The plot's calls: a frame to draw, and what lies under the pointer."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from linclass.bridge.session import Session
from linclass.bridge.table_replies import Failure
from linclass.bridge.typed_weights import TypedWeight, with_typed
from linclass.bridge.wire import reply
from linclass.core.formats import number, percent
from linclass.core.jobs import Job, Progress, Working, reported
from linclass.core.messages import Message, Note, quote, series
from linclass.experiment.headline import fold_count
from linclass.experiment.run import Run, divergence
from linclass.experiment.training import LossCurve
from linclass.present import describe
from linclass.present.headline import Headline, headline
from linclass.present.regions import Extent
from linclass.present.scene import FINE, ROUGH, Scene, make_scene, view_of

_MOST_LEADERS = 5


@reply
class Accuracy:
    """The headline scores."""

    headline: Headline
    awaits_validation: bool
    """Whether the headline is to come from `cross_validate` instead."""
    is_of_finished_fit: bool
    """Cross-validation says nothing of any other weights."""
    training_rows: int
    holdout_rows: int


@reply
class Frame:
    """All that changes from one iteration to the next."""

    iteration: int
    last: int
    finished: bool
    status: Message
    label: str
    pin_label: Message
    model: str
    solver: str
    """These two are what "auto" came to."""
    C: float | None
    has_threshold: bool
    scene: Scene
    curve: LossCurve
    losses: list[str]
    """Of the weights on show: on the training rows, then on any held out."""
    objective: str | None
    """The training loss plus the penalty, if there is one."""
    is_typed: bool
    notes: list[Note]
    failure: Failure | None
    accuracy: Accuracy | None


@reply
class Probe:
    """What the model says at one place."""

    title: Message
    leaders: list[tuple[int, str]]
    """The likeliest classes' indices, with their probabilities or outputs."""


def frame(
    session: Session,
    iteration: int | None = None,
    later: bool = False,
    typed: Sequence[TypedWeight] = (),
    extent: Extent | None = None,
    rough: bool = False,
    scored: bool = True,
) -> Job[Frame]:
    # Notes are on the whole run, so that they do not come and go while it plays.
    run = whole_run = session.whole_run
    if run.training and iteration is not None:
        run = replace(run, step=run.training.history.at(iteration, later))
    if typed:
        run = with_typed(run, typed)
    if scored:
        yield from run.scoring()
    losses = yield from reported(_losses(run), Progress(Message("Scoring")))
    view = view_of(run)
    session.shown, session.held = (run, view), None
    error = divergence(run.step, run.settings)
    return Frame(
        iteration=run.step.iteration,
        last=whole_run.step.iteration,
        finished=whole_run.step.ending is not None,
        status=describe.status(run),
        label=run.model.label,
        pin_label=_pin_label(whole_run),
        model=run.model.kind,
        solver=run.solver.name,
        C=run.C,
        has_threshold=run.model.rule.has_threshold,
        scene=make_scene(
            run, view, extent if view.kind == "features" else None, ROUGH if rough else FINE
        ),
        curve=run.curve,
        losses=[number(loss, 3) for loss in losses],
        objective=number(losses[0] + run.penalty, 3) if np.isfinite(run.C) else None,
        is_typed=run.typed,
        notes=[note for note in whole_run.fit_notes if note.kind != "unfinished"],
        failure=Failure.of(error) if error else None,
        accuracy=_accuracy(run) if scored else None,
    )


def _losses(run: Run) -> Working[list[float]]:
    """The curve has only some of the steps. The losses of any other are worked out."""
    curve, losses = run.curve, []
    if not run.typed and run.step.iteration in curve.iterations:
        at = curve.iterations.index(run.step.iteration)
        return [it[at] for it in (curve.training, curve.holdout) if it]
    for part in (run.prepared.training, run.prepared.test):
        if len(part.y):
            losses.append((yield from run.criterion.loss(part, run.step)))
    return losses


def _pin_label(run: Run) -> Message:
    typed = [Message("typed at {iteration:,}", iteration=it) for it in run.typed_at[-1:]]
    return series([describe.short_label(run), *typed])


def _accuracy(run: Run) -> Accuracy:
    folds_lead = run.settings.folds_lead(run.prepared.is_test_chosen)
    is_validated = folds_lead and fold_count(run.prepared, run.settings)
    return Accuracy(
        headline=headline(run),
        awaits_validation=bool(is_validated and run.is_finished_fit),
        is_of_finished_fit=run.is_finished_fit,
        training_rows=run.prepared.training.size,
        holdout_rows=run.prepared.test.size,
    )


def probe(session: Session, x: float, y: float, row: int | None = None) -> Probe | None:
    """A place in a plane stands for many rows, so there only a row has probabilities."""
    if session.shown is None:
        return None
    run, view = session.shown
    model, sample = run.model, run.prepared.sample
    if len(found := np.flatnonzero(sample.rows == row)):
        logits = model.logits(sample.X.take(found))
        title = _row_title(run, sample.rows[found[0]], model.classes[sample.y[found[0]]])
    elif view.kind == "plane":
        return None
    else:
        logits = view.logits_on(np.array([x], float), np.array([y], float))[:, 0].T
        if not np.isfinite(logits).all():
            return None
        if view.kind == "curves":
            title = Message("At {x}", x=number(x, 4))
        else:
            title = Message("At {x}, {y}", x=number(x, 4), y=number(y, 4))
    amounts, are_shares = model.rule.amounts(logits)[0], model.rule.has_probabilities
    leaders = sorted(np.argsort(-amounts)[:_MOST_LEADERS].tolist())
    return Probe(
        title,
        [(k, percent(amounts[k], 1) if are_shares else number(amounts[k], 3)) for k in leaders],
    )


def _row_title(run: Run, row: int, true_class: str) -> Message:
    values = {"row": run.prepared.dataset.table.row_number(row), "name": quote(true_class)}
    if run.prepared.held_out[row]:
        return Message("Row {row}, truly {name}, held out", **values)
    return Message("Row {row}, truly {name}", **values)
