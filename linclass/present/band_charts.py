"""The statistics' plots, for the page's drawing and Matplotlib's alike."""

from dataclasses import dataclass

import numpy as np

from linclass.analyses.effect_curves import EffectCurves
from linclass.core.formats import fixed
from linclass.core.messages import Message, listed, quote, sentences
from linclass.core.sections import Text
from linclass.experiment.estimation import Estimation
from linclass.experiment.evaluation import Evaluation
from linclass.experiment.score_sections import rows_scored
from linclass.experiment.validation import MOST_CURVES
from linclass.present.palette import class_style


@dataclass(frozen=True)
class Band:
    """Probabilities with their 95% intervals. None leaves a gap."""

    name: str
    style: int
    """Which class's colour and marker it has."""
    colour: str
    dash: int
    x: list[float]
    y: list[float | None]
    low: list[float | None]
    high: list[float | None]


@dataclass(frozen=True)
class BandChart:
    caption: Message
    x_label: Text
    y_label: Text
    legend: str
    bands: list[Band]
    are_points: bool
    """Otherwise they are lines."""
    ticks: list[tuple[float, str]]
    """Along x, unless any round numbers will do."""
    top: float
    """The highest probability that the axis needs."""


def effect_chart(found: EffectCurves) -> BandChart:
    classes = list(dict.fromkeys(it.class_name for it in found.curves))
    levels = list(dict.fromkeys(it.level for it in found.curves))
    x, count, bands = np.array(found.x), len(found.curves), []
    # Points stand side by side, so that their intervals do not hide each other.
    gap = np.diff(x).min(initial=np.ptp(x) or 1) * 0.5 / count if found.ticks else 0
    for place, it in enumerate(found.curves):
        dash, beside = levels.index(it.level), (x + gap * (place - (count - 1) / 2)).tolist()
        # Colour tells the classes apart if there are several, and otherwise the levels.
        style = classes.index(it.class_name) if classes[1:] else dash
        name = ", ".join([it.class_name] * bool(classes[1:]) + [it.level or ""] * bool(found.by))
        colour = class_style(style).colour
        bands.append(Band(name, style, colour, dash, beside, it.probability, it.low, it.high))
    ticks = list(zip(found.x, found.ticks, strict=False))
    if found.is_date and not ticks:
        days = np.linspace(x[0], x[-1], 4).round().tolist()
        ticks = [(day, str(np.datetime64(int(day), "D"))) for day in days]
    legend = ", ".join([found.label] * bool(classes[1:]) + [found.by or ""] * bool(found.by))
    top = max((p for it in bands for p in (*it.y, *it.high) if p), default=1.0)
    axes = found.column, effect_axis(found)
    return BandChart(effect_caption(found), *axes, legend, bands, bool(found.ticks), ticks, top)


def calibration_chart(found: Evaluation) -> BandChart:
    bands, top = [], 0.0
    for each in found.against_rest:
        bins = each.calibration.bins if each.calibration else []
        style = found.classes.index(each.class_name)
        bands.append(
            Band(
                each.class_name,
                style,
                class_style(style).colour,
                0,
                [it.predicted for it in bins],
                [it.observed for it in bins],
                [it.low for it in bins],
                [it.high for it in bins],
            )
        )
        top = max([top, *(max(it.predicted, it.high) for it in bins)])
    # A rare outcome's points would crowd into one corner of the unit square.
    top = 1 if top > 0.5 else 1.1 * top
    axes = Message("Predicted probability"), Message("Observed share")
    return BandChart(calibration_caption(found), *axes, found.label, bands, True, [], top)


def why_no_forest(fit: Estimation) -> Message | None:
    has_ratios = fit.family.has_odds_ratios
    if has_ratios and any(
        it.estimate is not None for row in fit.inference.estimates for it in row[1:]
    ):
        return None
    cause = (
        Message("The classes are separated.") if has_ratios and fit.inference.separation else None
    )
    return sentences(Message("There is nothing to draw: no term has an odds ratio."), cause)


def why_no_calibration(found: Evaluation) -> Message | None:
    if found.against_rest:
        return None
    return Message(
        "There is nothing to draw: this plot is for up to {most} classes, and there are {count:,}.",
        most=MOST_CURVES,
        count=len(found.classes),
    )


def effect_axis(found: EffectCurves) -> Message:
    if len({it.class_name for it in found.curves}) > 1:
        return Message("Probability of each class of {label}", label=found.label)
    name = found.curves[0].class_name
    return Message("Probability of {label} being {name}", label=found.label, name=name)


def effect_caption(found: EffectCurves) -> Message:
    held = listed([f"{name}={value}" for name, value in found.held.items()])
    has_gaps = any(None in it.probability for it in found.curves)
    return sentences(
        Message("From the statistics' fit, with 95% intervals."),
        Message("Other columns are held at {values}.", values=held) if found.held else None,
        Message("Only the commonest levels are drawn.") if found.is_cut else None,
        Message("What rests on a term without an estimate is left out.") if has_gaps else None,
    )


def calibration_caption(found: Evaluation) -> Message:
    which = Message("Each class is set against the rest.")
    if len(found.classes) == 2:
        intercept, slope = (
            fixed(it and round(it, 2), 2)
            for it in (found.calibration_intercept, found.calibration_slope)
        )
        which = Message(
            "The class is {name}. Intercept {intercept}, slope {slope}, Brier score {brier}.",
            name=quote(found.classes[1]),
            intercept=intercept,
            slope=slope,
            brier=fixed(found.brier, 3),
        )
    points = Message(
        "Each point is a set of rows of about the same probability, with its 95% interval."
    )
    return sentences(rows_scored(found), which, points)
