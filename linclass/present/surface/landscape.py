"""The loss surface as plain data: the ground, which stays put, and the trails across it."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from linclass.core.arrays import Floats, Mask
from linclass.core.formats import number
from linclass.core.jobs import Job, Progress, reported
from linclass.core.messages import Message, sentences
from linclass.core.products import inner, matmul
from linclass.experiment.prepared import make_classifier
from linclass.experiment.run import Run
from linclass.experiment.training import Training
from linclass.fit import Step
from linclass.fit.parameters import make_problem
from linclass.fit.problem import Problem
from linclass.model.fitted_model import FittedModel
from linclass.present.regions import Extent
from linclass.present.surface.contours import tracing
from linclass.present.surface.section import Terrain, WeightPlane, plane_of_path, plane_of_two
from linclass.terms.naming import INTERCEPT

DRAWING = Progress(Message("Drawing the surface"))
MOST_NAMED_WEIGHTS = 200
_MOST_STEPS, _FIRST_STEPS, _GRADIENTS = 120, 50, 16
# Rows times weights: up to here the optimum is looked for, if the run has not reached it.
_QUICK_FIT = 200_000


@dataclass(frozen=True)
class Ground:
    """Both axes have one scale, so that a stretched bowl looks stretched."""

    x_label: Message | str
    y_label: Message | str
    extent: Extent
    levels: list[str]
    rings: list[Floats]
    """For each level, from the lowest, the corners of its contour as x, y."""
    stretch: float
    optimum: list[float] | None
    caption: Message


@dataclass(frozen=True)
class Trail:
    """Some steps of a run, at their nearest places on the plane."""

    iterations: list[int]
    places: Floats


class Landscape(NamedTuple):
    plane: WeightPlane
    ground: Ground
    terrain: Terrain
    optimum: Step | None


def weight_names(model: FittedModel) -> list[Message | str]:
    """Output by output."""
    terms: list[Message | str] = [INTERCEPT, *model.terms]
    if len(model.output_names) == 1:
        return terms
    shared_from = 1 if model.has_ties else len(terms)
    return [
        it if at >= shared_from else Message("{term}, for {name}", term=it, name=name)
        for name in model.output_names
        for at, it in enumerate(terms)
    ]


def free_weights(model: FittedModel) -> Mask:
    """(outputs x terms): the weights that are no copy of another. A plane holds only these."""
    parameters = model.rule.family.parameters(len(model.output_names), 1 + len(model.terms))
    return np.asarray(parameters == np.arange(parameters.size).reshape(parameters.shape))


def steps_to_draw(training: Training, shown: int = 0) -> list[Step]:
    """The iteration `shown` is among them."""
    steps = training.history.steps
    if len(steps) <= _MOST_STEPS:
        return list(steps)
    # An odd stride keeps a path that zigzags from looking straight.
    stride = (len(steps) - _FIRST_STEPS) // (_MOST_STEPS - _FIRST_STEPS) + 1 | 1
    spaced = [*steps[:_FIRST_STEPS], *steps[_FIRST_STEPS::stride], steps[-1]]
    kept = {shown, *(it.iteration for it in spaced)}
    return [
        it
        for it in steps
        if it.iteration in kept or training.is_near_typing(it.iteration, _FIRST_STEPS)
    ]


def stacked(steps: list[Step]) -> Floats:
    weights = np.array([np.column_stack([it.intercept, it.coef]) for it in steps])
    finite: Floats = np.nan_to_num(weights).clip(-1e100, 1e100)
    return finite


def problem_of(run: Run) -> Problem:
    part = run.prepared.training
    return make_problem(vars(run.criterion.classifier), part.X, part.y, part.weights)[0]


def finding_optimum(run: Run) -> Job[Step | None]:
    """None if there is none, or if it would take long to find."""
    last, part = Run.at_end(run.settings, run.fit).step, run.prepared.training
    if run.model.rule.family.counts_only_mistakes or last.unbounded:
        return None
    is_quick = len(part.y) * last.coef.size <= _QUICK_FIT
    if last.ending == "converged" and not (is_quick and run.solver.is_descent):
        return last
    if not is_quick:
        return None
    exact = replace(run.settings, solver="auto", C=run.C, max_iter=None, tol=None)
    for step in make_classifier(exact, run.classes).steps(part.X, part.y, part.weights):
        last = step or last
        yield DRAWING
    return last if last.ending == "converged" else None


def making_landscape(
    run: Run, optimum: Step | None, picked: tuple[int, int] | None
) -> Job[Landscape]:
    problem = problem_of(run)
    steps = (
        steps_to_draw(run.training) if run.training else [Run.at_end(run.settings, run.fit).step]
    )
    path, is_free = stacked(steps), free_weights(run.model)
    lowest = min(
        steps, key=lambda it: np.inf if it.loss is None else it.loss + run.criterion.penalty(it)
    )
    centre = stacked([optimum or lowest])[0]
    if problem.family.ignores_common_shift and not problem.l1:
        # Of the many weights with the same loss, take those that the path is heading for.
        free = slice(0, 1 if problem.l2 else None)
        centre[:, free] += (path[-1] - centre).mean(axis=0)[free]
    centre *= is_free
    # A run that flies off leaves the picture, rather than shrinking the bowl to a dot.
    distances = np.linalg.norm((path * is_free - centre).reshape(len(path), -1), axis=1)
    path = path[distances <= 2.5 * (distances[0] or distances.max())]

    picked = (0, 1) if centre.size == 2 else picked
    plane = (
        plane_of_two(centre, picked)
        if picked
        else plane_of_path(centre, path * is_free, _gradients(problem, path) * is_free)
    )
    middle, places = plane.place(centre[None])[0], plane.place(path)
    extent = _square_around(np.vstack([places, middle]))
    yield DRAWING
    terrain = Terrain(problem, plane, middle)
    floor, at_start = terrain.heights(np.array([middle, places[0]]))
    work = tracing(terrain.heights, middle, 2.5 * (extent[1] - extent[0]), at_start - floor)
    contours = yield from reported(work, DRAWING)

    names = [Message("Main direction of the path"), Message("Main direction of its gradients")]
    x_label, y_label = [weight_names(run.model)[at] for at in picked] if picked else names
    caption = sentences(
        _which_plane(int(is_free.sum()), picked, optimum),
        Message("Weights are those of the standardised columns.")
        if run.settings.standardize
        else None,
        Message("Where two cut points meet the loss is infinite, and the contours are rough.")
        if problem.has_ties
        else None,
        Message("The contours come from a sample of {count:,} rows.", count=terrain.row_count)
        if terrain.row_count < len(problem.y)
        else None,
    )
    ground = Ground(
        x_label,
        y_label,
        extent,
        levels=[number(it, 3) for it in contours.levels.tolist()],
        rings=list(contours.rings),
        stretch=contours.stretch,
        optimum=middle.tolist() if optimum else None,
        caption=caption,
    )
    return Landscape(plane, ground, terrain, optimum)


def trail(landscape: Landscape, iterations: list[int], path: Floats) -> Trail:
    return Trail(iterations, landscape.plane.place(path))


def downhill(landscape: Landscape, places: Floats) -> Floats:
    """At each place, the direction against the gradient, of length 1."""
    left, right, _, _ = landscape.ground.extent
    terrain = landscape.terrain
    slopes = terrain.slopes(places, 1e-6 * (right - left))
    lengths = np.hypot(*slopes.T)[:, None]
    is_level = np.hypot(*(places - terrain.centre).T)[:, None] < 1e-3 * (right - left)
    is_level &= landscape.optimum is not None
    downhill: Floats = np.where(is_level, 0, -slopes / np.maximum(lengths, 1e-300))
    return downhill


def _gradients(problem: Problem, path: Floats) -> Floats:
    """At a few places before the path's end, from evenly spaced rows."""
    rows = slice(0, None, 1 + len(problem.y) * path[0].size // _QUICK_FIT)
    X, shares = problem.X.take(rows).dense(), problem.normalised_weights[rows]
    X = np.column_stack([np.ones(len(X)), X])
    found = []
    for weights in path[: max(1, len(path) - 1) : 1 + len(path) // _GRADIENTS]:
        error = problem.family.gradient(inner(weights, X), problem.targets[:, rows])
        gradient = problem.family.tied(matmul(error * shares, X), np.sum) / (shares.sum() or 1)
        gradient[:, 1:] += problem.l2 * weights[:, 1:]
        found.append(gradient)
    return np.array(found)


def _square_around(places: Floats) -> Extent:
    low, high = places.min(axis=0), places.max(axis=0)
    (x, y), half = ((low + high) / 2).tolist(), 0.85 * float((high - low).max()) or 1.0
    return x - half, x + half, y - half, y + half


def _which_plane(count: int, picked: tuple[int, int] | None, optimum: Step | None) -> Message:
    if count == 2:
        plane = Message("The model has just these two weights.")
    elif picked:
        plane = Message("Two of the {count:,} weights vary, and the rest are held.", count=count)
    else:
        plane = Message(
            "Of {count:,} weights, this is the plane through the path's main directions.",
            count=count,
        )
    if optimum:
        return sentences(plane, Message("It passes through the optimum.") if count > 2 else None)
    return sentences(
        plane, Message("No optimum is known, so the path's lowest point is the centre.")
    )
