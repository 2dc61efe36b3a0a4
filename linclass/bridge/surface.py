"""The Surface panel's calls."""

import json
import weakref
from collections.abc import Sequence
from typing import cast

import numpy as np

from linclass.bridge.kept_surface import KeptSurface, PinnedPath
from linclass.bridge.session import Session
from linclass.bridge.typed_weights import Restart, Segment, following
from linclass.bridge.wire import reply
from linclass.core.arrays import Floats
from linclass.core.jobs import Job, reported
from linclass.core.messages import Fix, InputError, Message
from linclass.experiment.prepared import preparing_rows
from linclass.experiment.run import Run
from linclass.experiment.settings import OPTIONS, STAGE_OF
from linclass.experiment.starting import as_setting
from linclass.experiment.training import Training
from linclass.present.surface import landscape as surfaces
from linclass.present.surface.landscape import Ground, Trail

_REFITTED = ("split", "matrix", "fit")


@reply
class SurfacePanel:
    """All that the page needs to play the run, without asking again."""

    ground: Ground
    trail: Trail
    """Of typed weights, it is just their place."""
    downhill: Floats
    """At each of the trail's places."""
    pinned: list[Trail | None]
    """None for a run of other terms, or of another model's outputs."""
    weights: list[Message | str]
    """Those that may be picked for the axes."""
    picked: list[int]


def surface(
    session: Session, picked: Sequence[int] = (), pins: Sequence[dict[str, object]] = ()
) -> Job[SurfacePanel]:
    run = session.run
    if run.model.rule.family.has_closed_form:
        raise InputError(
            Message("This model has a closed form, and minimises no loss."),
            Fix(Message("Use logistic regression"), {"model": "auto"}),
        )
    free = np.flatnonzero(surfaces.free_weights(run.model))[: surfaces.MOST_NAMED_WEIGHTS].tolist()
    all_names = surfaces.weight_names(run.model)
    names = [all_names[at] for at in free]
    is_pair = len(set(picked)) == 2 and all(at in range(len(names)) for at in picked)
    kept = yield from _kept(session, run, (free[picked[0]], free[picked[1]]) if is_pair else None)
    landscape, paths = kept.landscape, {}
    for key, pin in zip(keys := [json.dumps(it) for it in pins], pins, strict=True):
        paths[key] = kept.pinned[key] if key in kept.pinned else (yield from _retracing(run, pin))
    kept.pinned = paths

    steps = [run.step]
    if run.training and not run.typed:
        steps = surfaces.steps_to_draw(run.training, run.step.iteration)
    trail = surfaces.trail(landscape, [it.iteration for it in steps], surfaces.stacked(steps))
    return SurfacePanel(
        ground=landscape.ground,
        trail=trail,
        downhill=surfaces.downhill(landscape, trail.places),
        pinned=[surfaces.trail(landscape, *it) if (it := paths[key]) else None for key in keys],
        weights=names if len(names) > 2 else [],
        picked=list(picked) if is_pair else [],
    )


def start_at(session: Session, x: float, y: float) -> str | None:
    """The setting `start_weights` for a place on the surface last drawn."""
    kept = session.surface
    if kept is None or (prepared := kept.prepared()) is None:
        return None
    family = kept.landscape.terrain.family
    weights = family.tied(kept.landscape.plane.weights(np.array([[x, y]], float))[0], np.sum)
    kept.clicked = as_setting(prepared, family, weights)
    return kept.clicked


def _kept(session: Session, run: Run, picked: tuple[int, int] | None) -> Job[KeptSurface]:
    settings, kept, pinned, optimum = run.settings, session.surface, {}, None
    objective = run.model.kind, run.C, settings.l1_ratio, settings.class_weight
    path = settings.of_stage("fit"), session.last_iteration, run.curve.training[-1:]
    if kept and kept.prepared() is run.prepared and kept.objective == objective:
        is_from_click = kept.clicked is not None and kept.clicked == settings.start_weights
        if kept.picked == picked and (kept.path == path or is_from_click):
            return kept
        pinned, optimum = kept.pinned, kept.landscape.optimum
    optimum = optimum or (yield from surfaces.finding_optimum(run))
    landscape = yield from surfaces.making_landscape(run, optimum, picked)
    rows = weakref.ref(run.prepared)
    session.surface = KeptSurface(rows, objective, picked, path, landscape, pinned)
    return session.surface


def _retracing(run: Run, pin: dict[str, object]) -> Job[PinnedPath]:
    """A pin has its settings and `detours` but no path, so it is trained again, on today's rows."""
    changes = {
        name: it for name, it in pin.items() if name in OPTIONS and STAGE_OF[name] in _REFITTED
    }
    if not changes:
        return None
    try:
        settings, prepared = run.settings.updated({"start_weights": None} | changes), run.prepared
        if any(settings.of_stage(it) != run.settings.of_stage(it) for it in _REFITTED[:2]):
            prepared = yield from preparing_rows(prepared.dataset, settings)
        if prepared.spec.names != run.terms:
            return None
        training = Training(prepared, settings)
        detours = cast(list[Restart], pin.get("detours", []))
        segments = [Segment(training, training.work())]
        segment = yield from reported(following(segments, detours, settings), surfaces.DRAWING)
        yield from reported(segment.reaching(None), surfaces.DRAWING)
    except InputError:
        return None
    steps = surfaces.steps_to_draw(segment.training)
    is_alike = training.objective.rule.family.shares_slopes or not run.model.has_ties
    if steps[0].coef.shape != run.step.coef.shape or not is_alike:
        return None
    theirs = surfaces.stacked(steps)
    flat = theirs.reshape(-1, theirs.shape[-1])
    own_units = prepared.spec.scaling.to_own_units(flat[:, 1:], flat[:, 0])
    coef, intercept = run.prepared.spec.scaling.from_own_units(*own_units)
    return [it.iteration for it in steps], np.column_stack([intercept, coef]).reshape(theirs.shape)
