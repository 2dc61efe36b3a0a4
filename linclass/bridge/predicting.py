"""The Predict tab's calls. `model` is a saved model's text; without it, the run on show is used."""

from codecs import BOM_UTF8
from functools import lru_cache
from typing import Literal

from linclass.bridge.session import Session
from linclass.bridge.table_replies import (
    ModelColumn,
    StyledClass,
    model_columns,
    styled_classes,
    typical_cell,
)
from linclass.bridge.wire import reply
from linclass.core.jobs import Job
from linclass.core.messages import Message, Note, Plural
from linclass.core.sections import ResultTable
from linclass.experiment.settings import Settings
from linclass.model.fitted_model import FittedModel
from linclass.present.prediction_tables import one_row_table, predictions_table
from linclass.read import reading_rows

_PREVIEW_ROWS, _PREVIEW_INPUT_COLUMNS = 50, 30
_saved_model = lru_cache(maxsize=1)(FittedModel.from_text)


@reply
class RowPrediction:
    """The answer for one typed row."""

    columns: list[ModelColumn]
    cells: list[str]
    classes: list[StyledClass]
    predicted: int
    table: ResultTable
    notes: list[Note]


@reply
class TablePredictions:
    """The answers for many rows: the first to read, and all to download."""

    table: ResultTable
    size: Message
    notes: list[Note]
    csv: bytes | None
    """None while the model is provisional."""


def predict_row(
    session: Session, typed: list[tuple[str, str]], model: str | None = None, decimals: int = 4
) -> RowPrediction:
    """A column that nobody has typed in holds its typical value."""
    chosen = session.run.model if model is None else _saved_model(model)
    given, row = dict(typed), {}
    for column in chosen.spec.columns:
        text = given.get(column.name)
        is_usable = text is not None and (not column.levels or text in column.levels)
        row[column.name] = given[column.name] if is_usable else typical_cell(column)
    found = chosen.predictions(row)
    doubts = [Note("flag", text, warning=True) for text in found.flags.by_row.get(0, ())]
    return RowPrediction(
        columns=model_columns(chosen.spec),
        cells=list(row.values()),
        classes=styled_classes(chosen.classes),
        predicted=int(found.class_indices[0]),
        table=one_row_table(found, decimals),
        notes=doubts + [note.offering(()) for note in found.flags.notes if not note.rows],
    )


def predict_table(
    session: Session,
    kind: Literal["text", "file"],
    settings: dict[str, object],
    model: str | None = None,
    data: bytes = b"",
) -> Job[TablePredictions]:
    """`settings` say how to read these rows, which may differ from the training table."""
    chosen = session.run.model if model is None else _saved_model(model)
    options = Settings().updated(settings).read_options()
    source = data.decode() if kind == "text" else data
    table = yield from reading_rows(source, options, chosen.expected)
    found = yield from chosen.predicting(table)
    lines: list[bytes] = []
    yield from found.writing_csv(lines.append)
    # Without the mark at its start, Excel reads UTF-8 as a legacy encoding.
    mark = b"" if all(map(bytes.isascii, lines)) else BOM_UTF8
    return TablePredictions(
        table=predictions_table(found, _PREVIEW_ROWS, _PREVIEW_INPUT_COLUMNS),
        size=_size(table.row_count),
        notes=[*table.notes, *found.flags.notes],
        csv=None if model is None and session.questions else b"".join([mark, *lines]),
    )


def _size(rows: int) -> Message:
    if rows > _PREVIEW_ROWS:
        return Message(
            "{rows:,} rows; the first {shown} are shown.", rows=rows, shown=_PREVIEW_ROWS
        )
    return Plural("{count:,} row.", "{count:,} rows.", rows)
