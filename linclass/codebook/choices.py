"""What the user may say about the columns."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from linclass.codebook.column import Kind
from linclass.core.messages import Fix, InputError, Message, quote
from linclass.core.options import WITHOUT_TERMS, Names, option
from linclass.read.table import Table

AT_RANDOM = Fix(Message("Hold rows out at random"), {"test_where": None})
_LISTS = ("include", "ignore", "categorical", "numeric", "dates", "literal")


@dataclass(frozen=True, kw_only=True)
class ColumnChoices:
    """The user's word on the columns' kinds and roles."""

    label: str | None = option(None, "text", Message("Label"), Message("The column to predict."))
    positive: str | None = option(
        None,
        "text",
        Message("Positive class"),
        Message("Of two classes, the one whose probability is modelled."),
    )
    weight_column: str | None = option(
        None,
        "text",
        Message("Weight column"),
        Message("A column that says how many times each row counts. An empty name means none."),
    )
    weights_are: str = option(
        "auto",
        "choice",
        Message("Kind of weights"),
        Message("Whether a row stands for that many observed cases, or is one case of a sample."),
        choices={
            "auto": Message("Automatic"),
            "counts": Message("Counts"),
            "sampling": Message("Sampling weights"),
        },
    )
    group: str | None = option(
        None,
        "text",
        Message("Group"),
        Message("A column that says which rows belong together. An empty name means none."),
    )
    test_where: str | None = option(
        None,
        "text",
        Message("Test rows"),
        Message("Hold out the rows that meet this condition, such as Year>=2005."),
    )
    features: Names | None = option(
        None,
        "names",
        Message("Features"),
        Message("Predict from these columns only."),
        when=[WITHOUT_TERMS],
    )
    include: Names = option(
        (),
        "names",
        Message("Included columns"),
        Message("Use these columns though they are left out by default. Dates count as days."),
    )
    ignore: Names = option(
        (), "names", Message("Ignored columns"), Message("Leave these columns out.")
    )
    categorical: Names = option(
        (), "names", Message("Category columns"), Message("Read these columns as categories.")
    )
    levels: Mapping[str, Names] = option(
        {},
        "orders",
        Message("Order of levels"),
        Message("A category's levels from lowest to highest, such as Sat=Low,Medium,High."),
    )
    numeric: Names = option(
        (), "names", Message("Number columns"), Message("Read these columns as numbers.")
    )
    dates: Names = option(
        (), "names", Message("Date columns"), Message("Read these columns as dates.")
    )
    literal: Names = option(
        (),
        "names",
        Message("Literal columns"),
        Message("Take these columns as written: 999 is a number, and among words NA is a level."),
    )
    missing: Mapping[str, Names] = option(
        {},
        "values",
        Message("Missing codes"),
        Message("A value that stands for a missing one in a column, such as age=999."),
    )


def with_exact_names(choices: ColumnChoices, table: Table) -> ColumnChoices:
    """The same choices, with each column named as the table names it."""

    def exact(name: str) -> str:
        return table.names[table.index(name)]

    def by_exact_name(lists: Mapping[str, Names]) -> dict[str, Names]:
        joined: dict[str, Names] = {}
        for name, values in lists.items():
            joined[exact(name)] = (*joined.get(exact(name), ()), *values)
        return joined

    label, weight, group = (
        name and exact(name) for name in (choices.label, choices.weight_column, choices.group)
    )
    for name, other, text in (
        (
            label,
            weight,
            Message(
                "Column {column} cannot be both the label and the weight.",
                column=quote(label or ""),
            ),
        ),
        (
            label,
            group,
            Message(
                "Column {column} cannot be both the label and the group.", column=quote(label or "")
            ),
        ),
        (
            weight,
            group,
            Message(
                "Column {column} cannot be both the weight and the group.",
                column=quote(weight or ""),
            ),
        ),
    ):
        if name and name == other:
            raise InputError(text)
    lists: dict[str, Any] = {it: tuple(map(exact, getattr(choices, it))) for it in _LISTS}
    return replace(
        choices,
        label=label or None,
        weight_column=weight,
        group=group,
        features=None if choices.features is None else tuple(map(exact, choices.features)),
        missing=by_exact_name(choices.missing),
        levels=by_exact_name(choices.levels),
        **lists,
    )


def with_declared(choices: ColumnChoices, table: Table) -> ColumnChoices:
    """What the file itself says of its columns, as ARFF does, where the user says nothing."""
    declared, names, label = table.declared, table.names, choices.label
    taken = {choices.weight_column, choices.group, *(choices.features or ()), *choices.ignore}
    if label is None and declared.label is not None and names[declared.label] not in taken:
        label = names[declared.label]
    taken |= {*choices.include, *choices.categorical, *choices.numeric, *choices.dates}
    ignored = [names[at] for at in declared.ignored if names[at] not in {*taken, label}]
    # Words are categories anyway, so only codes need saying.
    codes = [at for at in declared.categories if len(table.cells(at).word_rows) < table.row_count]
    kept = {*choices.categorical, *choices.numeric, *choices.dates, choices.weight_column}
    categorical = (*choices.categorical, *(names[at] for at in codes if names[at] not in kept))
    amounts = {*choices.numeric, *choices.dates, choices.weight_column}
    orders = {names[at]: it for at, it in declared.orders.items() if names[at] not in amounts}
    return replace(
        choices,
        label=label,
        categorical=categorical,
        levels={**orders, **choices.levels},
        ignore=(*choices.ignore, *ignored),
    )


def chosen_kinds(choices: ColumnChoices) -> dict[str, Kind]:
    kinds: dict[str, Kind] = {}
    weight = (choices.weight_column,) if choices.weight_column else ()
    chosen: dict[Kind, Names] = {
        "category": (*choices.categorical, *choices.levels),
        "number": (*choices.numeric, *weight),
        "date": choices.dates,
    }
    for kind, names in chosen.items():
        for name in names:
            if (earlier := kinds.setdefault(name, kind)) != kind:
                raise InputError(_two_kinds(name, earlier, kind))
    return kinds


def _two_kinds(name: str, first: Kind, second: Kind) -> Message:
    column = quote(name)
    if second == "number":
        return Message("Column {column} cannot be both a category and a number.", column=column)
    if first == "number":
        return Message("Column {column} cannot be both a number and a date.", column=column)
    return Message("Column {column} cannot be both a category and a date.", column=column)


def added_to(choices: ColumnChoices, offers: Iterable[Fix]) -> list[Fix]:
    """An offer replaces a setting, so one that names a column must repeat those already named."""
    return [Fix(offer.label, _whole_settings(choices, offer.settings)) for offer in offers]


def _whole_settings(choices: ColumnChoices, additions: Mapping[str, object]) -> dict[str, object]:
    whole = dict(additions)
    for setting, added in additions.items():
        before = getattr(choices, setting, None)
        if isinstance(added, dict) and before:
            whole[setting] = before | {it: (*before.get(it, ()), *added[it]) for it in added}
        elif isinstance(added, tuple):
            whole[setting] = tuple(dict.fromkeys((*(before or ()), *added)))
            for rival in ("numeric", "dates") if setting == "categorical" else ():
                if set(added) & set(chosen := getattr(choices, rival)):
                    whole[rival] = tuple(name for name in chosen if name not in added)
    return whole
