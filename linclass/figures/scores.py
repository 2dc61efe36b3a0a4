"""The confusion matrix, and the ROC and precision-recall curves."""

import math

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.lines import Line2D

from linclass.core.messages import Message, Plural, quote, sentences
from linclass.experiment.confusion_table import as_observed
from linclass.experiment.run import Run
from linclass.experiment.score_sections import decision
from linclass.figures.lettering import shortened, width_of
from linclass.figures.sheet import ACCENT, GREY, INK, Key, Sheet, class_marker
from linclass.present.palette import class_style

_SHADES = LinearSegmentedColormap.from_list("shares", ["white", ACCENT])


def _judged_rows(run: Run) -> Message:
    rows = run.judged.size
    if run.holdout_scores:
        return Plural("On {count:,} held-out row.", "On {count:,} held-out rows.", rows)
    return Plural(
        "On {count:,} training row; new rows usually score lower.",
        "On {count:,} training rows; new rows usually score lower.",
        rows,
    )


def draw_confusion(sheet: Sheet, run: Run) -> None:
    scores = run.holdout_scores or run.training_scores
    counts = np.array(scores.observed, dtype=float)
    totals = counts.sum(axis=1, keepdims=True)
    shares = counts / np.where(totals > 0, totals, 1)
    threshold = run.model.threshold if run.model.rule.has_threshold else None
    shading = Message("Shading shows each cell's share of its true class.")
    sheet.caption(
        sentences(_judged_rows(run), decision(run.classes, threshold), shading), as_observed(scores)
    )
    axes = sheet.axes(Message("Predicted class"), Message("True class"))
    axes.spines[:].set_visible(True)
    axes.imshow(shares, cmap=_SHADES, vmin=0, vmax=1, interpolation="none", aspect="auto")

    names = sheet.names(run.classes, 0.2)
    widest = max(map(width_of, names))
    across = (sheet.width - widest - 4) / len(names)
    upright = widest > across - 0.5
    below = shortened(run.classes, 0.2 * sheet.height) if upright else names
    down = (sheet.plot_height - upright * max(map(width_of, below))) / len(names)
    for axis, labels, room in ((axes.xaxis, below, across), (axes.yaxis, names, down)):
        stride = math.ceil(1.15 / room)
        axis.set_ticks(range(0, len(labels), stride), labels[::stride])
    axes.tick_params(length=0)
    axes.tick_params(axis="x", labelrotation=90 * upright)

    texts = {at: f"{count:,.0f}" for at, count in np.ndenumerate(counts)}
    size = min(1.2, down / 1.3, across / (0.65 * max(map(len, texts.values())) + 0.4))
    for (row, column), text in texts.items() if size >= 0.55 else ():
        colour = "white" if shares[row, column] > 0.65 else INK if counts[row, column] else GREY
        axes.text(column, row, text, ha="center", va="center", size=size * sheet.em, color=colour)


def draw_roc(sheet: Sheet, run: Run) -> None:
    axes = _unit_square(
        sheet,
        run,
        Message("False positive rate"),
        Message("True positive rate"),
        Message("In brackets: the area under the curve."),
    )
    (chance,) = axes.plot([0, 1], [0, 1], ":", color=GREY)
    keys = [
        _curve(sheet, axes, run, index, it.false_positive_rate, it.true_positive_rate, it.auc)
        for index, it in run.curves.items()
    ]
    sheet.legend(axes, keys, [(chance, Message("Chance"))], run.model.label)


def draw_precision_recall(sheet: Sheet, run: Run) -> None:
    axes = _unit_square(
        sheet,
        run,
        Message("Recall"),
        Message("Precision"),
        Message("In brackets: the average precision."),
    )
    keys = [
        _curve(sheet, axes, run, index, it.recall, it.precision, it.average_precision, "steps-pre")
        for index, it in run.curves.items()
    ]
    chance: list[Key] = []
    if len(run.classes) == 2:
        share = float(np.average(run.judged.y == 1, weights=run.judged.weights))
        chance.append((axes.axhline(share, ls=":", color=GREY), Message("Chance")))
    sheet.legend(axes, keys, chance, run.model.label)


def _unit_square(
    sheet: Sheet, run: Run, x_label: Message, y_label: Message, summary: Message
) -> Axes:
    which = Message("Each class is set against the rest.")
    if len(run.classes) == 2:
        which = Message("The positive class is {name}.", name=quote(run.classes[1]))
    sheet.caption(sentences(_judged_rows(run), which, summary))
    axes = sheet.axes(x_label, y_label)
    axes.set(xlim=(-0.02, 1.02), ylim=(-0.02, 1.02))
    axes.grid()
    return axes


def _curve(
    sheet: Sheet,
    axes: Axes,
    run: Run,
    index: int,
    x: list[float],
    y: list[float],
    summary: float,
    drawstyle: str = "default",
) -> Key:
    axes.plot(x, y, color=class_style(index).colour, drawstyle=drawstyle)
    # A few markers, at other places for each class, tell curves apart without colour.
    travelled = np.append(0, np.cumsum(np.abs(np.diff(x)) + np.abs(np.diff(y))))
    places = (np.arange(4) + (index + 0.5) / len(run.classes)) / 4 * travelled[-1]
    at = np.searchsorted(travelled, places)
    marker = class_marker(index, 0.8)
    axes.plot(np.take(x, at), np.take(y, at), **marker)
    marker["linestyle"] = "-"
    return Line2D([], [], **marker), f"{sheet.names(run.classes, 0.18)[index]} ({summary:.3f})"
