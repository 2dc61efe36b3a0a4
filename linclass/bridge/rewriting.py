"""Calls that give the page its table back as text: after a point is edited, or to be shared."""

import math
from typing import Literal, cast

import numpy as np

from linclass.bridge.session import Session
from linclass.bridge.wire import reply
from linclass.codebook import Dataset
from linclass.core.messages import InputError, Message
from linclass.read import AppendRow, Change, DeleteRow, SetCells, edit_rows


@reply
class Rewritten:
    """The table's new text, and the settings that reading it needs."""

    text: str
    settings: dict[str, object]


def edit_point(
    session: Session,
    action: Literal["add", "move", "erase"],
    row: int = 0,
    x: float = 0,
    y: float = 0,
    label: str = "",
) -> Rewritten:
    dataset = cast(Dataset, session.dataset)
    values: dict[str, float | str] = {**values_at(dataset, x, y)}
    label_name = dataset.label.name if dataset.label else ""
    weight = {dataset.weight.name: 1.0} if dataset.weight else {}
    changes: dict[str, Change] = {
        "move": SetCells(row, values),
        "add": AppendRow(values | weight | {label_name: label}),
        "erase": DeleteRow(row),
    }
    rewritten = _rewritten(session, dataset, [changes[action]])
    is_new = action == "add" and dataset.label and label not in dataset.label.levels
    if is_new and dataset.table.options.odd_rows is None and not dataset.questions:
        rewritten.settings["odd_rows"] = True  # The first point of a class is no summary.
    return rewritten


def values_at(dataset: Dataset, x: float, y: float) -> dict[str, float]:
    """What the two features' cells hold for a point at this place."""
    return {
        column.name: _rounded(value, float(np.ptp(column.known)))
        for column, value in zip(dataset.features, (x, y), strict=True)
    }


def sheet_in_use(session: Session) -> Rewritten | None:
    """The table as text, without its file's other sheets or arrays. None if there can be none."""
    if session.dataset is None:
        raise InputError(Message("This file can be shared once it opens as a table."))
    has_more = session.dataset.table.form.format in ("workbook", "matlab", "numpy")
    return _rewritten(session, session.dataset, []) if has_more else None


def _rewritten(session: Session, dataset: Dataset, changes: list[Change]) -> Rewritten:
    form = dataset.table.form
    # Guesses must not change under the user's hand, as the label's might when a class is added.
    settings: dict[str, object] = {}
    if dataset.label and not dataset.questions:
        settings["label"] = dataset.label.name
    declared = dataset.table.declared
    if declared.levels or declared.orders or declared.titles or declared.weight is not None:
        # Text cannot say what the file did, and a codebook would close the open questions.
        if dataset.questions:
            raise InputError(Message("Answer the question about the table first."))
        settings["codebook"] = dataset.codebook.beside_settings().to_text()
    if not form.is_text:
        settings |= {"separator": ",", "header": form.header, "sheet": None, "label_sheet": None}
        settings["header_rows"] = 1 if form.header else None
    text = session.source if isinstance(session.source, str) else ""
    return Rewritten(
        edit_rows(text, dataset.table if changes else dataset.source, changes), settings
    )


def _rounded(value: float, span: float) -> float:
    """To about a thousandth of the column's range, which is finer than a pixel."""
    return round(value, 3 - math.floor(math.log10(span or abs(value) or 1)))
