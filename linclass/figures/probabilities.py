"""The effect plot and the calibration plot."""

from typing import Any

import numpy as np
from matplotlib.lines import Line2D

from linclass.analyses.effect_curves import EffectCurves
from linclass.core.messages import Message
from linclass.experiment.evaluation import Evaluation
from linclass.figures.empty import draw_reason
from linclass.figures.lettering import width_of
from linclass.figures.sheet import GREY, Key, Sheet, class_marker
from linclass.present.band_charts import calibration_chart, effect_chart, why_no_calibration

_DASHES = ("-", "--", ":", "-.", (0, (6, 1)), (0, (1, 3)), (0, (4, 1, 1, 1, 1, 1)), (0, (2, 4)))


def draw_effect(sheet: Sheet, found: EffectCurves) -> None:
    if found.why_empty:
        draw_reason(sheet, found.why_empty.text)
        return
    chart = effect_chart(found)
    sheet.caption(chart.caption)
    axes = sheet.axes(chart.x_label, chart.y_label)
    keys: list[Key] = []
    for band in chart.bands:
        p, low, high = np.array([band.y, band.low, band.high], dtype=float)
        line: dict[str, Any] = {
            "color": band.colour,
            "linestyle": _DASHES[band.dash % len(_DASHES)],
        }
        if chart.are_points:
            axes.vlines(band.x, low, high, **line)
            axes.plot(band.x, p, **class_marker(band.style))
            line = class_marker(band.style) | line
        else:
            axes.fill_between(band.x, low, high, color=band.colour, alpha=0.13, lw=0)
            axes.plot(band.x, p, **line)
        keys.append((Line2D([], [], **line), band.name))
    places, names = [at for at, _ in chart.ticks], [name for _, name in chart.ticks]
    if chart.are_points:
        names = sheet.names(names, 0.15)
        is_crowded = len(names) * (1 + max(map(width_of, names))) > 0.65 * sheet.width
        axes.set_xticks(places, names, rotation=90 * is_crowded)
        axes.margins(x=0.4 / len(places))
    elif places:
        axes.set_xticks(places, names)
    axes.set_ylim(0, min(1.02, 1.05 * axes.get_ylim()[1]))
    axes.grid(axis="y")
    if len(keys) > 1:
        sheet.legend(axes, keys, title=chart.legend)


def draw_calibration(sheet: Sheet, found: Evaluation) -> None:
    if reason := why_no_calibration(found):
        draw_reason(sheet, reason)
        return
    chart = calibration_chart(found)
    sheet.caption(chart.caption)
    axes = sheet.axes(chart.x_label, chart.y_label)
    (ideal,) = axes.plot([0, 1], [0, 1], ":", color=GREY)
    keys: list[Key] = []
    for band in chart.bands:
        observed, low, high = np.array([band.y, band.low, band.high], dtype=float)
        axes.vlines(band.x, low, high, color=band.colour, lw=sheet.em / 10)
        (points,) = axes.plot(band.x, observed, **class_marker(band.style))
        keys.append((points, band.name))
    limits = -0.02 * chart.top, 1.02 * chart.top
    axes.set(xlim=limits, ylim=limits)
    axes.grid()
    sheet.legend(axes, keys, [(ideal, Message("Perfect"))], chart.legend)
