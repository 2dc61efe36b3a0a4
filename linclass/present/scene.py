"""The decision-region picture as plain data. The canvas and Matplotlib both draw this."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from linclass.core.arrays import Floats, Indices, Mask
from linclass.core.messages import Message, sentences
from linclass.experiment.run import Run
from linclass.present import describe
from linclass.present.plane import Plane
from linclass.present.regions import Extent, draw_regions, level_line, pixel_centres
from linclass.present.views import View, choose_view

FINE, ROUGH = 130_000, 12_000
"""Pixels in a still picture, and in one frame of a moving one."""
_MOST_LOGITS = 1_500_000
_MARGIN = 0.06
_COVERED = 0.95


@dataclass(frozen=True)
class Scene:
    """Positions are in the axes' own units."""

    kind: str
    x_label: Message | str
    y_label: Message | str
    axes: tuple[str, ...]
    extent: Extent
    caption: Message
    equation: Message | None
    width: int
    height: int
    image: NDArray[np.uint8]
    boundary: Floats
    margins: Floats
    """Segments like the boundary's: where a hinge's rows stop costing anything."""
    ellipses: list[Floats]
    """For each class, if the model takes it for a normal cloud: segments around that cloud."""
    curves: list[list[float]]
    """With one feature: for each class, its probability at evenly spaced pixel centres, or NaN."""
    points: Floats
    labels: Indices
    rows: Indices
    held_out: Mask
    wrong: Mask


def view_of(run: Run) -> View:
    return choose_view(run, run.prepared.sample)


def make_scene(
    run: Run, view: View | None = None, extent: Extent | None = None, pixels: int = FINE
) -> Scene:
    view = view or view_of(run)
    model, prepared = run.model, run.prepared
    sample = prepared.sample
    points = view.place(sample)
    ellipses = _ellipses(run, view)
    drawn_places = np.vstack([points, *(it[:, :2] for it in ellipses)])
    extent = extent or (*_span(drawn_places[:, 0]), *_span(drawn_places[:, 1]))

    height = math.isqrt(min(pixels, _MOST_LOGITS // len(model.classes)) * 2 // 3)
    width = height * 3 // 2
    xs, ys = pixel_centres(extent, width, height)
    logits = view.logits_on(xs, ys)
    if view.kind == "curves":
        # Rounding must not make a region's edge wander with height.
        logits[:] = logits[:, :1]
    regions = draw_regions(logits, model.rule, extent)
    caption = _fidelity(run, view, view.plane, pixels) if view.plane else view.caption
    if len(sample.rows) < len(run.prepared.targets.rows):
        drawn = Message(
            "A sample of {drawn:,} of the {rows:,} rows is drawn.",
            drawn=len(sample.rows),
            rows=len(run.prepared.targets.rows),
        )
        caption = sentences(caption, drawn)
    margins = _margins(logits, model.rule.family.margin, view, extent)
    if len(margins):
        caption = sentences(caption, Message("The thin lines are the margins."))
    if ellipses:
        clouds = Message(
            "Each ellipse holds {share:.0%} of a normal cloud with its class's mean and the pooled "
            "covariance.",
            share=_COVERED,
        )
        caption = sentences(caption, clouds)
    return Scene(
        kind=view.kind,
        x_label=view.x_label,
        y_label=view.y_label,
        axes=view.axes,
        extent=extent,
        caption=caption,
        equation=describe.equation(run),
        width=width,
        height=height,
        image=regions.image,
        boundary=regions.boundary,
        margins=margins,
        ellipses=ellipses,
        curves=model.rule.amounts(logits[:, 0].T).T.tolist() if view.kind == "curves" else [],
        points=points,
        labels=sample.y,
        rows=sample.rows,
        held_out=prepared.held_out[sample.rows],
        wrong=model.rule.predict(model.logits(sample.X)) != sample.y,
    )


def _margins(logits: Floats, margin: float | None, view: View, extent: Extent) -> Floats:
    """One output has a margin on each side. Of several, each is drawn on its own class's side."""
    # A plane keeps the differences between several logits, and not the logits themselves.
    if not margin or (view.plane and len(logits) > 1):
        return np.zeros((0, 4))
    sides = [logits[0], -logits[0]] if len(logits) == 1 else logits
    return np.vstack([level_line(side, margin, extent) for side in sides])


def _ellipses(run: Run, view: View) -> list[Floats]:
    """From the training rows. Other terms than the columns themselves make other shapes."""
    part, count = run.prepared.training, len(run.classes)
    if not (run.model.rule.family.has_normal_classes and view.axes and run.model.spec.is_plain):
        return []
    points, weights = view.place(part), run.criterion.row_weights(part)
    sums = np.column_stack([np.bincount(part.y, weights * it) for it in points.T])
    means = sums / np.bincount(part.y, weights)[:, None]
    size = np.ptp(points, axis=0).clip(1e-300)  # Squares in the columns' units might overflow.
    x, y = ((points - means[part.y]) / size).T
    xx, yy, xy = (float(weights @ it) / (weights.sum() - count) for it in (x * x, y * y, x * y))
    lag = np.arccos(np.clip(xy / (math.sqrt(xx * yy) or 1), -1, 1))
    radius = math.sqrt(-2 * math.log(1 - _COVERED))  # From chi-squared on 2 degrees of freedom.
    angles = np.linspace(0, 2 * np.pi, 73)[:, None]
    ring = radius * size * np.sqrt([xx, yy]) * np.cos(angles - [0, lag])
    return [np.hstack([mean + ring[:-1], mean + ring[1:]]) for mean in means]


def _span(values: Floats) -> tuple[float, float]:
    low, high = float(values.min()), float(values.max())
    size = max(abs(low), abs(high))
    margin = _MARGIN * (high - low) if high - low > 1e-13 * size else size / 2 or 1.0
    return low - margin, high + margin


def _fidelity(run: Run, view: View, plane: Plane, pixels: int) -> Message:
    """Measured, not assumed: on every row, or on those drawn if the picture moves or is vast."""
    model, prepared, rule = run.model, run.prepared, run.model.rule
    is_quick = len(run.prepared.targets.rows) * len(model.classes) <= _MOST_LOGITS
    parts = [prepared.training, prepared.test] if pixels > ROUGH and is_quick else [prepared.sample]
    agrees = np.concatenate(
        [
            rule.predict(plane.logits_at(view.place(part))) == rule.predict(model.logits(part.X))
            for part in parts
        ]
    )
    if agrees.all():
        return Message(
            "{plane}: every row lies in the region that the model gives it.", plane=view.caption
        )
    return Message(
        "{plane}: {share:g}% of the rows lie in the region that the model gives them.",
        plane=view.caption,
        share=math.floor(1000 * agrees.mean()) / 10,
    )
