"""The picture while a point is held. The table's text is rewritten only when it is dropped."""

from dataclasses import replace
from typing import cast

import numpy as np

from linclass.bridge.rewriting import values_at
from linclass.bridge.session import Session
from linclass.codebook import Dataset
from linclass.core.jobs import Job, complete
from linclass.core.messages import InputError
from linclass.experiment.prepared import Prepared, preparing_split
from linclass.experiment.run import Run
from linclass.experiment.settings import Settings
from linclass.experiment.training import Training
from linclass.fit import Step
from linclass.present.regions import Extent
from linclass.present.scene import ROUGH, Scene, make_scene
from linclass.scoring.cases import Cases


def drag_point(
    session: Session, row: int, x: float, y: float, extent: Extent | None = None
) -> Job[Scene | None]:
    """The scene with this row moved. None if it cannot be there; dropping it will say why.

    The columns' kinds, the held-out rows and a chosen C stay, and so does the session's own run.
    """
    before = session.whole_run
    settings = replace(session.settings, C=before.C)
    try:
        training = Training(_with_row_at(before.prepared, settings, row, x, y), settings)
        last = yield from _refitting(training, before.step)
        session.held = Run(settings, training, last)
        return make_scene(session.held, extent=extent, pixels=ROUGH)
    except InputError:
        return None


def _with_row_at(before: Prepared, settings: Settings, row: int, x: float, y: float) -> Prepared:
    dataset = _with_values(before.dataset, row, values_at(before.dataset, x, y))
    # The rows of a test table are not drawn, and are no rows of this one.
    none = Cases(before.test.rows[:0], before.test.y[:0])
    split = before.training, before.test if before.outside_notes is None else none
    return complete(preparing_split(dataset, before.targets, split, settings))


def _with_values(dataset: Dataset, row: int, values: dict[str, float]) -> Dataset:
    columns = list(dataset.columns)
    for at, column in enumerate(columns):
        if column.name in values:
            numbers = column.values.copy()
            numbers[row] = values[column.name]
            columns[at] = replace(column, values=numbers, missing=int(np.isnan(numbers).sum()))
    return replace(dataset, columns=tuple(columns))


def _refitting(training: Training, before: Step | None) -> Job[Step]:
    """An optimum is the same from any start. Where any other fit ends depends on its whole path."""
    part = training.prepared.training
    is_near = before and before.ending == "converged" and before.coef.shape[1] == part.X.shape[1]
    near = before if is_near else None
    for step in training.classifier.steps(
        part.X, part.y, part.weights, near=near, resume=training.given_start
    ):
        last = step
        yield training.progress
    return cast(Step, last)
