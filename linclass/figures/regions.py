"""The decision regions: the same scene that the page's canvas draws."""

from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from linclass.core.arrays import Floats
from linclass.core.messages import Message
from linclass.experiment.run import Run
from linclass.figures.sheet import GREY, INK, Key, Sheet, class_marker
from linclass.present.palette import class_style
from linclass.present.scene import Scene, make_scene


def draw_regions(sheet: Sheet, run: Run) -> None:
    scene = make_scene(run)
    sheet.caption(scene.equation, scene.caption)
    axes = sheet.axes(scene.x_label, scene.y_label)
    axes.spines[:].set_visible(True)
    axes.imshow(scene.image, extent=scene.extent, aspect="auto", interpolation="none")

    boundary = _draw_segments(axes, scene.boundary, INK, sheet.em / 9)
    left, right, bottom, top = scene.extent
    centres = left + (np.arange(scene.width) + 0.5) * (right - left) / scene.width
    for index, curve in enumerate(scene.curves):
        axes.plot(centres, curve, color=class_style(index).colour)
    for index, ellipse in enumerate(scene.ellipses):
        _draw_segments(axes, ellipse, class_style(index).colour, sheet.em / 9)
    explained = _draw_points(axes, scene)
    if len(scene.boundary):
        explained.append((boundary, Message("Boundary")))
    if len(scene.margins):
        margins = _draw_segments(axes, scene.margins, GREY, sheet.em / 14)
        explained.append((margins, Message("Margins")))

    axes.set(xlim=(left, right), ylim=(bottom, top))
    if max(abs(left), abs(right)) > min(1e5, 1e3 * (right - left)):
        # Such ticks have many digits.
        axes.xaxis.set_major_locator(MaxNLocator(max(2, int(sheet.width / 14)), steps=[1, 2, 5]))
    classes = [(Line2D([], [], **class_marker(k)), name) for k, name in enumerate(run.classes)]
    sheet.legend(axes, classes, explained, run.model.label)


def _draw_segments(axes: Axes, segments: Floats, colour: str, width: float) -> Line2D:
    # NaN lifts the pen between segments.
    ends = np.pad(segments, ((0, 0), (0, 2)), constant_values=np.nan).reshape(-1, 2)
    return axes.plot(*ends.T, color=colour, lw=width, solid_capstyle="round", snap=False)[0]


def _draw_points(axes: Axes, scene: Scene) -> list[Key]:
    size = float(np.clip((200 / len(scene.points)) ** 0.2, 0.6, 1.25))
    edge = size * matplotlib.rcParams["lines.markeredgewidth"]
    filled: dict[str, Any] = {"markeredgecolor": "white", "markeredgewidth": 0.45 * edge}
    hollow: dict[str, Any] = {"markerfacecolor": "white", "markeredgewidth": 1.2 * edge}
    for held_out, look in ((False, filled), (True, hollow)):
        for index in np.unique(scene.labels).tolist():
            points = scene.points[(scene.labels == index) & (scene.held_out == held_out)]
            axes.plot(*points.T, **class_marker(index, size * (0.85 if held_out else 1)), **look)

    keys: list[Key] = []
    if scene.held_out.any():
        keys.append((Line2D([], [], ls="", marker="o", color=GREY, **hollow), Message("Held out")))
    if scene.wrong.any():
        (rings,) = axes.plot(
            *scene.points[scene.wrong].T,
            "o",
            color=INK,
            markerfacecolor="none",
            markeredgewidth=0.9 * edge,
            markersize=1.85 * size * matplotlib.rcParams["lines.markersize"],
        )
        keys.append((rings, Message("Misclassified")))
    return keys
