"""What the user may say about the columns."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

from linclass.codebook.entry import Kind, Role
from linclass.codebook.ticks import source_of_option
from linclass.core.messages import Fix, InputError, Message, quote
from linclass.core.options import WITHOUT_TERMS, Names, option
from linclass.read.table import Table

AT_RANDOM = Fix(Message("Hold rows out at random"), {"test_where": None})
_LISTS = ("include", "ignore", "categorical", "numeric", "dates", "literal", "ticks", "per_group")
ROLE_SETTINGS: dict[Role, str] = {
    "label": "label",
    "weight": "weight_column",
    "group": "group",
    "strata": "strata",
    "trials": "trials",
    "failures": "failures",
}
"""The roles that one column at most can have, and the setting that names it."""

_ROLE_WORDS = {
    "label": Message("the label"),
    "weight": Message("the weight"),
    "group": Message("the group"),
    "strata": Message("the strata"),
    "trials": Message("the trials"),
    "failures": Message("the failures"),
}


@dataclass(frozen=True, kw_only=True)
class ColumnChoices:
    """The user's word on the columns' kinds and roles."""

    codebook: str | None = option(
        None,
        "text",
        Message("Codebook"),
        Message("A saved codebook, which says what each column is. Other settings overrule it."),
    )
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
    group_within: str | None = option(
        None,
        "text",
        Message("Groups within"),
        Message("A column, such as a site, in which the group's IDs start again."),
    )
    strata: str | None = option(
        None,
        "text",
        Message("Strata"),
        Message("The column of a survey's strata. Groups are numbered within them."),
    )
    trials: str | None = option(
        None,
        "text",
        Message("Trials"),
        Message("The label counts events out of this column. An empty name means none."),
    )
    failures: str | None = option(
        None,
        "text",
        Message("Failures"),
        Message("The label counts events, and this column counts the other cases."),
    )
    leave_out_rows: str | None = option(
        None,
        "text",
        Message("Left-out rows"),
        Message("Leave out the rows with these numbers in the file, such as 5,12-14."),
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
    zero: Mapping[str, Names] = option(
        {},
        "values",
        Message("Words for 0"),
        Message("A word that stands for 0 in a column of numbers, such as falls=None."),
    )
    ticks: Names = option(
        (),
        "names",
        Message("Multiple-choice columns"),
        Message("Their cells may list several options, and each option gets an indicator."),
    )
    per_group: Names = option(
        (),
        "names",
        Message("Columns written once"),
        Message("In these columns, a value written once holds for all the rows of its group."),
    )


def with_exact_names(choices: ColumnChoices, table: Table) -> ColumnChoices:
    """The same choices, with each column named as the table names it."""

    def exact(name: str) -> str:
        return table.names[table.index(name)]

    def or_option(name: str) -> str:
        return name if source_of_option(name, table) else exact(name)

    def by_exact_name(lists: Mapping[str, Names]) -> dict[str, Names]:
        joined: dict[str, Names] = {}
        for name, values in lists.items():
            joined[exact(name)] = (*joined.get(exact(name), ()), *values)
        return joined

    named: dict[str, Any] = {}
    for setting in (*ROLE_SETTINGS.values(), "group_within"):
        named[setting] = (name := getattr(choices, setting)) and exact(name)
    for first, second in combinations(ROLE_SETTINGS, 2):
        if (name := named[ROLE_SETTINGS[first]]) and name == named[ROLE_SETTINGS[second]]:
            text = Message(
                "Column {column} cannot be both {first} and {second}.",
                column=quote(name),
                first=_ROLE_WORDS[first],
                second=_ROLE_WORDS[second],
            )
            raise InputError(text)
    named["label"] = named["label"] or None
    for it in _LISTS:
        spelled = or_option if it in ("include", "ignore") else exact
        named[it] = tuple(map(spelled, getattr(choices, it)))
    named |= {it: by_exact_name(getattr(choices, it)) for it in ("missing", "levels", "zero")}
    features = None if choices.features is None else tuple(map(or_option, choices.features))
    return replace(choices, features=features, **named)


def chosen_kinds(choices: ColumnChoices) -> dict[str, Kind]:
    kinds: dict[str, Kind] = {}
    counts = filter(None, (choices.weight_column, choices.trials, choices.failures))
    chosen: dict[Kind, Names] = {
        "category": (*choices.categorical, *choices.levels, *choices.ticks),
        "number": (*choices.numeric, *counts, *choices.zero),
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
