"""Choices name their columns, so they must follow a column whose name is typed over."""

from collections.abc import Mapping, Sequence
from typing import TypedDict

from linclass.codebook import Dataset
from linclass.codebook.choices import ROLE_SETTINGS
from linclass.codebook.ticks import source_of_option
from linclass.experiment.settings import OPTIONS, Settings
from linclass.read import Table


class KnownColumn(TypedDict):
    """A column as it was last read. The page keeps these with the table."""

    name: str
    role: str | None
    """None once it is renamed, since a role guessed from a half-typed name means nothing."""


def new_names(known: Sequence[KnownColumn], table: Table) -> dict[str, str]:
    """By old name. Columns are told by their place, unless they have only changed places."""
    old = [column["name"] for column in known]
    is_other_sheet = table.form.format == "workbook"
    if is_other_sheet or len(old) != len(table.names) or set(old) == set(table.names):
        return {}
    return {was: now for was, now in zip(old, table.names, strict=True) if was != now}


def known_columns(dataset: Dataset, before: Sequence[KnownColumn]) -> list[KnownColumn]:
    roleless = {it["name"] for it in before if it["role"] is None} | dataset.table.unnamed
    roleless |= set(new_names(before, dataset.table).values())
    # A role that is in question must not become a choice by being renamed.
    roleless |= {it.column for it in dataset.questions if it.column}
    return [
        KnownColumn(name=it.name, role=None if it.name in roleless else it.role)
        for it in dataset.codebook.entries
    ]


def following_names(settings: Settings, known: Sequence[KnownColumn], table: Table) -> Settings:
    names = new_names(known, table)
    if not names:
        return settings
    settings = _with_roles_chosen(settings, [it for it in known if it["name"] in names])
    names = {it["name"]: it["name"] for it in known} | names
    options = _option_names(settings, names)
    changes = _for_each_column(settings, options | names)
    if settings.codebook:
        from linclass.codebook.schema import load_codebook

        changes["codebook"] = load_codebook(settings.codebook).renamed(names).to_text()
    if settings.terms:
        from linclass.terms.parsing import with_columns_renamed

        changes["terms"] = with_columns_renamed(settings.terms, options | names)
    return settings.updated(changes)


def _option_names(settings: Settings, names: Mapping[str, str]) -> dict[str, str]:
    """An option's indicator, such as travel=bus, follows the name of its column."""
    in_terms = (settings.terms or "").split("`")[1::2]
    return {
        it: new + it.removeprefix(old)
        for it in (*settings.ignore, *settings.include, *(settings.features or ()), *in_terms)
        for old, new in names.items()
        if it.startswith(f"{old}=")
    }


def without_lost_columns(settings: Settings, table: Table) -> Settings:
    named = (*settings.ignore, *settings.include, *(settings.features or ()))
    kept = (*table.names, *(it for it in named if source_of_option(it, table)))
    return settings.updated(_for_each_column(settings, {name: name for name in kept}))


def _with_roles_chosen(settings: Settings, columns: Sequence[KnownColumn]) -> Settings:
    """A role may have been guessed from the old name, as that of "id" is."""
    for column in columns:
        name, role = column["name"], column["role"]
        if role in ROLE_SETTINGS:
            settings = settings.updated({ROLE_SETTINGS[role]: name})
        elif role == "ignored" and not (settings.terms or settings.features):
            settings = settings.updated({"ignore": tuple(dict.fromkeys([*settings.ignore, name]))})
    return settings


def _for_each_column(settings: Settings, names: Mapping[str, str]) -> dict[str, object]:
    """The settings that name columns, with these names. Any other column goes unmentioned."""
    changes: dict[str, object] = {}
    for name, option in OPTIONS.items():
        value = getattr(settings, name)
        if value and option.type == "names":
            changes[name] = tuple(names[column] for column in value if column in names)
        elif value and option.type in ("levels", "values", "orders"):
            changes[name] = {names[column]: it for column, it in value.items() if column in names}
        elif value and name in (*ROLE_SETTINGS.values(), "group_within"):
            changes[name] = names.get(value)
    return changes
