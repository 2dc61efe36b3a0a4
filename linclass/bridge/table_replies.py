"""The table and its prepared rows, as the page's side panels show them."""

from collections.abc import Sequence

import numpy as np

from linclass.bridge.wire import reply
from linclass.codebook import Column, ColumnSpec, Dataset
from linclass.core.messages import Fix, InputError, Message, Note
from linclass.core.names import told_apart
from linclass.core.sections import ResultTable
from linclass.experiment.prepared import Prepared
from linclass.present.palette import Outline, class_style
from linclass.present.table_sections import preview_table, rows_and_columns
from linclass.present.views import can_slice, held_text
from linclass.read import Form
from linclass.terms import ModelSpec
from linclass.terms.factors import Function, Number
from linclass.terms.factors.factor import spelled_name
from linclass.terms.factors.power import as_power

_PREVIEW_ROWS, _PREVIEW_COLUMNS, _LONGEST_CELL = 8, 30, 80
_MOST_EDITABLE_ROWS = 2000
_LETTERS_IN_A_LIST = 22
_MOST_LEVELS_TO_ORDER = 30


@reply
class Failure:
    """Why something was refused, and the ways out."""

    text: Message
    offers: list[Fix]

    @staticmethod
    def of(error: InputError) -> "Failure":
        # Past the limits a browser runs out of memory, so only the command line may raise them.
        return Failure(error.text, [it for it in error.offers if "limit_factor" not in it.settings])


@reply
class ColumnLine:
    """One column of the user's table."""

    name: str
    title: str
    kind: str
    role: str
    missing: int
    summary: Message
    spelled: str
    """As a formula names it."""
    levels: Sequence[str]
    """Of a category with few enough to be put in order by hand."""
    is_option: bool
    """Whether it is the indicator of one option of a multiple-choice column."""
    per_group: bool


@reply
class TableSummary:
    """The table as it was read."""

    size: Message
    rows: int
    label: str | None
    form: Form
    notes: Sequence[Note]
    preview: ResultTable
    columns: list[ColumnLine]
    group_within: str | None
    short_names: dict[str, str]
    """For columns with long names, where a name cannot wrap."""


@reply
class StyledClass:
    """A class's name, and how it is drawn."""

    name: str
    colour: str
    outline: Outline


@reply
class ModelColumn:
    """A column that the model reads."""

    name: str
    low: float
    high: float
    levels: Sequence[str]
    short_levels: dict[str, str]
    typical: str
    shape: str
    """The kind of factor that it is in its first term."""


@reply
class PreparedSummary:
    """The rows as they will be trained on."""

    classes: list[StyledClass]
    columns: list[ModelColumn]
    notes: Sequence[Note]
    folds: int | None
    """Of the cross-validation that follows the fit, if one does."""
    editable: bool
    sliceable: bool
    new_class: str
    short_classes: dict[str, str]


def table_summary(dataset: Dataset) -> TableSummary:
    rows, columns = rows_and_columns(dataset)
    return TableSummary(
        size=Message("{rows}, {columns}.", rows=rows, columns=columns),
        rows=dataset.source.row_count,
        label=dataset.label.name if dataset.label else None,
        form=dataset.table.form,
        notes=[note for note in dataset.notes if not note.asks],
        preview=preview_table(dataset, _PREVIEW_ROWS, _PREVIEW_COLUMNS, _LONGEST_CELL),
        columns=[_column_line(column) for column in dataset.source_columns],
        group_within=dataset.codebook.group_within,
        short_names=short_names([column.name for column in dataset.columns]),
    )


def short_names(names: Sequence[str]) -> dict[str, str]:
    pairs = zip(names, told_apart(names, _LETTERS_IN_A_LIST), strict=True)
    return {name: short for name, short in pairs if short != name}


def _column_line(column: Column) -> ColumnLine:
    summary = column.summary()
    if column.missing:
        summary = Message("{count:,} blank; {values}", count=column.missing, values=summary)
    is_few = column.kind == "category" and len(column.levels) <= _MOST_LEVELS_TO_ORDER
    return ColumnLine(
        column.name,
        column.title,
        column.kind,
        column.role,
        column.missing,
        summary,
        spelled_name(column.name),
        column.levels if is_few else (),
        column.tick is not None,
        column.per_group,
    )


def prepared_summary(prepared: Prepared, folds: int | None) -> PreparedSummary:
    columns = prepared.spec.columns
    is_plane = [column.kind for column in columns] == ["number", "number"]
    return PreparedSummary(
        classes=styled_classes(prepared.classes),
        columns=model_columns(prepared.spec),
        notes=[*prepared.leaks, *prepared.notes],
        folds=folds,
        editable=is_plane and len(prepared.targets.rows) <= _MOST_EDITABLE_ROWS,
        sliceable=can_slice(columns),
        new_class=_unused_name(prepared.classes),
        short_classes=short_names(prepared.classes),
    )


def styled_classes(classes: Sequence[str]) -> list[StyledClass]:
    return [StyledClass(name, **vars(class_style(index))) for index, name in enumerate(classes)]


def model_columns(spec: ModelSpec) -> list[ModelColumn]:
    bases = [as_power(factor).base for term in spec.terms for factor in term.factors]
    first = {base.column: base for base in reversed(bases)}
    shapes = {name: it.kind for name, it in first.items() if isinstance(it, Function)}
    return [
        ModelColumn(
            it.name,
            it.low,
            it.high,
            it.levels,
            short_names(it.levels),
            held_text(it, it.typical),
            shapes.get(it.name, Number.kind),
        )
        for it in spec.columns
    ]


def typical_cell(column: ColumnSpec, value: float | None = None) -> str:
    """The typical value, or another, as it would be typed in a table."""
    value = column.typical if value is None else value
    if column.kind == "date":
        return str(np.datetime64(int(value // 1), "D"))
    text = held_text(column, value)
    return text if column.levels else column.spell(float(text)) + "%" * (column.unit == "%")


def _unused_name(classes: Sequence[str]) -> str:
    """A name for a new class that sorts last, so that the others keep their colours."""
    if all(name.isdecimal() for name in classes):
        return str(max(map(int, classes)) + 1)
    last = max(classes, key=str.casefold)
    if len(last) == 1 and last.isascii() and last.isalpha() and last not in "zZ":
        return chr(ord(last) + 1)
    return f"{last} 2"
