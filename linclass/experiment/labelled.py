"""Labelled rows from another table, read as a model's own were."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from linclass.codebook import BLANK, Codebook, ColumnChoices, Dataset
from linclass.codebook.choices import added_to, chosen_kinds
from linclass.codebook.levels import match_levels, would_merge
from linclass.codebook.targets import group_codes, usable_rows
from linclass.core.arrays import Floats, Indices
from linclass.core.jobs import Job
from linclass.core.messages import (
    Fix,
    InputError,
    Message,
    Note,
    question,
    quote,
    quoted_list,
    row_list,
    sentences,
)
from linclass.core.questions import OpenQuestions, settled
from linclass.experiment.prepared import Part, Prepared
from linclass.experiment.settings import Settings
from linclass.guess import typing_columns
from linclass.model.sampling import Sampling
from linclass.read import ReadOptions, Source, Table, reading_rows
from linclass.scoring.cases import Cases
from linclass.terms import ModelSpec

_WHERE = Message("This concerns the test table.")


@dataclass(frozen=True, eq=False)
class Labelled:
    cases: Cases
    """Their rows are positions in the other table."""
    values: Floats
    """For the spec to encode."""
    notes: list[Note]


def reading_labelled(
    source: Source,
    spec: ModelSpec,
    label: str,
    classes: tuple[str, ...],
    settings: Settings,
    sampling: Sampling,
    like: Dataset | None = None,
) -> Job[Labelled]:
    """Weights and groups are as the model's were, unless settings for this table say otherwise.

    `like` is the table that was fitted, if the settings are that one's.
    """
    if like and like.test_rows is not None:
        raise InputError(Message("Choose the test rows by a table or by a condition, not both."))
    options = settings.read_options()
    if options.header is None:
        options = replace(options, header=spec.shape.header)
    # In fewer rows, all the values of a scale may happen to have value labels.
    amounts = (it.name for it in spec.columns if it.kind == "number" and not it.tick)
    options = replace(options, codes=(*options.codes, *amounts))
    if like:
        table = yield from _reading_test_table(source, options, settings, like.source)
    else:
        table = yield from reading_rows(source, options, None)
    name = _label_name(table, spec, label if like else settings.label or label)
    if like:
        sampling = Sampling(
            sampling.weight_column or "", sampling.weights_are, sampling.group or ""
        )
    own = Sampling() if like else Sampling(*(getattr(settings, it) for it in Sampling._fields))
    sampling, lacking = _within(table, sampling, own)
    features = dict.fromkeys(it.source.name for it in spec.columns)
    choices = ColumnChoices(
        label=name,
        features=tuple(it for it in features if table.find(it) is not None),
        leave_out_rows=None if like else settings.leave_out_rows,
        **_as_described(spec.codebook, table, name, sampling.group),
        **sampling._asdict(),
        missing={it: codes for it, codes in settings.missing.items() if it in (name, label)},
        literal=(name,) if {name, label} & {*settings.literal} or would_merge(classes) else (),
        categorical=(name,) if like and chosen_kinds(like.choices).get(label) == "category" else (),
    )
    dataset = yield from typing_columns(table, choices)
    values, flags = yield from spec.reading(table, _groups_of_rows(table, dataset))
    column, table, source_rows = dataset.label, dataset.table, table.grid_rows
    assert column is not None
    rows, notes = usable_rows(table, column, dataset.weight)
    if column.is_numeric or not len(rows):
        raise InputError(Message("No row to test has a class in {column}.", column=quote(name)))
    y = np.array(match_levels(column.levels, classes), np.intp)[column.values[rows]]
    if len(strangers := rows[y < 0]):
        unknown = [column.levels[at] for at in sorted(set(column.values[strangers].tolist()))]
        text = Message(
            "The rows to test have classes that the model lacks: {unknown}, in {rows}. "
            "Its classes are {classes}.",
            unknown=quoted_list(unknown),
            rows=row_list(table.row_numbers(strangers), len(strangers)),
            classes=quoted_list(classes),
        )
        skip = Fix(Message("Leave those rows out"), {"missing": {name: tuple(unknown)}})
        offers = added_to(settings.column_choices(), [skip]) if len(unknown) <= 5 else []
        raise InputError(text, *offers)
    weights = dataset.weight.values[rows] if dataset.weight else None
    groups = group_codes(dataset.group, rows) if dataset.group else None
    are_counted = not dataset.is_sampled and settings.splits_cases(weights)
    cases = Cases(rows, y, weights, groups, are_counted)
    roles = {it.name for it in (column, dataset.weight, dataset.group) if it}
    on_roles = [it for it in dataset.notes if it.column in roles and not it.asks]
    notes = [*table.notes, *lacking, *on_roles, *notes, *flags.notes]
    if like:  # Its rows and settings must not be taken for the first table's.
        notes = [Note(it.kind, sentences(it.text, _WHERE), warning=it.warning) for it in notes]
    return Labelled(cases, values[source_rows.searchsorted(table.grid_rows[rows])], notes)


def _groups_of_rows(table: Table, dataset: Dataset) -> Indices | None:
    """A row that the dataset leaves out is a group of its own."""
    if dataset.group is None:
        return None
    kept = dataset.table.grid_rows
    groups = len(kept) + np.arange(table.row_count)
    groups[table.grid_rows.searchsorted(kept)] = group_codes(dataset.group, np.arange(len(kept)))
    return groups


def _reading_test_table(
    source: Source, options: ReadOptions, settings: Settings, fitted: Table
) -> Job[Table]:
    """It is read as the fitted table was, but may be another sheet."""
    try:
        table = yield from reading_rows(
            source, replace(options, sheet=settings.test_sheet or options.sheet), None
        )
    except OpenQuestions as error:
        asked = [replace(it, text=sentences(it.text, _WHERE)) for it in error.questions]
        raise OpenQuestions([it.offering(map(_for_test, it.offers)) for it in asked]) from None
    sheets = sorted(table.form.sheets, key=lambda it: it == table.form.sheet)
    is_fitted = table.form == fitted.form and list(table.rows(50)) == list(fitted.rows(50))
    if settings.test_sheet or len(sheets) < 2 or not is_fitted:
        return table
    text = Message(
        "Sheet {name} holds the rows that were fitted. Which sheet has the rows to test?",
        name=quote(sheets[-1]),
    )
    answers = [
        Fix(Message("Read sheet {name}", name=quote(it)), {"test_sheet": it}) for it in sheets
    ]
    notes = settled([question("sheet", text, answers)], vars(settings))
    table = yield from reading_rows(source, replace(options, sheet=sheets[0]), None)
    return replace(table, notes=(*notes, *table.notes))


def _for_test(fix: Fix) -> Fix:
    return Fix(fix.label, {"test_sheet": fix.settings["sheet"]}) if "sheet" in fix.settings else fix


def _as_described(
    codebook: Codebook | None, table: Table, label: str, group: str | None
) -> dict[str, Any]:
    """The choices that read the label and the groups as the model's codebook did."""
    choices: dict[str, Any] = {"trials": "", "strata": "", "group_within": ""}
    if codebook is None:
        return choices
    for role in ("trials", "failures"):
        if entry := codebook.entry(role):
            choices[role] = table.names[table.index(entry.name)]
    strata = codebook.entry("strata")
    outer = codebook.group_within or (strata and strata.name)
    if group and outer and table.find(outer) is not None:
        choices["group_within"] = outer
    entry = codebook.entry("label")
    if entry and (entry.missing_codes or BLANK in entry.levels):
        choices["codebook"] = Codebook((replace(entry, name=label),), has_roles=False).to_text()
    return choices


def with_test_table(prepared: Prepared, source: Source, settings: Settings) -> Job[Prepared]:
    dataset, spec = prepared.dataset, prepared.spec
    assert dataset.label is not None
    label = dataset.label.name
    found = yield from reading_labelled(
        source, spec, label, prepared.classes, settings, Sampling.of(dataset), dataset
    )
    test = Part(**vars(found.cases), X=spec.encode(found.values))
    return replace(prepared, test=test, outside_notes=found.notes)


def _within(table: Table, fitted: Sampling, own: Sampling) -> tuple[Sampling, list[Note]]:
    """The table's own choices, or else the fit's. Also a note on each column that it lacks."""
    notes = []

    def column(chosen: str | None, kept: str | None, without: Message) -> str | None:
        if chosen is None and kept and table.find(kept) is None:
            lack = Message("These rows have no column {column}.", column=quote(kept))
            notes.append(Note("sampling-column", sentences(lack, without), warning=True))
            return ""
        return kept if chosen is None else chosen

    weight = column(own.weight_column, fitted.weight_column, Message("Each counts once."))
    group = column(own.group, fitted.group, Message("They are taken as independent."))
    is_kept = own.weights_are == "auto" and weight == fitted.weight_column
    return Sampling(weight, fitted.weights_are if is_kept else own.weights_are, group), notes


def _label_name(table: Table, spec: ModelSpec, label: str) -> str:
    at = table.find(label)
    if at is None or (not table.form.header and len(table.names) != spec.shape.width):
        raise InputError(
            Message(
                "The rows to test lack the label, {label}. They have {columns}.",
                label=quote(label),
                columns=quoted_list(table.names),
            )
        )
    return table.names[at]
