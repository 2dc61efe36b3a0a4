"""When the columns are the pixels of a square image: weights and misread rows as pictures."""

import math
import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from linclass.codebook import Column, Dataset
from linclass.core.arrays import Floats
from linclass.core.messages import Message
from linclass.experiment.run import Run

_SMALLEST_SIDE = 5
_MOST_MISREAD = 24
_FOR, _AGAINST, _INK = (5, 90, 170), (190, 30, 40), (0, 0, 0)


@dataclass(frozen=True)
class Pictures:
    side: int
    weights: NDArray[np.uint8]
    """Outputs by side by side by RGBA."""
    misread: NDArray[np.uint8]
    captions: list[Message]
    summary: Message


def pixel_columns(dataset: Dataset) -> list[Column]:
    """Pixels are a square number of columns, named alike but for their digits, on one scale."""
    columns = [
        column
        for column in dataset.columns
        if column.kind == "number"
        and column.role in ("feature", "ignored")
        and column.reason != "id"
    ]
    side = math.isqrt(len(columns))
    if side < _SMALLEST_SIDE or side**2 != len(columns) or any(it.missing for it in columns):
        return []
    if len({re.sub(r"\d+", "", column.name) for column in columns}) > 1:
        return []
    # Most pixels are blank in some image, so their lowest values, or highest, lie close together.
    lows, highs = (np.array([end(it.values) for it in columns]) for end in (np.min, np.max))
    near = 0.1 * (highs.max() - lows.min())
    blank = max(np.mean(lows <= lows.min() + near), np.mean(highs >= highs.max() - near))
    return columns if blank > 0.8 and _neighbours_agree(columns, side) else []


def _neighbours_agree(columns: list[Column], side: int) -> bool:
    """In a picture a pixel resembles the one above it, unlike in 25 survey answers."""
    values = np.array([column.values[:: len(column.values) // 200 + 1] for column in columns])
    values -= values.mean(axis=1, keepdims=True)
    above, apart = (
        (values * np.roll(values, shift, axis=0)).sum()
        for shift in (side, len(values) // 2 + side // 2)
    )
    return bool(above - max(apart, 0) > 0.2 * np.square(values).sum())


def make_pictures(run: Run) -> Pictures | None:
    columns = pixel_columns(run.prepared.dataset) if run.model.spec.is_plain else []
    if not columns:
        return None
    # A test table's pixels are not kept, so the training rows stand in for its own.
    part = run.judged if run.prepared.outside_notes is None else run.prepared.training
    side, model = math.isqrt(len(columns)), run.model

    # A constant pixel has no term, and takes the column of zeros at the end.
    place = {term: index for index, term in enumerate(model.terms)}
    padded = np.column_stack([model.coef, np.zeros(len(model.coef))])
    weights = padded[:, [place.get(column.name, -1) for column in columns]]
    # Standardising gives nearly blank pixels huge weights, which must not wash out the rest.
    strong = np.sort(np.abs(weights), axis=None)[int(0.97 * weights.size)]

    predicted = model.rule.predict(model.logits(part.X))
    wrong = np.flatnonzero(predicted != part.y)
    shown = wrong[:: math.ceil(len(wrong) / _MOST_MISREAD) or 1]
    ink = np.array([column.values[part.rows[shown]] for column in columns]).T
    ink = (ink - ink.min()) / (np.ptp(ink) or 1) if len(shown) else ink
    if part is run.prepared.test:
        summary = Message(
            "{wrong:,} of the {rows:,} held-out rows are misread; {shown} are shown.",
            wrong=len(wrong),
            rows=len(part.y),
            shown=len(shown),
        )
    else:
        summary = Message(
            "{wrong:,} of the {rows:,} training rows are misread; {shown} are shown.",
            wrong=len(wrong),
            rows=len(part.y),
            shown=len(shown),
        )
    return Pictures(
        side,
        _painted(weights / (strong or 1), side, _FOR),
        _painted(ink, side, _INK),
        [
            Message(
                "{true} read as {predicted}",
                true=model.classes[part.y[at]],
                predicted=model.classes[predicted[at]],
            )
            for at in shown
        ],
        summary,
    )


def _painted(values: Floats, side: int, colour: tuple[int, int, int]) -> NDArray[np.uint8]:
    strength = np.minimum(np.abs(values[..., None]), 1)
    rgb = 255 + strength * (np.where(values[..., None] < 0, _AGAINST, colour) - 255)
    rgba = np.concatenate([rgb, np.full_like(strength, 255)], axis=-1)
    return rgba.astype(np.uint8).reshape(len(values), side, side, 4)
