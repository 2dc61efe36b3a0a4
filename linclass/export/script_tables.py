"""The tables that are written into a script, without the cells that the model does not use."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from linclass.codebook import ColumnChoices, Dataset, Entry
from linclass.codebook.targets import group_codes
from linclass.core.jobs import complete
from linclass.core.messages import InputError, Message
from linclass.experiment.labelled import reading_labelled
from linclass.experiment.settings import Settings
from linclass.experiment.sources import read_dataset
from linclass.experiment.withholding import Withholding, condition_columns, has_private_condition
from linclass.guess import type_columns
from linclass.model.fitted_model import FittedModel
from linclass.read import Source, Table, read_table
from linclass.read.writing import quoted_cell

_HELD_OUT = "held_out_rows"


class Tables(NamedTuple):
    """Each is a path, or else the table itself. An example has none."""

    table: Source | None
    test: Source | None
    settings: Settings


def to_write(given: Tables, dataset: Dataset, model: FittedModel | None) -> Tables:
    """They are read again, since the script must not give other numbers. A test needs `model`."""
    table, test, settings = given
    kept = {it.name for it in dataset.columns if it.is_used}
    with suppress(InputError):
        again = dataset
        if isinstance(table, str | bytes):
            table, settings = _main_table(table, dataset, settings, kept)
            again = dataset if table is given.table else read_dataset(table, settings)
        if isinstance(test, str | bytes):
            test = _test_table(test, dataset, given.settings, kept)
        written = Tables(table, test, settings)
        if written == given or all(
            np.array_equal(first, second, equal_nan=np.asarray(first).dtype.kind == "f")
            for first, second in zip(
                _as_read(given, dataset, model), _as_read(written, again, model), strict=True
            )
        ):
            return written
    raise InputError(
        Message(
            "This table cannot be written into a script without the cells that the model does not "
            "use. Save it as a file and open that: the script then reads the file."
        )
    )


def _main_table(
    source: str | bytes, dataset: Dataset, settings: Settings, kept: set[str]
) -> tuple[str | bytes, Settings]:
    table, group, weight = dataset.table, dataset.group, dataset.codebook.entry("weight")
    new = {group.name: _numbered(dataset)} if group else {}
    # What was guessed from cells that are now gone must be said.
    changes: dict[str, object] = {
        "group": group.name if group else "",
        "weight_column": weight.name if weight else "",
        "label": dataset.label.name if dataset.label else None,
        "categorical": dataset.choices.categorical,
        "header": table.form.header,
        "header_rows": None,
        "group_within": "" if group else None,
        "leave_out_rows": "" if dataset.codebook.left_out_rows else None,
        "ticks": tuple(it.name for it in dataset.columns if it.role == "ticks"),
        "per_group": tuple(it.name for it in dataset.columns if it.per_group and it.is_used),
    }
    for role in ("strata", "trials", "failures"):
        if entry := dataset.codebook.entry(role):
            changes[role] = entry.name
    if dataset.strata:
        codes = group_codes(dataset.strata, np.arange(table.row_count)) + 1
        new[dataset.strata.name] = list(map(str, codes.tolist()))
    if weight:
        changes["weights_are"] = "sampling" if dataset.is_sampled else "counts"
    if not settings.terms:
        changes["features"] = tuple(it.name for it in dataset.features)
    if dataset.test_rows is not None and has_private_condition(dataset):
        new[_HELD_OUT] = [str(int(it)) for it in dataset.test_rows]
        changes["test_where"] = f"{_HELD_OUT} == 1"
    else:
        kept = kept | {it.name for it in condition_columns(dataset)}
    if _is_all_kept(table, kept) and not dataset.codebook.left_out_rows:
        return source, settings
    # Text cannot list a category's levels, as the file did.
    listed = {table.names[at] for at in {*table.declared.levels, *table.declared.orders}} & kept
    levels = {it.name: it.levels for it in dataset.columns if it.name in listed and it.levels}
    settings = settings.updated({"levels": levels | dict(settings.levels)})
    settings = replace(settings, missing=dataset.choices.missing)  # Spelled as the cells are.
    used = Withholding(dataset).is_used
    for name in ("missing", "zero", "levels", "at"):
        by_column = getattr(settings, name).items()
        changes[name] = {key: it for key, it in by_column if used(key) or key in kept}
    if settings.codebook:  # The one that was given may list the values of unused columns.
        entries = (
            it if it.is_used else Entry(it.name, it.kind, it.role, reason=it.reason)
            for it in dataset.codebook.entries
        )
        own = replace(dataset.codebook, entries=tuple(entries), left_out_rows={})
        changes["codebook"] = own.to_text()
    return _text(table, kept, new), settings.updated(changes)


def _test_table(
    source: str | bytes, like: Dataset, settings: Settings, kept: set[str]
) -> str | bytes:
    if settings.header is None:
        settings = settings.updated({"header": like.table.form.header})
    table = read_table(source, settings.read_options())
    kept = {table.names[at] for at in map(table.find, kept) if at is not None}
    if _is_all_kept(table, kept):
        return source
    new = {}
    if like.group and (at := table.find(like.group.name)) is not None:
        outer = like.codebook.group_within or (like.strata and like.strata.name)
        within = outer if outer and table.find(outer) is not None else ""
        grouped = type_columns(
            table, ColumnChoices(group=table.names[at], group_within=within, trials="")
        )
        new[table.names[at]] = _numbered(grouped)
    return _text(table, kept, new)


def _is_all_kept(table: Table, kept: set[str]) -> bool:
    """Titles, remarks and a file's other sheets or arrays may hold names too."""
    has_more = not table.form.is_text or any(it.rows for it in table.notes)
    return kept.issuperset(table.names) and not has_more


def _numbered(dataset: Dataset) -> list[str]:
    """Each row's group. They keep their order, on which the split depends."""
    assert dataset.group is not None
    codes = group_codes(dataset.group, np.arange(dataset.table.row_count)) + 1
    return np.where(dataset.group.blank, "", codes.astype(str)).tolist()  # type: ignore[no-any-return]


def _text(table: Table, kept: set[str], new: Mapping[str, list[str]]) -> str:
    """Every row and column keeps its place."""
    columns = {
        name: table.grid.texts(table.grid_rows, at) if name in kept else ["x"] * table.row_count
        for name, at in zip(table.names, table.grid_columns, strict=True)
    } | dict(new)
    rows = dict(zip(table.grid_rows.tolist(), zip(*columns.values(), strict=True), strict=True))
    if table.form.header:
        rows[min(rows) - 1] = tuple(columns)
    separator = (table.form.format == "text" and table.form.separator) or "\t"
    return "".join(
        separator.join(quoted_cell(it, separator) for it in rows.get(at, ())) + "\n"
        for at in range(min(0, min(rows)), max(rows) + 1)
    )


def _as_read(tables: Tables, dataset: Dataset, model: FittedModel | None) -> list[Any]:
    """All that a fit and its scores take from them."""
    targets, used = dataset.targets(), [it for it in dataset.columns if it.is_used]
    read: list[Any] = [targets.rows, targets.y, targets.groups, dataset.test_rows]
    read += [str([(it.name, it.role, it.levels) for it in used]), *(it.values for it in used)]
    if tables.test is not None and model:
        about = model.spec, model.label, model.classes, tables.settings, model.sampling, dataset
        tested = complete(reading_labelled(tables.test, *about))
        read += [tested.values, tested.cases.y, tested.cases.weights, tested.cases.groups]
    return read
