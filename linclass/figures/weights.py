"""The weights: along an axis or, for images, as pictures beside the rows that were misread."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from linclass.core.messages import Message, sentences
from linclass.core.sections import Text
from linclass.experiment.run import Run
from linclass.figures.lettering import shortened
from linclass.figures.sheet import FAINT, GREY, Key, Sheet, class_marker
from linclass.present import describe
from linclass.present.pictures import make_pictures


def draw_weights(sheet: Sheet, run: Run) -> None:
    model = run.model
    # In their own units, the weights of an income and of an age cannot share an axis.
    weights = model.rule.family.slopes(model.encoded_coef)
    room = max(3, int((sheet.plot_height - 3) / min(1.1 + 0.3 * len(weights), 2.2)))
    shown = np.sort(np.argsort(-np.abs(weights).max(axis=0), kind="stable")[:room])
    cut = Message(
        "The {shown:,} largest of {total:,} terms are shown.", shown=room, total=len(model.terms)
    )
    scaled = run.settings.standardize and any(it.kind != "category" for it in model.spec.columns)
    units = describe.units(run)
    if scaled and model.spec.in_own_units:
        units = Message(
            "A number's weight is per standard deviation, so that columns can be compared."
        )
    sheet.caption(sentences(describe.method(run), units, cut if len(model.terms) > room else None))

    axes = sheet.axes(Message("Standardised weight") if scaled else Message("Weight"))
    places = np.arange(len(shown))
    keys: list[Key] = []
    for output, name in enumerate(model.coef_names):
        marker = class_marker(
            len(model.classes) - len(weights) + output, 1 if len(weights) < 5 else 0.7
        )
        heights = places + 0.7 * ((output + 0.5) / len(weights) - 0.5)
        axes.hlines(heights, 0, weights[output, shown], color=marker["color"], lw=sheet.em / 10)
        keys.append((axes.plot(weights[output, shown], heights, **marker)[0], name))
    for place in places[1:]:
        axes.axhline(place - 0.5, color=FAINT, lw=sheet.em / 15, zorder=0)
    axes.axvline(0, color=GREY, lw=sheet.em / 12, zorder=1)
    terms = sheet.names(model.terms, 0.36)
    axes.set_yticks(places, [terms[at] for at in shown])
    axes.set_ylim(len(shown) - 0.5, -0.5)
    axes.tick_params(axis="y", length=0)
    sheet.legend(axes, keys, title=model.label, share=0.2)


def draw_pictures(sheet: Sheet, run: Run) -> None:
    pictures = make_pictures(run)
    assert pictures is not None
    sheet.caption(
        Message("Ink on a blue pixel speaks for the class, and on a red pixel against it.")
    )
    _tile(sheet, pictures.weights, run.model.coef_names)


def draw_misread(sheet: Sheet, run: Run) -> None:
    pictures = make_pictures(run)
    assert pictures is not None
    sheet.caption(pictures.summary)
    _tile(sheet, pictures.misread, pictures.captions)


def _tile(sheet: Sheet, images: NDArray[np.uint8], names: Sequence[Text]) -> None:
    """All on one pair of axes, in ems, since a grid of axes takes seconds to lay out."""
    width, height = sheet.width - 1.5, sheet.plot_height + 3

    def cell(columns: int) -> float:
        return min(width / columns, height / math.ceil(len(images) / columns) / 1.15)

    columns = max(range(1, len(images) + 1), key=cell)
    rows, room = math.ceil(len(images) / columns), cell(columns)
    size = min(1, room / 7)
    axes, texts = sheet.axes(), shortened(names, 0.95 * room / size)
    for index, (image, text) in enumerate(zip(images, texts, strict=True)):
        x, y = index % columns, 1.15 * (index // columns)
        left, right, top, bottom = x + 0.05, x + 0.95, y + 0.2, y + 1.1
        axes.imshow(image, extent=(left, right, bottom, top), interpolation="none")
        frame = [left, right, right, left, left], [top, top, bottom, bottom, top]
        axes.plot(*frame, color=GREY, lw=sheet.em / 20)
        axes.text(x + 0.5, top - 0.04, text, ha="center", size=size * sheet.em, in_layout=False)
    axes.set(xlim=(0, columns), ylim=(1.15 * rows, 0))
    axes.set_axis_off()
